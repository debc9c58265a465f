#pragma once

#include "wakeline/run/field_set.hpp"
#include "wakeline/wind/solver.hpp"

namespace wakeline {

/// A cut through the domain, with square samples on it that are as fine as the finest cells.
class Slice {
 public:
  Slice(const wind::Model& model, const Cut& cut) : Slice(model, cut, model.mesh.bounds()) {}
  Slice(const wind::Model& model, const Cut& cut, const Box3& region,
        std::ptrdiff_t most_samples = Snapshot::max_side * Snapshot::max_side);

  /// Within the domain.
  const Cut& cut() const { return cut_; }
  /// It counts from corner().
  const Grid2& grid() const { return grid_; }
  Vec2 corner() const { return corner_; }
  /// Those under the ground are moved up to it.
  std::vector<Vec3> points(const Window& window) const;

 private:
  const wind::Model& model_;
  Cut cut_;
  Grid2 grid_;
  Vec2 corner_;
};

/// From above, at the first turbine's hub height over the ground; and from the side, through that
/// hub. With no turbine, both go through the middle. With nests, a third looks closely at the
/// first turbine's, from above, unless the `framing` has a box.
std::vector<PictureView> wind_views(const wind::Solver& solver, const Framing& framing);

}  // namespace wakeline
