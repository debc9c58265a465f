#pragma once

#include "wakeline/water/kernels/ripples.hpp"

// Blobs and masks are immersed by direct forcing: the water within them is given their velocity
// just before the projection. The solids and the pressure's equation stay as they are, so nothing
// can be walled in, and nothing is left when they go.
namespace wakeline::water {

/// An obstacle, as a cell's centre sees it.
template <class Value>
struct Outline {
  Value distance;      ///< negative inside
  Pair<Value> normal;  ///< outward
  Pair<Value> velocity;
};

/// What any obstacle does to the water. Within it the surface is held level, so that ripples
/// reflect, and bobs, so that rings start. Its rim churns and froths as it goes through the water.
template <class Real>
struct Immersion {
  /// The projection would take back half of the force. The last pressure's gradient makes up for
  /// that, but not wholly, or water that cannot give way would raise the pressure without end.
  static constexpr float foresight = 0.75F;

  Flow<Real> flow;
  Surface<Real> surface;
  View<Real> dye, bloom, pressure;
  Noise<Real> chop;
  Real per_rim, reach, grip, level;  ///< it reaches two rims beyond its outline
  Real brisk;                        ///< the speed past which it stirs no harder
  Real bobbing, churning, frothing;  ///< for each unit of speed

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at, const Outline<Value>& body) const {
    force<x>(at, body);
    force<y>(at, body);
    const Value out = body.distance * per_rim, water = where(flow.solids.is_water(at), Value(grip));
    const Value edge = saturated(1.0F - magnitude(out - 0.5F) * (1 / 1.5F)),
                held = saturated(0.5F - out * 0.5F);
    const Value speed = smaller(length_of(body.velocity), Value(brisk));
    const Value uneven = any(edge > Value(0)) ? chop(center_of(at)) : Value(0);
    const Value height = speed * ((uneven - 0.5F) * edge * churning + bobbing) + level;
    const Value share = held * held * water;
    surface.now.set(at, mix(surface.now[at], height, share));
    surface.earlier.set(at, mix(surface.earlier[at], height, share));

    const Value kept = 1.0F - saturated(-out) * water;
    // It lies outside the outline, where the water that passes takes it into the wake.
    const Value froth = saturated(1.0F - magnitude(out - 1.0F)) *
                        saturated(uneven * uneven * speed * frothing) * water;
    dye.set(at, mix(dye[at] * kept, Value(1), froth));
    bloom.set(at, mix(bloom[at] * kept, Value(1), froth * 0.4F));
  }

  template <int Axis, class Value>
  WAKELINE_INLINE void force(Site<Value> face, const Outline<Value>& body) const {
    const Value cover = saturated(0.5F - body.distance + body.normal[Axis] * 0.5F);
    const Value rise = pressure[face] - pressure[face.template next<Axis>(-1)];
    const Value lack = body.velocity[Axis] + rise * foresight - flow.faces[Axis][face];
    flow.template push<Axis>(face, cover * grip * lack);
  }
};

template <class Real>
struct ImmerseBlob {
  static constexpr bool needs_registers = true;

  Immersion<Real> immersion;
  Pair<Real> center, axis, per_radii, velocity, shear;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const auto turned = [&](const Pair<Value>& a, Real sine) {
      return Pair<Value>{a[x] * axis[x] - a[y] * sine, a[x] * sine + a[y] * axis[x]};
    };
    const Pair<Value> own =
        turned({center_of(at)[x] - center[x], center_of(at)[y] - center[y]}, -axis[y]);
    // The distance is estimated from the slope of a function that is 1 on the outline.
    const Pair<Value> scaled{own[x] * per_radii[x], own[y] * per_radii[y] + 1e-6F};
    const Pair<Value> slope{scaled[x] * per_radii[x], scaled[y] * per_radii[y]};
    const Value size = length_of(scaled), per_slope = 1.0F / (length_of(slope) + 1e-20F);
    const Value distance = (size - 1.0F) * size * per_slope;
    if (!any(distance < Value(immersion.reach))) return;
    const Pair<Value> stirring = turned({own[y] * shear[x], own[x] * shear[y]}, axis[y]);
    immersion(at, Outline<Value>{distance,
                                 turned({slope[x] * per_slope, slope[y] * per_slope}, axis[y]),
                                 {stirring[x] + velocity[x], stirring[y] + velocity[y]}});
  }
};

/// Values on a coarser grid over the floor, which go on unchanged past its edges.
template <class Real>
struct CoarseField {
  View<Real> values;
  Real scale;  ///< its cells in one of the floor's

  template <class Value>
  WAKELINE_INLINE Value coordinate(const Value& place, int count) const {
    return within((place + 0.5F) * scale - 0.5F, 0.0F, float(count - 1));
  }
  WAKELINE_INLINE Real near(Real i, Real j) const {
    return *values.address(int(coordinate(i, values.columns)), int(coordinate(j, values.rows)));
  }

  /// The bilinear value, and its slopes along x and y in its own cells.
  template <class Value>
  WAKELINE_INLINE std::array<Value, 3> operator()(const Pair<Value>& place) const {
    const Value i = coordinate(place[x], values.columns), j = coordinate(place[y], values.rows);
    const Value left = round_down(i), bottom = round_down(j);
    const Value right = smaller(left + 1.0F, Value(Real(values.columns - 1)));
    const Value top = smaller(bottom + 1.0F, Value(Real(values.rows - 1)));
    const Pair<Value> low{values.gather(left, bottom), values.gather(right, bottom)},
        high{values.gather(left, top), values.gather(right, top)};
    const Value below = mix(low[0], low[1], i - left), above = mix(high[0], high[1], i - left);
    return {mix(below, above, j - bottom), mix(low[1] - low[0], high[1] - high[0], j - bottom),
            above - below};
  }
};

template <class Real>
struct ImmerseMask {
  static constexpr bool needs_registers = true;

  Immersion<Real> immersion;
  CoarseField<Real> distance;
  Pair<CoarseField<Real>> velocity;
  Pair<Real> carrier;
  Real stride;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    // One value tells that most packs are far from any silhouette.
    constexpr float half_pack = 0.5F * Site<Value>::lanes;
    if ((distance.near(Real(at.i) + half_pack, Real(at.j)) - 3) * stride >
        immersion.reach + half_pack)
      return;
    const Pair<Value> place = center_of(at);
    const std::array<Value, 3> near = distance(place);
    if (!any(near[0] * stride < Value(immersion.reach))) return;
    immersion(at, Outline<Value>{
                      near[0] * stride,
                      {near[1], near[2]},
                      {velocity[x](place)[0] - carrier[x], velocity[y](place)[0] - carrier[y]}});
  }
};

}  // namespace wakeline::water
