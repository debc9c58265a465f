#pragma once

#include "wakeline/exec/fft.hpp"
#include "wakeline/exec/instruction_set.hpp"
#include "wakeline/wind/kernels/spectral.hpp"

// Transforms take two packs of lines at once, a line to a lane. Lanes run along z for the
// transforms along x and y, and along y for the work along z.
namespace wakeline::wind::cpu {

template <class Real>
struct LinePlan {
  Modes<Real> modes;
  const exec::Fft* fft;  ///< of as many sequences as a pack has lanes
  int distance;          ///< between them, in Reals
};

template <class Real>
struct PoissonPlan {
  std::array<LinePlan<Real>, 3> axes;
  /// Along x and y, for the last batch of levels. Its FFT leaves out the lanes that hold none.
  std::array<LinePlan<Real>, 2> last_axes;
  bool is_periodic_in_z;
  int levels, planes;  ///< each rounded up to two packs
  Columns<Real> columns;
};

/// One thread's. Each of the first three holds two packs of the longest lines, and each of the
/// others all the planes and levels of one mode.
template <class Real>
struct PoissonScratch {
  Real *lines, *fft_in, *fft_out;
  Real *values, *shares;
};

template <class Real>
struct PoissonLoops {
  using Plan = PoissonPlan<Real>;
  using Scratch = PoissonScratch<Real>;

  int lanes;
  /// Between plane j of a field, and its spectrum [mode along x][level].
  void (*to_modes)(const Plan&, const Scratch&, const View<Real>& field, int j, Real* spectrum);
  void (*from_modes)(const Plan&, const Scratch&, Real* spectrum, const View<Real>& field, int j);
  /// For one mode along x, whose levels lie `stride` apart from plane to plane.
  void (*solve)(const Plan&, const Scratch&, int mode, Real* spectrum, std::ptrdiff_t stride);
};

template <class Real, exec::InstructionSet Set>
PoissonLoops<Real> poisson_loops();

}  // namespace wakeline::wind::cpu
