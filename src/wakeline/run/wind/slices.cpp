#include "wakeline/run/wind/slices.hpp"

#include <fmt/format.h>

#include "wakeline/output/picture.hpp"
#include "wakeline/wind/coupling.hpp"

namespace wakeline {
namespace {

Slice slice_from(const wind::Model& model, Viewpoint viewpoint) {
  const Vec3 size = model.mesh.size();
  const Vec3 through = model.turbines.empty() ? size / 2 : model.turbines.front().hub;
  if (viewpoint == Viewpoint::side) return {model.mesh, wind::y, through.y()};
  if (model.turbines.empty() && model.ground().roughness > 0)
    return {model.mesh, wind::z, size.z() / 8};
  return {model.mesh, wind::z, through.z() - model.mesh.ground_at({through.x(), through.y()})};
}

std::string caption_of(const Slice& slice) {
  return slice.upward() == wind::y ? fmt::format("{:.4g} m above the ground", slice.position())
                                   : fmt::format("y = {:.5g} m", slice.position());
}

std::vector<PicturedBody> bodies_in(const Slice& slice, const wind::Model& model) {
  const int upward = slice.upward();
  std::vector<PicturedBody> all;
  for (const turbine::Turbine& turbine : model.turbines) {
    if (upward == wind::z && std::abs(turbine.hub.y() - slice.position()) > turbine.radius())
      continue;
    const Pose pose{{turbine.hub.x(), turbine.hub[upward]}, upward == wind::y ? turbine.yaw : 0};
    all.push_back({Shape::rectangle({0.02 * turbine.diameter, turbine.diameter}).placed(pose)});
  }
  if (upward == wind::y || !model.mesh.has_terrain()) return all;
  const Grid2& grid = slice.grid();
  const double length = grid.bounds().high.x(),
               floor = std::min(std::ranges::min(model.mesh.ground()), 0.0) - length / 100;
  Ring outline{{length, floor}, {0, floor}};
  for (int i = 0; i <= grid.cells[0]; ++i) {
    outline.push_back(
        {i * grid.spacing, model.mesh.ground_at({i * grid.spacing, slice.position()})});
  }
  all.push_back({Shape::polygon({outline})});
  return all;
}

/// `values` are the two velocities in the slice, and the pressure over `density`.
Snapshot snapshot_of(const Grid2& grid, const std::vector<std::vector<double>>& values,
                     double density) {
  const auto at = [&](int field, int i, int j) {
    return values[field][std::size_t(std::clamp(j, 0, grid.cells[1] - 1)) * grid.cells[0] +
                         std::clamp(i, 0, grid.cells[0] - 1)];
  };
  Snapshot snapshot(grid);
  for (int j = 0; j < grid.cells[1]; ++j) {
    FlowRow row{.y = j, .solid = std::vector<std::uint8_t>(grid.cells[0])};
    for (int i = 0; i < grid.cells[0]; ++i) {
      row.ux.push_back(at(0, i, j));
      row.uy.push_back(at(1, i, j));
      row.pressure.push_back(density * at(2, i, j));
      row.vorticity.push_back(
          (at(1, i + 1, j) - at(1, i - 1, j) - at(0, i, j + 1) + at(0, i, j - 1)) /
          (2 * grid.spacing));
    }
    snapshot.add(row);
  }
  return snapshot;
}

}  // namespace

Slice::Slice(const wind::Mesh& mesh, int normal, double position)
    : mesh_(mesh), normal_(normal), position_(clamped(position, 0, mesh.size()[normal])) {
  const Vec2 size{mesh.size()[across()], mesh.size()[upward()]};
  double spacing = mesh.grid().spacing;
  if (upward() == wind::z) spacing = std::min(spacing, mesh.tier(0).thickness);
  spacing = std::max(spacing, std::max(size.x(), size.y()) / Snapshot::max_side);
  const auto count = [&](double length) { return std::max(int(std::round(length / spacing)), 1); };
  grid_ = {{count(size.x()), count(size.y())}, spacing};
}

std::vector<Vec3> Slice::points(const Window& window) const {
  const Vec3 size = mesh_.size();
  std::vector<Vec3> all(window.size());
  window.for_each([&](Cell2 cell, std::size_t n) {
    Vec3& point = all[n];
    point[normal_] = position_;
    point[across()] = std::min(grid_.center(cell).x(), size[across()]);
    point[upward()] = std::min(grid_.center(cell).y(), size[upward()]);
    const double ground = mesh_.ground_at({point.x(), point.y()});
    point[wind::z] = clamped(point.z() + (normal_ == wind::z ? ground : 0), ground, size.z());
  });
  return all;
}

Viewpoint main_viewpoint(const wind::Model& model) {
  const Cell3& cells = model.mesh.grid().cells;
  return model.mesh.has_terrain() || 2 * cells[wind::y] < cells[wind::z] ? Viewpoint::side
                                                                         : Viewpoint::above;
}

void draw_slice(const WindEngine& engine, Viewpoint viewpoint, const std::string& quantity,
                const std::optional<std::filesystem::path>& path) {
  const Slice slice = slice_from(engine.model(), viewpoint);
  const bool is_mean = quantity == "mean_speed" && engine.means().samples() > 0;
  if (is_mean) engine.solver().subdomain().backend().fill_ghosts_of_means();
  const wind::Field first = is_mean ? wind::Field::mean_u : wind::Field::u;
  const auto values = wind::sample(
      engine.solver().subdomain(), std::array{first, first + slice.upward(), wind::Field::pressure},
      path ? slice.points({{0, 0}, slice.grid().cells}) : std::vector<Vec3>());
  if (!path) return;
  write_picture(*path, snapshot_of(slice.grid(), values, engine.model().density),
                {.title = fmt::format("{}, {}{}", engine.definition().name, caption_of(slice),
                                      is_mean ? ", mean" : ""),
                 .time = engine.time(),
                 .field = quantity == "mean_speed" ? "speed" : quantity,
                 .bodies = bodies_in(slice, engine.model()),
                 .streamlines = engine.definition().output.streamlines,
                 .upward = "xyz"[slice.upward()]});
}

}  // namespace wakeline
