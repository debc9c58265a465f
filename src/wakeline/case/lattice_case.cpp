#include "wakeline/case/lattice_case.hpp"

#include <fmt/format.h>

#include "wakeline/case/actuation.hpp"
#include "wakeline/case/advice.hpp"
#include "wakeline/case/bands.hpp"
#include "wakeline/case/boundaries.hpp"
#include "wakeline/case/common_keys.hpp"
#include "wakeline/case/memory_limit.hpp"
#include "wakeline/case/motions.hpp"
#include "wakeline/case/placement.hpp"
#include "wakeline/case/resolution.hpp"
#include "wakeline/case/sampling.hpp"
#include "wakeline/case/scales.hpp"
#include "wakeline/case/shapes.hpp"
#include "wakeline/case/sound.hpp"
#include "wakeline/case/timing.hpp"

namespace wakeline::cases {
namespace {

void read_method(const Node& root, lattice::Model& model) {
  using lattice::Collision, lattice::Walls;
  const Node& method = root.at("lattice");
  model.precision = precision_of(root);
  model.lattice_speed = method.at("speed").number;
  const std::string& collision = method.at("collision").text;
  if (collision != "trt")
    model.collision = collision == "bgk" ? Collision::bgk : Collision::central_moment;
  model.smagorinsky = method.number_or("smagorinsky", 0);
  model.walls =
      method.at("walls").text == "stair-stepped" ? Walls::stair_stepped : Walls::interpolated;
  model.change_metrics = root.at("output").at("change_metrics").boolean ||
                         root.at("time").find("steady_tolerance") != nullptr;
}

std::vector<lattice::Body> read_bodies(Node& tables, ShapeReader shapes) {
  std::vector<lattice::Body> bodies;
  for (Node& table : tables.children) {
    bodies.push_back({.name = table.key,
                      .shape = shapes.read(table),
                      .hollow = table.at("hollow").boolean,
                      .angular_velocity = table.at("angular_velocity").formula()});
    bodies.back().motion = declared_motion(table, bodies.back());
  }
  return bodies;
}

void read_initial(Node& initial, const Folder& folder, Case& result) {
  Node* path = initial.find("checkpoint");
  if (path == nullptr) {
    result.lattice_model().initial_velocity = initial.at("velocity").vector_formula();
    return;
  }
  result.initial_checkpoint = {folder.locate(*path), path->where()};
  path->text = initial_checkpoint_copy;
  if (std::ranges::any_of(result.lattice_model().boundaries,
                          [](auto& side) { return side.ramp > 0; })) {
    result.warnings.emplace_back(
        "time starts again from 0, so a ramp will first stop the flow of initial.checkpoint; set "
        "it to 0");
  }
}

void place_in_domain(const Node& root, lattice::Model& model, std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    if (model.bodies[i].motion) continue;  // its band is checked
    check_placement(root.at("body").children[i], model.bodies[i].shape, model.grid);
  }
  const Vec2 size = root.at("domain").at("size").vector();
  for (const Node& table : root.at("probe").children) {
    model.probes.push_back(read_probe(table, model, size, warnings));
  }
  for (const Node& table : root.at("sensor").children) {
    model.sensors.push_back(read_sensor(table, model, warnings));
  }
  for (const Node& table : root.at("force").children) {
    model.forces.push_back(read_force(table, model.grid));
  }
}

}  // namespace

Case compile_lattice_case(Node& root, const Folder& folder, int machines) {
  Case result;
  lattice::Model& model = result.lattice_model();
  read_method(root, model);
  model.grid = read_grid(root.at("domain"));
  model.boundaries = read_boundaries(root.at("boundary"), model.grid);
  read_initial(root.at("initial"), folder, result);
  InputReader inputs(folder, result.inputs);
  model.bodies = read_bodies(root.at("body"), ShapeReader(inputs));
  read_scales(root, model);
  check_resolution(root, model, machines * memory_limit(), result.warnings);
  warn_of_fast_cells(model, result.warnings);
  place_in_domain(root, model, result.warnings);

  const double time_step = model.units().time;
  result.timing = read_timing(root.at("time"), time_step, result.warnings);
  result.output = read_output(root.at("output"), time_step);
  result.output.vtk = root.at("output").at("field_formats").lists("vtk");
  result.output.csv = root.at("output").at("field_formats").lists("csv");
  result.output.tracers = int(root.at("output").at("tracers").number);

  const double duration = double(result.timing.steps) * time_step;
  check_velocities(root, model, duration, result.warnings);
  model.drag_direction = inflow_direction(model, duration);

  read_actuation(root.at("body"), model, duration, result.warnings);
  read_motions(root.at("body"), inputs, result);
  check_bands(root, model);
  warn_of_resonance(root.at("body"), result);
  warn_of_blockage(model, result.warnings);
  warn_of_thin_boundary_layer(model, result.warnings);
  return result;
}

}  // namespace wakeline::cases
