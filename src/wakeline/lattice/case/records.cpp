#include "wakeline/lattice/case/records.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/placement.hpp"
#include "wakeline/schema/cuts.hpp"

namespace wakeline::cases {
namespace {

/// Beyond this, a plane takes a coarser level's cells.
constexpr std::ptrdiff_t most_cells_in_a_plane = 4'000'000;

/// On the finest level that it crosses. In a stream, it spans what the pictures do.
OutputOptions::Plane read_plane(const Node& table, const lattice::Model& model) {
  const int axis = table.at("normal").text[0] - 'x';
  const Box3 domain = model.grid.bounds();
  const bool is_whole = axis >= model.dimensions();
  const double at = is_whole ? domain.center()[axis] : table.at("at").number;
  if (std::abs(at - domain.center()[axis]) > (domain.size()[axis] + model.grid.spacing) / 2) {
    throw InputError(table.at("at").where(), table.path + " is outside the domain",
                     fmt::format("give it an {} from {:.6g} to {:.6g} m", "xyz"[axis],
                                 domain.low[axis], domain.high[axis]));
  }
  int level = 0;
  for (const Patch& patch : model.nests) {
    const Box3 box = patch.grid.bounds();
    if (is_whole || (at >= box.low[axis] && at <= box.high[axis])) level = patch.level;
  }
  for (;; --level) {
    const Grid3 grid = refined(model.grid, level);
    const Block cells =
        (model.stream ? cells_around(grid, model.stream->scene) : all_cells(grid))
            .layer(axis,
                   int(clamped((at - grid.origin[axis]) / grid.spacing, 0, grid.cells[axis] - 1)));
    if (level == 0 || cells.count() <= most_cells_in_a_plane) return {table.key, cells, level};
  }
}

}  // namespace

bool keeps_mean_fields(const Node& root) {
  const Node& output = root.at("output");
  const bool is_pictured = output.at("pictures").lists("mean_speed");
  const Node* given = output.find("mean_fields");
  if (given == nullptr) return is_pictured || !root.at("plane").children.empty();
  if (is_pictured && !given->boolean) {
    throw InputError(output.at("pictures").where(), "a picture of mean_speed needs the mean fields",
                     "set output.mean_fields = true");
  }
  return given->boolean;
}

OutputOptions read_records(const Node& root, const lattice::Model& model) {
  const Node& table = root.at("output");
  OutputOptions output = read_output(table, model.units().time);
  if (model.is_plane() && table.at("pictures").lists("uz"))
    throw InputError(table.at("pictures").where(), "a plane flow has no uz to picture",
                     "take it out of output.pictures");
  output.vtk = table.at("field_formats").lists("vtk");
  output.csv = table.at("field_formats").lists("csv");
  output.tracers = int(table.at("tracers").number);
  output.surfaces = table.at("surfaces").boolean;
  output.means_alone = table.find("mean_fields") != nullptr;
  output.plane_files = read_schedule(table.at("planes_every"), model.units().time);
  for (const Node& plane : root.at("plane").children)
    output.planes.push_back(read_plane(plane, model));
  const Vec3 size = root.at("domain").at("size").vector3();
  for (const Node& line : root.at("line").children) {
    output.lines.push_back(read_line(line, read_point(line.at("from"), line.path, model.grid, size),
                                     read_point(line.at("to"), line.path, model.grid, size),
                                     std::ldexp(model.grid.spacing, -model.finest_level())));
  }
  return output;
}

}  // namespace wakeline::cases
