#include "wakeline/lattice/engine/lattice_channels.hpp"

#include "wakeline/geometry/ring.hpp"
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
    if (solid.motion) {
      const auto [velocity, spin] = solid.twist(on);
      return dot(velocity, on.force) + dot(spin, on.torque);
    }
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
  Ring points;
  for (const Ring& ring : outline.outline()) points.insert(points.end(), ring.begin(), ring.end());
  return convex_hull(points);
}

/// How far a moving outline reaches along the lift, and against it.
void add_reach(const LatticeEngine& engine, std::size_t body, Channel& channel) {
  const lattice::Body& solid = engine.model().bodies[body];
  const Vec2 pivot = in_plane(solid.motion->pivot);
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
      return way * (dot(along, pivot + in_plane(linear_part(moved))) + farthest + radius);
    };
    channel.quantities.push_back({way > 0 ? "top" : "bottom", "m", Use::averaged, reach});
  }
}

/// Adds quantities that follow from one body's readings to its channel.
class BodyQuantities {
 public:
  BodyQuantities(const LatticeEngine& engine, std::size_t index, Channel& channel)
      : engine_(engine),
        model_(engine.model()),
        body_(model_.bodies[index]),
        index_(index),
        channel_(channel) {}

  void add_loads() {
    for (int axis = 0; axis < model_.dimensions(); ++axis)
      add_load({'f', "xyz"[axis]}, force_unit(), Use::printed,
               [=](Load on) { return on.force[axis]; });
    if (model_.is_plane())
      add_load("torque", "N m/m", Use::printed, [](Load on) { return on.torque.z(); });
    for (int axis = 0; axis < 3 && !model_.is_plane(); ++axis)
      add_load(std::string("torque_") + "xyz"[axis], "N m", Use::printed,
               [=](Load on) { return on.torque[axis]; });
    const auto add_coefficient = [&](const char* name, const Vec3& along) -> Quantity& {
      return add_load(name, "", Use::shown, [along, scale = unit_force(model_)](Load on) {
        return dot(along, on.force) / scale;
      });
    };
    add_coefficient("cd", model_.drag_direction);
    add_coefficient("cl", model_.lift_direction).has_frequency = true;
    if (!model_.is_plane())
      add_coefficient("cs", cross3(model_.lift_direction, model_.drag_direction)).has_frequency =
          true;
  }

  /// A fixed body in a plane has offsets too, which stay zero.
  void add_displacement() {
    for (const int freedom : cases::listed_freedoms(model_.dimensions())) {
      const bool is_angle = freedom == Dof::angle;
      if (!body_.motion && (is_angle || !model_.is_plane())) return;
      add(displacement_name(freedom), is_angle ? "degrees" : "m",
          body_.motion ? Use::charted : Use::averaged,
          [=](Load on) { return on.displacement[freedom] / cases::offset_in_si(freedom, 1); })
          .has_frequency = body_.motion.has_value();
    }
  }

  void add_velocity() {
    // A free body's speed is its main result.
    const auto use_for = [&](int freedom) {
      const auto& spring = body_.motion->springs[freedom];
      return spring && spring->stiffness == 0 ? Use::printed : Use::averaged;
    };
    for (int axis = 0; axis < model_.dimensions(); ++axis)
      add(std::string("velocity_") + "xyz"[axis], "m/s", use_for(Dof::along(axis)),
          [=](Load on) { return linear_part(on.velocity)[axis]; });
    add("angular_velocity", "rad/s", use_for(Dof::angle),
        [](Load on) { return on.velocity[Dof::angle]; });
    if (!body_.motion->tumbles()) return;
    add_vector("spin", "rad/s", Use::averaged,
               [frame = body_.frame()](Load on) { return Twist::of(on.velocity, frame).spin; });
    for (int n = 0; n < 4; ++n)
      add(std::string("attitude_") + "wxyz"[n], "", Use::recorded,
          [=](Load on) { return on.attitude[n]; });
  }

