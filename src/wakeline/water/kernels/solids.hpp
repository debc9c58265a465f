#pragma once

#include "wakeline/water/kernels/view.hpp"
#include "wakeline/water/scheme.hpp"

namespace wakeline::water {

/// Hulls and drawn obstacles. A cell is solid if its centre is; beyond the floor there is water.
template <class Real>
struct Solids {
  static constexpr float horizon = Scheme::horizon;

  View<Real> nearness;

  /// To the nearest solid, in cells. It is never more than the true distance, and negative inside.
  template <class Value>
  WAKELINE_INLINE Value distance(Site<Value> at) const {
    return horizon - nearness[at];
  }
  template <class Value>
  WAKELINE_INLINE auto is_water(Site<Value> at) const {
    return nearness[at] < Value(horizon);
  }
  template <int Axis, class Value>
  WAKELINE_INLINE auto is_open(Site<Value> face) const {
    return is_water(face) && is_water(face.template next<Axis>(-1));
  }
  /// From 1 at a solid to 0 at `1 / sharpness` cells from it.
  template <class Value>
  WAKELINE_INLINE Value rim(Site<Value> at, Real sharpness) const {
    return saturated(1.0F - distance(at) * sharpness);
  }
  /// A vector of about unit length, away from the nearest solid.
  template <class Value>
  WAKELINE_INLINE Pair<Value> normal(Site<Value> at) const {
    const Pair<Value> slope = gradient(at, [&](Site<Value> cell) { return distance(cell); });
    return {within(slope[x], -1.0F, 1.0F), within(slope[y], -1.0F, 1.0F)};
  }

  /// Whether a solid could lie on a `way` from the cell or its faces, or beside its end.
  template <class Value>
  WAKELINE_INLINE bool may_block(Site<Value> at, const Pair<Value>& way) const {
    return any(distance(at) < magnitude(way[x]) + magnitude(way[y]) + 3.0F);
  }

  /// The share of the `way` from `start`, a point of the cell, that passes through water alone. It
  /// strides as far as the distance allows, and never between two solid cells that meet at a
  /// corner.
  template <class Value>
  WAKELINE_INLINE Value clear_share(Site<Value> at, const Pair<Value>& start,
                                    const Pair<Value>& way) const {
    const Value zero(0), one(1), per_cell = one / larger(length_of(way), Value(1e-3F));
    const auto cell = [&](int axis, const Value& share, int end) {
      return within(round_down(start[axis] + share * way[axis] + 0.5F), -1.0F, float(end));
    };
    Value row = center_of(at)[y], room = distance(at);
    Value done = where((room - 1.5F) * per_cell >= one, one);
    for (auto going = room > zero && done < one; any(going); going = going && done < one) {
      const Value next = smaller(done + larger(room - 1.5F, Value(0.9F)) * per_cell, one);
      const Value column = cell(x, next, nearness.columns), last_row = row;
      row = cell(y, next, nearness.rows);
      room = horizon - nearness.gather(column, row);
      going = going && room > zero;
      if (any(going && row != last_row))
        going = going && nearness.gather(column, last_row) < Value(horizon);
      done = select(going, next, done);
    }
    return done;
  }

  /// Whether the whole `way` from the cell's centre is clear of solids.
  template <class Value>
  WAKELINE_INLINE auto sees(Site<Value> at, const Pair<Value>& way) const {
    return (may_block(at, way) ? clear_share(at, center_of(at), way) : Value(1)) >= Value(1);
  }
};

/// Adds a stroke to the solids, or takes it from those that are not hulls.
template <class Real>
struct Draw {
  View<Real> nearness, hull_nearness;
  Pair<Real> from, line;
  Real per_squared_length, radius;
  bool erases;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Pair<Value> offset{center_of(at)[x] - from[x], center_of(at)[y] - from[y]};
    const Value share = saturated(inner(offset, line) * per_squared_length);
    const Value depth =
        radius - length_of<Value>({offset[x] - share * line[x], offset[y] - share * line[y]});
    constexpr float horizon = Solids<Real>::horizon;
    nearness.set(at, erases ? larger(hull_nearness[at], smaller(nearness[at], horizon - depth))
                            : larger(nearness[at], horizon + depth));
  }
};

}  // namespace wakeline::water
