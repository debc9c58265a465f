#include "wakeline/wind/hierarchy.hpp"

#include <bit>

#include "wakeline/wind/coupling.hpp"

namespace wakeline::wind {
namespace {

exec::Execution fitted_to(const Grid3& grid, exec::Execution execution) {
  constexpr std::int64_t min_cells_a_thread = 8192;
  const std::int64_t useful =
      std::min<std::int64_t>(grid.cell_count() / min_cells_a_thread, grid.cells[y]) /
      execution.ranks.count();
  execution.threads = int(std::clamp<std::int64_t>(useful, 1, execution.threads));
  return execution;
}

/// The last `count` levels of a block.
Block top_of(const Block& cells, int count) {
  return cells.along(z, cells.high[z] - count, cells.high[z]);
}

/// A narrower Gaussian would feel where it lies among the faces.
double least_kernel_width(const Mesh& mesh, const Vec3& point) {
  const double spacing = mesh.grid().spacing;
  return 0.45 * norm(Vec3{spacing, spacing, mesh.tier(mesh.cell_at(point)[z]).thickness});
}

}  // namespace

Hierarchy::Hierarchy(const Model& model, const exec::Execution& execution, InflowSource inflow)
    : model_(model),
      execution_(fitted_to(model.mesh.grid(), execution)),
      nests_(model.models_of_nests()) {
  patches_.emplace_back(model, execution_, std::move(inflow));
  for (std::size_t n = 0; n < nests_.size(); ++n) {
    const Patch& patch = model.nests[n].patch;
    const exec::Execution own = fitted_to(patch.grid, execution);
    execution_.threads = std::max(execution_.threads, own.threads);
    const Member& nest = patches_.emplace_back(nests_[n], own, InflowSource{});
    patches_[patch.parent].backend().add_nest(nest.backend(), patch.in_parent);
  }
}

void Hierarchy::restrict_to_parents(bool follows_a_step) const {
  for (auto patch = std::ssize(patches_) - 1; patch >= 0; --patch)
    patches_[patch].backend().take_nests(follows_a_step);
}

std::vector<std::vector<double>> Hierarchy::sample(std::span<const Field> fields,
                                                   std::span<const Vec3> points) const {
  if (nests_.empty()) return wind::sample(root(), fields, points);
  std::vector<std::vector<std::size_t>> numbers(patches_.size());
  for (std::size_t n = 0; n < points.size(); ++n) numbers[model_.patch_at(points[n])].push_back(n);
  std::vector<std::uint64_t> counts;
  std::ranges::transform(numbers, std::back_inserter(counts), &std::vector<std::size_t>::size);
  root().ranks().sum(counts);

  std::vector<std::vector<double>> values(fields.size(), std::vector<double>(points.size()));
  for (int patch = 0; patch < std::ssize(patches_); ++patch) {
    if (counts[patch] == 0) continue;
    std::vector<Vec3> own;
    own.reserve(numbers[patch].size());
    for (const std::size_t n : numbers[patch]) own.push_back(model_.mesh.wrapped(points[n]));
    const auto sampled = wind::sample(patches_[patch].subdomain, fields, own);
    for (std::size_t field = 0; field < fields.size(); ++field) {
      const double offset = fields[field] == Field::pressure ? pressure_offset(patch) : 0;
      for (std::size_t n = 0; n < own.size(); ++n)
        values[field][numbers[patch][n]] = sampled[field][n] + offset;
    }
  }
  return values;
}

double Hierarchy::pressure_offset(int patch) const {
  if (patch == 0) return 0;
  const Nest& nest = model_.nests[patch - 1];
  const int parent = nest.patch.parent;
  return pressure_offset(parent) +
         mean_flow(patches_[parent].subdomain, top_of(nest.patch.in_parent, 1)).pressure -
         mean_flow(patches_[patch].subdomain, top_of(nest.mesh.cells(), 2)).pressure;
}

std::vector<Block> Hierarchy::pressure_blocks(int patch) const {
  std::vector<Block> blocks;
  if (patch > 0) blocks.push_back(top_of(model_.mesh_of(patch).cells(), 2));
  for (const Nest& nest : model_.nests) {
    if (nest.patch.parent == patch) blocks.push_back(top_of(nest.patch.in_parent, 1));
  }
  return blocks;
}

void Hierarchy::fill_ghosts_of_means() const {
  for (const Member& patch : patches_) patch.backend().fill_ghosts_of_means();
}

Vec3 Hierarchy::spread(std::span<const turbine::ForcePoint> points) const {
  if (nests_.empty()) return wind::spread(root(), points);
  std::vector<std::vector<turbine::ForcePoint>> by_patch(patches_.size());
  for (turbine::ForcePoint point : points) {
    point.position = model_.mesh.wrapped(point.position);
    int patch = model_.patch_at(point.position);
    by_patch[patch].push_back(point);
    while (patch > 0) {
      patch = model_.nests[patch - 1].patch.parent;
      point.width =
          std::max(point.width, least_kernel_width(model_.mesh_of(patch), point.position));
      by_patch[patch].push_back(point);
    }
  }
  Vec3 integral;
  for (std::size_t n = 0; n < patches_.size(); ++n) {
    const int level = patches_[n].model().level;
    if (level > model_.anchor_level) break;
    const Vec3 own = wind::spread(patches_[n].subdomain, by_patch[n]);
    if (level == model_.anchor_level) integral += own;
  }
  return integral;
}

std::uint64_t Hierarchy::hash() const {
  std::uint64_t all = 0;
  for (const Member& patch : patches_) all = std::rotl(all, 7) ^ patch.subdomain.hash();
  return all;
}

}  // namespace wakeline::wind
