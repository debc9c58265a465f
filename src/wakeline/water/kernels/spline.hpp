#pragma once

#include "wakeline/grid/grid.hpp"
#include "wakeline/water/kernels/texels.hpp"

namespace wakeline::water {

/// Where the sites of one grid over the floor lie among those of another.
struct Stretch {
  Pair<float> scale;
  Cell2 source;

  static Stretch between(Cell2 from, Cell2 to) {
    return {{float(from[x]) / float(to[x]), float(from[y]) / float(to[y])}, from};
  }
};

/// The taps of a B-spline along one axis. With three it has no creases, and with four its slope has
/// none.
template <int Count, class Number>
struct Taps {
  Number first;
  std::array<Number, Count> weights;

  /// The first tap of a site, and how far beyond it the spline has moved. Taps keep to the source.
  static WAKELINE_INLINE Number start(const Number& site, const Stretch& stretch, int axis) {
    const float scale = stretch.scale[axis];
    return limited(site * scale + (scale - float(Count - 1)) / 2, 0,
                   float(stretch.source[axis] - Count) + 0.998F);
  }

  static WAKELINE_INLINE Taps from(const Number& place) { return from(place, round_down(place)); }
  static WAKELINE_INLINE Taps from(const Number& place, const Number& whole) {
    const Number t = place - whole, rest = 1.0F - t;
    if constexpr (Count == 3) {
      return {whole, {rest * rest * 0.5F, fused(t, rest, 0.5F), t * t * 0.5F}};
    } else {
      return {whole,
              {rest * rest * rest * (1.0F / 6), fused(t * t, fused(t, 0.5F, -1.0F), 2.0F / 3),
               fused(rest * rest, fused(rest, 0.5F, -1.0F), 2.0F / 3), t * t * t * (1.0F / 6)}};
    }
  }
};

/// A B-spline through a plane, for a pack of columns of another grid. A pack's taps lie close
/// together. So it blends whole rows, and picks from them by permuting, which is several times
/// faster than gathering.
template <int Count, class Value>
class Spline {
 public:
  using Rows = Taps<Count, float>;

  Spline() = default;
  WAKELINE_INLINE Spline(int column, const Stretch& stretch)
      : first_(int(Rows::start(float(column), stretch, x))),
        last_(int(Rows::start(float(column + lanes - 1), stretch, x)) + Count - 1) {
    using Columns = Taps<Count, Value>;
    across_ = Columns::from(Columns::start(center_of(Site<Value>{column, 0})[x], stretch, x));
    across_.first = across_.first - float(first_);
  }

  WAKELINE_INLINE Value of(const Plane& plane, const Rows& rows) const {
    if constexpr (lanes == 1) {
      return sum([&](auto n) { return blended(plane, first_ + n, rows); });
    } else {
      std::array<Value, Count> taps;
      const Value nearest = blended(plane, first_, rows);
      unroll<Count>([&](auto n) { taps[n] = picked(nearest, n); });
      for (int skipped = lanes; first_ + skipped <= last_; skipped += lanes) {
        const Value further = blended(plane, first_ + skipped, rows);
        unroll<Count>([&](auto n) {
          taps[n] = select(across_.first >= Value(float(skipped - n)), picked(further, n), taps[n]);
        });
      }
      return sum([&](auto n) { return taps[n]; });
    }
  }

  /// Where every pack's taps lie within one pack of the plane, neighbours can share their blending.
  static WAKELINE_INLINE bool is_dense(const Stretch& stretch) {
    return float(lanes - 1) * stretch.scale[x] + float(Count) < float(lanes);
  }
  WAKELINE_INLINE int first() const { return first_; }
  static WAKELINE_INLINE Value blended(const Plane& plane, int column, const Rows& rows) {
    const Site<Value> at{column, int(rows.first)};
    Value sum = plane[at] * rows.weights[0];
    unroll<Count - 1>(
        [&](auto n) { sum = fused(plane[at.moved(0, n + 1)], rows.weights[n + 1], sum); });
    return sum;
  }
  /// From the blended pack that starts at first().
  WAKELINE_INLINE Value of(const Value& row) const {
    return sum([&](auto n) { return picked(row, n); });
  }

  /// False only if the taps in so many rows are all 0, from this pack's to those of `until`. No
  /// value may be negative.
  WAKELINE_INLINE bool may_find(const Plane& plane, int first_row, int rows,
                                const Spline& until) const {
    Value sum(0);
    int column = first_;
    do {
      for (int n = 0; n < rows; ++n) sum = sum + plane[Site<Value>{column, first_row + n}];
      column += lanes;
    } while (column <= until.last_);
    return any(sum > Value(0));
  }

 private:
  static constexpr int lanes = Site<Value>::lanes;

  WAKELINE_INLINE Value picked(const Value& row, int tap) const {
    return Texels<Value>::permuted(row, Texels<Value>::whole(across_.first) + tap);
  }
  template <class Tap>
  WAKELINE_INLINE Value sum(const Tap& tap) const {
    Value total = tap(0) * across_.weights[0];
    unroll<Count - 1>([&](auto n) { total = fused(tap(n + 1), across_.weights[n + 1], total); });
    return total;
  }

  int first_, last_;
  Taps<Count, Value> across_;  ///< from `first_`
};

/// Takes a field from the water's cells to the texels.
struct Resample {
  static constexpr bool needs_registers = true;

  Plane from, to;
  Stretch stretch;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    using Rows = Taps<4, float>;
    to.set(
        at,
        Spline<4, Value>(at.i, stretch).of(from, Rows::from(Rows::start(float(at.j), stretch, y))));
  }
};

struct NarrowToFloat {
  View<double> from;
  Plane to;

  WAKELINE_INLINE void operator()(Site<float> at) const {
    *to.address(at.i, at.j) = float(*from.address(at.i, at.j));
  }
};

}  // namespace wakeline::water
