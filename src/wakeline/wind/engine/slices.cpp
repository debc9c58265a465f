#include "wakeline/wind/engine/slices.hpp"

#include <fmt/format.h>

namespace wakeline {
namespace {

Cut cut_for(const wind::Model& model, bool from_side) {
  const Vec3 size = model.mesh.size();
  const Vec3 through =
      model.turbines.empty() ? model.mesh.bounds().center() : model.turbines.front().hub;
  if (from_side) return {wind::y, through.y()};
  if (model.turbines.empty() && model.ground().roughness > 0) return {wind::z, size.z() / 8};
  return {wind::z, through.z() - model.ground_at({through.x(), through.y()})};
}

std::string caption_of(const Slice& slice) {
  return slice.cut().upward() == wind::y
             ? fmt::format("{:.4g} m above the ground", slice.cut().position)
             : fmt::format("y = {:.5g} m", slice.cut().position);
}

std::vector<PicturedBody> bodies_in(const Slice& slice, const wind::Solver& solver) {
  const wind::Model& model = solver.model();
  const int upward = slice.cut().upward();
  std::vector<PicturedBody> all;
  for (std::size_t n = 0; n < model.turbines.size(); ++n) {
    const turbine::Turbine& given = model.turbines[n];
    const turbine::Turbine turbine =
        given.turned_to(solver.step() > 0 ? solver.readings().farm.loads[n].yaw : given.yaw);
    if (upward == wind::z && std::abs(turbine.hub.y() - slice.cut().position) > turbine.radius())
      continue;
    const Pose pose{Vec2{turbine.hub.x(), turbine.hub[upward]} - slice.corner(),
                    upward == wind::y ? turbine.yaw : 0};
    all.push_back({Shape::rectangle({0.02 * turbine.diameter, turbine.diameter}).placed(pose)});
  }
  if (upward == wind::y || !model.mesh.has_terrain()) return all;
  const Grid2& grid = slice.grid();
  const Vec2 corner = slice.corner();
  const double length = grid.bounds().high.x(),
               floor =
                   std::min(std::ranges::min(model.mesh.ground()), 0.0) - corner.y() - length / 100;
  Ring outline{{length, floor}, {0, floor}};
  for (int i = 0; i <= grid.cells[0]; ++i) {
    const double x = i * grid.spacing;
    outline.push_back({x, model.ground_at({corner.x() + x, slice.cut().position}) - corner.y()});
  }
  all.push_back({Shape::polygon({outline})});
  return all;
}

std::optional<Snapshot> snapshot_of(const wind::Solver& solver, const Slice& slice, bool is_mean) {
  const Grid2& grid = slice.grid();
  const bool is_root = solver.execution().ranks.is_root();
  if (is_mean) solver.flow().fill_ghosts_of_means();
  const wind::Field first = is_mean ? wind::Field::mean_u : wind::Field::u;
  const std::vector<Vec3> points =
      is_root ? slice.points({{0, 0}, grid.cells}) : std::vector<Vec3>();
  const auto values = solver.flow().sample(
      std::array{first, first + slice.cut().upward(), wind::Field::pressure}, points);
  if (!is_root) return std::nullopt;

  std::vector<int> patches;
  patches.reserve(points.size());
  for (const Vec3& point : points) patches.push_back(solver.model().patch_at(point));
  const auto place = [&](Cell2 cell) { return std::size_t(cell[1]) * grid.cells[0] + cell[0]; };
  // Within one patch, since its neighbour's flow differs by what the coarser cells cannot hold.
  const auto derivative = [&](int field, Cell2 cell, int axis) {
    const auto beside = [&](int step) {
      Cell2 other = cell;
      other[axis] += step;
      return grid.contains(other) && patches[place(other)] == patches[place(cell)] ? other : cell;
    };
    const Cell2 ahead = beside(1), behind = beside(-1);
    return (values[field][place(ahead)] - values[field][place(behind)]) /
           (std::max(ahead[axis] - behind[axis], 1) * grid.spacing);
  };
  Snapshot snapshot(grid);
  for (int j = 0; j < grid.cells[1]; ++j) {
    FlowRow row{.y = j, .solid = std::vector<std::uint8_t>(grid.cells[0])};
    for (int i = 0; i < grid.cells[0]; ++i) {
      row.ux.push_back(values[0][place({i, j})]);
      row.uy.push_back(values[1][place({i, j})]);
      row.pressure.push_back(solver.model().density * values[2][place({i, j})]);
      row.vorticity.push_back(derivative(1, {i, j}, 0) - derivative(0, {i, j}, 1));
    }
    snapshot.add(row);
  }
  return snapshot;
}

/// Over terrain, a domain may be mostly sky, so that the hills do not block it.
Box3 worth_showing(const wind::Mesh& mesh) {
  Box3 box = mesh.bounds();
  if (mesh.has_terrain() && mesh.top() > box.size().x() / 2)
    box.high[wind::z] = std::min(mesh.top(), std::ranges::max(mesh.ground()) + box.size().x() / 5);
  return box;
}

/// From above: the first turbine's nest, or else the last, with a little of its parent.
Slice close_up(const wind::Model& model) {
  const int patch = model.turbines.empty() ? 0 : model.patch_at(model.turbines.front().hub);
  const wind::Mesh& nest = patch > 0 ? model.mesh_of(patch) : model.nests.back().mesh;
  const Box3 region = nest.bounds().grown(8 * nest.grid().spacing).within(model.mesh.bounds());
  return {model, patch > 0 ? cut_for(model, false) : Cut{wind::z, nest.bounds().center().z()},
          region};
}

}  // namespace

Slice::Slice(const wind::Model& model, const Cut& cut, const Box3& region,
             std::ptrdiff_t most_samples)
    : model_(model),
      cut_{cut.normal, clamped(cut.position, model.mesh.bounds().low[cut.normal],
                               model.mesh.bounds().high[cut.normal])},
      corner_{region.low[cut.across()], region.low[cut.upward()]} {
  const wind::Mesh& mesh = model.refined_meshes.back();
  const Vec2 size{region.size()[cut_.across()], region.size()[cut_.upward()]};
  double spacing = mesh.grid().spacing;
  if (cut_.upward() == wind::z) spacing = std::min(spacing, mesh.tier(0).thickness);
  spacing = std::max({spacing, std::max(size.x(), size.y()) / Snapshot::max_side,
                      std::sqrt(size.x() * size.y() / double(most_samples))});
  const auto count = [&](double length) { return std::max(int(std::round(length / spacing)), 1); };
  grid_ = {{count(size.x()), count(size.y())}, spacing};
}

std::vector<Vec3> Slice::points(const Window& window) const {
  const Vec3 end = model_.mesh.bounds().high;
  std::vector<Vec3> all(window.size());
  window.for_each([&](Cell2 cell, std::size_t n) {
    Vec3& point = all[n];
    point[cut_.normal] = cut_.position;
    const Vec2 place = corner_ + grid_.center(cell);
    point[cut_.across()] = std::min(place.x(), end[cut_.across()]);
    point[cut_.upward()] = std::min(place.y(), end[cut_.upward()]);
    const double ground = model_.ground_at(in_plane(point));
    point[wind::z] = clamped(point.z() + (cut_.normal == wind::z ? ground : 0), ground, end.z());
  });
  return all;
}

std::vector<PictureView> wind_views(const wind::Solver& solver, const Framing& framing) {
  const wind::Model& model = solver.model();
  const Cell3& cells = model.mesh.grid().cells;
  const bool is_best_from_side = model.mesh.has_terrain() || 2 * cells[wind::y] < cells[wind::z];
  std::vector<PictureView> views;
  const auto add = [&](const char* suffix, const Slice& slice, bool is_main) {
    views.push_back(
        {.suffix = suffix,
         .caption = caption_of(slice),
         .upward = "xyz"[slice.cut().upward()],
         .is_main = is_main,
         .bodies = bodies_in(slice, solver),
         .snapshot = [&solver, slice](bool is_mean) { return snapshot_of(solver, slice, is_mean); },
         .origin = slice.corner()});
  };
  const auto framed = [&](bool from_side) {
    const Cut cut = cut_for(model, from_side);
    // Over terrain, a cut from above has no one height to hold against the box.
    return Slice(model, from_side || !model.mesh.has_terrain() ? cut.within(framing.box) : cut,
                 framing.box.value_or(worth_showing(model.mesh)), framing.samples);
  };
  add("", framed(false), !is_best_from_side);
  add("_side", framed(true), is_best_from_side);
  if (!model.nests.empty() && !framing.box) add("_near", close_up(model), false);
  return views;
}

}  // namespace wakeline
