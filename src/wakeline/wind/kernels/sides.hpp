#pragma once

#include "wakeline/exec/launcher.hpp"
#include "wakeline/wind/kernels/mesh_view.hpp"

// The values on the domain's sides, in double. A site's index along the side's own axis is 0.
namespace wakeline::wind {

/// Takes the velocity across an outlet one step on, by du/dt + U . grad u = 0 with upwind
/// differences, an axis at a time. Across the outlet, U is the outlet's mean speed; along it, U is
/// the ambient wind. What leaves comes from the faces just inside. What enters, across the outlet
/// or at its upwind edge, is the ambient wind.
struct ConvectOutlet {
  Grid3 grid;
  Side side;
  const Vec2* ambient;  ///< by level; null if there is none
  const double* flow;   ///< the sum of |weight × velocity| over the faces
  double area;          ///< the sum of |weight|
  double time_step;
  double distance;  ///< to the faces just inside
  double gust;      ///< the step's change in the mean ambient wind across the outlet
  View<double> inside, now, next;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Site<double> face{at.i, at.j, at.k};
    next.set(face, along<y>(face) + gust);
  }

  WAKELINE_INLINE double across(Site<double> face) const {
    const double courant = std::min(*flow / area * time_step / distance, 1.0);
    const bool enters = ambient != nullptr && side.inward() * now[face] > 0;
    return now[face] + courant * ((enters ? beyond(side.axis, face) : inside[face]) - now[face]);
  }

  /// After the update across the outlet, and those along each axis up to this one.
  template <int Axis>
  WAKELINE_INLINE double along(Site<double> face) const {
    const double own = before<Axis>(face);
    if (Axis == side.axis || ambient == nullptr) return own;
    const double courant = beyond(Axis, face) * time_step / grid.spacing;
    const int count = grid.cells[Axis];
    int upwind = face.index<Axis>() + (courant > 0 ? -1 : 1);
    if (grid.periodic[Axis]) upwind = (upwind + count) % count;
    const double from = upwind >= 0 && upwind < count ? before<Axis>(face.moved_to<Axis>(upwind))
                                                      : beyond(side.axis, face);
    return own + std::min(std::abs(courant), 1.0) * (from - own);
  }
  template <int Axis>
  WAKELINE_INLINE double before(Site<double> face) const {
    if constexpr (Axis == x) {
      return across(face);
    } else {
      return along<x>(face);
    }
  }

  /// A component of the ambient wind.
  WAKELINE_INLINE double beyond(int component, Site<double> face) const {
    if (component == z) return 0;
    return ambient[side.axis == z && side.high ? grid.cells[z] - 1 : face.k][component];
  }
};

/// The velocity across an inlet or an outlet.
struct OpenSide {
  int faces = 0;  ///< 0 for any other side
  int inward = 0;
  bool is_outlet = false, takes_up_imbalance = false;
  double total_weight = 0;
  const double *weights = nullptr, *values = nullptr;
};
/// By Side::number().
using OpenSides = std::array<OpenSide, 6>;

/// The mass flux into the domain through each side, or the sum of its magnitude over the faces.
/// Many strands take a side's faces in turn. A site is a side and a strand.
struct SumFluxes {
  static constexpr int strands = 128;

  OpenSides sides;
  bool of_magnitudes;
  double* partial_sums;  ///< by strand and side

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const OpenSide& side = sides[at.j];
    const int faces = side.is_outlet || !of_magnitudes ? side.faces : 0;
    partial_sums[6 * at.i + at.j] =
        exec::sum_in_order((faces - at.i + strands - 1) / strands, [&](int turn) {
          const int face = at.i + turn * strands;
          const double flux = side.weights[face] * side.values[face];
          return of_magnitudes ? std::abs(flux) : flux;
        });
  }
};

/// Finds what to subtract from each side's velocity so that as much flows out as in. Outlets take
/// up the imbalance by their shares of the outflow, or evenly if nothing flows out yet. Without
/// outlets it is the inlets' discretisation error, which they take up evenly.
struct ShareImbalance {
  OpenSides sides;
  double reference_speed;
  const double* fluxes;
  double* corrections;

  WAKELINE_INLINE void operator()() const {
    double imbalance = 0, area = 0, outflow = 0;
    for (int n = 0; n < 6; ++n) {
      imbalance += fluxes[n];
      if (!sides[n].takes_up_imbalance) continue;
      area += std::abs(sides[n].total_weight);
      outflow += std::abs(sides[n].total_weight) * outward_speed(n);
    }
    const bool is_even = outflow <= 1e-6 * area * reference_speed;
    for (int n = 0; n < 6; ++n) {
      if (!sides[n].takes_up_imbalance) continue;
      const double share = is_even ? 1 / area : outward_speed(n) / outflow;
      corrections[n] = sides[n].inward * imbalance * share;
    }
  }

  WAKELINE_INLINE double outward_speed(int n) const {
    const double speed = -sides[n].inward * (fluxes[n] / sides[n].total_weight);
    return sides[n].is_outlet ? std::max(speed, 0.0) : 0;
  }
};

/// Subtracts ShareImbalance's correction. A site is a face's place in the lists.
struct CorrectSide {
  const double *from, *correction;
  double* to;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    to[at.i] = from[at.i] - *correction;
  }
};

/// Gives a GhostRule its values for the end of a step, ghosts included. Those for the start are the
/// last step's, if there was one.
template <class Real>
struct SetSideValues {
  MeshView mesh;
  View<double> values;
  View<Real> first, last;
  bool follows_a_step;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    const Site<double> face{mesh.folded<x>(at.i), mesh.folded<y>(at.j), mesh.folded<z>(at.k)};
    first.set(at, follows_a_step ? last[at] : Real(values[face]));
    last.set(at, Real(values[face]));
  }
};

}  // namespace wakeline::wind
