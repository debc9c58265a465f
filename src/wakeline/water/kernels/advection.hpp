#pragma once

#include "wakeline/water/kernels/flow.hpp"
#include "wakeline/water/kernels/noise.hpp"
#include "wakeline/water/kernels/sampling.hpp"

// Semi-Lagrangian advection (Stam 1999), with the stabilisers that are laid over it.
namespace wakeline::water {

template <class Real>
struct Backtrace {
  Flow<Real> flow;
  Pair<Real> carrier;
  Cell2 usual_way;
  Pair<Real> middle, per_half_size;
  Real center_dissipation, edge_bleed, per_margin;

  /// Back to where the water at a site of `field` was a step ago, or to just beyond the floor.
  template <class Value>
  WAKELINE_INLINE Pair<Value> way(Site<Value> at, const Pair<Value>& velocity,
                                  const View<Real>& field) const {
    const Pair<Value> from = center_of(at);
    return {within(-carrier[x] - velocity[x], -1.0F - from[x], float(field.columns) - from[x]),
            within(-carrier[y] - velocity[y], -1.0F - from[y], float(field.rows) - from[y])};
  }

  template <class Value>
  WAKELINE_INLINE Pair<Value> clear_part(Site<Value> at, const Pair<Value>& start,
                                         const Pair<Value>& whole) const {
    const Value share = flow.solids.clear_share(at, start, whole);
    return {whole[x] * share, whole[y] * share};
  }

  /// The share that survives a step of the dissipation, which grows away from the centre, and of
  /// the damping along the edges.
  template <class Value>
  WAKELINE_INLINE Value kept(Site<Value> at) const {
    const Pair<Value> off{magnitude(center_of(at)[x] - middle[x]),
                          magnitude(center_of(at)[y] - middle[y])};
    const Pair<Value> out{off[x] * per_half_size[x], off[y] * per_half_size[y]};
    const Value edge =
        saturated(1.0F - smaller(middle[x] - off[x], middle[y] - off[y]) * per_margin);
    return 1.0F / (1.0F + inner(out, out) * (center_dissipation / 2) + edge * edge * edge_bleed);
  }
};

/// No water passes through a solid's edge. Inside a hull it moves at `hull_slip` of the carrier.
template <class Real>
struct AdvectVelocity {
  static constexpr bool needs_registers = true;

  Backtrace<Real> back;
  Solids<Real> hulls;
  Real hull_slip;
  Pair<View<Real>> advected;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> face) const {
    const Value kept = back.kept(face);
    advected[x].set(face, component<x>(face, kept));
    advected[y].set(face, component<y>(face, kept));
  }

  template <int Axis, class Value>
  WAKELINE_INLINE Value component(Site<Value> face, const Value& kept) const {
    const Flow<Real>& flow = back.flow;
    const View<Real>& field = flow.faces[Axis];
    const Pair<Value> way = back.way(face, flow.template at_face<Axis>(face), field);
    const Site<Value> behind = face.template next<Axis>(-1);
    // On the far sides, the cell of a face is beyond the floor and knows no distance.
    if (!flow.solids.may_block(face, way) && !any(!flow.solids.is_water(behind))) {
      return Bilinear<Value>(face, way, back.usual_way).of(field) * kept;
    }
    const Pair<Value> clear = back.clear_part(face, face_of<Axis>(face), way);
    const Value slip = where(!hulls.is_water(face) && !hulls.is_water(behind), Value(hull_slip));
    return select(flow.solids.template is_open<Axis>(face),
                  Bilinear<Value>(face, clear, back.usual_way)
                          .template around_obstacles<Axis>(flow.solids, hulls, field) *
                      kept,
                  (slip - 1.0F) * back.carrier[Axis]);
  }
};

/// Interpolation at a share f of a cell smears a field by ½f(1 − f) of its second difference. This
/// takes that back from the velocity, which would otherwise lose more energy on a coarser grid.
template <class Real>
struct Resharpen {
  Flow<Real> advected;
  Pair<Real> carrier;
  Pair<View<Real>> sharp;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> face) const {
    sharp[x].set(face, component<x>(face));
    sharp[y].set(face, component<y>(face));
  }

  template <int Axis, class Value>
  WAKELINE_INLINE Value component(Site<Value> face) const {
    const View<Real>& field = advected.faces[Axis];
    const Pair<Value> velocity = advected.template at_face<Axis>(face), place = center_of(face);
    const auto smear = [&](int axis, const Value& neighbours) {
      const Value way = velocity[axis] + carrier[axis], f = way - round_down(way);
      return f * (1.0F - f) * (neighbours * 0.5F - field[face]);
    };
    const auto is_clear = advected.solids.distance(face) > Value(2) && place[x] > Value(0) &&
                          place[y] > Value(0) && place[x] < Value(Real(field.columns - 1)) &&
                          place[y] < Value(Real(field.rows - 1));
    return field[face] -
           where(is_clear, smear(x, field[face.moved(-1, 0)] + field[face.moved(1, 0)]) +
                               smear(y, field[face.moved(0, -1)] + field[face.moved(0, 1)]));
  }
};

template <class Real>
struct AdvectDye {
  static constexpr bool needs_registers = true;
  static constexpr float faintest_bloom = 0.001F;

  Backtrace<Real> back;
  View<Real> dye, bloom, advected_dye, advected_bloom;
  Real dye_kept, bloom_kept, streaking;
  Noise<Real> streaks;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Pair<Value> carried = sample(at);
    const Value faded = carried[0] * back.kept(at) * dye_kept, glow = carried[1] * bloom_kept;
    const Value streak = streaking > 0 ? streaks(center_of(at)) : Value(0);
    const auto is_water = back.flow.solids.is_water(at);
    advected_dye.set(at, where(is_water, mix(faded, Value(1), streak * streak * streaking)));
    advected_bloom.set(at, where(is_water && glow >= Value(faintest_bloom), glow));
  }

  template <class Value>
  WAKELINE_INLINE Pair<Value> sample(Site<Value> at) const {
    const Solids<Real>& solids = back.flow.solids;
    const Pair<Value> way = back.way(at, back.flow.at_center(at), dye);
    if (solids.may_block(at, way)) {
      return Bilinear<Value>(at, back.clear_part(at, center_of(at), way), back.usual_way)
          .in_water(solids, dye, bloom);
    }
    const Bilinear<Value> bilinear(at, way, back.usual_way);
    return {bilinear.of(dye), bilinear.of(bloom)};
  }
};

}  // namespace wakeline::water
