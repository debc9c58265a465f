#pragma once

#include "wakeline/wind/kernels/mesh_view.hpp"

namespace wakeline::wind {

/// Bilinear in the horizontal, and linear in each column's true height. Past a grid's outermost
/// points it extrapolates, so a linear field is exact everywhere.
template <class Real>
struct SamplePoints {
  MeshView mesh;
  View<Real> field;
  int on;  ///< the field's grid
  const Vec3* points;
  double* values;

  struct Bracket {
    int index;
    double share;
  };

  WAKELINE_INLINE void operator()(int n) const {
    const Vec3 point = points[n];
    const Bracket east = horizontally<x>(point.x()), north = horizontally<y>(point.y());
    Bracket up = vertically(point.z());
    double sum = 0;
    for (int corner = 0; corner < 4; ++corner) {
      const int i = east.index + corner % 2, j = north.index + corner / 2;
      if (mesh.ground != nullptr) {
        const double ground = mesh.ground_under(on, i, j);
        up = vertically((point.z() - ground) / mesh.jacobian(ground));
      }
      const double below = field[Site<Real>{i, j, up.index}];
      const double above = field[Site<Real>{i, j, up.index + 1}];
      sum += (corner % 2 == 1 ? east.share : 1 - east.share) *
             (corner / 2 == 1 ? north.share : 1 - north.share) *
             (below + up.share * (above - below));
    }
    values[n] = sum;
  }

  template <int Axis>
  WAKELINE_INLINE Bracket horizontally(double coordinate) const {
    const double place = mesh.in_cells(Axis, coordinate) - (on == Axis ? 0 : 0.5);
    const int index = int(clamped(place + 1, mesh.first(Axis) + 1, mesh.last(on, Axis))) - 1;
    return {index, place - index};
  }

  WAKELINE_INLINE Bracket vertically(double s) const {
    const int k = mesh.level_below(on, s);
    return {k, (s - mesh.level(on, k)) / (mesh.level(on, k + 1) - mesh.level(on, k))};
  }
};

}  // namespace wakeline::wind
