#pragma once

#include "wakeline/water/kernels/layers.hpp"
#include "wakeline/water/kernels/spline.hpp"
#include "wakeline/water/picture/rods.hpp"
#include "wakeline/water/picture/scenery.hpp"
#include "wakeline/water/picture/shading.hpp"

// The last stage, on pixels. studio/web/water.js does the same on a viewer's GPU.
namespace wakeline::water {

template <class Value>
WAKELINE_INLINE void blend(Rgb<Value>& color, const Rgb<float>& with, const Value& share) {
  unroll<3>([&](auto c) { color[c] = mix(color[c], Value(with[c]), share); });
}

/// For a kernel whose site is a column of pixels and a row of texels. It takes the pixels whose
/// taps start in that row, so that the CPU does so while the layers are in its cache.
struct Enlargement {
  static constexpr int taps = 3;
  using Rows = Taps<taps, float>;

  Stretch stretch;
  Cell2 size;  ///< of the floor, in pixels

  Range sites() const { return {0, 0, size[x], stretch.source[y] - taps + 1}; }

  WAKELINE_INLINE int first_row(int texel) const {
    if (texel == 0) return 0;
    if (texel + taps > stretch.source[y]) return size[y];
    return int(round_down(float(texel + 1) / stretch.scale[y] + 0.5F));
  }
  WAKELINE_INLINE Rows rows(int pixel, int texel) const {
    return Rows::from(Rows::start(float(pixel), stretch, y), float(texel));
  }
};

/// The bed as it is lit and refracted, the sky and the sun as the surface mirrors them, and froth.
struct ShadeWater {
  static constexpr bool needs_registers = true;

  /// From the eye, through a pixel.
  template <class Value>
  struct Ray {
    Pair<Value> slope;
    Value light, froth;
    Pair<Value> rest;                   ///< from the nearest pixel of the bed to where it lands
    typename Texels<Value>::Words bed;  ///< where that pixel is, until it has been fetched
  };

  Layers layers;
  Enlargement enlargement;
  Shading shading;
  float wall_sharpness;
  bool glows;
  bool bed_is_sharp;  ///< so that pixels which shared a fetch would comb its edges
  Pixels bed, picture;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Spline<Enlargement::taps, Value> smooth(at.i, enlargement.stretch);
    const int end = enlargement.first_row(at.j + 1);
    for (Site<Value> pixel{at.i, enlargement.first_row(at.j)}; pixel.j < end; ++pixel.j) {
      const Enlargement::Rows rows = enlargement.rows(pixel.j, at.j);
      Ray<Value> ray = refract(smooth, rows);
      ray.froth = smooth.of(layers.froth, rows);
      fetch(pixel, ray);
      shade(pixel, ray, true);
    }
    cover(at, smooth);
  }

  template <class Value>
  WAKELINE_INLINE Ray<Value> refract(const Spline<Enlargement::taps, Value>& smooth,
                                     const Enlargement::Rows& rows) const {
    return refract(Pair<Value>{smooth.of(layers.slope[x], rows), smooth.of(layers.slope[y], rows)},
                   smooth.of(layers.light, rows));
  }

  template <class Value>
  WAKELINE_INLINE Ray<Value> refract(const Pair<Value>& slope, const Value& light) const {
    Ray<Value> ray{slope, light};
    Pair<Value> nearest;
    unroll<2>([&](auto axis) {
      const float start = shading.bed_offset[axis] - float(int(shading.bed_offset[axis]));
      const Value way = fused(ray.slope[axis], shading.refraction, start);
      nearest[axis] = round_down((bed_is_sharp ? way : Texels<Value>::paired(way)) + 0.5F);
      ray.rest[axis] = way - nearest[axis];
    });
    ray.bed = Texels<Value>::whole(
        fused(nearest[y], float(bed.pitch), nearest[x] + exec::Arithmetic<Value>::lane_numbers()));
    return ray;
  }

  template <class Value>
  WAKELINE_INLINE void fetch(Site<Value> pixel, Ray<Value>& ray) const {
    if (bed_is_sharp) return Texels<Value>::gather(bed_under(pixel), ray.bed);
    Texels<Value>::gather_pairs(bed_under(pixel), ray.bed);
  }

  /// The bed's gradient stands in for its other three pixels, whose gathers would double the cost.
  template <class Value>
  WAKELINE_INLINE void shade(Site<Value> pixel, const Ray<Value>& ray, bool has_froth) const {
    constexpr float step = Bed::gradient_step;
    const Pair<Value> gradient{Texels<Value>::real(ray.bed << 4 >> 28),
                               Texels<Value>::real(ray.bed >> 28)};
    const Value gain = limited(fused(inner(gradient, ray.rest), step, 1.0F), 0.6F, 1.4F);
    const Value tilt = limited(fused(ray.slope[x], shading.horizon[0],
                                     fused(ray.slope[y], shading.horizon[1], shading.horizon[2])),
                               0, 1);
    const Pair<Value> miss{ray.slope[x] - shading.sun[0], ray.slope[y] - shading.sun[1]};
    const Value glint = Texels<Value>::at_least(
        fused(inner(miss, miss), -shading.sun[2], shading.sun[3]), Value(0));
    const Value mirrored = fused(glint, glint, tilt * tilt);
    Rgb<Value> color = Pixels::color<Value>(ray.bed);
    unroll<3>([&](auto c) {
      color[c] = fused(color[c] * gain, fused(ray.light, shading.sunlight[c], shading.skylight[c]),
                       fused(mirrored, shading.sky[c], shading.deep[c]));
    });
    if (has_froth) {
      unroll<3>([&](auto c) { color[c] = Texels<Value>::at_most(color[c], Value(255)); });
      blend(color, shading.stirred, ramp(ray.froth, shading.haze[0], shading.haze[1]));
      blend(color, shading.foam, ramp(ray.froth, shading.whitecap[0], shading.whitecap[1]));
    }
    picture.set(pixel, color);
  }

