#pragma once

#include <array>
#include <numbers>
#include <type_traits>

#include "wakeline/core/portable.hpp"
#include "wakeline/core/unroll.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// A direction's weight over that of an axis: 4 at rest, and a quarter of that for each axis that
/// it moves along. A shift, unlike a choice, costs a moving body's links no mispredicted branch.
constexpr double weight_over_axis(int cx, int cy, int cz) {
  return (64 >> 2 * (cx * cx + cy * cy + cz * cz)) / 16.0;
}

// The lattice velocities. They come by arithmetic, since a GPU would keep a table in slow local
// memory. A relative weight is over that of an axis direction: a power of two, so exact to scale
// by.

///     6 2 5
///     3 0 1
///     7 4 8
struct D2Q9 {
  static constexpr int dimensions = 2, size = 9, rest = 0;
  static constexpr int pairs = 4;  ///< of opposite directions
  static constexpr double inverse_axis_weight = 9;

  static constexpr int cx(int q) {
    return int(q == 1 || q == 5 || q == 8) - int(q == 3 || q == 6 || q == 7);
  }
  static constexpr int cy(int q) {
    return int(q == 2 || q == 5 || q == 6) - int(q == 4 || q == 7 || q == 8);
  }
  static constexpr int cz(int /*q*/) { return 0; }
  static constexpr int opposite(int q) { return q == 0 ? 0 : ((q - 1) ^ 2) + 1; }
  /// The first direction of a pair.
  static constexpr int forward(int pair) { return pair < 2 ? pair + 1 : pair + 3; }
  static constexpr int direction(int cx, int cy, int /*cz*/ = 0) {
    return int(0x526103847ULL >> 4 * (3 * (cy + 1) + cx + 1) & 15);
  }
  static constexpr double relative_weight(int q) { return weight_over_axis(cx(q), cy(q), 0); }
  static constexpr double weight(int q) { return relative_weight(q) * (1 / inverse_axis_weight); }
};

/// A direction's digits in base 3 are c_z + 1, c_y + 1 and c_x + 1.
struct D3Q27 {
  static constexpr int dimensions = 3, size = 27, rest = 13, pairs = 13;
  static constexpr double inverse_axis_weight = 13.5;

  static constexpr int cx(int q) { return q % 3 - 1; }
  static constexpr int cy(int q) { return q / 3 % 3 - 1; }
  static constexpr int cz(int q) { return q / 9 - 1; }
  static constexpr int opposite(int q) { return size - 1 - q; }
  static constexpr int forward(int pair) { return rest + 1 + pair; }
  static constexpr int direction(int cx, int cy, int cz) { return rest + cx + 3 * cy + 9 * cz; }
  static constexpr double relative_weight(int q) { return weight_over_axis(cx(q), cy(q), cz(q)); }
  static constexpr double weight(int q) { return relative_weight(q) * (1 / inverse_axis_weight); }
};

template <std::size_t Size>
using StencilOf = std::conditional_t<Size == D2Q9::size, D2Q9, D3Q27>;

/// Calls `work` with the stencil for a number of dimensions.
template <class Work>
constexpr auto with_stencil(int dimensions, const Work& work) {
  return dimensions == 2 ? work(D2Q9{}) : work(D3Q27{});
}

/// Either stencil, for the code that sets a run up.
struct Directions {
  int dimensions;

  constexpr int size() const { return dimensions == 2 ? D2Q9::size : D3Q27::size; }
  /// How many of them cross a side in one sense.
  constexpr int crossing() const { return size() / 3; }
  constexpr Cell3 operator[](int q) const {
    return with_stencil(dimensions, [&](auto s) { return Cell3{s.cx(q), s.cy(q), s.cz(q)}; });
  }
  constexpr int of(const Cell3& c) const {
    return with_stencil(dimensions, [&](auto s) { return s.direction(c[0], c[1], c[2]); });
  }
  constexpr int opposite(int q) const {
    return with_stencil(dimensions, [&](auto s) { return s.opposite(q); });
  }
  constexpr double weight(int q) const {
    return with_stencil(dimensions, [&](auto s) { return s.weight(q); });
  }
};

inline constexpr double sound_speed = std::numbers::inv_sqrt3;

/// One cell's populations, or those of a SIMD pack of cells. They are stored minus their weights,
/// which leaves the mantissa for the flow instead of for the fluid at rest.
template <class Stencil, class Value>
using Populations = std::array<Value, Stencil::size>;

/// In a plane flow, z stays zero.
template <class Value>
struct Vector {
  Value x, y, z;
};

constexpr Vec3 to_vec(const Vector<double>& v) { return {v.x, v.y, v.z}; }
constexpr Vector<double> to_vector(const Vec3& v) { return {v.x(), v.y(), v.z()}; }

template <class Stencil, class Value>
WAKELINE_INLINE Value inner(const Vector<Value>& a, const Vector<Value>& b) {
  const Value in_plane = a.x * b.x + a.y * b.y;
  if constexpr (Stencil::dimensions == 3) return in_plane + a.z * b.z;
  return in_plane;
}

/// c · v, without multiplying by 0 or ±1. The last component of c that is not 0 must be 1.
template <int Cx, int Cy, int Cz, class Value>
WAKELINE_INLINE Value along(const Vector<Value>& v) {
  if constexpr (Cz != 0 && (Cx != 0 || Cy != 0)) {
    constexpr int sign = Cy != 0 ? Cy : Cx;
    const Value in_plane = along<sign * Cx, sign * Cy, 0>(v);
    return sign > 0 ? v.z + in_plane : v.z - in_plane;
  } else if constexpr (Cy != 0 && Cx != 0) {
    return Cx > 0 ? v.y + v.x : v.y - v.x;
  } else {
    return Cx != 0 ? v.x : Cy != 0 ? v.y : v.z;
  }
}

}  // namespace wakeline::lattice
