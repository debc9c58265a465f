#include "wakeline/wind/engine/wind_scene.hpp"

#include "wakeline/io/scene_meshes.hpp"
#include "wakeline/io/vortices.hpp"
#include "wakeline/wind/engine/turbine_meshes.hpp"

namespace wakeline {
namespace {

/// With all that its levels reach over the terrain.
Box3 space_of(const wind::Mesh& mesh) {
  Box3 box = mesh.bounds();
  if (!mesh.has_terrain()) return box;
  const auto [lowest, highest] = std::ranges::minmax(mesh.ground());
  box.low[wind::z] += lowest * (1 - box.low.z() / mesh.top());
  box.high[wind::z] += highest * (1 - box.high.z() / mesh.top());
  return box;
}

/// Cubes in a patch's columns, however thick its own levels are.
Grid3 cubes_in(const wind::Mesh& mesh) {
  const Box3 box = space_of(mesh);
  Grid3 grid = mesh.grid();
  grid.origin = box.low;
  grid.cells[wind::z] = std::max(int(std::ceil(box.size().z() / grid.spacing - 1e-6)), 2);
  return grid;
}

/// A rotor that is far from the ground hangs in a tunnel.
bool has_tower(const wind::Model& model, const turbine::Turbine& turbine) {
  return !model.mesh.grid().periodic[wind::z] &&
         turbine.hub.z() - model.ground_at(in_plane(turbine.hub)) < 2 * turbine.diameter;
}

/// The rotors and their near wakes, or else the whole domain.
Box3 around_turbines(const wind::Model& model, const Box3& domain) {
  constexpr double wake_diameters = 7;
  std::optional<Box3> all;
  for (const turbine::Turbine& turbine : model.turbines) {
    const Vec3 wind = in_space(model.expected_wind(turbine.hub));
    const Vec3 downwind = norm(wind) > 0 ? wind / norm(wind) : turbine.downwind();
    const Vec3 end = turbine.hub + wake_diameters * turbine.diameter * downwind;
    Box3 box = Box3{turbine.hub, turbine.hub}.joined({end, end}).grown(1.2 * turbine.diameter);
    if (has_tower(model, turbine)) box.low[wind::z] = domain.low.z();
    all = box.joined(all.value_or(box));
  }
  return all.value_or(domain);
}

}  // namespace

FlowScales flow_scales(const wind::Model& model) {
  const Grid3 domain = cubes_in(model.mesh);
  return {.domain = domain,
          .speed = model.reference_speed,
          .length =
              model.turbines.empty() ? model.mesh.size().z() / 4 : model.turbines.front().diameter,
          .density = model.density,
          .viscosity = model.viscosity,
          .disturbance = 0.2,
          .finest_spacing = model.spacing_on(model.finest_level()),
          .reach = 1.5 * norm(domain.bounds().size()),
          .time_step = model.time_step,
          .step_cost = 40 * model.cell_count()};
}

NestedVelocity wind_velocity(const wind::Solver& solver, const Box3& box, std::ptrdiff_t samples) {
  using wind::Field;
  const wind::Model& model = solver.model();
  std::vector grids{cubes_in(model.mesh)};
  for (const wind::Nest& nest : model.nests) grids.push_back(cubes_in(nest.mesh));
  return {
      grids, box, samples, [&](int patch, const Window3& window) {
        std::vector<Vec3> points;
        std::vector<bool> are_buried;
        if (solver.execution().ranks.is_root()) {
          window.indices().for_each([&](const Cell3& index) {
            Vec3& point = points.emplace_back(grids[patch].center(window.cell(index)));
            const double ground = model.mesh.has_terrain() ? model.ground_at(in_plane(point)) : 0;
            are_buried.push_back(point.z() < ground);
            point[wind::z] = clamped(point.z(), ground, model.mesh.top());
          });
        }
        const auto values = solver.flow().sample(std::array{Field::u, Field::v, Field::w}, points);
        for (std::size_t n = 0; n < points.size(); ++n) {
          points[n] =
              are_buried[n] ? Vec3{NAN, NAN, NAN} : Vec3{values[0][n], values[1][n], values[2][n]};
        }
        return points;
      }};
}

std::optional<Scene> wind_scene(const wind::Solver& solver, const SceneOptions& options) {
  const wind::Model& model = solver.model();
  Scene scene{.domain = space_of(model.mesh)};
  scene.framed = options.box.value_or(around_turbines(model, scene.domain)).within(scene.domain);
  const NestedVelocity flow =
      options.samples > 0 ? wind_velocity(solver, scene.framed, options.samples) : NestedVelocity();
  const std::vector<turbine::Stance> stances = solver.turbines().stances();
  if (!solver.execution().ranks.is_root()) return std::nullopt;

  for (const wind::Nest& nest : model.nests) scene.refinements.push_back(space_of(nest.mesh));
  const auto ground = [&](const Vec3& over) { return model.ground_at(in_plane(over)); };
  bool has_ground = model.mesh.has_terrain() || model.ground().type == wind::Boundary::Type::wall;
  for (std::size_t n = 0; n < stances.size(); ++n) {
    const turbine::Turbine& turbine = model.turbines[n];
    const bool stands = has_tower(model, turbine);
    add_turbine(scene, turbine, stances[n], model.reference_speed * solver.time(),
                stands ? std::optional(ground(turbine.hub)) : std::nullopt);
    has_ground = has_ground || stands;
  }
  if (has_ground) scene.meshes.push_back(ground_mesh(scene.domain, scene.framed, wind::z, ground));
  // The wind that curves over a hill reaches about as high as a rotor's lowest tip.
  const FlowScales scales = flow_scales(model);
  const double share = model.mesh.has_terrain() ? 0.3 : 0.08;
  const double wall_layer = model.turbines.empty() ? 0 : share * scales.length;
  add_vortices(scene, flow, options, {1 / scales.time(), wall_layer}, solver.execution().threads);
  return scene;
}

}  // namespace wakeline
