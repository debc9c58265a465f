#pragma once

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/start/quiet_start.hpp"

namespace wakeline::lattice {

/// The populations at t = 0, a row at a time. One for each thread.
class InitialState {
 public:
  /// Without a `quiet` start, they are in equilibrium at the reference density and the model's
  /// initial velocity.
  InitialState(const Model& model, const Plan& plan, const QuietStart* quiet);

  /// Valid until the next call. Rising rows are the quickest.
  const Backend::Row& row(int y);

 private:
  /// NaN in solids, and empty outside the grid.
  std::vector<Flow<double>> flows_in(int y);

  std::array<Vec3, 3> gradient_at(const Cell3& cell) const;

  const Plan& plan_;
  Block cells_;  ///< of the row at y = 0
  const QuietStart* quiet_;
  bool takes_maxwellian_;  ///< as an interface's ghosts do
  VectorFormula formula_;
  double unit_speed_;
  int next_row_ = -1;
  std::vector<Flow<double>> below_, middle_, above_;
  Backend::Row row_;
};

/// The same stresses, with `change` added to the density and the velocity.
template <std::size_t Size>
std::array<double, Size> shifted(const std::array<double, Size>& f, const Flow<double>& change) {
  const Flow<double> flow = flow_after_collision(f, {});
  const auto before = equilibrium<StencilOf<Size>>(flow);
  auto after =
      equilibrium<StencilOf<Size>>({flow.excess_density + change.excess_density,
                                    to_vector(to_vec(flow.velocity) + to_vec(change.velocity))});
  for (std::size_t q = 0; q < Size; ++q) after[q] += f[q] - before[q];
  return after;
}

/// Populations with the low moments that a cell had before it collided. Near tau = 1, its stresses
/// are lost.
template <std::size_t Size>
std::array<double, Size> before_collision(const std::array<double, Size>& f, double relaxation_time,
                                          const Vector<double>& acceleration) {
  const double kept = 1 - 1 / relaxation_time, gain = std::abs(kept) > 0.1 ? 1 / kept : 0;
  const Flow<double> flow = flow_after_collision(f, {});
  const auto after = equilibrium<StencilOf<Size>>(flow);
  auto before = equilibrium<StencilOf<Size>>(
      {flow.excess_density, to_vector(to_vec(flow.velocity) - to_vec(acceleration))});
  for (std::size_t q = 0; q < Size; ++q) before[q] += gain * (f[q] - after[q]);
  return before;
}

/// The same flow in lattice units whose speed is 1 / `factor` times as large. Velocity scales by
/// the factor and pressure by its square; the part out of equilibrium settles within a few steps.
template <std::size_t Size>
std::array<double, Size> rescaled(const std::array<double, Size>& f, double factor) {
  if (factor == 1) return f;
  const Flow<double> flow = flow_after_collision(f, {});
  const auto before = equilibrium<StencilOf<Size>>(flow);
  auto after = equilibrium<StencilOf<Size>>(
      {factor * factor * flow.excess_density, to_vector(factor * to_vec(flow.velocity))});
  for (std::size_t q = 0; q < Size; ++q) after[q] += factor * (f[q] - before[q]);
  return after;
}

}  // namespace wakeline::lattice
