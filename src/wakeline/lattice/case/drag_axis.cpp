#include "wakeline/lattice/case/drag_axis.hpp"

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/sampling.hpp"
#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/schema/domain.hpp"

namespace wakeline::cases {
namespace {

/// In reference lengths that the flow travels. A formula is sampled over this, however long the
/// run.
constexpr double horizon = 100;
/// An inflow that faces no outlet is likely a side jet, and counts for this share of its flow.
constexpr double side_jet_share = 0.25;

struct Stream {
  Vec3 direction;
  double flow = 0;  ///< at its peak
};

/// An inflow that turns is taken straight across its side, and one that reverses, inward.
Stream stream_through(const lattice::Model& model, Side side) {
  Vec3 inward;
  inward[side.axis] = side.inward();
  std::vector<Vec3> samples;
  try {
    for (const double time : instants(!model.boundaries[side.number()].velocity.uses('t'),
                                      horizon * model.reference_length / model.reference_speed))
      samples.push_back(velocity_integral(model, side, time));
  } catch (const InputError&) {  // a formula need be finite only while the run lasts
    if (samples.empty()) throw;
  }
  const auto inflow = [&](const Vec3& sample) { return dot(sample, inward); };
  const Vec3 peak =
      std::ranges::max(samples, {}, [&](const Vec3& sample) { return std::abs(inflow(sample)); });
  const bool turns = std::ranges::any_of(samples, [&](const Vec3& sample) {
    return norm(cross3(sample, peak)) > 1e-6 * dot(peak, peak);
  });
  const bool enters = inflow(std::ranges::max(samples, {}, inflow)) > 0;
  const Vec3 line = turns ? inflow(peak) * inward : peak;
  return {enters && inflow(peak) < 0 ? -line : line, std::abs(inflow(peak))};
}

/// From the higher pressure to the lower, or else along the forces; of those that are steady.
Vec3 driving_direction(const lattice::Model& model) {
  Vec3 by_pressure, by_force = lattice::driving_gravity(model);
  for (int number = 0; number < model.sides(); ++number) {
    const Side side = Side::numbered(number);
    if (model.boundaries[number].type != lattice::Boundary::Type::outlet) continue;
    if (model.boundaries[number].pressure.uses('t')) {
      Vec3 axis;
      axis[side.axis] = 1;
      return axis;
    }
    by_pressure[side.axis] += side.inward() * lattice::outlet_overpressure(model, number, 0);
  }
  for (const lattice::Force& force : model.forces) {
    if (force.acceleration.uses('t')) continue;
    double share = 1;
    for (int axis = 0; axis < model.dimensions(); ++axis)
      share *= force.region.size()[axis] / model.grid.bounds().size()[axis];
    by_force += share * lattice::driving_part(model, force.region, force.acceleration.at({}, 0));
  }
  return by_pressure != Vec3{} ? by_pressure : by_force;
}

Vec3 stream_direction(const lattice::Model& model) {
  Stream main{{}, rounding * model.reference_speed * model.units().area()};
  for (int number = 0; number < model.sides(); ++number) {
    if (model.boundaries[number].type != lattice::Boundary::Type::inlet) continue;
    const Side side = Side::numbered(number);
    Stream stream = stream_through(model, side);
    const Side across{side.axis, !side.high};
    if (model.boundaries[across.number()].type != lattice::Boundary::Type::outlet)
      stream.flow *= side_jet_share;
    if (stream.flow > main.flow * (1 + rounding)) main = stream;
  }
  Vec3 direction = main.direction != Vec3{} ? main.direction : driving_direction(model);
  for (double& component : direction.components) {
    if (std::abs(component) <= rounding * norm(direction)) component = 0;
  }
  return direction != Vec3{} ? direction / norm(direction) : Vec3{1, 0, 0};
}

Vec3 across(const Vec3& direction, const Vec3& drag) {
  return direction - dot(direction, drag) * drag;
}

Vec3 default_lift_direction(const Node& root, const lattice::Model& model) {
  const auto is_along_z = [&](const lattice::Body& body) {
    const Node& table = root.at("body").at(body.name);
    return is_outline(table) && (body.axis.z() == 1 || table.at("angle").number == 0);
  };
  const bool is_extruded = !model.bodies.empty() && std::ranges::all_of(model.bodies, is_along_z);
  const int along = model.axis_along_the_stream();
  if (is_extruded && along != 2) return cross3({0, 0, 1}, model.drag_direction);
  return along == 2 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
}

}  // namespace

void read_load_axes(Node& root, lattice::Model& model) {
  Node& reference = root.at("reference");
  const auto read = [&](const char* key, const auto& fallback, const Vec3& excluded) {
    if (reference.find(key) == nullptr) {
      const Vec3 direction = fallback() + Vec3{};  // with no negative zero
      reference.set_vector(key, std::span(direction.components).first(model.dimensions()));
    }
    const Node& given = reference.at(key);
    const Vec3 direction = across(given.vector3(), excluded);
    if (norm(direction) >= std::max(min_positive, rounding * norm(given.vector3())))
      return direction / norm(direction);
    throw InputError(
        given.where(),
        given.path + (given.vector3() == Vec3{} ? " has no length" : " lies along the drag"),
        "give a direction, such as " + vector_in_words(fallback(), model.grid, "{:.3g}"));
  };
  model.drag_direction = read("drag_direction", [&] { return stream_direction(model); }, {});
  refuse_in_a_plane(reference, "lift_direction", model.grid);
  model.lift_direction =
      model.is_plane() ? in_space(perpendicular(in_plane(model.drag_direction)))
                       : read(
                             "lift_direction", [&] { return default_lift_direction(root, model); },
                             model.drag_direction);
}

}  // namespace wakeline::cases
