#pragma once

#include "wakeline/water/kernels/caustics.hpp"
#include "wakeline/water/picture/shading.hpp"
#include "wakeline/water/scheme.hpp"

namespace wakeline::water {

/// The smooth planes from which pixels are shaded. Slopes run from −1 to 1, and the rest from 0.
struct Layers {
  Pair<Plane> slope;
  Plane light;   ///< of the sun, on the bed
  Plane froth;   ///< bubbles cloud the water up to a half, and cover it beyond
  Plane wall;    ///< a half at the edge of a solid
  Plane relief;  ///< how brightly a wall is lit; it holds only near one
  Plane glow;
};

/// Distances to solids, in texels.
struct SolidDistance {
  Plane nearness;
  float per_cell, at_horizon;

  template <class Value>
  WAKELINE_INLINE Value operator()(Site<Value> at) const {
    return fused(nearness.or_zero(at), -per_cell, at_horizon);
  }
};

/// The surface's slope, and the sunlight that passes the solids.
struct LightBed {
  Plane surface, potential;
  SolidDistance distance;
  Pair<Plane> slope;
  Plane light;
  Cell2 slant, shadow;  ///< how far the sun moves the caustics, and the shadow of a solid's top
  float per_penumbra, wobble;
  float shadow_reach;  ///< from the shadow of the top, to the farthest that any of it can fall

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const auto h = [&](int i, int j) { return surface[at.moved(i, j)]; };
    prefetch(at.moved(0, 1), slope[x], slope[y]);
    // Sobel's stencil, which does not see waves of two texels.
    const Value rising = h(1, 1) - h(-1, -1), falling = h(1, -1) - h(-1, 1);
    const Value along_x = fused(h(1, 0) - h(-1, 0), 2.0F, rising + falling) * 0.125F;
    const Value along_y = fused(h(0, 1) - h(0, -1), 2.0F, rising - falling) * 0.125F;
    put(slope[x], at, limited(along_x, -1, 1));
    put(slope[y], at, limited(along_y, -1, 1));

    const Value focus = caustic(potential, at.moved(-slant[x], -slant[y]));
    const Value bright =
        fused(focus / (focus + 4.4F), 0.93F, 0.07F);  // as film compresses highlights
    Value lit(1);
    if (const Value top = distance(at.moved(-shadow[x], -shadow[y]));
        any(top < Value(shadow_reach))) {
      // These lie less than a penumbra apart, so that a thin wall casts one shadow.
      constexpr int taps = 6;
      Value nearest = top;
      for (int n = 1; n < taps; ++n) {
        nearest = Texels<Value>::at_most(
            nearest, distance(at.moved(-n * shadow[x] / taps, -n * shadow[y] / taps)));
      }
      lit = eased(ramp(fused(limited(along_x - along_y, -0.5F, 0.5F), wobble, nearest),
                       per_penumbra, 0.4F));
    }
    put(light, at, bright * lit);
  }
};

/// Froth gathers on the fronts of the dye, which the eddies wind up. The bloom tells where water
/// was lately stirred, and so which dye is more than the faint streaks of `water.noise`.
struct FindFroth {
  Plane dye, bloom, foam, grain, froth, light;
  Cell2 grain_offset;
  float front_width;  ///< in texels
  bool has_foam;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    constexpr float streaks = 0.22F;
    prefetch(at.moved(0, 2), dye, bloom, froth);
    const Value stain = limited(dye[at], 0, 1), fresh = bloom[at];
    Value cover(0);
    if (has_foam) {
      prefetch(at.moved(0, 1), foam);
      cover = ramp(foam[at], 1.6F, -0.15F);
    }
    if (any(stain > Value(streaks) || fresh > Value(0))) {
      const Value bubbles = grain[Site<Value>{(at.i + grain_offset[x]) & (grain.columns - 1),
                                              (at.j + grain_offset[y]) & (grain.rows - 1)}];
      const Value stirred = larger(ramp(square_root(square_root(limited(fresh, 0, 1))), 7, -1.25F),
                                   ramp(stain, 4, -4 * streaks));
      const Value steepness =
          front_width * length_of(gradient(at, [&](Site<Value> texel) { return dye[texel]; }));
      const Value front = ramp(steepness / (stain + 0.1F), 1.15F, -0.2F) * ramp(stain, 11, -0.7F);
      cover = limited(cover + stirred * (ramp(stain, 3.2F, -0.3F) * 0.3F + front * 0.2F +
                                         (front * 0.36F + fresh * 0.42F) * bubbles),
                      0, 1);
    }
    put_sparse(froth, at, cover);
    put(light, at, light[at] * fused(stain, -0.3F, 1.0F));
  }
};

/// Every solid but the boats is drawn as stone.
struct FindWalls {
  SolidDistance distance;
  Plane boat_distance, grain, wall, relief;
  float tolerance, per_bevel;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    constexpr float reach = Shading::wall_reach;
    prefetch(at.moved(0, 1), wall);
    const Value nearest = distance(at);
    if (!any(nearest < Value(reach))) return put_sparse(wall, at, Value(0));
    const auto is_stone = boat_distance[at] > larger(nearest, Value(0)) + tolerance;
    put(wall, at, where(is_stone, ramp(nearest, -0.5F / reach, 0.5F)));

    const auto top = [&](Site<Value> texel) {
      const Value bevel = ramp(distance(texel), per_bevel, 1);
      return select(distance.nearness.or_zero(texel) > Value(0), bevel * bevel, Value(0));
    };
    constexpr Pair<float> down_sun = pair_of<float>(Optics::sunlight);
    const Pair<Value> fall = gradient(at, top);
    const Value shade = inner(fall, down_sun) * (-0.16F / per_bevel);
    const Value speckle = grain[Site<Value>{at.i & (grain.columns - 1), at.j & (grain.rows - 1)}];
    put(relief, at, limited(shade + 0.68F - top(at) * 0.22F - speckle * 0.1F, 0.1F, 1));
  }
};

/// The three as one kernel, so that the first computes while the others wait for memory.
struct FindLayers {
  static constexpr bool needs_registers = true;

  LightBed light;
  FindFroth froth;
  FindWalls walls;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    light(at);
    froth(at);
    walls(at);
  }
};

/// As bytes, for a viewer's GPU.
struct PackLayers {
  Layers layers;
  Pixels water, extras;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const auto byte = [&](const Plane& plane) { return fused(plane[at], 255.0F, 0.5F); };
    const auto slope = [&](int axis) { return fused(layers.slope[axis][at], 127.0F, 127.5F); };
    water.set(at, std::array{byte(layers.froth), slope(x), slope(y), byte(layers.light)});
    const Value wall = byte(layers.wall);
    extras.set(at,
               Rgb<Value>{wall, where(wall >= Value(1), byte(layers.relief)), byte(layers.glow)});
  }
};

}  // namespace wakeline::water
