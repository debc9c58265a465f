#include "wakeline/run/averages.hpp"

namespace wakeline {
namespace {

/// A lift coefficient that swings less than these is a steady flow's fading sound, not shedding.
constexpr double min_lift_amplitude = 1e-3, min_lift_over_drag = 0.005;
/// No vortex forms in fewer steps: the flow moves a few cells in them.
constexpr double min_period_steps = 50;

template <std::size_t Count>
void add_each(std::array<Statistics, Count>& statistics, const std::array<double, Count>& values) {
  for (std::size_t i = 0; i < Count; ++i) statistics[i].add(values[i]);
}

}  // namespace

std::optional<double> Averages::Body::strouhal(const lattice::Model& model) const {
  const double drag = std::abs(quantities[BodyQuantity::cd].mean());
  const auto per_step = lift.frequency(std::max(min_lift_amplitude, min_lift_over_drag * drag));
  if (!per_step || *per_step > 1 / min_period_steps) return std::nullopt;
  return *per_step / model.units().time * model.reference_length / model.reference_speed;
}

void Averages::Body::add(const BodyQuantity::Values& values) {
  add_each(quantities, values);
  lift.add(values[BodyQuantity::cl]);
}

void Averages::Probe::add(const ProbeQuantity::Values& values) { add_each(quantities, values); }

void Averages::add(const lattice::Model& model, const lattice::Readings& readings) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    bodies[i].add(BodyQuantity::of(model, readings.bodies[i]));
  }
  for (std::size_t i = 0; i < probes.size(); ++i) {
    probes[i].add(ProbeQuantity::of(readings.probes[i]));
  }
}

}  // namespace wakeline
