#pragma once

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// The x with `rows` x = b, by Cramer's rule.
WAKELINE_INLINE Vec3 solve(const std::array<Vec3, 3>& rows, const Vec3& b) {
  const Vec3 first = cross3(rows[1], rows[2]);
  return (b[0] * first + b[1] * cross3(rows[2], rows[0]) + b[2] * cross3(rows[0], rows[1])) /
         dot(rows[0], first);
}

}  // namespace wakeline
