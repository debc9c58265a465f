// Compiled once for each instruction set.
#include "wakeline/exec/simd_loops.hpp"
#include "wakeline/wind/kernels/closure.hpp"
#include "wakeline/wind/kernels/excess_wind.hpp"
#include "wakeline/wind/kernels/ghosts.hpp"
#include "wakeline/wind/kernels/outflow_damping.hpp"
#include "wakeline/wind/kernels/projection.hpp"
#include "wakeline/wind/kernels/statistics.hpp"

namespace wakeline::wind {
namespace {

/// Keeps each flux along x and z for the cell on its other side. Columns go in strips, so that
/// those fluxes stay in the nearest cache.
template <class Real, class Kernel>
WAKELINE_INLINE void transport_plane(const Kernel& kernel, const exec::Range& block, int j) {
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
          kernel.result(c).set(at, kernel.template advanced<c>(at, along_x + along_y + along_z));
        }
      });
    }
  }
}

}  // namespace

}  // namespace wakeline::wind

template <class Real, class Kernel>
requires(Kernel::quantities > 0) struct wakeline::exec::Sweep<Real, Kernel> {
  static WAKELINE_INLINE void run(const Kernel& kernel, const Range& range, int j) {
    wind::transport_plane<Real>(kernel, range, j);
  }
};

using namespace wakeline::wind;

/// For a kernel whose last parameter is a flag.
#define WAKELINE_PLANE_LOOPS(...)          \
  WAKELINE_PLANE_LOOP(__VA_ARGS__, false); \
  WAKELINE_PLANE_LOOP(__VA_ARGS__, true)

WAKELINE_PLANE_LOOPS(EddyViscosity, false);
WAKELINE_PLANE_LOOPS(EddyViscosity, true);
WAKELINE_PLANE_LOOPS(TransportMomentum, false);
WAKELINE_PLANE_LOOPS(TransportMomentum, true);
WAKELINE_PLANE_LOOPS(TransportHeat, false);
WAKELINE_PLANE_LOOPS(TransportHeat, true);
WAKELINE_PLANE_LOOPS(MinimumDissipation);
WAKELINE_PLANE_LOOPS(RoughWall);
WAKELINE_PLANE_LOOPS(UndoExcessWind);
WAKELINE_PLANE_LOOPS(PressureSource);
WAKELINE_PLANE_LOOPS(SubtractGradient);
WAKELINE_PLANE_LOOPS(TakeDiagnostics);
WAKELINE_PLANE_LOOPS(TakeProfile);
WAKELINE_PLANE_LOOP(BodyForces);
WAKELINE_PLANE_LOOP(RegionForce);
WAKELINE_PLANE_LOOP(LevelForce);
WAKELINE_PLANE_LOOP(DampOutflow, x);
WAKELINE_PLANE_LOOP(DampOutflow, y);
WAKELINE_PLANE_LOOP(DampOutflow, z);
WAKELINE_PLANE_LOOP(FillGhosts, y);
WAKELINE_PLANE_LOOP(FillGhosts, z);
WAKELINE_PLANE_LOOP(FollowGround);
WAKELINE_PLANE_LOOP(ApplyLaplacian);
WAKELINE_PLANE_LOOP(Product);
WAKELINE_PLANE_LOOP(Combine);
WAKELINE_PLANE_LOOP(TakeMeans);
WAKELINE_PLANE_LOOP(Accumulate);
