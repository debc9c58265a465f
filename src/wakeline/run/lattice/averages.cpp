#include "wakeline/run/lattice/averages.hpp"

namespace wakeline {
namespace {

/// A lift coefficient that swings less than these is a steady flow's fading sound, not shedding.
constexpr double min_lift_amplitude = 1e-3, min_lift_over_drag = 0.005;
/// Nor is a swing that falls to this share from one half of the window to the next. A weak one, as
/// the start leaves in a barely stable wake, must hold its size.
constexpr double fading = 0.75, weak_fading = 0.97, weak_lift_over_drag = 0.03;
/// No vortex forms in fewer steps: the flow moves a few cells in them.
constexpr double min_period_steps = 50;
/// A body that swings less than these, in reference lengths and in degrees, is at rest.
constexpr double min_offset_amplitude = 1e-4, min_angle_amplitude = 0.01;

/// In seconds: a fifth of the time that the flow takes to pass the body, or less if that would take
/// over 0.3 % off its own oscillation.
double short_window(const Case& definition, std::size_t body) {
  const lattice::Model& model = definition.lattice_model();
  const double passage =
      std::min(model.bodies[body].length(), model.reference_length) / model.reference_speed;
  return 1 / std::max(5 / passage,
                      15 * std::ranges::max(definition.motions[body].frequency.components));
}

template <std::size_t Count>
void add_each(std::array<TimeAverage, Count>& statistics, const std::array<double, Count>& values) {
  for (std::size_t i = 0; i < Count; ++i) statistics[i].add(values[i]);
}

}  // namespace

std::optional<double> Averages::Body::strouhal(const lattice::Model& model) const {
  const double drag = std::abs(quantities[BodyQuantity::cd].mean());
  const auto per_step = lift.frequency(std::max(min_lift_amplitude, min_lift_over_drag * drag));
  const bool is_weak = !lift.frequency(weak_lift_over_drag * drag);
  if (!per_step || *per_step > 1 / min_period_steps ||
      lift.growth() < (is_weak ? weak_fading : fading))
    return std::nullopt;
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
  for (std::size_t i = 0; i < BodyQuantity::loads; ++i) {
    if (const auto mean = motion->short_averages[i].add(values[i])) motion->smoothed[i].add(*mean);
  }
  motion->angle.add(angle);
  for (int freedom = 0; freedom < Freedom::count; ++freedom) {
    motion->meters[freedom].add(displacement(freedom).last());
  }
}

void Averages::Probe::add(const ProbeQuantity::Values& values) { add_each(quantities, values); }

Averages::Averages(const Case& definition)
    : probes(definition.lattice_model().probes.size()),
      sensors(definition.lattice_model().sensors.size()) {
  for (const lattice::Body& given : definition.lattice_model().bodies) {
    Body& body = bodies.emplace_back();
    if (!given.motion) continue;
    body.motion.emplace().short_averages.fill(
        ShortAverage(short_window(definition, bodies.size() - 1) / definition.time_step()));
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
