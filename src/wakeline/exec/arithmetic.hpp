#pragma once

#include <cmath>

#include "wakeline/core/vector.hpp"

// What kernels need besides operators, for scalars. exec/simd.hpp extends it to packs.
namespace wakeline::exec {

template <class Value>
struct Arithmetic {
  static WAKELINE_INLINE Value multiply_add(Value a, Value b, Value c) { return std::fma(a, b, c); }
  static WAKELINE_INLINE Value select(bool condition, Value yes, Value no) {
    return condition ? yes : no;
  }
};

/// a b + c, rounded once wherever the processor can.
template <class Value>
WAKELINE_INLINE Value multiply_add(const Value& a, const Value& b, const Value& c) {
  return Arithmetic<Value>::multiply_add(a, b, c);
}

template <class Condition, class Value>
WAKELINE_INLINE Value select(const Condition& condition, const Value& yes, const Value& no) {
  return Arithmetic<Value>::select(condition, yes, no);
}

/// The unit vector at `angle` radians from +x.
WAKELINE_INLINE Vec2 direction(double angle) {
#ifdef __CUDA_ARCH__  // whose sin and cos keep a table in slow local memory
  return {cospi(angle / std::numbers::pi), sinpi(angle / std::numbers::pi)};
#else
  return {std::cos(angle), std::sin(angle)};
#endif
}

}  // namespace wakeline::exec
