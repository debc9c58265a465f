#pragma once

#include "wakeline/wind/kernels/view.hpp"

// The pressure equation over flat ground separates into Fourier modes along a periodic axis, and
// cosines along any other. Both come from one complex FFT of two real lines, a + i b; the cosines
// by reordering them first and turning the modes afterwards (Makhoul 1980). A round trip multiplies
// by twice the length.
namespace wakeline::wind {

template <class Value>
struct Complex {
  Value re, im;
};

/// One axis's tables, by index along it.
template <class Real>
struct Modes {
  int count;
  const int* order;  ///< the cell that a term of the FFT's input takes
  const Complex<Real>* turns;

  WAKELINE_INLINE int mirror(int mode) const { return mode == 0 ? 0 : count - mode; }
};

/// A mode and its mirror: as the FFT has them, or as the coefficients (a, b) of the two lines.
template <class Value>
struct ModePair {
  Complex<Value> mode, mirror;
};

/// Of a mode that is its own mirror, only `mode` means anything.
template <class Value, class Real>
WAKELINE_INLINE ModePair<Value> separate(const ModePair<Value>& c, Complex<Real> turn) {
  const Complex<Value> a{c.mode.re + c.mirror.re, c.mode.im - c.mirror.im};
  const Complex<Value> b{c.mode.im + c.mirror.im, c.mirror.re - c.mode.re};
  return {{turn.re * a.re - turn.im * a.im, turn.re * b.re - turn.im * b.im},
          {turn.re * a.im + turn.im * a.re, turn.re * b.im + turn.im * b.re}};
}

/// For a mode that is its own mirror, `mirror` must be 0.
template <class Value, class Real>
WAKELINE_INLINE ModePair<Value> merge(const ModePair<Value>& c, Complex<Real> turn) {
  const Complex<Value> a{turn.re * c.mode.re + turn.im * c.mirror.re,
                         turn.re * c.mirror.re - turn.im * c.mode.re};
  const Complex<Value> b{turn.re * c.mode.im + turn.im * c.mirror.im,
                         turn.re * c.mirror.im - turn.im * c.mode.im};
  return {{a.re - b.im, a.im + b.re}, {a.re + b.im, b.re - a.im}};
}

/// What is left for each horizontal mode, whose eigenvalue is lambda:
///
///     lambda m_k p_k + l_k (p_k - p_k-1) + l_k+1 (p_k - p_k+1) = f_k
///
/// The mean mode is fixed only up to a constant, which these leave out.
template <class Real>
struct Columns {
  const Real *masses, *links;  ///< m and l; l is 0 at both ends unless z is periodic
  Real scale;                  ///< undoes the transforms' factors
  View<Real> eigenvalues_along_rows;
  const Real *eigenvalues_by_plane, *eigenvalues_by_level;
  View<Real> values, shares;

  template <class Value>
  WAKELINE_INLINE Value own_weight(Site<Value> at) const {
    return masses[at.k] * (eigenvalues_along_rows[at] + eigenvalues_by_plane[at.j]);
  }
  template <class Value>
  static WAKELINE_INLINE Value inverse(Value pivot) {
    return exec::select(pivot > Value(0), Real(1) / pivot, Value(0));
  }

  /// One level of a column, after the elimination.
  template <class Value>
  struct Row {
    Value share, value;
  };
  template <class Value>
  WAKELINE_INLINE Row<Value> row(Site<Value> at) const {
    return {shares[at], values[at]};
  }
  template <class Value>
  WAKELINE_INLINE void store(Site<Value> at, const Row<Value>& row) const {
    shares.set(at, row.share);
    values.set(at, row.value);
  }

  /// Thomas's algorithm, upward. A pivot is kept as its excess over l_k+1, which takes no
  /// subtraction and so keeps the longest waves accurate in float.
  template <class Value>
  WAKELINE_INLINE Row<Value> eliminated(Site<Value> at, const Value& f,
                                        const Row<Value>& below) const {
    const Value excess = own_weight(at) + links[at.k] * below.share;
    const Value over_pivot = inverse(excess + links[at.k + 1]);
    return {excess * over_pivot, (scale * f + links[at.k] * below.value) * over_pivot};
  }
  /// Then downward.
  template <class Value>
  static WAKELINE_INLINE Value substituted(const Row<Value>& own, const Value& above) {
    return own.value + (Real(1) - own.share) * above;
  }

  /// Those two in place. The second starts at the level below the top.
  template <class Value>
  WAKELINE_INLINE void eliminate(Site<Value> at) const {
    const Row<Value> below = at.k > 0 ? row(at.template back<z>()) : Row<Value>{Value(0), Value(0)};
    store(at, eliminated(at, values[at], below));
  }
  template <class Value>
  WAKELINE_INLINE void substitute(Site<Value> at) const {
    values.set(at, substituted(row(at), values[at.template next<z>()]));
  }

  /// In their place, if z is periodic and has been transformed too.
  template <class Value>
  WAKELINE_INLINE void divide(Site<Value> at) const {
    values.set(
        at, scale * values[at] * inverse(own_weight(at) + links[0] * eigenvalues_by_level[at.k]));
  }
};

}  // namespace wakeline::wind
