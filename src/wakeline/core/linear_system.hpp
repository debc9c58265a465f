#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/core/vector.hpp"

namespace wakeline {

/// The x with `rows` x = b, by Cramer's rule.
WAKELINE_INLINE Vec3 solve(const std::array<Vec3, 3>& rows, const Vec3& b) {
  const Vec3 first = cross3(rows[1], rows[2]);
  return (b[0] * first + b[1] * cross3(rows[2], rows[0]) + b[2] * cross3(rows[0], rows[1])) /
         dot(rows[0], first);
}

/// By Gauss–Jordan elimination without pivoting, which suits a positive definite matrix.
template <int Count, std::size_t Rows>
WAKELINE_INLINE Vec<Count> solve(std::array<Vec<Count>, Rows> rows, Vec<Count> b) {
  unroll<Count>([&](auto pivot) {
    b[pivot] /= rows[pivot][pivot];
    rows[pivot] = rows[pivot] / rows[pivot][pivot];
    unroll<Count>([&](auto row) {
      if (row == pivot) return;
      b[row] -= rows[row][pivot] * b[pivot];
      rows[row] += -rows[row][pivot] * rows[pivot];
    });
  });
  return b;
}

}  // namespace wakeline
