// The calls of Simulation that are particular to one solver.
#include "wakeline/app/refusals.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/run/simulation.hpp"
#include "wakeline/water/engine/water_engine.hpp"
#include "wakeline/wind/engine/wind_engine.hpp"

namespace wakeline {
namespace {

template <class Named>
int index_of(const std::vector<Named>& all, std::string_view name, std::string_view kind) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return int(found - all.begin());
  std::vector<std::string_view> names;
  std::ranges::transform(all, std::back_inserter(names), &Named::name);
  throw unknown_name(kind, name, names);
}

std::optional<Vec3> vector_of(const std::optional<std::array<double, 2>>& components, double z) {
  if (components) return in_space(Vec2{*components}, z);
  if (z == 0) return std::nullopt;
  throw InputError({}, "offset_z or velocity_z is given alone", "give the x and y that go with it");
}

template <class Kind>
Kind& as(Engine& engine, std::string_view wanted) {
  if (auto* kind = dynamic_cast<Kind*>(&engine)) return *kind;
  throw lacking(engine, wanted);
}

LatticeEngine& with_bodies(Engine& engine) { return as<LatticeEngine>(engine, "bodies"); }

}  // namespace

void Simulation::set_body(std::string_view name, const BodyChange& change) {
  with_bodies(engine()).set_body(
      index_of(with_bodies(engine()).model().bodies, name, "body"),
      {vector_of(change.offset, change.offset_z), vector_of(change.velocity, change.velocity_z),
       change.angular_velocity});
}

void Simulation::set_jet(std::string_view body, std::string_view jet, double flow_rate) {
  const std::vector<lattice::Body>& bodies = with_bodies(engine()).model().bodies;
  const int index = index_of(bodies, body, "body");
  with_bodies(engine()).set_jet(index, index_of(bodies[index].jets, jet, "jet"), flow_rate);
}

void Simulation::set_force(std::string_view name, const std::vector<double>& acceleration) {
  const std::size_t axes = engine().definition().cells().size();
  const auto is_finite = [](double component) { return std::isfinite(component); };
  if (acceleration.size() != axes || !std::ranges::all_of(acceleration, is_finite)) {
    throw InputError({}, fmt::format("[{}] is not an acceleration", fmt::join(acceleration, ", ")),
                     fmt::format("give {} finite components", axes));
  }
  if (auto* wind = dynamic_cast<WindEngine*>(engine_.get())) {
    return wind->solver().set_force(index_of(wind->model().forces, name, "force"),
                                    {acceleration[0], acceleration[1], acceleration[2]});
  }
  auto& lattice = as<LatticeEngine>(engine(), "forces");
  lattice.set_force(index_of(lattice.model().forces, name, "force"),
                    {acceleration[0], acceleration[1], axes == 3 ? acceleration[2] : 0});
}

void Simulation::set_yaw(std::string_view turbine, double degrees) {
  wind::Solver& solver = as<WindEngine>(engine(), "turbines").solver();
  solver.set_yaw(index_of(solver.model().turbines, turbine, "turbine"), radians(degrees));
}

bool Simulation::send(const WaterEvent& event) {
  return as<WaterEngine>(*engine_, "events")
      .solver()
      .events()
      .push({water::Event::Kind(event.kind),
             double(event.id),
             {event.x, event.y},
             event.power,
             event.roll,
             event.azimuth,
             {event.width, event.height}});
}

void Simulation::send_mask(std::span<const std::uint8_t> pixels, int width, int height) {
  as<WaterEngine>(*engine_, "masks").solver().mask().send(pixels, {width, height});
}

BodyState Simulation::body(std::string_view name) const {
  const lattice::Hierarchy& solver = with_bodies(engine()).solver();
  const int index = index_of(solver.model().bodies, name, "body");
  const lattice::Readings::Load& load = solver.readings().bodies[index];
  const lattice::Body& own = solver.model().bodies[index];
  const Vec3 offset = linear_part(load.displacement), velocity = linear_part(load.velocity);
  const double angle = load.displacement[Dof::angle];
  BodyState state{
      in_plane(offset).components,
      angle / radians(1),
      in_plane(velocity).components,
      {},
      offset.z(),
      velocity.z(),
      (own.motion && own.motion->tumbles() ? load.attitude : attitude_of(own.axis, angle))
          .components};
  if (const auto target = solver.pending(index)) {
    state.pending = {in_plane(target->offset).components, in_plane(target->velocity).components,
                     target->offset.z(), target->velocity.z()};
  }
  return state;
}

}  // namespace wakeline
