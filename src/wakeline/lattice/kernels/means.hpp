#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/probes.hpp"

namespace wakeline::lattice {

/// What a cell keeps of the samples in which it held fluid: their count, their mean flow, and the
/// sums of the squares of the velocity's departures from that.
struct MeanSlots {
  int dimensions;

  static constexpr int count = 0, excess_density = 1, velocity = 2;
  constexpr int squares() const { return velocity + dimensions; }
  constexpr int size() const { return squares() + dimensions; }
};

/// Welford's update, which loses no digits to a large mean. `is_fluid` is 1 or 0.
template <int Dim, class Value>
WAKELINE_INLINE void add_sample(std::array<Value, MeanSlots{Dim}.size()>& means,
                                const Flow<Value>& flow, const Value& is_fluid) {
  const Value count = means[MeanSlots::count] += is_fluid;
  const Value share = Value(1) / (count + (Value(1) - is_fluid));
  const auto add = [&](int slot, const Value& sample) {
    const Value departure = exec::select(is_fluid > Value(0), sample - means[slot], Value(0));
    means[slot] += share * departure;
    return (Value(1) - share) * departure * departure;
  };
  constexpr int squares = MeanSlots{Dim}.squares();
  add(MeanSlots::excess_density, flow.excess_density);
  means[squares] += add(MeanSlots::velocity, flow.velocity.x);
  means[squares + 1] += add(MeanSlots::velocity + 1, flow.velocity.y);
  if constexpr (Dim == 3) means[squares + 2] += add(MeanSlots::velocity + 2, flow.velocity.z);
}

/// As `sampled_flow`, from slots that lie `stride` apart. With `is_rms`, the velocity is that of
/// the fluctuations.
template <int Dim, class Real>
WAKELINE_INLINE Flow<double> mean_flow(const Real* means, int stride, bool is_rms) {
  const double count = means[MeanSlots::count];
  if (count == 0) return {excess_density_of_solids, {}};
  const auto along = [&](int axis) -> double {
    if (axis >= Dim) return 0;
    return is_rms ? std::sqrt(means[(MeanSlots{Dim}.squares() + axis) * stride] / count)
                  : means[(MeanSlots::velocity + axis) * stride];
  };
  return {means[MeanSlots::excess_density * stride], {along(0), along(1), along(2)}};
}

}  // namespace wakeline::lattice
