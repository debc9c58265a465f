#include "wakeline/wind/mesh.hpp"

namespace wakeline::wind {

Mesh::Mesh(const Grid3& grid, const std::vector<double>& faces, double top)
    : grid_(grid), top_(top) {
  const int levels = grid.cells[z];
  const auto thickness = [&](int k) {
    const int inside = std::clamp(k, 0, levels - 1);
    return faces[inside + 1] - faces[inside];
  };
  for (int k = -1; k <= levels; ++k) {
    const double face = k < 0 ? faces[0] - thickness(0) : faces[k];
    tiers_.push_back(
        {face, face + thickness(k) / 2, (thickness(k - 1) + thickness(k)) / 2, thickness(k)});
  }
}

void Mesh::set_roughness(std::vector<double> lengths) {
  roughness_ = std::move(lengths);
  smoothest_ = std::ranges::min(roughness_);
  roughest_ = std::ranges::max(roughness_);
}

double Mesh::roughness_under(int i, int j) const {
  const auto in_rim = [&](int axis, int n) { return std::clamp(n, -1, grid_.cells[axis]) + 1; };
  return roughness_[std::size_t(in_rim(y, j)) * (grid_.cells[x] + 2) + in_rim(x, i)];
}

Box3 Mesh::bounds() const {
  const Box2 plan = in_plane(grid_.bounds());
  return {in_space(plan.low, tier(0).face), in_space(plan.high, tiers_.back().face)};
}

std::vector<double> Mesh::faces(const Block& block) const {
  std::vector<double> heights;
  for (int k = block.low[z]; k <= block.high[z]; ++k) heights.push_back(tier(k).face);
  return heights;
}

bool Mesh::is_uniform() const {
  return std::ranges::all_of(tiers_, [&](const Tier& each) {
    return std::abs(each.thickness / tiers_.front().thickness - 1) < 1e-9;
  });
}

MeshView Mesh::view(const Tier* tiers, const double* ground) const {
  return {grid_, tiers + 1, has_terrain() ? ground : nullptr, rim_, top_};
}

double Mesh::least_jacobian() const {
  return view().jacobian(has_terrain() ? std::ranges::max(ground_) : 0);
}

double Mesh::slope_at(const Cell3& column) const {
  const auto at = [&, mesh = view()](int east, int north) {
    return mesh.ground_under(centers, column[x] + east, column[y] + north);
  };
  return std::hypot(at(1, 0) - at(0, 0), at(0, 1) - at(0, 0)) / grid_.spacing;
}

double Mesh::ground_at(Vec2 point) const {
  if (!has_terrain()) return 0;
  const Vec3 inside = wrapped({point.x(), point.y(), 0});
  const double east = clamped(view().in_cells(x, inside.x()), 0, grid_.cells[x]) - 0.5;
  const double north = clamped(view().in_cells(y, inside.y()), 0, grid_.cells[y]) - 0.5;
  const int i = int(std::floor(east)), j = int(std::floor(north));
  const auto along_row = [&](int row) {
    return std::lerp(view().ground_under(centers, i, row), view().ground_under(centers, i + 1, row),
                     east - i);
  };
  return std::lerp(along_row(j), along_row(j + 1), north - j);
}

Vec3 Mesh::flattened(const Vec3& point) const {
  const double ground = ground_at(in_plane(point));
  return {point.x(), point.y(), (point.z() - ground) / view().jacobian(ground)};
}

Vec3 Mesh::wrapped(Vec3 point) const {
  const Box3 box = bounds();
  for (int axis = 0; axis < 3; ++axis) {
    const double period = box.size()[axis];
    if (grid_.periodic[axis]) point[axis] -= period * std::floor((point - box.low)[axis] / period);
  }
  return point;
}

bool Mesh::covers(const Vec3& point) const {
  if (!in_plane(bounds()).contains(in_plane(point))) return false;
  const double height = flattened(point).z();
  return height <= bounds().high.z() && (stands_on_ground() || height >= bounds().low.z());
}

Cell3 Mesh::cell_at(const Vec3& point) const {
  const Vec3 inside = wrapped(point);
  const auto along = [&](int axis) {
    return int(clamped(view().in_cells(axis, inside[axis]), 0, grid_.cells[axis] - 1));
  };
  const int k = view().level_below(z, flattened(inside).z());
  return {along(x), along(y), std::max(k, 0)};
}

}  // namespace wakeline::wind
