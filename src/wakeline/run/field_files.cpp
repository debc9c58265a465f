#include "wakeline/run/field_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/io/field_csv.hpp"
#include "wakeline/io/vtk.hpp"

namespace wakeline {
namespace {

FlowField empty_field(const CellGrid& grid) {
  FlowField field;
  for (int axis = grid.dimensions - 1; axis >= 0; --axis)
    field.shape.push_back(grid.cells.size(axis));
  field.values.reserve(grid.cells.count());
  return field;
}

/// A line of them, but for heights that follow the ground.
FlowField coordinates(const CellGrid& grid, int axis) {
  const bool is_line = axis < 2 || !grid.follows_ground;
  FlowField field = is_line ? FlowField{{std::size_t(grid.cells.size(axis))}} : empty_field(grid);
  for (int n = 0; n < grid.cells.size(axis); ++n) {
    const Block cells = is_line ? Block{{0, 0, 0}, {1, 1, 1}} : grid.cells;
    cells.layer(axis, n).for_each(
        [&](const Cell3& cell) { field.values.push_back(grid.center(cell)[axis]); });
  }
  return field;
}

}  // namespace

void write_fields(const Engine& engine, const FieldRequest& request) {
  const FieldSet& all = request.fields != nullptr ? *request.fields : engine.fields();
  std::vector<OutputField> fields;
  std::vector<int> places;
  for (int place = 0; const OutputField& field : all.list()) {
    if (field.kind == OutputField::Kind::mean ? request.means : request.flow) {
      fields.push_back(field);
      places.push_back(place);
    }
    ++place;
  }
  const Precision precision = engine.definition().discretisation.precision;
  std::optional<VtkWriter> vtk;
  std::optional<FieldCsvWriter> csv;
  if (request.vtk)
    vtk.emplace(*request.vtk, all.grid(), request.box, fields, precision, request.as_cells);
  CellGrid part = all.grid();
  part.cells = request.box;
  if (request.csv) csv.emplace(*request.csv, part, fields, precision);
  all.read(places, request.box, [&](const FieldLayer& layer) {
    if (vtk) vtk->add(layer);
    if (csv) csv->add(layer);
  });
  if (csv) csv->finish();
  if (vtk) vtk->finish();
}

FlowField read_field(const FieldSet& all, std::string_view name, int patch) {
  const int patches = std::max(int(all.patches().size()), 1);
  if (patch < 0 || patch >= patches)
    throw InputError({}, fmt::format("the case has no patch {}", patch),
                     fmt::format("use one from 0 to {}", patches - 1));
  const std::unique_ptr<FieldSet> own = patch > 0 ? all.on_patch(patch) : nullptr;
  const FieldSet& fields = own ? *own : all;
  const CellGrid grid = fields.grid();
  std::vector<std::string> names{"speed"};
  for (int axis = 0; axis < grid.dimensions; ++axis) {
    if (name == names.emplace_back(1, "xyz"[axis])) return coordinates(grid, axis);
  }
  const bool is_speed = name == "speed";
  std::vector<int> places;
  for (int place = 0; const OutputField& field : fields.list()) {
    if (is_speed ? field.vector == "velocity" : field.name == name) places.push_back(place);
    if (field.name != "speed") names.push_back(field.name);
    ++place;
  }
  if (places.empty()) {
    throw InputError({}, fmt::format("the case has no field \"{}\"", name),
                     fmt::format("use one of [{}]", fmt::join(names, ", ")));
  }
  FlowField result = empty_field(grid);
  fields.read(places, grid.cells, [&](const FieldLayer& layer) {
    const std::vector<double>& first = layer.values.front();
    if (!is_speed) result.values.insert(result.values.end(), first.begin(), first.end());
    for (std::size_t n = 0; is_speed && n < first.size(); ++n) {
      double squares = 0;
      for (const std::vector<double>& component : layer.values) squares += squared(component[n]);
      result.values.push_back(std::sqrt(squares));
    }
  });
  return result;
}

}  // namespace wakeline