  void add_ledger() {
    using lattice::Ledger;
    for (const auto& [name, force] : {std::pair{"link_cme", &Ledger::link_cme},
                                      {"link_wen_correction", &Ledger::link_wen_correction},
                                      {"node_cover", &Ledger::node_cover},
                                      {"node_uncover", &Ledger::node_uncover}})
      add_vector(name, force_unit(), Use::recorded,
                 [of = force](Load on) { return on.ledger.*of; });
    for (const auto& [name, mass] : {std::pair{"link_dm", &Ledger::link_dm},
                                     {"mass_cover", &Ledger::mass_cover},
                                     {"mass_uncover", &Ledger::mass_uncover}})
      add(name, model_.is_plane() ? "kg/m" : "kg", Use::recorded,
          [of = mass](Load on) { return on.ledger.*of; });
    for (const auto& [name, cells] : {std::pair{"covered", &Ledger::covered},
                                      {"uncovered", &Ledger::uncovered},
                                      {"eq_only", &Ledger::eq_only},
                                      {"no_donor", &Ledger::no_donor}})
      add(name, "cells", Use::recorded, [of = cells](Load on) { return on.ledger.*of; });
  }

  /// The fluid's force along the axis, and its torque about it.
  void add_rotor_loads() {
    add_load("thrust", "N", Use::shown,
             [axis = body_.axis](Load on) { return dot(axis, on.force); });
    add_load("torque", "N m", Use::shown,
             [axis = body_.axis](Load on) { return dot(axis, on.torque); });
  }

 private:
  using Load = const lattice::Readings::Load&;

  const char* force_unit() const { return model_.is_plane() ? "N/m" : "N"; }

  Quantity& add(const std::string& name, const char* unit, Use use, auto value_of) {
    return channel_.quantities.emplace_back(
        Quantity{name, unit, use, [&now = engine_.solver().readings(), index = index_, value_of] {
                   return double(value_of(now.bodies[index]));
                 }});
  }
  Quantity& add_load(const std::string& name, const char* unit, Use use, auto value_of) {
    Quantity& load = add(name, unit, use, value_of);
    load.has_interval = engine_.definition().validities[index_].is_plane;
    load.smoothing_steps = smoothing_steps(engine_, index_);
    return load;
  }
  void add_vector(const std::string& name, const char* unit, Use use, auto vector_of) {
    for (int axis = 0; axis < model_.dimensions(); ++axis)
      add(name + '_' + "xyz"[axis], unit, use, [=](Load on) { return vector_of(on)[axis]; });
  }

  const LatticeEngine& engine_;
  const lattice::Model& model_;
  const lattice::Body& body_;
  std::size_t index_;
  Channel& channel_;
};

/// BodyAverages knows this order.
Channel body_channel(const LatticeEngine& engine, std::size_t index) {
  const lattice::Body& body = engine.model().bodies[index];
  Channel channel{"bodies", body.name};
  BodyQuantities quantities(engine, index, channel);
  quantities.add_loads();
  quantities.add_displacement();
  if (body.motion) {
    quantities.add_velocity();
    quantities.add_ledger();
  }
  if (!engine.model().is_plane() && body.is_rotor()) quantities.add_rotor_loads();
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
    if (model.bodies[n].motion && model.is_plane()) add_reach(engine, n, channel);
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
  if (!moves || !model.is_plane() || of.back().count() == 0) return std::nullopt;
  return of.end()[-2].max() - of.back().min();
}

std::optional<double> BodyAverages::efficiency() const {
  const std::optional<double> height = swept_height();
  if (!moves || power().count() == 0 || model.count_sides(lattice::Boundary::Type::inlet) == 0)
    return std::nullopt;
  const double taken = power().mean() / unit_power(model), thrust = -coefficients().front().mean();
  if (taken > 0 && height) return taken * model.reference_length / *height;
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
