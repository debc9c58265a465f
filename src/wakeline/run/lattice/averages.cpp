#include "wakeline/run/lattice/averages.hpp"

namespace wakeline {
namespace {

/// A lift coefficient that swings less than these is a steady flow's fading sound, not shedding.
constexpr double min_lift_amplitude = 1e-3, min_lift_over_drag = 0.005;
/// No vortex forms in fewer steps: the flow moves a few cells in them.
constexpr double min_period_steps = 50;
/// A body that swings less than these, in reference lengths and in degrees, is at rest.
constexpr double min_offset_amplitude = 1e-4, min_angle_amplitude = 0.01;

template <std::size_t Count>
void add_each(std::array<TimeAverage, Count>& statistics, const std::array<double, Count>& values) {
  for (std::size_t i = 0; i < Count; ++i) statistics[i].add(values[i]);
}

}  // namespace

std::optional<double> Averages::Body::strouhal(const lattice::Model& model) const {
  const double drag = std::abs(quantities[BodyQuantity::cd].mean());
  const auto per_step = lift.frequency(std::max(min_lift_amplitude, min_lift_over_drag * drag));
  if (!per_step || *per_step > 1 / min_period_steps) return std::nullopt;
  return *per_step / model.units().time * model.reference_length / model.reference_speed;
}

const TimeAverage& Averages::Body::displacement(int freedom) const {
  return freedom == Freedom::angle ? motion.value().angle
                                   : quantities[BodyQuantity::offset_x + freedom];
}

double Averages::Body::amplitude(int freedom) const {
  return (displacement(freedom).max() - displacement(freedom).min()) / 2;
}

std::optional<double> Averages::Body::frequency(int freedom, const lattice::Model& model) const {
  const double least = freedom == Freedom::angle ? min_angle_amplitude
                                                 : min_offset_amplitude * model.reference_length;
  const auto per_step = motion.value().meters[freedom].frequency(least);
  if (!per_step) return std::nullopt;
  return *per_step / model.units().time;
}

void Averages::Body::add(const BodyQuantity::Values& values, double angle) {
  add_each(quantities, values);
  lift.add(values[BodyQuantity::cl]);
  if (!motion) return;
  motion->angle.add(angle);
  for (int freedom = 0; freedom < Freedom::count; ++freedom) {
    motion->meters[freedom].add(displacement(freedom).last());
  }
}

void Averages::Probe::add(const ProbeQuantity::Values& values) { add_each(quantities, values); }

Averages::Averages(const lattice::Model& model)
    : bodies(model.bodies.size()), probes(model.probes.size()), sensors(model.sensors.size()) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (model.bodies[i].motion) bodies[i].motion.emplace();
  }
}

void Averages::add(const lattice::Model& model, const lattice::Readings& readings) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const lattice::Readings::Load& load = readings.bodies[i];
    bodies[i].add(BodyQuantity::of(model, load), MotionQuantity::angle_of(load));
  }
  for (std::size_t i = 0; i < probes.size(); ++i) {
    probes[i].add(ProbeQuantity::of(readings.probes[i]));
  }
  for (std::size_t i = 0; i < sensors.size(); ++i) {
    sensors[i].add(ProbeQuantity::of(readings.sensors[i]));
  }
}

}  // namespace wakeline
