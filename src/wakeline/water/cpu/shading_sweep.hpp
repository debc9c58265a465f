#pragma once

#include "wakeline/exec/simd_loops.hpp"
#include "wakeline/exec/simd_texels.hpp"
#include "wakeline/water/kernels/picture.hpp"

namespace wakeline::water {

/// ShadeWater for a run of packs. Each stage of a pixel waits long for the one before, so the run
/// goes through one stage at a time, and its packs wait together.
template <class Value>
class ShadingRun {
 public:
  static constexpr int lanes = Value::size, packs = 12;

  WAKELINE_INLINE ShadingRun(const ShadeWater& kernel, int first)
      : kernel_(kernel),
        first_(first),
        count_(std::min(+packs, (kernel.enlargement.size[x] - first + lanes - 1) / lanes)) {
    for (int n = 0; n < count_; ++n)
      splines_[n] = Smooth(first + n * lanes, kernel.enlargement.stretch);
  }

  WAKELINE_INLINE void shade(int texel_row) {
    const Enlargement& enlargement = kernel_.enlargement;
    const int end = enlargement.first_row(texel_row + 1);
    // It is decided for the whole run, since a branch for each pack would often be mispredicted.
    const bool has_froth = may_find_froth(texel_row);
    for (int row = enlargement.first_row(texel_row); row < end; ++row) {
      refract(enlargement.rows(row, texel_row), has_froth);
      finish(row, has_froth);
    }
    for (int n = 0; n < count_; ++n) kernel_.cover(site(n, texel_row), splines_[n]);
  }

 private:
  using Smooth = Spline<Enlargement::taps, Value>;

  WAKELINE_INLINE Site<Value> site(int n, int row) const { return {first_ + n * lanes, row}; }

  WAKELINE_INLINE bool may_find_froth(int texel_row) const {
    return splines_[0].may_find(kernel_.layers.froth, texel_row, Enlargement::taps,
                                splines_[count_ - 1]);
  }

  WAKELINE_INLINE void refract(const Enlargement::Rows& rows, bool has_froth) {
    const Layers& layers = kernel_.layers;
    if (!Smooth::is_dense(kernel_.enlargement.stretch)) {
      for (int n = 0; n < count_; ++n) {
        rays_[n] = kernel_.refract(splines_[n], rows);
        if (has_froth) rays_[n].froth = splines_[n].of(layers.froth, rows);
      }
      return;
    }
    const int start = splines_[0].first() / lanes * lanes;
    const int length = splines_[count_ - 1].first() + lanes - start;
    for (int i = 0; i < length; i += lanes) {
      Smooth::blended(layers.slope[x], start + i, rows).store_aligned(&blended_[0][i]);
      Smooth::blended(layers.slope[y], start + i, rows).store_aligned(&blended_[1][i]);
      Smooth::blended(layers.light, start + i, rows).store_aligned(&blended_[2][i]);
      if (has_froth) Smooth::blended(layers.froth, start + i, rows).store_aligned(&blended_[3][i]);
    }
    for (int n = 0; n < count_; ++n) {
      const auto layer = [&](int index) {
        return splines_[n].of(Value::load_unaligned(&blended_[index][splines_[n].first() - start]));
      };
      rays_[n] = kernel_.refract(Pair<Value>{layer(0), layer(1)}, layer(2));
      if (has_froth) rays_[n].froth = layer(3);
    }
  }

  /// The bed is fetched a few packs ahead of its use.
  WAKELINE_INLINE void finish(int row, bool has_froth) {
    constexpr int lead = 3;
    const std::ptrdiff_t ahead =
        std::ptrdiff_t(kernel_.shading.refraction / 3 + 2) * kernel_.bed.pitch;
    for (int n = -lead; n < count_; ++n) {
      if (n + lead < count_) {
        exec::prefetch(kernel_.bed_under(site(n + lead, row)) + ahead);
        kernel_.fetch(site(n + lead, row), rays_[n + lead]);
      }
      if (n < 0) continue;
      prefetch(site(n, row + 2), kernel_.picture);
      kernel_.shade(site(n, row), rays_[n], has_froth);
    }
  }

  const ShadeWater& kernel_;
  int first_, count_;
  std::array<Smooth, packs> splines_;
  std::array<ShadeWater::Ray<Value>, packs> rays_;
  alignas(Value) std::array<std::array<float, (packs + 2) * lanes>, 4> blended_;
};

}  // namespace wakeline::water

template <>
struct wakeline::exec::Sweep<float, wakeline::water::ShadeWater> {
  static WAKELINE_INLINE void run(const water::ShadeWater& kernel, const Range& range, int j) {
    using ShadingRun = water::ShadingRun<Pack<float>>;
    if (j % water::rows_at_once != 0) return;
    const int end = std::min(j + water::rows_at_once, range.high[1]);
    for (int first = range.low[0]; first < range.high[0];
         first += ShadingRun::packs * ShadingRun::lanes) {
      ShadingRun packs(kernel, first);
      for (int row = j; row < end; ++row) packs.shade(row);
    }
  }
};
