#include "wakeline/wind/solver.hpp"

#include <fmt/format.h>

#include "wakeline/wind/forcing.hpp"
#include "wakeline/wind/initial_state.hpp"
#include "wakeline/wind/kernels/statistics.hpp"
#include "wakeline/wind/rotor_room.hpp"

namespace wakeline::wind {
namespace {

using Diagnostics = TakeDiagnostics<double, false>;

/// The fastest cell of the row that holds the largest Courant number.
Vec3 fastest_place(const Subdomain& subdomain, const RowSums& rows, double largest) {
  const Mesh& mesh = subdomain.part().model.mesh;
  std::vector<std::uint64_t> found(subdomain.ranks().count());
  rows.rows.for_each([&](const Cell3& row) {
    if (rows.values[rows.place(row[y], row[z]) + Diagnostics::courant] != largest) return;
    found[subdomain.ranks().index()] = std::uint64_t(row[y]) << 32 | std::uint64_t(row[z]);
  });
  subdomain.ranks().combine(found);
  const std::uint64_t chosen = std::ranges::max(found);
  const Block row = mesh.cells().layer(y, int(chosen >> 32)).layer(z, int(chosen & 0xffffffff));

  std::vector<double> speeds(row.count());
  for (int c = 0; c < 3; ++c) {
    const std::vector<double> values = subdomain.gather_at_centers(Field(c), row);
    for (std::size_t i = 0; i < speeds.size(); ++i) speeds[i] += std::abs(values[i]);
  }
  const int i = int(std::ranges::max_element(speeds) - speeds.begin());
  return mesh.view().position(centers, {i, row.low[y], row.low[z]});
}

Inspection inspect_patch(const Subdomain& subdomain) {
  const Model& model = subdomain.part().model;
  const RowSums rows = subdomain.backend().diagnostics();
  const std::vector<double> diagnostics = rows.overall(subdomain.ranks());
  subdomain.check_devices();
  Inspection inspection{
      diagnostics[Diagnostics::energy] / diagnostics[Diagnostics::mass],
      diagnostics[Diagnostics::courant] * model.time_step / model.mesh.grid().spacing,
      diagnostics[Diagnostics::divergence] / model.reference_speed};
  const bool is_finite = std::isfinite(inspection.kinetic_energy);
  // A few cells may pass the limit for a while and do no harm.
  inspection.is_healthy = is_finite && inspection.courant < 3 * model.max_courant();
  if (is_finite && inspection.courant > 0.7 * model.max_courant()) {
    inspection.fastest = fastest_place(subdomain, rows, diagnostics[Diagnostics::courant]);
  }
  return inspection;
}

}  // namespace

Solver::Solver(const Model& model, const exec::Execution& execution, InflowSource inflow)
    : model_(model), flow_(model, execution, std::move(inflow)), turbines_(flow_) {
  readings_.farm.loads.resize(model.turbines.size());
  set_controls({});
  Forcing steady;
  for (const Force& force : model.forces) steady.forces.push_back(force.acceleration);
  driving_ = Driving::of(model, steady);
  for (int patch = 0; patch < std::ssize(flow_.patches()); ++patch) {
    subdomain(patch).backend().monitor(monitors_of(patch));
    write_initial_state(subdomain(patch), flow_.execution().threads);
  }
  start();
}

Monitors Solver::monitors_of(int patch) const {
  Monitors monitors{forcing_blocks(subdomain(patch).part().model), subdomain().fields(false)};
  for (const Sensor& sensor : model_.sensors) {
    if (sensor.patch == patch) monitors.blocks.push_back(sensor.cells);
  }
  if (!model_.probes.empty() || !model_.sensors.empty())
    std::ranges::copy(flow_.pressure_blocks(patch), std::back_inserter(monitors.blocks));
  // With several ranks, each samples the points that the others send it.
  if (execution().ranks.count() > 1) return monitors;
  for (const Probe& probe : model_.probes) {
    if (model_.patch_at(probe.at) == patch)
      monitors.points.push_back(model_.mesh.wrapped(probe.at));
  }
  return monitors;
}

void Solver::start() {
  for (Hierarchy::Member& patch : flow_.patches()) {
    patch.sides.start();
    // The first projection's pressure can be large. The second removes its rounding errors.
    patch.backend().project();
    patch.backend().project();
  }
  flow_.restrict_to_parents(false);
  read_points();
}

void Solver::resume() {
  for (Hierarchy::Member& patch : flow_.patches()) {
    patch.sides.resume(time());
    patch.backend().fill_ghosts();
  }
}

/// Each patch takes the whole step in turn, between sides that its parent has already reached.
void Solver::advance() {
  Hierarchy::Member& root = flow_.patches().front();
  Forcing driven = prepare(root);
  driven.acceleration += root.sides.precursors_force();
  driving_ = Driving::of(model_, driven);

  std::function<void()> make_sources;
  if (!model_.turbines.empty()) {
    turbines_.begin_step(time());
    make_sources = [&] {
      root.backend().finish();
      readings_.farm = turbines_.finish_step();
    };
    // Only OpenFAST takes long enough to be worth splitting the first stage for.
    if (!model_.uses_openfast()) std::exchange(make_sources, {})();
  }
  root.backend().advance(driven, make_sources);
  for (auto nest = flow_.patches().begin() + 1; nest != flow_.patches().end(); ++nest) {
    Forcing forcing = prepare(*nest);
    forcing.acceleration = driven.acceleration;
    nest->backend().advance(forcing, {});
  }
  flow_.restrict_to_parents(true);

  root.subdomain.check_devices();
  ++readings_.step;
  read_points();
}

Forcing Solver::prepare(Hierarchy::Member& patch) {
  perturb_inflow(patch.subdomain, step());
  patch.sides.prepare(double(step() + 1) * model_.time_step);
  Forcing forcing = forcing_at(patch.subdomain, time());
  for (std::size_t n = 0; n < model_.forces.size(); ++n) {
    forcing.forces.push_back(controls_.accelerations[n].value_or(model_.forces[n].acceleration));
  }
  return forcing;
}

void Solver::set_yaw(int turbine, double radians) {
  turbine::Turbine turned = model_.turbines[turbine];
  turned.yaw = radians;
  const auto* disk = std::get_if<turbine::PrescribedDisk>(&turned.model);
  if (disk == nullptr) {
    throw InputError({}, fmt::format("OpenFAST holds the yaw of turbine \"{}\"", turned.name),
                     "set it in the case, or give the deck a yaw controller");
  }
  if (!std::isfinite(radians) || stray_rim(model_, turned, 0, 0) ||
      stray_rim(model_, turned, 0, disk->upstream_distance)) {
    throw InputError({},
                     fmt::format("at a yaw of {:g} degrees, turbine \"{}\" would leave the domain "
                                 "or sample the wind outside it",
                                 radians / wakeline::radians(1), turned.name),
                     "turn it less, or enlarge the domain");
  }
  if (!is_anchored(model_, reach_of(model_, turned, 0))) {
    throw InputError({},
                     fmt::format("at a yaw of {:g} degrees, turbine \"{}\" would leave level {}",
                                 radians / wakeline::radians(1), turned.name, model_.anchor_level),
                     "turn it less, or give it more room among the [refine] boxes");
  }
  controls_.yaws[turbine] = radians;
  turbines_.turn(turbine, radians);
}

void Solver::set_force(int force, const Vec3& acceleration) {
  controls_.accelerations[force] = acceleration;
}

void Solver::set_controls(Controls controls) {
  controls.yaws.resize(model_.turbines.size());
  controls.accelerations.resize(model_.forces.size());
  controls_ = std::move(controls);
  for (int n = 0; n < std::ssize(model_.turbines); ++n) {
    turbines_.turn(n, controls_.yaws[n]);
  }
}

InflowPlane Solver::inflow_plane() const {
  return {flow_.patches().front().sides.plane_at_x_min(), driving_};
}

std::vector<Readings::Point> Solver::flow_at(std::span<const Vec3> points) const {
  const auto values = flow_.sample(subdomain().fields(false), points);
  std::vector<Readings::Point> all(points.size());
  for (std::size_t n = 0; n < points.size(); ++n) {
    all[n] = {{values[x][n], values[y][n], values[z][n]},
              model_.density * model_.relative_density(points[n].z()) * values[3][n],
              model_.atmosphere.reference_temperature() + (values.size() > 4 ? values[4][n] : 0)};
  }
  return all;
}

void Solver::read_points() {
  const double reference = model_.atmosphere.reference_temperature();
  std::vector<Vec3> points(model_.probes.size());
  std::ranges::transform(model_.probes, points.begin(), &Probe::at);
  if (!points.empty()) readings_.probes = flow_at(points);
  readings_.sensors.clear();
  for (const Sensor& sensor : model_.sensors) {
    const MeanFlow mean = mean_flow(subdomain(sensor.patch), sensor.cells);
    const int middle = (sensor.cells.low[z] + sensor.cells.high[z]) / 2;
    const double height = model_.mesh_of(sensor.patch).tier(middle).face;
    const double pressure = mean.pressure + flow_.pressure_offset(sensor.patch);
    readings_.sensors.push_back({mean.velocity,
                                 model_.density * model_.relative_density(height) * pressure,
                                 reference + mean.temperature});
  }
}

/// The root has the nests' mean flow, and so the energy of all but their finest eddies.
Inspection Solver::inspect() const {
  Inspection all = inspect_patch(subdomain());
  for (int patch = 1; patch < std::ssize(flow_.patches()); ++patch) {
    const Inspection own = inspect_patch(subdomain(patch));
    if (own.courant > all.courant) all.fastest = own.fastest;
    all.courant = std::max(all.courant, own.courant);
    all.divergence = std::max(all.divergence, own.divergence);
    all.is_healthy &= own.is_healthy;
  }
  return all;
}

}  // namespace wakeline::wind
