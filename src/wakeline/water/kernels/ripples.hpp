#pragma once

#include "wakeline/water/kernels/noise.hpp"
#include "wakeline/water/kernels/splats.hpp"

namespace wakeline::water {

/// The height in cells, now and a substep earlier.
template <class Real>
struct Surface {
  View<Real> now, earlier;

  /// Raises both times alike, so that the surface gains no velocity.
  template <class Value>
  WAKELINE_INLINE void raise(Site<Value> at, const Value& rise) const {
    now.set(at, now[at] + rise);
    earlier.set(at, earlier[at] + rise);
  }
};

template <class Real>
struct AddRipple {
  static constexpr float lobe_share = 0.3F;

  Surface<Real> surface;
  Solids<Real> solids;
  Gaussian<Real> bump, lobe;
  Real rise;
  Cell2 origin;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Pair<Value> place = center_of(at);
    const Value shape = bump(place) + lobe(place) * lobe_share;
    if (!any(shape > Value(0)) || !has_drifted_clear()) return;
    const Pair<Value> way{bump.center[x] - place[x], bump.center[y] - place[y]};
    surface.raise(at, where(solids.sees(at, way) && solids.is_water(at), shape * rise));
  }

  WAKELINE_INLINE bool has_drifted_clear() const {
    return solids.sees(
        Site<Real>{origin[x], origin[y]},
        Pair<Real>{bump.center[x] - Real(origin[x]), bump.center[y] - Real(origin[y])});
  }
};

/// The carrier heaps water against a hull, churns it along the sides, and froths it. The
/// heap falls to nothing at the hull, whose steps would otherwise make waves two cells long.
template <class Real>
struct Wash {
  Surface<Real> surface;
  View<Real> dye, bloom;
  Solids<Real> solids, hulls;
  Noise<Real> chop;
  Pair<Real> heaping;  ///< along the carrier
  Real churning, shaping, frothing, sharpness;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Value rim = where(solids.is_water(at), hulls.rim(at, sharpness));
    if (!any(rim > Value(0))) return;
    const Value uneven = chop(center_of(at)), close = rim * rim, edge = close * close;
    const Value heap =
        (1.0F - rim) * (1.0F - rim) *
        ((uneven - 0.5F) * churning + larger(-inner(hulls.normal(at), heaping), Value(0)));
    const Value share = saturated(close * shaping);
    surface.now.set(at, mix(surface.now[at], heap, share));
    surface.earlier.set(at, mix(surface.earlier[at], heap, share));
    const Value froth = saturated(edge * edge * uneven * uneven * frothing);
    dye.set(at, mix(dye[at], Value(1), froth));
    bloom.set(at, mix(bloom[at], Value(1), froth * 0.15F));
  }
};

/// Carries a field by whole cells, which unlike interpolation does not blur it. What meets a solid
/// is lost.
template <class Real>
struct Drift {
  Solids<Real> solids;
  Cell2 shift;

  template <class Value>
  WAKELINE_INLINE Site<Value> source(Site<Value> at) const {
    return at.moved(-shift[x], -shift[y]);
  }
  template <class Value>
  WAKELINE_INLINE auto arrives(Site<Value> at) const {
    return solids.sees(at, Pair<Value>{Value(Real(-shift[x])), Value(Real(-shift[y]))});
  }
};

/// Carries the surface with the carrier. The water that comes in is flat, unless ripples are fast
/// enough to reach the inflow edge. They would then reflect from a step, so it continues the
/// surface.
template <class Real>
struct DriftSurface {
  Drift<Real> drift;
  Surface<Real> from, to;
  Pair<bool> is_outrun;  ///< by axis; the shift along it is then at most one cell
  Real per_c;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    Site<Value> source = drift.source(at);
    if (is_outrun[y]) source.j = int(clamped(source.j, 0, from.now.rows - 1));
    const bool is_past_end = source.i < 0 || source.i + at.lanes > from.now.columns;
    const Pair<Value> heights =
        is_past_end && is_outrun[x] && source.j >= 0 && from.now.rows > source.j
            ? continued(center_of(source))
            : Pair<Value>{from.now.or_zero(source), from.earlier.or_zero(source)};
    const auto arrives = drift.arrives(at);
    to.now.set(at, where(arrives, heights[0]));
    to.earlier.set(at, where(arrives, heights[1]));
  }

  /// Extrapolates past the edge, with at most an outgoing wave's slope, −(∂h/∂t)/c. A steeper one
  /// would add energy.
  template <class Value>
  WAKELINE_INLINE Pair<Value> continued(const Pair<Value>& place) const {
    const Value end = within(place[x], 0.0F, float(from.now.columns - 1));
    const Value beside = end - within(place[x] - end, -1.0F, 1.0F), row = place[y];
    const Value now = from.now.gather(end, row), earlier = from.earlier.gather(end, row);
    const Value slope =
        (now - from.now.gather(beside, row) + (earlier - from.earlier.gather(beside, row))) * 0.5F;
    const Value leaving = (earlier - now) * per_c;
    const Value agreed = within(leaving, smaller(slope, Value(0)), larger(slope, Value(0)));
    return {now + agreed, earlier + agreed};
  }
};

