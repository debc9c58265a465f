#pragma once

#include <array>
#include <numbers>

#include "wakeline/core/portable.hpp"

namespace wakeline::lattice {

/// The nine lattice velocities.
///
///     6 2 5
///     3 0 1
///     7 4 8
struct D2Q9 {
  static constexpr int size = 9;
  static constexpr int pairs = 4;  ///< of opposite directions

  // By arithmetic, since a GPU would keep a table in slow local memory.
  static constexpr int cx(int q) {
    return int(q == 1 || q == 5 || q == 8) - int(q == 3 || q == 6 || q == 7);
  }
  static constexpr int cy(int q) {
    return int(q == 2 || q == 5 || q == 6) - int(q == 4 || q == 7 || q == 8);
  }
  static constexpr int opposite(int q) { return q == 0 ? 0 : ((q - 1) ^ 2) + 1; }
  /// The first direction of a pair.
  static constexpr int forward(int pair) { return pair < 2 ? pair + 1 : pair + 3; }
  /// A direction's weight over that of an axis direction: a power of two, so exact to scale by.
  static constexpr double relative_weight(int q) {
    return (cx(q) == 0 ? 2 : 0.5) * (cy(q) == 0 ? 2 : 0.5);
  }
  static constexpr double weight(int q) { return relative_weight(q) / 9; }
  static constexpr int direction(int cx, int cy) {
    return std::array{7, 4, 8, 3, 0, 1, 6, 2, 5}[3 * (cy + 1) + cx + 1];
  }
};

using Stencil = D2Q9;

inline constexpr double sound_speed = std::numbers::inv_sqrt3;

/// One cell's populations, or those of a SIMD pack of cells. They are stored minus their weights,
/// which leaves the mantissa for the flow instead of for the fluid at rest.
template <class Value>
using Populations = std::array<Value, Stencil::size>;

template <class Value>
struct Vector {
  Value x, y;
};

/// c_q · v, without multiplying by 0 or ±1.
template <int Q, class Value>
WAKELINE_INLINE Value along(const Vector<Value>& v) {
  constexpr int cx = Stencil::cx(Q), cy = Stencil::cy(Q);
  static_assert(cy > 0 || (cy == 0 && cx > 0), "only for the first direction of a pair");
  if constexpr (cy == 0) return v.x;
  if constexpr (cx == 0) return v.y;
  return cx > 0 ? v.y + v.x : v.y - v.x;
}

}  // namespace wakeline::lattice