  /// Lays glow and walls over a site's pixels, most of which have neither.
  template <class Value>
  WAKELINE_INLINE void cover(Site<Value> at, const Spline<Enlargement::taps, Value>& smooth) const {
    const bool has_wall = smooth.may_find(layers.wall, at.j + 1, 1, smooth);
    if (!has_wall && !glows) return;
    const int end = enlargement.first_row(at.j + 1);
    for (Site<Value> pixel{at.i, enlargement.first_row(at.j)}; pixel.j < end; ++pixel.j) {
      const Enlargement::Rows rows = enlargement.rows(pixel.j, at.j);
      Rgb<Value> color = Pixels::color<Value>(picture.words(pixel));
      if (glows) {
        const Value glow = smooth.of(layers.glow, rows);
        unroll<3>([&](auto c) { color[c] = fused(glow, shading.glow[c], color[c]); });
      }
      if (has_wall) {
        const Value share = ramp(smooth.of(layers.wall, rows) - 0.5F, wall_sharpness, 0.5F);
        const Value relief = smooth.of(layers.relief, rows);
        unroll<3>([&](auto c) { color[c] = mix(color[c], relief * shading.solid[c], share); });
      }
      picture.set(pixel, color);
    }
  }

  template <class Value>
  WAKELINE_INLINE const std::uint32_t* bed_under(Site<Value> pixel) const {
    Cell2 under{pixel.i, pixel.j};
    unroll<2>([&](auto axis) {
      under[axis] += int(shading.bed_offset[axis]);
      if (under[axis] >= enlargement.size[axis]) under[axis] -= enlargement.size[axis];
    });
    return bed.address(under[x], under[y]);
  }
};

/// Lays the decks, whose colours are multiplied by their opacity, over the water.
struct LayDecks {
  Pixels decks;
  int first_row;
  Pixels picture;  ///< from the decks' first column

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const auto words = decks.words(at.moved(0, -first_row));
    const Value clear = fused(Pixels::byte<Value>(words, 3), -1.0F / 255, 1.0F);
    const Rgb<Value> deck = Pixels::color<Value>(words);
    Rgb<Value> color = Pixels::color<Value>(picture.words(at));
    unroll<3>([&](auto c) { color[c] = fused(color[c], clear, deck[c] + 0.5F); });
    picture.set(at, color);
  }
};

/// A rod on a grid.
struct PlacedRod {
  Pair<float> from, axis;
  float length, radius, taper, bluntness;

  /// From the nearest point of its centre line, with the ends squashed, and its radius there.
  template <class Value>
  struct Offset {
    Pair<Value> way;
    Value radius;

    WAKELINE_INLINE Value depth() const { return radius - length_of(way); }
  };

  template <class Value>
  WAKELINE_INLINE Offset<Value> offset_of(Site<Value> at) const {
    const Pair<Value> way{center_of(at)[x] - from[x], center_of(at)[y] - from[y]};
    const Value along = inner(way, axis), nearest = limited(along, 0, length);
    const Value back = fused(along - nearest, bluntness - 1, -nearest);
    return {{fused(back, axis[x], way[x]), fused(back, axis[y], way[y])},
            fused(nearest, taper, radius)};
  }
};

struct DrawRod {
  PlacedRod rod;
  Rgb<float> color;
  float opacity, roundness;
  Pixels picture;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    constexpr Pair<float> down_sun = pair_of<float>(Optics::sunlight);
    const auto offset = rod.offset_of(at);
    if (!any(inner(offset.way, offset.way) < (offset.radius + 0.5F) * (offset.radius + 0.5F)))
      return;
    const Value cover = ramp(offset.depth(), 1, 0.5F) * opacity;
    const Value lean = limited(inner(offset.way, down_sun) / offset.radius, -1, 1);
    const Value rim =
        limited(inner(offset.way, offset.way) / (offset.radius * offset.radius), 0, 1);
    const Value light = 1.0F - (lean + rim * 0.6F) * roundness;
    Rgb<Value> under = Pixels::color<Value>(picture.words(at));
    unroll<3>([&](auto c) { under[c] = mix(under[c], light * color[c], cover) + 0.5F; });
    picture.set(at, under);
  }
};

/// On the bed, where the waves bend it.
struct CastRodShadow {
  PlacedRod rod;
  Pair<Plane> slope;
  Plane light;
  float per_penumbra, wobble;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    auto offset = rod.offset_of(at);
    unroll<2>([&](auto axis) {
      offset.way[axis] = fused(limited(slope[axis][at], -0.5F, 0.5F), wobble, offset.way[axis]);
    });
    put(light, at, light[at] * (1.0F - eased(ramp(offset.depth(), per_penumbra, 0.4F))));
  }
};

}  // namespace wakeline::water
