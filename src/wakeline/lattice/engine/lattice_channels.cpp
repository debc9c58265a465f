#include "wakeline/lattice/engine/lattice_channels.hpp"

#include "wakeline/geometry/sweep.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"

namespace wakeline {
namespace {

using Use = Quantity::Use;

/// A lift coefficient that swings less than these is a steady flow's fading sound, not shedding.
constexpr double min_lift_amplitude = 1e-3, min_lift_over_drag = 0.005;
/// Nor is a swing that falls to this share from one half of the window to the next. A weak one, as
/// the start leaves in a barely stable wake, must hold its size.
constexpr double fading = 0.75, weak_fading = 0.97, weak_lift_over_drag = 0.03;
/// No vortex forms in fewer steps: the flow moves a few cells in them.
constexpr double min_shedding_steps = 50;
/// With next to no viscosity, the stresses flicker from step to step. This many smooth that out.
constexpr double flicker_steps = 8;
/// A body that swings less than these, in reference lengths and in degrees, is at rest.
constexpr double min_offset_amplitude = 1e-4, min_angle_amplitude = 0.01;

/// Cells that change sides put spikes in a moving body's loads. They are smoothed over a fifth of
/// the time that the flow takes to pass it, or less if that would take over 0.3 % off its own
/// oscillation.
double smoothing_seconds(const LatticeCase& given, std::size_t body) {
  const lattice::Model& model = given.model;
  const double passage =
      std::min(model.bodies[body].length(), model.reference_length) / model.reference_speed;
  return 1 / std::max(5 / passage, 15 * std::ranges::max(given.motions[body].frequency.components));
}

/// Over which the spread of a body's loads is taken; 0 for none.
double smoothing_steps(const LatticeEngine& engine, std::size_t body) {
  const lattice::Model& own = engine.solver().body(int(body)).solver.model();
  double steps = own.damps_at_walls() ? flicker_steps / own.substeps() : 0;
  if (engine.model().bodies[body].motion)
    steps = smoothing_seconds(engine.definition().as<LatticeCase>(), body) /
            engine.model().units().time;
  // A step of the coarsest level is itself a mean, and may be too long for a shorter one.
  return own.substeps() > 1 && steps < flicker_steps ? 0 : steps;
}

/// The power is that which the flow gives to the body's rigid motion.
void add_moment_and_power(const LatticeEngine& engine, std::size_t body, Channel& channel) {
  const lattice::Model& model = engine.model();
  const lattice::Readings& now = engine.solver().readings();
  const Vec3 nose_up = cross3(model.lift_direction, model.drag_direction) /
                       (unit_force(model) * model.reference_length);
  const auto power = [&now, body, own = engine.solver().body(int(body)),
                      half_step = model.units().time / 2] {
    const lattice::Readings::Load& on = now.bodies[body];
    const lattice::Body& solid = own.solver.model().bodies[own.index];
    if (solid.motion) return dot(on.velocity, {on.force.x(), on.force.y(), on.torque.z()});
    const double spin = own.solver.spin(own.index, std::max(own.solver.time() - half_step, 0.0));
    return spin == 0 ? 0 : spin * dot(solid.axis, on.torque);
  };
  const bool works = model.bodies[body].motion || !model.bodies[body].angular_velocity.is_zero();
  const auto add = [&](const char* name, const char* unit, Use use, std::function<double()> read) {
    Quantity& like_drag = channel.quantities.emplace_back(channel.quantities.front());
    like_drag = {
        name, unit, use, std::move(read), false, like_drag.has_interval, like_drag.smoothing_steps};
  };
  add("cm", "", Use::printed,
      [&now, body, nose_up] { return dot(nose_up, now.bodies[body].torque); });
  add("power", model.is_plane() ? "W/m" : "W", works ? Use::printed : Use::averaged, power);
}

Ring hull_of(const Shape& outline) {
  return swept_hull(outline, {}, {}, 1e-4 * norm(outline.bounds().size())).outline().front();
}

/// How far a moving outline reaches along the lift, and against it.
void add_reach(const LatticeEngine& engine, std::size_t body, Channel& channel) {
  const lattice::Body& solid = engine.model().bodies[body];
  const Vec2 pivot = solid.motion->pivot;
  const bool is_round = solid.outline().view().is_round();
  const double radius = is_round ? solid.length() / 2 : 0;
  Ring arms = is_round ? Ring{solid.outline().pose().center} : hull_of(solid.outline());
  for (Vec2& arm : arms) arm += -pivot;
  for (const double way : {1, -1}) {
    const auto reach = [=, &now = engine.solver().readings(),
                        along = way * in_plane(engine.model().lift_direction)] {
      const DofVector& moved = now.bodies[body].displacement;
      const Vec2 own = rotated(along, -moved[Dof::angle]);
      double farthest = -std::numeric_limits<double>::infinity();
      for (const Vec2 arm : arms) farthest = std::max(farthest, dot(own, arm));
      return way * (dot(along, pivot + linear_part(moved)) + farthest + radius);
    };
    channel.quantities.push_back({way > 0 ? "top" : "bottom", "m", Use::averaged, reach});
  }
}

Channel body_channel(const LatticeEngine& engine, std::size_t body) {
  const lattice::Model& model = engine.model();
  const bool moves = model.bodies[body].motion.has_value();
  const double scale = unit_force(model);

  Channel channel{"bodies", model.bodies[body].name};
  const auto add = [&](const std::string& name, const char* unit, Use use, auto value_of) {
    channel.quantities.push_back(
        {name, unit, use, [&now = engine.solver().readings(), body, value_of] {
           return double(value_of(now.bodies[body]));
         }});
  };
  using Load = const lattice::Readings::Load&;
  const Use offset = moves ? Use::charted : Use::averaged;
  for (int axis = 0; axis < model.dimensions(); ++axis)
    add({'f', "xyz"[axis]}, model.is_plane() ? "N/m" : "N", Use::printed,
        [=](Load on) { return on.force[axis]; });
  if (model.is_plane()) add("torque", "N m/m", Use::printed, [](Load on) { return on.torque.z(); });
  for (int axis = 0; axis < 3 && !model.is_plane(); ++axis)
    add(std::string("torque_") + "xyz"[axis], "N m", Use::printed,
        [=](Load on) { return on.torque[axis]; });
  const auto add_coefficient = [&](const char* name, const Vec3& along) {
    add(name, "", Use::shown, [=](Load on) { return dot(along, on.force) / scale; });
  };
  add_coefficient("cd", model.drag_direction);
  add_coefficient("cl", model.lift_direction);
  if (!model.is_plane()) add_coefficient("cs", cross3(model.lift_direction, model.drag_direction));
  for (Quantity& load : channel.quantities) {
    load.has_frequency = load.name == "cl" || load.name == "cs";
    load.has_interval = engine.definition().validities[body].is_plane;
    load.smoothing_steps = smoothing_steps(engine, body);
  }
  if (!model.is_plane()) return channel;
  add("offset_x", "m", offset, [](Load on) { return on.displacement.x(); });
  add("offset_y", "m", offset, [](Load on) { return on.displacement.y(); });
  if (!moves) return channel;

  add("angle", "degrees", offset, [](Load on) { return on.displacement[Dof::angle] / radians(1); });
  for (Quantity& moved : std::span(channel.quantities).last(3)) moved.has_frequency = true;
  const auto record = [&](const std::string& name, const char* unit, auto value_of) {
    add(name, unit, Use::recorded, value_of);
  };
  add("velocity_x", "m/s", Use::averaged, [](Load on) { return on.velocity.x(); });
  add("velocity_y", "m/s", Use::averaged, [](Load on) { return on.velocity.y(); });
  add("angular_velocity", "rad/s", Use::averaged, [](Load on) { return on.velocity[Dof::angle]; });
  using lattice::Ledger;
  for (const auto& [name, force] : {std::pair{"link_cme", &Ledger::link_cme},
                                    {"link_wen_correction", &Ledger::link_wen_correction},
                                    {"node_cover", &Ledger::node_cover},
                                    {"node_uncover", &Ledger::node_uncover}}) {
    for (const int axis : {0, 1})
      record(name + std::string(axis == 0 ? "_x" : "_y"), "N/m",
             [of = force, axis](Load on) { return (on.ledger.*of)[axis]; });
  }
  record("link_dm", "kg/m", [](Load on) { return on.ledger.link_dm; });
  record("mass_cover", "kg/m", [](Load on) { return on.ledger.mass_cover; });
  record("mass_uncover", "kg/m", [](Load on) { return on.ledger.mass_uncover; });
  record("covered", "cells", [](Load on) { return on.ledger.covered; });
  record("uncovered", "cells", [](Load on) { return on.ledger.uncovered; });
  record("eq_only", "cells", [](Load on) { return on.ledger.eq_only; });
  record("no_donor", "cells", [](Load on) { return on.ledger.no_donor; });
  return channel;
}

/// Of a probe or a sensor.
std::vector<Quantity> point_quantities(const std::vector<lattice::Readings::Point>& points,
                                       std::size_t n, int dimensions) {
  std::vector<Quantity> all;
  all.reserve(dimensions + 1);
  for (int axis = 0; axis < dimensions; ++axis)
    all.push_back({{'u', "xyz"[axis]}, "m/s", Use::shown, [&points, n, axis] {
                     return points[n].velocity[axis];
                   }});
  all.push_back({"pressure", "Pa", Use::shown, [&points, n] { return points[n].pressure; }});
  return all;
}

}  // namespace

Channels lattice_channels(LatticeEngine& engine) {
  const lattice::Model& model = engine.model();
  const lattice::Readings& now = engine.solver().readings();
  Channels all{.groups = {"bodies", "probes", "sensors"},
               .inspection_interval = engine.steps_between_inspections()};
  for (std::size_t n = 0; n < model.bodies.size(); ++n) {
    Channel& channel = all.stepped.emplace_back(body_channel(engine, n));
    add_moment_and_power(engine, n, channel);
    if (model.bodies[n].motion) add_reach(engine, n, channel);
  }
  for (std::size_t n = 0; n < model.probes.size(); ++n)
    all.stepped.push_back(
        {"probes", model.probes[n].name, point_quantities(now.probes, n, model.dimensions())});
  for (std::size_t n = 0; n < model.sensors.size(); ++n)
    all.stepped.push_back(
        {"sensors", model.sensors[n].name, point_quantities(now.sensors, n, model.dimensions())});

  all.monitor = {
      "monitor",
      "",
      {{"kinetic_energy", "J/kg", Use::averaged,
        [&] { return engine.inspection().kinetic_energy; }},
       {"mean_density", "kg/m^3", Use::recorded, [&] { return engine.inspection().mean_density; }},
       {"max_mach", "", Use::recorded, [&] { return engine.inspection().max_mach; }},
       {"inflow", "kg/s", Use::recorded, [&] { return now.inflow; }},
       {"outflow", "kg/s", Use::recorded, [&] { return now.outflow; }}}};
  if (!model.change_metrics) return all;
  using Change = lattice::Inspection::Change;
  Channel& changes = all.live.emplace_back(Channel{"change"});
  for (const auto& [name, metric] : {std::pair{"ux", &Change::ux},
                                     {"uy", &Change::uy},
                                     {"uz", &Change::uz},
                                     {"density", &Change::density}}) {
    if (metric == &Change::uz && model.is_plane()) continue;
    const auto read = [&latest = engine.state().change, of = metric] {
      return latest ? *latest.*of : NAN;
    };
    changes.quantities.push_back({name, "", Use::charted, read});
    all.monitor.quantities.push_back({std::string("change_") + name, "", Use::recorded, read});
  }
  return all;
}

std::optional<double> BodyAverages::strouhal() const {
  const FrequencyMeter& lift = liveliest_lift().meter.value();
  const double drag = std::abs(coefficients().front().mean());
  const auto per_step = lift.frequency(std::max(min_lift_amplitude, min_lift_over_drag * drag));
  const bool is_weak = !lift.frequency(weak_lift_over_drag * drag);
  if (!per_step || *per_step > std::ldexp(1 / min_shedding_steps, model.finest_level()) ||
      lift.growth() < (is_weak ? weak_fading : fading))
    return std::nullopt;
  return *per_step / model.units().time * model.reference_length / model.reference_speed;
}

std::optional<double> BodyAverages::swept_height() const {
  if (!moves || of.back().count() == 0) return std::nullopt;
  return of.end()[-2].max() - of.back().min();
}

std::optional<double> BodyAverages::efficiency() const {
  const std::optional<double> height = swept_height();
  if (!height || model.count_sides(lattice::Boundary::Type::inlet) == 0) return std::nullopt;
  const double taken = power().mean() / unit_power(model), thrust = -coefficients().front().mean();
  if (taken > 0) return taken * model.reference_length / *height;
  if (taken < 0 && thrust > 0) return thrust / -taken;
  return std::nullopt;
}

std::optional<double> BodyAverages::frequency(int freedom) const {
  const double least =
      freedom == Dof::angle ? min_angle_amplitude : min_offset_amplitude * model.reference_length;
  const auto per_step = displacement(freedom).meter.value().frequency(least);
  if (!per_step) return std::nullopt;
  return *per_step / model.units().time;
}

}  // namespace wakeline
