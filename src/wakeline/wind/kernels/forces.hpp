#pragma once

#include "wakeline/wind/kernels/metric.hpp"

// These add to the next stage's fields, over `duration` seconds.
namespace wakeline::wind {

template <class Real>
struct AirLevel {
  Real buoyancy;  ///< on the lower face: g over the base state's potential temperature
  Real face_damping, cell_damping;  ///< 1/s
};

/// A uniform acceleration, the Coriolis force, buoyancy and the damping layer.
template <class Real>
struct BodyForces {
  const AirLevel<Real>* levels;
  Real duration;
  std::array<Real, 3> acceleration;
  Real coriolis;
  std::array<Real, 2> geostrophic;
  Real damps_wind;  ///< 1 if the horizontal wind is drawn to the geostrophic one
  Velocity<Real> now, next;
  View<Real> temperature, base, next_temperature;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const AirLevel<Real>& level = levels[at.k];
    Value u(acceleration[x]), v(acceleration[y]), w(acceleration[z]);
    if (coriolis != 0) {
      u += coriolis * (now.template on_face<y, x>(at) - geostrophic[y]);
      v -= coriolis * (now.template on_face<x, y>(at) - geostrophic[x]);
    }
    if (temperature) {
      const Value excess = temperature[at] - base[at];
      const auto below = at.template back<z>();
      w += level.buoyancy * Real(0.5) * (excess + (temperature[below] - base[below]));
      if (level.cell_damping > 0) next_temperature.add(at, -duration * level.cell_damping * excess);
    }
    if (level.cell_damping > 0) {
      u -= damps_wind * level.cell_damping * (now.template get<x>(at) - geostrophic[x]);
      v -= damps_wind * level.cell_damping * (now.template get<y>(at) - geostrophic[y]);
      w -= level.face_damping * now.template get<z>(at);
    }
    next.components[x].add(at, duration * u);
    next.components[y].add(at, duration * v);
    next.components[z].add(at, duration * w);
  }
};

/// One component of a force in a box. A control volume gets the share of it that the box covers.
template <class Real>
struct RegionForce {
  View<Real> share_along_x;
  const Real *share_along_y, *share_along_z;
  Real gain;
  View<Real> next;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    next.add(at, gain * share_along_y[at.j] * share_along_z[at.k] * share_along_x[at]);
  }
};

/// One component of an acceleration that each level has throughout.
template <class Real>
struct LevelForce {
  const Real* accelerations;
  Real duration;
  View<Real> next;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    next.add(at, Value(duration * accelerations[at.k]));
  }
};

/// What Monin-Obukhov similarity makes of the means at Model::wall_level(). Each column follows its
/// own lowest cell, whose wind and temperature are brought to those means.
template <class Real>
struct SurfaceState {
  Real psi_momentum = 0, psi_heat = 0;
  std::array<Real, 2> mean_wind{};
  Real mean_speed = 0;  ///< 0 if each column's stress follows its own wind alone
  Real heat_flux = 0, temperature = 0;
  bool has_temperature = false;
  Real speed_up = 1;  ///< from the lowest level to that one
};

/// The upward fluxes from a rough wall, over density.
template <class Real>
struct SurfaceFluxes {
  static constexpr Real karman = Real(0.41);

  View<Real> log_height;  ///< ln(z / z0), at the centres of that level
  SurfaceState<Real> state;

  /// After Moeng (1984): in proportion to (u - mean u) mean|u| + mean u |u|.
  template <int C, class Value>
  WAKELINE_INLINE Value momentum(const Velocity<Real>& velocity, Site<Value> face) const {
    const Value along = velocity.template get<C>(face);
    const Value across = velocity.template on_face<1 - C, C>(face);
    const Value speed = exec::square_root(along * along + across * across);
    const Value root =
        karman * state.speed_up / (log_height.template mean<C>(face) - state.psi_momentum);
    const Real mean = state.mean_wind[C];
    return -root * root *
           (state.mean_speed > 0 ? (along - mean) * state.mean_speed + mean * speed
                                 : along * speed);
  }

  template <class Value>
  WAKELINE_INLINE Value heat(const Velocity<Real>& velocity, const View<Real>& temperature,
                             Site<Value> cell) const {
    if (!state.has_temperature) return state.heat_flux;
    const Value u = velocity.template at_center<x>(cell), v = velocity.template at_center<y>(cell);
    const Value resistance =
        (log_height[cell] - state.psi_momentum) * (log_height[cell] - state.psi_heat);
    return karman * karman * state.speed_up * exec::square_root(u * u + v * v) *
           (state.temperature - temperature[cell]) / resistance;
  }
};

/// For the lowest level. Transport passes nothing through a rough wall.
template <class Real, bool Terrain>
struct RoughWall {
  Metric<Real, Terrain> metric;
  SurfaceFluxes<Real> fluxes;
  Real step;  ///< the duration over the spacing
  Velocity<Real> now, next;
  View<Real> temperature, next_temperature;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    next.components[x].add(at, gain<x>(at) * fluxes.template momentum<x>(now, at));
    next.components[y].add(at, gain<y>(at) * fluxes.template momentum<y>(now, at));
    if (temperature)
      next_temperature.add(at, gain<centers>(at) * fluxes.heat(now, temperature, at));
  }

  template <int Grid, class Value>
  WAKELINE_INLINE Value gain(Site<Value> at) const {
    return step * metric.template side<Grid, z>(at) * metric.template over_mass<Grid>(at);
  }
};

}  // namespace wakeline::wind
