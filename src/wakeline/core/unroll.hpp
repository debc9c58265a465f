#pragma once

#include <utility>

#include "wakeline/core/portable.hpp"

namespace wakeline {

template <class Body, int... Index>
WAKELINE_INLINE void unroll(Body&& body, std::integer_sequence<int, Index...> /*indices*/) {
  (body(std::integral_constant<int, Index>{}), ...);
}

/// Calls `body(i)` for i in [0, Count), with each `i` a compile-time constant.
template <int Count, class Body>
WAKELINE_INLINE void unroll(Body&& body) {
  unroll(body, std::make_integer_sequence<int, Count>{});
}

}  // namespace wakeline
