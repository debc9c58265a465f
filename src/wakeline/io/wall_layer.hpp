#pragma once

#include "wakeline/io/isosurface.hpp"

namespace wakeline {

/// The cells of a grid that lie in or near the boundary layers of a scene's bodies. If it has no
/// bodies, the layer lies on its ground.
class WallLayer {
 public:
  /// On a body it is at least two cells thick.
  WallLayer(const Grid3& grid, const Scene& scene, double thickness);

  /// Calls `visit(cell, share)` on them. The share rises from 0, through a half at the layer's
  /// edge, and is 1 or more beyond.
  template <class Visit>
  void for_each(const Visit& visit) const {
    const float* squared_gap = squared_gaps_.data();
    cells_.for_each([&](const Cell3& cell) {
      const float gap = std::sqrt(*squared_gap++);
      if (gap < reach_) visit(cell, float(1 - (reach_ - gap) / edge_width_));
    });
  }

 private:
  void add_wall_point(const Grid3& grid, const Vec3& at);

  double edge_width_, reach_;
  Block cells_{};
  std::vector<float> squared_gaps_;
};

}  // namespace wakeline
