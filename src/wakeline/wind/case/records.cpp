#include "wakeline/wind/case/records.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/schema/cuts.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/engine/wind_scene.hpp"

namespace wakeline::cases {
namespace {

InputError outside_mesh(const Node& value, const wind::Mesh& mesh) {
  return {value.where(), fmt::format("{} is outside the domain", value.path),
          fmt::format("the domain reaches from {}{} to ({:.6g}) m",
                      mesh.bounds().low == Vec3{}
                          ? "the origin"
                          : fmt::format("({:.6g})", fmt::join(mesh.bounds().low.components, ", ")),
                      mesh.has_terrain() ? ", above the ground," : "",
                      fmt::join(mesh.bounds().high.components, ", "))};
}

/// Along one axis, as if the ground were flat: the cell that holds a coordinate, or the nearest.
int layer_at(const wind::Mesh& mesh, int axis, double coordinate) {
  if (axis == wind::z) return std::max(mesh.view().level_below(wind::z, coordinate), 0);
  return int(clamped(mesh.view().in_cells(axis, coordinate), 0, mesh.grid().cells[axis] - 1));
}

/// Those whose centres it holds or, if it is thinner than that, the layer through its middle.
Block cells_in(const Box<3>& box, const wind::Mesh& mesh) {
  Block cells{};
  for (int axis = 0; axis < 3; ++axis) {
    const auto center = [&](int n) {
      return axis == wind::z ? mesh.tier(n).center : mesh.view().coordinate(wind::centers, axis, n);
    };
    const int first = layer_at(mesh, axis, box.low[axis]),
              last = layer_at(mesh, axis, box.high[axis]);
    cells = cells.along(axis, first + (center(first) < box.low[axis] ? 1 : 0),
                        last + (center(last) <= box.high[axis] ? 1 : 0));
    if (cells.size(axis) == 0) cells = cells.layer(axis, layer_at(mesh, axis, box.center()[axis]));
  }
  return cells;
}

/// The finest patch that holds all of the domain's part of a box.
int patch_around(const Box3& box, const wind::Model& model) {
  const Box3 inside = box.within(model.mesh.bounds());
  int patch = int(model.nests.size());
  for (; patch > 0; --patch) {
    const Box3 own = model.mesh_of(patch).bounds().grown(1e-6 * model.mesh.grid().spacing);
    if (own.encloses(inside)) break;
  }
  return patch;
}

Vec3 point_in(const Node& value, const wind::Model& model, bool is_above_ground = false) {
  Vec3 point = value.vector3();
  if (is_above_ground) point[wind::z] += model.ground_at(in_plane(point));
  if (!model.contains(point, 1e-6 * model.mesh.grid().spacing))
    throw outside_mesh(value, model.mesh);
  return point;
}

/// On the finest level that it crosses.
OutputOptions::Plane plane_at(const Node& table, const wind::Model& model) {
  const int axis = table.at("normal").text[0] - 'x';
  const Node& at = table.at("at");
  const Box3 domain = model.mesh.bounds().grown(rounding * model.mesh.size()[axis]);
  if (at.number < domain.low[axis] || at.number > domain.high[axis])
    throw outside_mesh(at, model.mesh);
  int level = 0;
  for (const wind::Nest& nest : model.nests) {
    const Box3 box = nest.mesh.bounds();
    if (at.number >= box.low[axis] && at.number <= box.high[axis]) level = nest.patch.level;
  }
  const wind::Mesh& mesh = model.refined_meshes[level];
  return {table.key, mesh.cells().layer(axis, layer_at(mesh, axis, at.number)), level};
}

}  // namespace

Box3 box_in(const Node& table, const wind::Mesh& mesh) {
  const Vec3 center = table.at("center").vector3(), half = table.at("size").vector3() / 2;
  const Box3 box{center - half, center + half};
  if (!box.overlaps(mesh.bounds())) throw outside_mesh(table.at("center"), mesh);
  return box;
}

void read_places(const Node& root, wind::Model& model) {
  const wind::Mesh& mesh = model.mesh;
  for (const Node& table : root.at("probe").children) {
    // A stream's z = 0 is the program's own choice, so its heights count from the ground.
    const Node* given = table.find("above_ground");
    const bool is_above_ground = given != nullptr ? given->boolean : root.find("stream") != nullptr;
    model.probes.push_back({table.key, point_in(table.at("at"), model, is_above_ground)});
  }
  for (const Node& table : root.at("sensor").children) {
    const Box3 box = box_in(table, mesh);
    const int patch = patch_around(box, model);
    model.sensors.push_back({table.key, cells_in(box, model.mesh_of(patch)), patch});
  }
  for (const Node& table : root.at("force").children) {
    model.forces.push_back({table.at("acceleration").vector3(), {}, table.key});
    if (table.find("center") != nullptr) model.forces.back().region = box_in(table, mesh);
  }
}

OutputOptions read_records(Node& root, const Timing& timing, WindCase& part) {
  const wind::Model& model = part.model;
  Node& table = root.at("output");
  const wind::Mesh& mesh = model.mesh;
  if (table.find("profiles") == nullptr) {
    table.set_boolean("profiles", mesh.grid().periodic == std::array{true, true, false});
  }
  OutputOptions output = read_output(table, model.time_step);
  read_pictures(root, flow_scales(model), output);
  part.profiles = table.at("profiles").boolean;
  output.plane_files = read_schedule(table.at("planes_every"), model.time_step);
  if (table.at("pictures").lists("mean_speed") && !model.keeps_mean_fields) {
    throw InputError(table.at("pictures").where(), "a picture of mean_speed needs the mean fields",
                     "set output.mean_fields = true");
  }
  const Node& distances = table.at("wake_distances");
  if (distances.children.size() > max_wake_lines) {
    throw InputError(distances.where(), distances.path + " is too long",
                     fmt::format("list at most {}", max_wake_lines));
  }
  for (const Node& distance : distances.children) part.wake_distances.push_back(distance.number);

  for (const Node& plane : root.at("plane").children)
    output.planes.push_back(plane_at(plane, model));
  for (const Node& line : root.at("line").children) {
    for (const char* end : {"from", "to"}) point_in(line.at(end), model, part.stream.has_value());
    output.lines.push_back(read_line(line, line.at("from").vector3(), line.at("to").vector3(),
                                     model.patches().back().grid.spacing));
  }
  if (const Node* every = table.find("inflow_every")) {
    part.inflow_every = read_schedule(*every, model.time_step).every;
    part.inflow_from = std::llround(
        std::min(table.number_or("inflow_from", 0) / model.time_step, double(timing.steps + 1)));
  }
  return output;
}

}  // namespace wakeline::cases
