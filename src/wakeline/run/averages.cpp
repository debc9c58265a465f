#include "wakeline/run/averages.hpp"

namespace wakeline {
namespace {

/// A lift coefficient that swings less than this is a steady flow's fading sound, not shedding.
constexpr double min_lift_amplitude = 1e-3;

template <std::size_t Count>
void add_each(std::array<Statistics, Count>& statistics, const std::array<double, Count>& values) {
  for (std::size_t i = 0; i < Count; ++i) statistics[i].add(values[i]);
}

}  // namespace

std::optional<double> Averages::Body::strouhal(const lattice::Model& model) const {
  const std::optional<double> per_step = lift.frequency(min_lift_amplitude);
  if (!per_step) return std::nullopt;
  return *per_step / model.units().time * model.reference_length / model.reference_speed;
}

void Averages::add(const lattice::Model& model, const lattice::Readings& readings) {
  ++steps;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const BodyQuantity::Values values = BodyQuantity::of(model, readings.bodies[i]);
    add_each(bodies[i].quantities, values);
    bodies[i].lift.add(values[BodyQuantity::cl]);
  }
  for (std::size_t i = 0; i < probes.size(); ++i) {
    add_each(probes[i], ProbeQuantity::of(readings.probes[i]));
  }
}

}  // namespace wakeline
