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
WAKELINE_INLINE void reduce_row(const Kernel& kernel, int first, int end, int j, int k,
                                double* results) {
  using Pack = exec::Pack<Real>;
  constexpr int terms = Kernel::sums + Kernel::maxima;
  constexpr Real counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const Pack lane = Pack::load_unaligned(counting);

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
  unroll<terms>([&](auto n) {
    if constexpr (n < Kernel::sums) {
      results[n] = xsimd::hadd(totals[n]);
    } else {
      Real largest = 0;
      for (const Real value : exec::lanes_of(totals[n])) largest = exec::larger(largest, value);
      results[n] = largest;
    }
  });
}

}  // namespace

template <class Real, class Kernel, exec::InstructionSet Set>
__attribute__((flatten)) void over_plane(const Kernel& shared, const Block& block, int j,
                                         [[maybe_unused]] double* results) {
  using Pack = exec::Pack<Real>;
  const Kernel kernel = shared;  // which no store can then alias
  const int first = block.low[x], end = block.high[x];
  for (int k = block.low[z]; k < block.high[z]; ++k) {
    if constexpr (requires { Kernel::sums; }) {
      reduce_row<Real>(kernel, first, end, j, k, results);
      results += Kernel::sums + Kernel::maxima;
    } else {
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