/// Specks of foam enter with the water, and fade.
template <class Real>
struct DriftFoam {
  Drift<Real> drift;
  View<Real> from, to;
  Noise<Real> seeds;
  Real kept;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Pair<Value> was = center_of(drift.source(at));
    const auto is_new = was[x] < Value(0) || was[x] >= Value(Real(from.columns)) ||
                        was[y] < Value(0) || was[y] >= Value(Real(from.rows));
    Value foam = from.or_zero(drift.source(at)) * kept;
    if (any(is_new)) foam = select(is_new, seeds.dots(center_of(at)), foam);
    to.set(at, where(drift.arrives(at), foam));
  }
};

/// h′ = (2 − d)h − (1 − d)h⁻ + c²∇²h, written over h⁻. Solids hold h = 0, and the sides along x
/// reflect. The ends let waves out by ∂h/∂t + c ∂h/∂n = 0, centred in time.
template <class Real>
struct Propagate {
  Surface<Real> surface;
  Solids<Real> solids;
  Real c, d;
  Real drain;      ///< through the ends, or else the mean level would keep all that was ever added
  Real side_leak;  ///< from 0 to 1; a side that the carrier crosses would otherwise feed the waves

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const View<Real>& now = surface.now;
    const Value h = now[at], earlier = surface.earlier[at];
    const Value along_y =
        (now[at.moved(0, at.j + 1 < now.rows)] - h) + (now[at.moved(0, -(at.j > 0))] - h);
    const Value along_x = (now[at.moved(1, 0)] - h) + (now[at.moved(-1, 0)] - h);
    Value next = h + (h - earlier) * (1 - d) + (along_x + along_y) * (c * c);
    const bool is_side = at.j == 0 || at.j + 1 == now.rows;
    if (is_side || at.i == 0 || at.i + at.lanes >= now.columns) {
      const Value column = center_of(at)[x];
      const Value end =
          where(column == Value(0) || column == Value(Real(now.columns - 1)), Value(1));
      const Value leak = (end + (is_side ? side_leak : 0)) * (c / 2);
      next = (next + end * h * (c * c * (1 - drain)) + earlier * leak) / (1.0F + leak);
    }
    surface.earlier.set(at, where(solids.is_water(at), next));
  }
};

/// Water runs down the slope, and a rising surface pushes it the same way.
template <class Real>
struct CoupleRipples {
  static constexpr float cap = 6;

  Flow<Real> flow;
  Surface<Real> surface;
  Real strength, per_rise;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> face) const {
    // The faces on the floor's edges have no slope.
    push<x>(face);
    if (face.j > 0) push<y>(face);
  }

  template <int Axis, class Value>
  WAKELINE_INLINE void push(Site<Value> face) const {
    const Pair<Value> slope =
        gradient_at_face<Axis>(face, [&](Site<Value> cell) { return surface.now[cell]; });
    const Value rise =
        surface.now.template at_face<Axis>(face) - surface.earlier.template at_face<Axis>(face);
    const Value steepness = length_of(slope);
    const Value size = within(steepness + rise * per_rise, -cap, cap) * strength;
    const Value force = surface.now.inside(face, -slope[Axis] * size / (steepness + 1e-3F));
    flow.template push<Axis>(face, Axis == x ? where(center_of(face)[x] > Value(0), force) : force);
  }
};

}  // namespace wakeline::water
