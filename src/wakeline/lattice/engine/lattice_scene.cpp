#include "wakeline/lattice/engine/lattice_scene.hpp"

#include "wakeline/io/scene_meshes.hpp"
#include "wakeline/io/vortices.hpp"

namespace wakeline {
namespace {

bool has_floor(const lattice::Model& model, int upward) {
  return model.boundaries[Side{upward, false}.number()].type == lattice::Boundary::Type::wall;
}

/// That of the lift, unless the flow has a floor and it lies across z.
int upward_axis(const lattice::Model& model) {
  return has_floor(model, 2) && !has_floor(model, 1) ? 2 : nearest_axis(model.lift_direction);
}

/// Finer cells around all the bodies say which part of a domain matters.
Box3 box_to_show(const lattice::Model& model) {
  if (model.stream) return model.stream->scene;
  std::optional<Box3> box;
  for (const Patch& nest : model.nests)
    box = nest.grid.bounds().joined(box.value_or(nest.grid.bounds()));
  const bool are_nested =
      !model.bodies.empty() && std::ranges::count(model.bodies, 0, &lattice::Body::patch) == 0;
  return box && are_nested ? *box : model.grid.bounds();
}

/// About a flat plate's. In a duct, that would be most of the flow.
double wall_layer(const lattice::Model& model) {
  if (model.bodies.empty() || std::ranges::any_of(model.bodies, &lattice::Body::hollow)) return 0;
  return model.reference_length * std::min(4.5 / std::sqrt(model.reynolds()), 0.35);
}

}  // namespace

FlowScales flow_scales(const lattice::Model& model) {
  const Box3 shown = model.stream ? model.stream->scene : model.grid.bounds();
  const double update_cost = (model.is_plane() ? 1.6 : 7) * (model.nests.empty() ? 1 : 1.8);
  return {.domain = model.grid,
          .speed = model.reference_speed,
          .length = model.reference_length,
          .density = model.density,
          .viscosity = model.viscosity,
          .disturbance = 0.5,
          .finest_spacing = std::ldexp(model.grid.spacing, -model.finest_level()),
          .reach = (model.stream ? 1.5 : 3) * norm(shown.within(model.grid.bounds()).size()),
          .time_step = model.units().time,
          .step_cost = update_cost * model.cell_updates()};
}

NestedVelocity lattice_velocity(const lattice::Hierarchy& solver, const Box3& box,
                                std::ptrdiff_t samples) {
  std::vector<Grid3> grids;
  std::ranges::transform(solver.model().patches(), std::back_inserter(grids), &Patch::grid);
  return {grids, box, samples, [&](int patch, const Window3& window) {
            const std::vector<lattice::CellFlow> flows = solver.patch(patch).glance(window, {});
            std::vector<Vec3> velocities(solver.execution().ranks.is_root() ? flows.size() : 0);
            for (std::size_t n = 0; n < velocities.size(); ++n)
              velocities[n] = flows[n].is_solid ? Vec3{NAN, NAN, NAN} : flows[n].velocity;
            return velocities;
          }};
}

std::optional<Scene> lattice_scene(const lattice::Hierarchy& solver,
                                   std::span<const SurfaceMap> surfaces,
                                   const SceneOptions& options) {
  const lattice::Model& model = solver.model();
  Scene scene{.domain = model.grid.bounds(), .upward = upward_axis(model)};
  scene.framed = options.box.value_or(box_to_show(model)).within(scene.domain);
  const NestedVelocity flow = options.samples > 0
                                  ? lattice_velocity(solver, scene.framed, options.samples)
                                  : NestedVelocity();
  if (!solver.execution().ranks.is_root()) return std::nullopt;

  for (const Patch& nest : model.nests) scene.refinements.push_back(nest.grid.bounds());
  std::ranges::transform(surfaces, std::back_inserter(scene.meshes), body_mesh);
  if (has_floor(model, scene.upward)) {
    scene.meshes.push_back(ground_mesh(scene.domain, scene.framed, scene.upward,
                                       [&](const Vec3& floor) { return floor[scene.upward]; }));
  }
  add_vortices(scene, flow, options, {1 / flow_scales(model).time(), wall_layer(model)},
               solver.execution().threads);
  return scene;
}

}  // namespace wakeline
