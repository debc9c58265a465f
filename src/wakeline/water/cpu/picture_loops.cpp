// Compiled once for each instruction set.
#include "wakeline/exec/simd_loops.hpp"
#include "wakeline/exec/simd_texels.hpp"
#include "wakeline/water/kernels/bloom.hpp"
#include "wakeline/water/kernels/picture.hpp"

using namespace wakeline::water;

/// Each stage of a pixel waits long for the one before. So a run of packs goes through one stage at
/// a time, and they wait together.
template <>
struct wakeline::exec::Sweep<float, ShadeWater> {
  using Value = Pack<float>;
  using Smooth = Spline<Enlargement::taps, Value>;
  static constexpr int lanes = Value::size, packs = 12;

  static WAKELINE_INLINE void run(const ShadeWater& kernel, const Range& range, int j) {
    const Enlargement& enlargement = kernel.enlargement;
    const bool is_dense = Smooth::is_dense(enlargement.stretch);
    const int first_row = enlargement.first_row(j), end_row = enlargement.first_row(j + 1);
    const std::ptrdiff_t ahead =
        std::ptrdiff_t(kernel.shading.refraction / 3 + 2) * kernel.bed.pitch;
    std::array<Smooth, packs> splines;
    std::array<ShadeWater::Ray<Value>, packs> rays;
    for (int first = range.low[0]; first < range.high[0]; first += packs * lanes) {
      const int count = std::min(packs, (range.high[0] - first + lanes - 1) / lanes);
      for (int n = 0; n < count; ++n) splines[n] = Smooth(first + n * lanes, enlargement.stretch);
      for (int row = first_row; row < end_row; ++row) {
        const Enlargement::Rows rows = enlargement.rows(row, j);
        const auto pixel = [&](int n) { return Site<Value>{first + n * lanes, row}; };
        for (int n = 0; n < count; ++n) {
          exec::prefetch(kernel.bed_under(pixel(n)) + ahead);
          rays[n] = is_dense ? kernel.refract<true>(splines[n], rows)
                             : kernel.refract<false>(splines[n], rows);
        }
        for (int n = 0; n < count; ++n) kernel.fetch(pixel(n), rays[n]);
        for (int n = 0; n < count; ++n) {
          water::prefetch(pixel(n).moved(0, 2), kernel.picture);
          kernel.shade(pixel(n), rays[n]);
        }
      }
    }
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAKELINE_PICTURE_LOOP(Kernel)                                           \
  template void wakeline::exec::plane_loop<                                     \
      float, Kernel, wakeline::exec::InstructionSet::WAKELINE_INSTRUCTION_SET>( \
      const void*, const Range&, int, double*)
// NOLINTEND(bugprone-macro-parentheses)

WAKELINE_PICTURE_LOOP(Resample);
WAKELINE_PICTURE_LOOP(SumSwellRows);
WAKELINE_PICTURE_LOOP(RaiseSurface);
WAKELINE_PICTURE_LOOP(BlurLensAcross);
WAKELINE_PICTURE_LOOP(FindPotential);
WAKELINE_PICTURE_LOOP(FindLayers);
WAKELINE_PICTURE_LOOP(CastRodShadow);
WAKELINE_PICTURE_LOOP(HalveBloom<float>);
WAKELINE_PICTURE_LOOP(Blur<float>);
WAKELINE_PICTURE_LOOP(EnlargeGlow<float>);
WAKELINE_PICTURE_LOOP(PackLayers);
WAKELINE_PICTURE_LOOP(ShadeWater);
WAKELINE_PICTURE_LOOP(CoverWater);
WAKELINE_PICTURE_LOOP(LayDecks);
WAKELINE_PICTURE_LOOP(DrawRod);
