// Compiled once for each instruction set.
#include "wakeline/water/cpu/row_loops.hpp"

#include "wakeline/exec/simd.hpp"
#include "wakeline/water/kernels/advection.hpp"
#include "wakeline/water/kernels/bloom.hpp"
#include "wakeline/water/kernels/picture.hpp"
#include "wakeline/water/kernels/pressure.hpp"
#include "wakeline/water/kernels/ripples.hpp"
#include "wakeline/water/kernels/vorticity.hpp"

namespace wakeline::water::cpu {

template <class Real, class Kernel, exec::InstructionSet Set>
__attribute__((flatten)) void over_row(
    const Kernel& shared, int first, int end, int j,
    // NOLINTNEXTLINE(readability-non-const-parameter): kernels with sums write to it
    [[maybe_unused]] double* results) {
  using Pack = exec::Pack<Real>;
  constexpr int lanes = Pack::size;
  const Kernel kernel = shared;  // which no store can then alias
  if constexpr (requires { Kernel::sums; }) {
    std::array<Pack, Kernel::sums> totals;
    totals.fill(Pack(0));
    for (int i = first; i < end; i += lanes) {
      const auto terms = kernel(Site<Pack>{i, j});
      unroll<Kernel::sums>([&](auto n) { totals[n] += terms[n]; });
    }
    unroll<Kernel::sums>([&](auto n) { results[n] = exec::sum_of_lanes(totals[n]); });
  } else if constexpr (requires { Kernel::reads_own_row; }) {
    // A load that straddles the pack just stored would stall, so neighbours take turns.
    for (const int start : {first, first + lanes}) {
      for (int i = start; i < end; i += 2 * lanes) kernel(Site<Pack>{i, j});
    }
  } else {
    for (int i = first; i < end; i += lanes) kernel(Site<Pack>{i, j});
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAKELINE_ROW_LOOP_IN(Real, Kernel)                                                    \
  template void over_row<Real, Kernel<Real>, exec::InstructionSet::WAKELINE_INSTRUCTION_SET>( \
      const Kernel<Real>&, int, int, int, double*)
// NOLINTEND(bugprone-macro-parentheses)
#define WAKELINE_ROW_LOOP(Kernel)      \
  WAKELINE_ROW_LOOP_IN(float, Kernel); \
  WAKELINE_ROW_LOOP_IN(double, Kernel)

WAKELINE_ROW_LOOP(Draw);
WAKELINE_ROW_LOOP(AdvectVelocity);
WAKELINE_ROW_LOOP(AdvectDye);
WAKELINE_ROW_LOOP(Resharpen);
WAKELINE_ROW_LOOP(Splat);
WAKELINE_ROW_LOOP(AddRipples);
WAKELINE_ROW_LOOP(Wash);
WAKELINE_ROW_LOOP(DriftSurface);
WAKELINE_ROW_LOOP(DriftFoam);
WAKELINE_ROW_LOOP(Propagate);
WAKELINE_ROW_LOOP(CoupleRipples);
WAKELINE_ROW_LOOP(Curl);
WAKELINE_ROW_LOOP(ConfineVorticity);
WAKELINE_ROW_LOOP(FindConductances);
WAKELINE_ROW_LOOP(TakeDivergence);
WAKELINE_ROW_LOOP(StartRelaxing);
WAKELINE_ROW_LOOP(Relax);
WAKELINE_ROW_LOOP(JacobiSweep);
WAKELINE_ROW_LOOP(RestrictResidual);
WAKELINE_ROW_LOOP(AddCorrection);
WAKELINE_ROW_LOOP(TakeProducts);
WAKELINE_ROW_LOOP(StepPressure);
WAKELINE_ROW_LOOP(StepResidual);
WAKELINE_ROW_LOOP(SubtractGradient);
WAKELINE_ROW_LOOP(HalveBloom);
WAKELINE_ROW_LOOP(Blur);
WAKELINE_ROW_LOOP(EnlargeGlow);
WAKELINE_ROW_LOOP(ComposePicture);
WAKELINE_ROW_LOOP(TakeCensus);

}  // namespace wakeline::water::cpu
