#include "wakeline/lattice/case/placement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/schema/domain.hpp"

namespace wakeline::cases {
namespace {

double probe_margin(const Grid3& grid) { return lattice::limits::probe_tolerance * grid.spacing; }

/// A mesh has no inside until it is laid on the cells, so the run tells of that.
bool is_buried(const Vec3& point, const lattice::Body& body, const Grid3& grid) {
  if (body.motion || body.shape.mesh() != nullptr) return false;
  double distance = std::numeric_limits<double>::infinity();
  for (const Vec2 shift : image_shifts(in_plane(grid))) {
    const Vec3 image = point + in_space(shift);
    if (body.shape.bounds().grown(grid.spacing).contains(image))
      distance = std::min(distance, body.shape.signed_distance(image, 0));
  }
  return (body.hollow ? distance : -distance) > probe_margin(grid);
}

/// That of the finest patch that it overlaps.
double spacing_in(const lattice::Model& model, const Box3& region) {
  double spacing = model.grid.spacing;
  for (const Patch& patch : model.nests) {
    if (patch.grid.bounds().overlaps(region)) spacing = patch.grid.spacing;
  }
  return spacing;
}

/// Whether a fixed body holds all of `box`, as far as a coarse net of points can tell.
bool is_buried(const Box3& box, const lattice::Body& body, const Grid3& grid) {
  constexpr int intervals = 16;
  const Block net{{}, {intervals + 1, intervals + 1, dimensions_of(grid) == 2 ? 1 : intervals + 1}};
  for (std::ptrdiff_t n = 0; n < net.count(); ++n) {
    Vec3 point = box.low;
    for (const int axis : {0, 1, 2})
      point[axis] += net.cell_at(n)[axis] * box.size()[axis] / intervals;
    if (!is_buried(point, body, grid)) return false;
  }
  return true;
}

template <class Place>
void warn_if_buried(const Node& table, const Place& place, const lattice::Model& model,
                    std::vector<std::string>& warnings) {
  const auto burying = std::ranges::find_if(model.bodies, [&](const lattice::Body& body) {
    return is_buried(place, body, refined(model.grid, model.level_of(body)));
  });
  if (burying == model.bodies.end()) return;
  warnings.push_back(fmt::format("{} is inside the solid of body {}, where there is no flow",
                                 table.path, burying->name));
}

}  // namespace

Box3 read_region(const Node& table, const Grid3& grid) {
  const Node& center = table.at("center");
  const Vec3 half = 0.5 * table.at("size").vector3();
  Box3 region{center.vector3() - half, center.vector3() + half};
  if (dimensions_of(grid) == 2) region.high[2] = grid.spacing;
  if (!region.overlaps(grid.bounds())) {
    throw InputError(center.where(),
                     fmt::format("{} is outside the domain: it spans {}", table.path,
                                 span_in_words(region, grid)),
                     "make it overlap " + span_in_words(grid.bounds(), grid));
  }
  return region;
}

Vec3 read_point(const Node& at, const std::string& name, const Grid3& grid, const Vec3& size) {
  const Box3 domain = grid.bounds();
  Vec3 point = at.vector3();
  if (!domain.joined({domain.low, domain.low + size}).grown(probe_margin(grid)).contains(point)) {
    throw InputError(
        at.where(),
        fmt::format("{} at {} is outside the domain", name, vector_in_words(point, grid)),
        "move it within " + span_in_words(domain, grid));
  }
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = std::clamp(point[axis], domain.low[axis], domain.high[axis]);
  return point;
}

lattice::Probe read_probe(const Node& table, const lattice::Model& model, const Vec3& size,
                          std::vector<std::string>& warnings) {
  const Vec3 point = read_point(table.at("at"), table.path, model.grid, size);
  warn_if_buried(table, point, model, warnings);
  return {table.key, point};
}

lattice::Sensor read_sensor(const Node& table, const lattice::Model& model,
                            std::vector<std::string>& warnings) {
  const Grid3& grid = model.grid;
  const Box3 region = read_region(table, grid).within(grid.bounds());
  const double spacing = spacing_in(model, region);
  for (int axis = 0; axis < model.dimensions(); ++axis) {
    const double first_center =
        grid.origin[axis] +
        (std::ceil((region.low - grid.origin)[axis] / spacing - 0.5) + 0.5) * spacing;
    if (first_center <= region.high[axis]) continue;
    throw InputError(blame({&table.at("size"), &table.at("center")}),
                     fmt::format("{} holds the centre of no cell", table.path),
                     fmt::format("give it {:g} m or more of the domain along {}, or use a probe",
                                 spacing, "xyz"[axis]));
  }
  warn_if_buried(table, region, model, warnings);
  return {table.key, region};
}

lattice::Force read_force(const Node& table, const Grid3& grid) {
  return {table.find("center") != nullptr ? read_region(table, grid) : grid.bounds(),
          table.at("acceleration").vector_formula(), table.key};
}

}  // namespace wakeline::cases
