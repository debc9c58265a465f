#pragma once

#include "wakeline/wind/kernels/view.hpp"

namespace wakeline::wind {

/// A horizontal layer of control volumes, over flat ground at height 0. Lengths are in cell widths,
/// and densities relative to the fluid's.
template <class Real>
struct Layer {
  Real density, mass;              ///< mass = density × thickness
  Real density_lapse, mass_lapse;  ///< what a metre of ground adds to them
  Real over_mass, over_thickness;
  Real lean;  ///< the share of the ground's slope that it has; 0 at the ground itself
  Real open;  ///< 0 for the faces on the ground and the top
};

template <class Real>
struct Level {
  Layer<Real> face, cell;  ///< around the cells' lower faces, and the cells themselves
};

/// Masses, fluxes and derivatives on the mesh z = s + h(x, y) (1 - s/H), with levels of any
/// thickness. Over flat ground each factor is one number a level.
template <class Real, bool Terrain>
struct Metric {
  const Level<Real>* levels;
  View<Real> ground;  ///< h, under the cells' centres
  Real over_top, over_spacing;

  /// The layer of a grid's control volumes, and that of their lower sides.
  template <int Grid>
  WAKELINE_INLINE const Layer<Real>& layer(int k) const {
    return Grid == z ? levels[k].face : levels[k].cell;
  }
  template <int Grid>
  WAKELINE_INLINE const Layer<Real>& layer_below(int k) const {
    return Grid == z ? levels[k - 1].cell : levels[k].face;
  }

  template <int Grid, class Value>
  WAKELINE_INLINE Value ground_under(Site<Value> at) const {
    if constexpr (Grid < z) {
      return ground.template mean<Grid>(at);
    } else {
      return ground[at];
    }
  }
  /// The Jacobian dz/ds.
  template <int Grid, class Value>
  WAKELINE_INLINE Value jacobian(Site<Value> at) const {
    return Real(1) - over_top * ground_under<Grid>(at);
  }
  template <int Axis, class Value>
  WAKELINE_INLINE Value slope(Site<Value> face) const {
    return over_spacing * ground.template difference<Axis>(face);
  }

  template <int Grid, class Value>
  WAKELINE_INLINE Value density(const Layer<Real>& of, Site<Value> at) const {
    if constexpr (Terrain) {
      return of.density + of.density_lapse * ground_under<Grid>(at);
    } else {
      return of.density;
    }
  }
  template <int Grid, class Value>
  WAKELINE_INLINE Value mass(Site<Value> at) const {
    const Layer<Real>& of = layer<Grid>(at.k);
    if constexpr (Terrain) {
      return jacobian<Grid>(at) * (of.mass + of.mass_lapse * ground_under<Grid>(at));
    } else {
      return of.mass;
    }
  }
  template <int Grid, class Value>
  WAKELINE_INLINE Value over_mass(Site<Value> at) const {
    if constexpr (Terrain) {
      return Real(1) / mass<Grid>(at);
    } else {
      return layer<Grid>(at.k).over_mass;
    }
  }

  /// Density times area, on the low side along `Axis` of a grid's control volume.
  template <int Grid, int Axis, class Value>
  WAKELINE_INLINE Value side(Site<Value> at) const {
    if constexpr (Axis == z) {
      return density<Grid>(layer_below<Grid>(at.k), at);
    } else if constexpr (Terrain) {
      return Real(0.5) * (mass<Grid>(at) + mass<Grid>(at.template back<Axis>()));
    } else {
      return mass<Grid>(at);
    }
  }
  /// Turns a difference along `Axis` on a grid into a derivative.
  template <int Grid, int Axis, class Value>
  WAKELINE_INLINE Value per_length(Value difference, Site<Value> at) const {
    if constexpr (Axis != z) {
      return difference;
    } else if constexpr (Terrain) {
      return difference * (layer_below<Grid>(at.k).over_thickness / jacobian<Grid>(at));
    } else {
      return difference * layer_below<Grid>(at.k).over_thickness;
    }
  }

  /// The w of a flow that runs along the ground at the velocity of this cell.
  template <class Flow, class Value>
  WAKELINE_INLINE Value climb(const Flow& flow, Site<Value> cell) const {
    const auto east = cell.template next<x>(), north = cell.template next<y>();
    return Real(0.5) * ((slope<x>(cell) * flow.template get<x>(cell) +
                         slope<x>(east) * flow.template get<x>(east)) +
                        (slope<y>(cell) * flow.template get<y>(cell) +
                         slope<y>(north) * flow.template get<y>(north)));
  }

  /// The w on a face of a flow that runs along the level there.
  template <class Flow, class Value>
  WAKELINE_INLINE Value level_climb(const Flow& flow, Site<Value> face) const {
    const Value along = Real(0.5) * (climb(flow, face) + climb(flow, face.template back<z>()));
    return levels[face.k].face.lean * along;
  }

  template <int Axis, class Flow, class Value>
  WAKELINE_INLINE Value mass_flux(const Flow& flow, Site<Value> face) const {
    const Value velocity = flow.template get<Axis>(face);
    if constexpr (Axis != z) {
      return mass<Axis>(face) * velocity;
    } else if constexpr (Terrain) {
      const Layer<Real>& level = levels[face.k].face;
      return density<z>(level, face) * (level.open * velocity - level_climb(flow, face));
    } else {
      return levels[face.k].face.density * velocity;
    }
  }

  /// The net mass flux out of a cell.
  template <class Flow, class Value>
  WAKELINE_INLINE Value outflow(const Flow& flow, Site<Value> cell) const {
    return (mass_flux<x>(flow, cell.template next<x>()) - mass_flux<x>(flow, cell)) +
           (mass_flux<y>(flow, cell.template next<y>()) - mass_flux<y>(flow, cell)) +
           (mass_flux<z>(flow, cell.template next<z>()) - mass_flux<z>(flow, cell));
  }

  /// The adjoint of `outflow`, so that pressure does no work and its equation is symmetric.
  template <int Axis, class Value>
  WAKELINE_INLINE Value gradient(const View<Real>& field, Site<Value> face) const {
    const Value along = per_length<centers, Axis>(field.template difference<Axis>(face), face);
    if constexpr (Terrain && Axis != z) {
      const Value rise =
          leaning_rise(field, face) + leaning_rise(field, face.template back<Axis>());
      return along - Real(0.25) * slope<Axis>(face) * rise / mass<Axis>(face);
    } else {
      return along;
    }
  }

 private:
  template <class Value>
  WAKELINE_INLINE Value leaning_rise(const View<Real>& field, Site<Value> cell) const {
    const auto across = [&](Site<Value> face) {
      const Layer<Real>& level = levels[face.k].face;
      return level.lean * density<z>(level, face) * field.template difference<z>(face);
    };
    return across(cell) + across(cell.template next<z>());
  }
};

}  // namespace wakeline::wind
