#pragma once

#include "wakeline/water/kernels/texels.hpp"
#include "wakeline/water/picture/swell.hpp"

// Sunlight on the bed, without tracing rays. By Fermat's principle, the light at a point p of the
// bed has crossed the surface where |p − q|²/2 + L h(q) is least, with L the lever. A soft minimum
// of that is a Gaussian blur of exp(−L h/T), which is the Hopf–Cole transform. If ψ is T times its
// logarithm, the light came from p + ∇ψ, and so its intensity is det(I + ∇∇ψ). T, the blur's
// variance, sets the width of the bright lines.
namespace wakeline::water {

/// Kernels that would be bound by their loads do this many rows at the first of them.
inline constexpr int rows_at_once = 4;

/// Sums the swell along y. A site is a pack of rows, and a mode along x.
struct SumSwellRows {
  const float* amplitudes;
  Plane modes, row_sums;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    Value sum(0);
    for (int n = 0; n < Swell::modes; ++n)
      sum = fused(modes[Site<Value>{at.i, n}], amplitudes[at.j * Swell::modes + n], sum);
    put(row_sums, at, sum);
  }
};

/// The surface as it is seen, in texels: the swell, the ripples, and the dimples that low pressure
/// makes in the cores of eddies.
struct RaiseSurface {
  static constexpr bool needs_registers = true;
  static constexpr float largest_exponent = 115;

  Plane modes, row_sums, ripples, pressure, nearness, surface, lens;
  float ripple_height, dimple_depth, per_tallest, power;
  Pair<float> clear_of_solids, clear_of_edges;  ///< ramps, of the nearness and of the distance

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    if (at.j % rows_at_once != 0) return;
    // The cosines and the sines are summed apart, so that more sums are under way at once.
    std::array<Pair<Value>, rows_at_once> swell;
    unroll<rows_at_once>([&](auto row) { swell[row] = {Value(0), Value(0)}; });
    for (int first = 0; first < Swell::modes; first += 2) {
      unroll<2>([&](auto n) {
        const Value mode = modes[Site<Value>{at.i, first + n}];
        const float* const sums = row_sums.address(at.j, first + n);
        unroll<rows_at_once>(
            [&](auto row) { swell[row][n] = fused(mode, sums[row], swell[row][n]); });
      });
    }
    const Value across = fade(center_of(at)[x], ripples.columns);
    unroll<rows_at_once>([&](auto row) {
      const Site<Value> texel = at.moved(0, row);
      Value height = swell[row][0] + swell[row][1];
      if (texel.i >= 0 && texel.j >= 0 && ripples.columns > texel.i && ripples.rows > texel.j)
        height = fused(disturbance(texel), across * fade(float(texel.j), ripples.rows), height);
      prefetch(texel.moved(0, rows_at_once), surface, lens);
      put(surface, texel, height);
      put(lens, texel, power_of_two(limited(height * power, -largest_exponent, largest_exponent)));
    });
  }

  /// The pressure jumps at a solid, which would show as a cliff. Great heights are compressed.
  template <class Value>
  WAKELINE_INLINE Value disturbance(Site<Value> at) const {
    prefetch(at.moved(0, rows_at_once), ripples, pressure, nearness);
    const Value clear = eased(ramp(nearness[at], clear_of_solids[0], clear_of_solids[1]));
    const Value height = fused(ripples[at], ripple_height, pressure[at] * dimple_depth * clear);
    return height / fused(magnitude(height), per_tallest, 1.0F);
  }

  /// Everything jumps at the floor's edges.
  template <class Number>
  WAKELINE_INLINE Number fade(const Number& place, int count) const {
    const Number distance = Texels<Number>::at_most(place, float(count - 1) - place);
    return eased(ramp(distance, clear_of_edges[0], clear_of_edges[1]));
  }
};

/// Half of a Gaussian. No light is bent farther than it reaches.
struct LensBlur {
  static constexpr int reach = 10;

  std::array<float, reach + 1> weights;

  template <class Tap>
  WAKELINE_INLINE auto operator()(const Tap& tap) const {
    auto even = tap(0), odd = decltype(even)(0);
    unroll<reach>([&](auto n) {
      auto& sum = n % 2 == 0 ? odd : even;
      sum = fused(tap(n + 1) + tap(-n - 1), weights[n + 1], sum);
    });
    return even + odd;
  }
};

struct BlurLensAcross {
  Plane lens, blurred;
  LensBlur blur;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    prefetch(at.moved(0, 1), blurred);
    put(blurred, at, blur([&](int n) { return lens[at.moved(n, 0)]; }));
  }
};

struct FindPotential {
  static constexpr bool needs_registers = true;

  Plane blurred, potential;
  LensBlur blur;
  float scale;  ///< T ln 2

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    if (at.j % rows_at_once != 0) return;
    std::array<Value, rows_at_once> sums;
    unroll<rows_at_once>(
        [&](auto row) { sums[row] = blur([&](int n) { return blurred[at.moved(0, row + n)]; }); });
    unroll<rows_at_once>(
        [&](auto row) { put(potential, at.moved(0, row), binary_logarithm(sums[row]) * scale); });
  }
};

/// det(I + ∇∇ψ) is the square of the eigenvalues' mean, less that of half their difference. Taking
/// all of the second away would bead a bright line, where the stencil's error is most of what is
/// left.
template <class Value>
WAKELINE_INLINE Value caustic(const Plane& potential, Site<Value> at) {
  constexpr float share = 0.75F;
  const auto psi = [&](int i, int j) { return potential[at.moved(i, j)]; };
  const Value across = psi(-1, 0) + psi(1, 0), upward = psi(0, -1) + psi(0, 1);
  const Value rising = psi(-1, -1) + psi(1, 1), falling = psi(-1, 1) + psi(1, -1);
  const Value mean = Texels<Value>::at_least(
      fused(fused(psi(0, 0), -8.0F, (across + upward) + (rising + falling)), 1.0F / 6, 1.0F),
      Value(0));
  const Pair<Value> difference{across - upward, (rising - falling) * 0.5F};
  return Texels<Value>::at_least(fused(inner(difference, difference), -share / 4, mean * mean),
                                 Value(0));
}

}  // namespace wakeline::water
