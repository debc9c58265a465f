#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/water/kernels/solids.hpp"

namespace wakeline::water {

/// Bilinear interpolation at a displacement `way` from a site, to at most one cell beyond the
/// floor.
template <class Value>
class Bilinear {
 public:
  /// Most displacements end within a cell of `usual`, the carrier's. A pack of those can be read
  /// with plain loads, and one that strays a little farther a row at a time. Both beat gathers.
  WAKELINE_INLINE Bilinear(Site<Value> at, const Pair<Value>& way, const Cell2& usual)
      : center_(at.moved(usual[x], usual[y])) {
    const Pair<Value> whole{round_down(way[x]), round_down(way[y])};
    share_ = {way[x] - whole[x], way[y] - whole[y]};
    first_ = {center_of(at)[x] + whole[x], center_of(at)[y] + whole[y]};
    side_ = {whole[x] - (float(usual[x]) - 0.5F), whole[y] - (float(usual[y]) - 0.5F)};
    if (at.lanes == 1) return;
    const Pair<Value> stray{magnitude(side_[x]), magnitude(side_[y])};
    is_usual_ = !any(larger(stray[x], stray[y]) > Value(1));
    if (is_usual_ || any(stray[x] > Value(0.5F * at.lanes))) return;
    for (reach_ = 1; any(stray[y] > Value(float(reach_)));) ++reach_;
  }

  template <class Real>
  WAKELINE_INLINE Value of(const View<Real>& field) const {
    return blend(corners(field));
  }

  /// Interpolates the velocity across `Axis` without the faces that lie within obstacles. Those
  /// within hulls count, as they hold the slip that the water is to pick up.
  template <int Axis, class Real>
  WAKELINE_INLINE Value around_obstacles(const Solids<Real>& solids, const Solids<Real>& hulls,
                                         const View<Real>& field) const {
    View<Real> behind = solids.nearness;
    behind.origin = behind.address(Axis == x ? -1 : 0, Axis == y ? -1 : 0);
    const Corners own = corners(solids.nearness), other = corners(behind),
                  hull = corners(hulls.nearness);
    const Value horizon(solids.horizon);
    Corners values = corners(field), counts;
    unroll<4>([&](auto n) {
      const auto is_tap = smaller(own[n], other[n]) < horizon || hull[n] >= horizon;
      counts[n] = where(is_tap, Value(1));
      values[n] = where(is_tap, values[n]);
    });
    return blend(values) / larger(blend(counts), Value(0.25F));
  }

  /// Interpolates two fields from only those corners that water connects to the nearest one, so
  /// that nothing leaks through a thin wall.
  template <class Real>
  WAKELINE_INLINE Pair<Value> in_water(const Solids<Real>& solids, const View<Real>& one,
                                       const View<Real>& other) const {
    const Corners nearness = corners(solids.nearness);
    const Value half(0.5F), horizon(solids.horizon);
    const Pair<Value> side{round_down(share_[x] + half), round_down(share_[y] + half)};
    const Pair<Value> nearest{first_[x] + side[x], first_[y] + side[y]};
    const auto on_floor = nearest[x] >= Value(0) && nearest[x] < Value(Real(one.columns)) &&
                          nearest[y] >= Value(0) && nearest[y] < Value(Real(one.rows));

    Corners open, joined;
    unroll<4>([&](auto n) {
      open[n] = where(on_floor && nearness[n] < horizon, Value(1));
      joined[n] = where(side[x] + side[y] * 2.0F == Value(float(n)), open[n]);
    });
    unroll<2>([&](auto) {
      unroll<4>([&](auto n) {
        joined[n] = open[n] * larger(joined[n], larger(joined[n ^ 1], joined[n ^ 2]));
      });
    });
    const Value scale = 1.0F / larger(blend(joined), Value(0.25F));
    const auto mean = [&](const View<Real>& field) {
      Corners values = corners(field);
      unroll<4>([&](auto n) { values[n] = values[n] * joined[n]; });
      return blend(values) * scale;
    };
    return {mean(one), mean(other)};
  }

 private:
  using Corners = std::array<Value, 4>;  ///< x runs fastest

  WAKELINE_INLINE Value blend(const Corners& at) const {
    return mix(mix(at[0], at[1], share_[x]), mix(at[2], at[3], share_[x]), share_[y]);
  }

  template <class Real>
  WAKELINE_INLINE Corners corners(const View<Real>& field) const {
    Corners values;
    if constexpr (Site<Value>::lanes > 1) {
      if (reach_ > 0) return corners_by_rows(field);
    }
    if (!is_usual_) {
      unroll<4>([&](auto n) {
        View<Real> corner = field;
        corner.origin = field.address(n % 2, n / 2);
        values[n] = corner.gather(first_[x], first_[y]);
      });
      return values;
    }
    const auto left = side_[x] < Value(0), below = side_[y] < Value(0);
    const auto in_column = [&](int i, int j) {
      return select(below, field[center_.moved(i, j - 1)], field[center_.moved(i, j)]);
    };
    unroll<4>([&](auto n) {
      values[n] = select(left, in_column(n % 2 - 1, n / 2), in_column(n % 2, n / 2));
    });
    return values;
  }

  template <class Real>
  WAKELINE_INLINE Corners corners_by_rows(const View<Real>& field) const {
    const int first_column = center_.i - center_.lanes / 2;
    const Value place = first_[x] - float(first_column);
    Corners values{Value(0), Value(0), Value(0), Value(0)};
    const int last_row = std::min(center_.j + reach_, field.rows + 1);
    for (int j = std::max(center_.j - reach_, -1); j <= last_row; ++j) {
      const auto is_lower = first_[y] == Value(float(j)),
                 is_upper = first_[y] == Value(float(j - 1));
      unroll<2>([&](auto n) {
        const Value value =
            exec::Arithmetic<Value>::pick(field.address(first_column, j), place + float(n));
        values[n] = select(is_lower, value, values[n]);
        values[n + 2] = select(is_upper, value, values[n + 2]);
      });
    }
    return values;
  }

  Site<Value> center_;
  Pair<Value> first_, share_, side_;
  bool is_usual_ = false;
  int reach_ = 0;  ///< in rows from the usual one, if it is read by rows
};

}  // namespace wakeline::water
