#pragma once

#include <vector>

#include "wakeline/wind/kernels/mesh_view.hpp"

namespace wakeline::wind {

/// Square columns of cells. The levels may have any thickness, and follow the ground less and less
/// toward a flat top.
class Mesh {
 public:
  Mesh() = default;
  /// `faces` are the heights of the levels' boundaries over flat ground. `top` is the domain's.
  Mesh(const Grid3& grid, const std::vector<double>& faces, double top);

  /// By rows along x, under the cells' centres and those of `rim` more columns on every side.
  void set_ground(std::vector<double> heights, int rim = 0) {
    ground_ = std::move(heights);
    rim_ = rim;
  }

  /// Roughness lengths, likewise, with a rim of one column.
  void set_roughness(std::vector<double> lengths);

  const Grid3& grid() const { return grid_; }
  Block cells() const { return {{}, grid_.cells}; }
  /// As if the ground were flat.
  Box3 bounds() const;
  Vec3 size() const { return bounds().size(); }
  double top() const { return top_; }
  bool stands_on_ground() const { return tier(0).face == 0; }
  bool has_terrain() const { return !ground_.empty(); }
  /// Whether the columns have roughness lengths of their own, in place of the wall's.
  bool has_roughness_map() const { return !roughness_.empty(); }
  bool roughness_varies() const { return roughest_ > (1 + 1e-9) * smoothest_; }
  /// Whether all levels are equally thick.
  bool is_uniform() const;

  const Tier& tier(int k) const { return tiers_[k + 1]; }
  const std::vector<Tier>& tiers() const { return tiers_; }
  /// As the constructor takes them: of all levels, or of those of a block.
  std::vector<double> faces() const { return faces(cells()); }
  std::vector<double> faces(const Block& block) const;
  const std::vector<double>& ground() const { return ground_; }
  MeshView view() const { return view(tiers_.data(), ground_.data()); }
  /// On copies of tiers() and ground().
  MeshView view(const Tier* tiers, const double* ground) const;

  /// dz/ds over the highest ground, where the levels are thinnest.
  double least_jacobian() const;
  /// Of the ground, from a column to its next neighbours.
  double slope_at(const Cell3& column) const;
  /// Bilinear.
  double ground_at(Vec2 point) const;
  /// Of a column, or of the nearest one that the rim has. It needs set_roughness().
  double roughness_under(int i, int j) const;
  /// The largest roughness length of a map.
  double roughest() const { return roughest_; }
  /// Where the point would be if the ground were flat.
  Vec3 flattened(const Vec3& point) const;
  /// The same point, with its periodic coordinates brought into the domain.
  Vec3 wrapped(Vec3 point) const;
  /// Whether it holds a point. One that stands on the ground reaches down into it.
  bool covers(const Vec3& point) const;
  /// The cell that holds a point, or the nearest one.
  Cell3 cell_at(const Vec3& point) const;

 private:
  Grid3 grid_;
  std::vector<Tier> tiers_;
  std::vector<double> ground_, roughness_;
  int rim_ = 0;
  double top_ = 0, smoothest_ = 0, roughest_ = 0;
};

}  // namespace wakeline::wind
