// Compiled once for each instruction set.
#include "wakeline/wind/cpu/plane_loops.hpp"

#include "wakeline/exec/simd.hpp"
#include "wakeline/wind/kernels/closure.hpp"
#include "wakeline/wind/kernels/ghosts.hpp"
#include "wakeline/wind/kernels/projection.hpp"
#include "wakeline/wind/kernels/statistics.hpp"

namespace wakeline::wind::cpu {
namespace {

template <class Real, class Kernel>
WAKELINE_INLINE auto reduce_row(const Kernel& kernel, int first, int end, int j, int k) {
  using Pack = exec::Pack<Real>;
  constexpr int terms = Kernel::sums + Kernel::maxima;
  const Pack lane = exec::Arithmetic<Pack>::lane_numbers();

  std::array<Pack, terms> totals;
  unroll<terms>([&](auto n) { totals[n] = Pack(0); });
  for (int i = first; i < end; i += Pack::size) {
    const std::array<Pack, terms> values = kernel(Site<Pack>{i, j, k});
    const auto inside = lane < Pack(Real(end - i));
    unroll<terms>([&](auto n) {
      const Pack value = exec::select(inside, values[n], Pack(0));
      totals[n] = n < Kernel::sums ? totals[n] + value : exec::larger(totals[n], value);
    });
  }
  std::array<double, terms> results;
  unroll<terms>([&](auto n) {
    if constexpr (n < Kernel::sums) {
      results[n] = exec::sum_of_lanes(totals[n]);
    } else {
      Real largest = 0;
      for (const Real value : exec::lanes_of(totals[n])) largest = exec::larger(largest, value);
      results[n] = largest;
    }
  });
  return results;
}

/// Keeps each flux along x and z for the cell on its other side. Columns go in strips, so that
/// those fluxes stay in the nearest cache.
template <class Real, class Kernel>
WAKELINE_INLINE void transport_plane(const Kernel& kernel, const Block& block, int j) {
  using Pack = exec::Pack<Real>;
  constexpr int strip = 256, lanes = Pack::size;
  alignas(Pack) Real from_below[Kernel::quantities][strip], from_behind[strip + lanes];

  for (int first = block.low[x]; first < block.high[x]; first += strip) {
    const int count = std::min(strip, block.high[x] - first);
    const auto site = [&](int i, int k) { return Site<Pack>{first + i, j, k}; };
    for (int k = block.low[z]; k < block.high[z]; ++k) {
      unroll<Kernel::quantities>([&](auto c) {
        for (int i = 0; i < count && k == block.low[z]; i += lanes) {
          kernel.template flux<c, z>(site(i, k)).store_aligned(from_below[c] + i);
        }
        for (int i = 0; i < count + lanes; i += lanes) {
          kernel.template flux<c, x>(site(i, k)).store_aligned(from_behind + i);
        }
        for (int i = 0; i < count; i += lanes) {
          const Site<Pack> at = site(i, k);
          const Pack upward = kernel.template flux<c, z>(at.template next<z>());
          const Pack along_x =
              exec::load(from_behind + i) - Pack::load_unaligned(from_behind + i + 1);
          const Pack along_y =
              kernel.template flux<c, y>(at) - kernel.template flux<c, y>(at.template next<y>());
          const Pack along_z = exec::load(from_below[c] + i) - upward;
          upward.store_aligned(from_below[c] + i);
          kernel.template advance<c>(at, along_x + along_y + along_z);
        }
      });
    }
  }
}

}  // namespace

template <class Real, class Kernel, exec::InstructionSet Set>
__attribute__((flatten)) void over_plane(const Kernel& shared, const Block& block, int j,
                                         [[maybe_unused]] double* results) {
  using Pack = exec::Pack<Real>;
  const Kernel kernel = shared;  // which no store can then alias
  const int first = block.low[x], end = block.high[x];
  if constexpr (requires { Kernel::quantities; }) {
    transport_plane<Real>(kernel, block, j);
  } else if constexpr (requires { Kernel::sums; }) {
    for (int k = block.low[z]; k < block.high[z]; ++k) {
      for (const double term : reduce_row<Real>(kernel, first, end, j, k)) *results++ = term;
    }
  } else {
    for (int k = block.low[z]; k < block.high[z]; ++k) {
      for (int i = first; i < end; i += Pack::size) kernel(Site<Pack>{i, j, k});
    }
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAKELINE_LOOP_IN(Real, Kernel, ...)                                 \
  template void over_plane<Real, Kernel<Real __VA_OPT__(, ) __VA_ARGS__>,   \
                           exec::InstructionSet::WAKELINE_INSTRUCTION_SET>( \
      const Kernel<Real __VA_OPT__(, ) __VA_ARGS__>&, const Block&, int, double*)
// NOLINTEND(bugprone-macro-parentheses)
#define WAKELINE_LOOP(...)              \
  WAKELINE_LOOP_IN(float, __VA_ARGS__); \
  WAKELINE_LOOP_IN(double, __VA_ARGS__)
#define WAKELINE_LOOPS(...)          \
  WAKELINE_LOOP(__VA_ARGS__, false); \
  WAKELINE_LOOP(__VA_ARGS__, true)

WAKELINE_LOOPS(EddyViscosity, false);
WAKELINE_LOOPS(EddyViscosity, true);
WAKELINE_LOOPS(TransportMomentum, false);
WAKELINE_LOOPS(TransportMomentum, true);
WAKELINE_LOOPS(TransportHeat, false);
WAKELINE_LOOPS(TransportHeat, true);
WAKELINE_LOOPS(MinimumDissipation);
WAKELINE_LOOPS(RoughWall);
WAKELINE_LOOPS(PressureSource);
WAKELINE_LOOPS(SubtractGradient);
WAKELINE_LOOPS(TakeCensus);
WAKELINE_LOOPS(TakeProfile);
WAKELINE_LOOP(BodyForces);
WAKELINE_LOOP(RegionForce);
WAKELINE_LOOP(FillGhosts, y);
WAKELINE_LOOP(FillGhosts, z);
WAKELINE_LOOP(FollowGround);
WAKELINE_LOOP(ApplyLaplacian);
WAKELINE_LOOP(Product);
WAKELINE_LOOP(Combine);
WAKELINE_LOOP(TakeMeans);
WAKELINE_LOOP(Accumulate);

}  // namespace wakeline::wind::cpu
