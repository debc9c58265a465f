#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>

#include "wakeline/core/vector.hpp"

// What kernels need besides operators, for scalars. exec/simd.hpp extends it to packs.
namespace wakeline::exec {

template <class Value>
struct Arithmetic {
  static constexpr int lanes = 1;

  static WAKELINE_INLINE Value multiply_add(Value a, Value b, Value c) { return std::fma(a, b, c); }
  static WAKELINE_INLINE Value select(bool condition, Value yes, Value no) {
    return condition ? yes : no;
  }
  static WAKELINE_INLINE Value magnitude(Value a) { return std::abs(a); }
  static WAKELINE_INLINE Value square_root(Value a) { return std::sqrt(a); }
  static WAKELINE_INLINE Value read(const Value* from) { return *from; }
  static WAKELINE_INLINE void write(Value* to, Value a) { *to = a; }
  static WAKELINE_INLINE Value round_down(Value a) { return std::floor(a); }
  static WAKELINE_INLINE Value exponential(Value a) { return std::exp(a); }

  static WAKELINE_INLINE Value lane_numbers() { return 0; }
  /// From a table whose rows are `pitch` apart. `column` and `row` are whole numbers.
  static WAKELINE_INLINE Value gather(const Value* origin, int pitch, Value column, Value row) {
    return origin[std::ptrdiff_t(int(row)) * pitch + int(column)];
  }
  /// The lanes of `a` and `b` in turn.
  static WAKELINE_INLINE std::array<Value, 2> interleaved(Value a, Value b) { return {a, b}; }
  /// Of neighbouring lanes, where `b` follows `a`.
  static WAKELINE_INLINE Value pair_sums(Value a, Value b) { return a + b; }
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

template <class Value>
WAKELINE_INLINE Value smaller(const Value& a, const Value& b) {
  return select(a < b, a, b);
}

/// NaN becomes `low`.
template <class Value, class Low, class High>
WAKELINE_INLINE Value within(const Value& a, Low low, High high) {
  return smaller(larger(a, Value(low)), Value(high));
}

/// Zero in the other lanes.
template <class Condition, class Value>
WAKELINE_INLINE Value where(const Condition& condition, const Value& a) {
  return select(condition, a, Value(0));
}

template <class Value>
WAKELINE_INLINE Value round_down(const Value& a) {
  return Arithmetic<Value>::round_down(a);
}

/// Call it unqualified, so that a pack's condition finds xsimd's.
WAKELINE_INLINE bool any(bool condition) { return condition; }

/// The place of the lowest bit that is set, of which there must be one.
WAKELINE_INLINE int lowest_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __ffs(int(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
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
