#include "wakeline/run/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/water/water_engine.hpp"
#include "wakeline/run/wind/volumes.hpp"
#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {
namespace {

struct FieldSource {
  std::string_view name;
  std::function<FlowField()> read;
};
using FieldSources = std::vector<FieldSource>;

template <class Grid>
FieldSources plane_coordinates(const Grid& grid) {
  const auto along = [&grid](int axis) {
    FlowField line{{std::size_t(grid.cells[axis])}};
    for (int n = 0; n < grid.cells[axis]; ++n) line.values.push_back((n + 0.5) * grid.spacing);
    return line;
  };
  return {{"x", [=] { return along(0); }}, {"y", [=] { return along(1); }}};
}

FlowField empty_plane(const Grid2& grid) {
  FlowField plane{{std::size_t(grid.cells[1]), std::size_t(grid.cells[0])}};
  plane.values.reserve(grid.cell_count());
  return plane;
}

FieldSources sources_of(const lattice::Solver& solver) {
  FieldSources sources = plane_coordinates(solver.model().grid);
  const auto add = [&](std::string_view name, double (*value)(const FlowRow&, std::size_t)) {
    sources.push_back({name, [&solver, value] {
                         FlowField plane = empty_plane(solver.model().grid);
                         solver.scan([&](const FlowRow& row) {
                           for (std::size_t x = 0; x < row.ux.size(); ++x)
                             plane.values.push_back(value(row, x));
                         });
                         return plane;
                       }});
  };
  add("ux", [](const FlowRow& row, std::size_t x) { return row.ux[x]; });
  add("uy", [](const FlowRow& row, std::size_t x) { return row.uy[x]; });
  add("pressure", [](const FlowRow& row, std::size_t x) { return row.pressure[x]; });
  add("vorticity", [](const FlowRow& row, std::size_t x) { return row.vorticity[x]; });
  add("solid", [](const FlowRow& row, std::size_t x) { return double(row.solid[x]); });
  return sources;
}

FieldSources sources_of(const water::Solver& solver) {
  using water::Sample;
  const Grid2& grid = solver.model().grid;
  FieldSources sources = plane_coordinates(grid);
  const auto add = [&](std::string_view name, double (*value)(const Sample&)) {
    sources.push_back({name, [&solver, &grid, value] {
                         FlowField plane = empty_plane(grid);
                         for (int j = 0; j < grid.cells[1]; ++j)
                           std::ranges::transform(solver.row(j), back_inserter(plane.values),
                                                  value);
                         return plane;
                       }});
  };
  add("ux", [](const Sample& cell) { return cell.velocity.x(); });
  add("uy", [](const Sample& cell) { return cell.velocity.y(); });
  add("pressure", [](const Sample& cell) { return cell.pressure; });
  add("height", [](const Sample& cell) { return cell.height; });
  add("dye", [](const Sample& cell) { return cell.dye; });
  sources.push_back({"solid", [&] {
                       FlowField plane = empty_plane(grid);
                       solver.read(water::Field::nearness, [&](int, std::span<const double> row) {
                         for (const double nearness : row)
                           plane.values.push_back(nearness >= water::Scheme::horizon ? 1 : 0);
                       });
                       return plane;
                     }});
  return sources;
}

/// `level` gives the values of one layer of cells.
FlowField volume_of(const wind::Mesh& mesh,
                    const std::function<std::vector<double>(const Block&)>& level) {
  const Cell3& cells = mesh.grid().cells;
  FlowField volume{{std::size_t(cells[2]), std::size_t(cells[1]), std::size_t(cells[0])}};
  volume.values.reserve(mesh.grid().cell_count());
  for (int k = 0; k < cells[2]; ++k)
    std::ranges::copy(level(mesh.cells().layer(wind::z, k)), back_inserter(volume.values));
  return volume;
}

FlowField heights_of(const wind::Mesh& mesh) {
  if (!mesh.has_terrain()) {
    FlowField line{{std::size_t(mesh.grid().cells[wind::z])}};
    for (int k = 0; k < mesh.grid().cells[wind::z]; ++k) line.values.push_back(mesh.tier(k).center);
    return line;
  }
  return volume_of(mesh, [&](const Block& level) {
    std::vector<double> heights;
    level.for_each([&](const Cell3& cell) {
      heights.push_back(mesh.view().position(wind::centers, cell).z());
    });
    return heights;
  });
}

FieldSources sources_of(const wind::Solver& solver) {
  const wind::Mesh& mesh = solver.model().mesh;
  FieldSources sources = plane_coordinates(mesh.grid());
  sources.push_back({"z", [&] { return heights_of(mesh); }});
  constexpr std::array names{"ux", "uy", "uz", "temperature", "pressure"};  // by wind::Field
  for (const wind::Field field : solver.subdomain().fields(false)) {
    sources.push_back({names.at(int(field)), [&solver, &mesh, field] {
                         return volume_of(mesh, [&](const Block& level) {
                           return level_in_si(solver, field, level);
                         });
                       }});
  }
  return sources;
}

FieldSources sources_of(const Engine& engine) {
  if (const auto* wind = dynamic_cast<const WindEngine*>(&engine))
    return sources_of(wind->solver());
  if (const auto* water = dynamic_cast<const WaterEngine*>(&engine))
    return sources_of(water->solver());
  return sources_of(dynamic_cast<const LatticeEngine&>(engine).solver());
}

FlowField speed_of(const FieldSources& sources) {
  FlowField speed;
  for (const FieldSource& source : sources) {
    if (!source.name.starts_with('u')) continue;
    const FlowField component = source.read();
    speed.shape = component.shape;
    speed.values.resize(component.values.size());
    for (std::size_t n = 0; n < speed.values.size(); ++n)
      speed.values[n] += squared(component.values[n]);
  }
  for (double& value : speed.values) value = std::sqrt(value);
  return speed;
}

}  // namespace

FlowField read_field(const Engine& engine, std::string_view name) {
  const FieldSources sources = sources_of(engine);
  if (name == "speed") return speed_of(sources);
  const auto found = std::ranges::find(sources, name, &FieldSource::name);
  if (found != sources.end()) return found->read();
  std::vector<std::string_view> names{"speed"};
  std::ranges::transform(sources, back_inserter(names), &FieldSource::name);
  throw InputError({}, fmt::format("the case has no field \"{}\"", name),
                   fmt::format("use one of [{}]", fmt::join(names, ", ")));
}

}  // namespace wakeline
