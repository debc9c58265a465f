#pragma once

#include "wakeline/water/kernels/view.hpp"

// Red–black relaxation works on every other cell. So that it can still use whole packs, each row of
// its fields holds the even columns and then the odd ones. In kernels on such fields, a site's i
// counts pairs of columns.
namespace wakeline::water {

/// Every other cell of row j, from column 2 i + shift.
template <class Value>
struct Comb {
  int i, j, shift;

  WAKELINE_INLINE Comb moved(int along_x, int along_y) const {
    return {i, j + along_y, shift + along_x};
  }
  template <int Axis>
  WAKELINE_INLINE Comb next(int steps = 1) const {
    return Axis == x ? moved(steps, 0) : moved(0, steps);
  }
};

template <class Value>
WAKELINE_INLINE Comb<Value> comb_of(Site<Value> pairs, int shift) {
  return {pairs.i, pairs.j, shift};
}

/// Cell (0, 0) is red.
enum class Checker { red, black };

template <class Value>
WAKELINE_INLINE Comb<Value> of_color(Site<Value> pairs, Checker color) {
  return comb_of(pairs, (pairs.j + int(color)) & 1);
}

/// Passes the values of the `even` and the `odd` columns to `take(site, value)`, in their order.
template <class Value, class Take>
WAKELINE_INLINE void weave(Site<Value> pairs, const Value& even, const Value& odd,
                           const Take& take) {
  const Pair<Value> cells = exec::Arithmetic<Value>::interleaved(even, odd);
  take(Site<Value>{2 * pairs.i, pairs.j}, cells[0]);
  take(Site<Value>{2 * pairs.i + pairs.lanes, pairs.j}, cells[1]);
}

/// A field in that layout, with zeros all round it.
template <class Real>
struct Checkered {
  Real* origin;
  int pitch, odd_start, columns, rows;

  Range pairs() const { return {0, 0, (columns + 1) / 2, rows}; }

  template <class Value>
  WAKELINE_INLINE Real* address(Comb<Value> at) const {
    return origin + (at.j * pitch + (at.shift & 1) * odd_start + (at.shift >> 1)) + at.i;
  }
  template <class Value>
  WAKELINE_INLINE Value operator[](Comb<Value> at) const {
    return exec::Arithmetic<Value>::read(address(at));
  }
  /// `value`, but 0 past the last column or row.
  template <class Value>
  WAKELINE_INLINE Value inside(Comb<Value> at, const Value& value) const {
    const View<Real> half{origin, pitch, (columns + 1 - at.shift) >> 1, rows};
    return half.inside(Site<Value>{at.i, at.j}, value);
  }
  template <class Value>
  WAKELINE_INLINE void set(Comb<Value> at, const Value& value) const {
    exec::Arithmetic<Value>::write(address(at), inside(at, value));
  }

  /// From a function of plain sites.
  template <class Value, class Function>
  WAKELINE_INLINE void fill(Site<Value> pairs, const Function& of) const {
    Pair<Value> halves{of(Site<Value>{2 * pairs.i, pairs.j}),
                       of(Site<Value>{2 * pairs.i + pairs.lanes, pairs.j})};
    if constexpr (Site<Value>::lanes > 1)
      halves = exec::Arithmetic<Value>::deinterleaved(halves[0], halves[1]);
    set(comb_of(pairs, 0), halves[0]);
    set(comb_of(pairs, 1), halves[1]);
  }
  /// To `take(site, value)`, for plain sites.
  template <class Value, class Take>
  WAKELINE_INLINE void spread(Site<Value> pairs, const Take& take) const {
    weave(pairs, (*this)[comb_of(pairs, 0)], (*this)[comb_of(pairs, 1)], take);
  }
};

}  // namespace wakeline::water
