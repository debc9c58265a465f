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
  static WAKELINE_INLINE Value magnitude(Value a) { return std::abs(a); }
  static WAKELINE_INLINE Value square_root(Value a) { return std::sqrt(a); }
  static WAKELINE_INLINE Value read(const Value* from) { return *from; }
  static WAKELINE_INLINE void write(Value* to, Value a) { *to = a; }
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

template <class Value>
WAKELINE_INLINE Value magnitude(const Value& a) {
  return Arithmetic<Value>::magnitude(a);
}

template <class Value>
WAKELINE_INLINE Value square_root(const Value& a) {
  return Arithmetic<Value>::square_root(a);
}

template <class Value>
WAKELINE_INLINE Value larger(const Value& a, const Value& b) {
  return select(a > b, a, b);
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
