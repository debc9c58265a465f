#pragma once

#include "wakeline/wind/kernels/outflow_damping.hpp"
#include "wakeline/wind/step/storage.hpp"

namespace wakeline::wind {

/// The cells along a nest's interfaces in which DampOutflow acts.
template <class Real, class Launcher>
class OutflowZones {
 public:
  explicit OutflowZones(Storage<Real, Launcher>& storage) : launcher_(storage.launcher) {
    const Model& model = storage.part.model;
    if (model.advection != Advection::centered) return;
    for (const Side side : model.interfaces()) add_zone(storage, side);
  }

  /// It follows transport, whose reach takes in one of the two planes that this reads.
  void damp(const Flow<Real>& now, const Flow<Real>& next, double duration) const {
    for (const Zone& zone : zones_) {
      with_axis(zone.axis, [&](auto axis) {
        launcher_.for_each(
            zone.cells, axis == y ? 1 : 0,
            DampOutflow<Real, axis>{zone.weights, Real(duration), now.velocity, next.velocity,
                                    now.temperature, next.temperature});
      });
    }
  }

 private:
  /// The damping rises over these cells, since a sudden start would itself reflect.
  static constexpr int depth = 4;

  struct Zone {
    int axis;
    Block cells;
    const Real* weights;
  };

  /// The outermost cell has no weight, so that no ghost is read.
  void add_zone(Storage<Real, Launcher>& storage, Side side) {
    const MeshView mesh = storage.part.model.mesh.view();
    const int count = mesh.grid.cells[side.axis];
    const int first = side.high ? count - 1 - depth : 1;
    std::vector<Real> weights(count + PoissonTables<Real>::padding);
    for (int n = first; n < first + depth; ++n) {
      const double width = side.axis == z ? mesh.thickness(centers, n) : mesh.grid.spacing;
      const double nearness = double(side.high ? n - first + 1 : first + depth - n) / depth;
      weights[n + 1] = Real(-side.inward() * nearness / (12 * width));
    }
    // Packs start at their usual places along x, for which the rows have room.
    const int low = side.axis == x ? (first - 1) / 16 * 16 : first - 1;
    const Block own = storage.part.cells();
    zones_.push_back({side.axis, own.within(own.along(side.axis, low, first + depth + 1)),
                      storage.table(weights) + 1});
  }

  Launcher& launcher_;
  std::vector<Zone> zones_;
};

}  // namespace wakeline::wind
