#include "wakeline/wind/case/site/roughness.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/wind_mesh.hpp"

namespace wakeline::cases {
namespace {

/// The mean of ln z0 over a column.
ColumnValues log_roughness_of(const Node& given, const Site& site) {
  if (given.key == "roughness_path") {
    return [&site](const Grid3& grid, const Cell3& column) {
      return site.log_roughness_under(grid, column);
    };
  }
  return [&given, length = formula_in(given, "xy")](const Grid3& grid, const Cell3& column) {
    constexpr int samples = 4;
    double sum = 0;
    Block{{}, {samples, samples, 1}}.for_each([&](const Cell3& part) {
      const Vec3 offset{(part[0] + 0.5) / samples - 0.5, (part[1] + 0.5) / samples - 0.5, 0};
      const Vec3 point = grid.center(column) + grid.spacing * offset;
      const double value = length.at(point, 0);
      if (!(value >= min_positive)) {
        throw InputError(given.where(),
                         fmt::format("{} is {:g} at x = {:.6g} m, y = {:.6g} m", given.path, value,
                                     point.x(), point.y()),
                         "keep it above 0; open water has about 0.0002 m");
      }
      sum += std::log(value);
    });
    return sum / squared(samples);
  };
}

void check_above_roughness(const wind::Mesh& mesh, const Node& given) {
  const wind::MeshView view = mesh.view();
  mesh.cells().layer(wind::z, 0).for_each([&](const Cell3& cell) {
    const double length = mesh.roughness_under(cell[0], cell[1]);
    const double center =
        view.jacobian(view.ground_under(wind::centers, cell[0], cell[1])) * mesh.tier(0).center;
    if (length <= center / 2 * (1 + rounding)) return;
    const Vec3 place = mesh.grid().center(cell);
    throw InputError(given.where(),
                     fmt::format("the lowest cell's centre, {:.4g} m up, is within the roughness "
                                 "of {:.4g} m at x = {:.6g} m, y = {:.6g} m",
                                 center, length, place.x(), place.y()),
                     fmt::format("use taller cells, or roughness lengths of {} m or less; classes "
                                 "of land cover must be turned into lengths first",
                                 rounded_down(center / 2)));
  });
}

}  // namespace

const Node* own_roughness(const Node& root) {
  const Node* given = root.find_path("terrain.roughness");
  return given != nullptr ? given : root.find_path("terrain.roughness_path");
}

void read_roughness(const Node& root, const Site& site, wind::Model& model) {
  const Node* given = own_roughness(root);
  if (given == nullptr) return;
  wind::Boundary& wall = model.boundaries[Side{wind::z, false}.number()];
  if (wall.type != wind::Boundary::Type::wall ||
      root.find_path("boundary.z_min.velocity") != nullptr) {
    throw InputError(given->where_key(),
                     fmt::format("{} needs a wall at rest under it", given->path),
                     R"(set boundary.z_min = { type = "wall" })");
  }

  const ColumnValues logarithm = log_roughness_of(*given, site);
  for (int patch = 0; patch <= std::ssize(model.nests); ++patch) {
    wind::Mesh& mesh = patch == 0 ? model.mesh : model.nests[patch - 1].mesh;
    if (!mesh.stands_on_ground()) continue;
    const wind::Mesh& whole = model.refined_meshes[model.level_of(patch)];
    const Block columns = cells_around(whole.grid(), mesh.grid().bounds());
    std::vector<double> lengths = values_under(whole, columns.grown(1), logarithm);
    for (double& each : lengths) each = std::exp(each);
    mesh.set_roughness(std::move(lengths));
    check_above_roughness(mesh, *given);
  }

  const Block ground = model.mesh.cells().layer(wind::z, 0);
  double sum = 0;
  ground.for_each(
      [&](const Cell3& at) { sum += std::log(model.mesh.roughness_under(at[0], at[1])); });
  wall.roughness = std::exp(sum / double(ground.count()));
}

}  // namespace wakeline::cases
