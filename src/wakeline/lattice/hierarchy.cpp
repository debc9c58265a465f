#include "wakeline/lattice/hierarchy.hpp"

#include <bit>

#include "wakeline/lattice/patch_model.hpp"

namespace wakeline::lattice {
namespace {

double cell_volume(const Model& model) { return model.grid.spacing * model.units().area(); }

/// Forces and velocities are means over the steps, and masses and cells are sums.
void add_step(Readings::Load& sum, const Readings::Load& step, double share) {
  sum.force += share * step.force;
  sum.torque += share * step.torque;
  sum.velocity += share * step.velocity;
  sum.displacement = step.displacement;
  sum.attitude = step.attitude;
  for (const auto force : {&Ledger::link_cme, &Ledger::link_wen_correction, &Ledger::node_cover,
                           &Ledger::node_uncover})
    sum.ledger.*force += share * step.ledger.*force;
  for (const auto mass : {&Ledger::link_dm, &Ledger::mass_cover, &Ledger::mass_uncover})
    sum.ledger.*mass += step.ledger.*mass;
  for (const auto cells :
       {&Ledger::covered, &Ledger::uncovered, &Ledger::eq_only, &Ledger::no_donor})
    sum.ledger.*cells += step.ledger.*cells;
}

/// The mass that the interfaces take in in a step of the coarsest level, for a unit of density in
/// the finer levels' ghosts and over the domain's. The links through a cell's face weigh 1/6.
double intake_of_interfaces(const Hierarchy& flow) {
  double intake = 0;
  for (int index = 1; index < flow.patch_count(); ++index) {
    const Model& model = flow.patch(index).model();
    for (const Interfaces::Face& face : flow.patch(index).plan().interfaces.outer) {
      intake += double(cells_along(model.grid, face.ghosts.side).count()) / 6 * model.substeps() *
                cell_volume(model);
    }
  }
  return intake / (double(flow.model().grid.cell_count()) * cell_volume(flow.model()));
}

}  // namespace

Hierarchy::Hierarchy(Model model, const exec::Execution& execution)
    : model_(std::move(model)), execution_(execution), loads_(model_.bodies.size()) {
  execution_.threads = 1;
  for (const Patch& patch : model_.patches()) {
    if (patch.level > 0) patches_[patch.parent].children.push_back(patch_count());
    PatchModel part = model_of_patch(model_, patch_count());
    auto solver = std::make_unique<Solver>(std::move(part.model), execution,
                                           patch.level > 0 ? &this->patch(patch.parent) : nullptr);
    execution_.threads = std::max(execution_.threads, solver->execution().threads);
    patches_.push_back({std::move(solver), part.bodies, part.probes, part.sensors});
  }
  if (MassKeeper::serves(model_)) intake_ = intake_of_interfaces(*this);
  sensor_volumes_.resize(model_.sensors.size());
  for (const Node& node : patches_) {
    for (std::size_t n = 0; n < node.sensors.size(); ++n)
      sensor_volumes_[node.sensors[n]] += node.sensor_volume(n);
  }
  join_patches();
}

double Hierarchy::Node::sensor_volume(std::size_t own) const {
  return solver->plan().sensor_cells[own] * cell_volume(solver->model());
}

Hierarchy::Member Hierarchy::find(std::vector<int> Node::*list, int index) const {
  const Node& node = *std::ranges::find_if(
      patches_, [&](const Node& each) { return std::ranges::count(each.*list, index) > 0; });
  return {*node.solver, int(std::ranges::find(node.*list, index) - (node.*list).begin())};
}

const Body* Hierarchy::body_over_probe(int index) const {
  const Member probe = find(&Node::probes, index);
  const std::optional<int> body = probe.solver.plan().probes[probe.index].buried_in;
  return body ? &probe.solver.model().bodies[*body] : nullptr;
}

void Hierarchy::join_patches() {
  state_ = {{.step = root().step(), .bodies = std::vector<Readings::Load>(model_.bodies.size())}};
  for (const Node& node : patches_) {
    for (std::size_t n = 0; n < node.bodies.size(); ++n)
      state_.readings.bodies[node.bodies[n]] = node.solver->readings().bodies[n];
  }
  collect_points();
  if (MassKeeper::serves(model_)) state_.mass.add(mean_density());
  restore(state_);
}

void Hierarchy::restore(State state) {
  state_ = std::move(state);
  halt_.reset();
  for (Node& parent : patches_) {
    for (std::size_t child = 0; child < parent.children.size(); ++child) {
      prolong(parent, child);
      restrict(parent, child);
    }
  }
}

void Hierarchy::check_advance(std::int64_t steps) const {
  for (const Node& node : patches_) node.solver->check_advance(steps);
}

bool Hierarchy::advance(std::int64_t steps, const std::function<void(const Readings&)>& observe) {
  check_advance(steps);
  if (!is_refined()) {
    const bool completed = patch(0).advance(steps, observe);
    halt_ = root().halt();
    return completed;
  }
  halt_.reset();
  for (const std::int64_t end = step() + steps; step() < end;) {
    for (const Node& node : patches_) {
      halt_ = node.solver->foresee_halt();
      if (!halt_) continue;
      halt_->body = node.bodies[halt_->body];
      return false;
    }
    const bool is_healthy = take_step();
    if (halt_) return false;
    if (observe) observe(readings());
    if (!is_healthy) return false;
  }
  return true;
}

bool Hierarchy::take_step() {
  if (intake_ > 0) {
    for (const Node& node : patches_)
      node.solver->set_interface_density(state_.mass.rate() / intake_);
  }
  std::ranges::fill(loads_, Readings::Load{});
  bool is_healthy = advance_patch(0, 1);
  for (const Node& node : patches_) {
    if (node.solver->can_run_ahead()) is_healthy &= node.solver->catch_up(load_adder(node));
  }
  if (halt_) return false;
  ++state_.readings.step;
  state_.readings.bodies = loads_;
  collect_points();
  if (step() % MassKeeper::interval == 0 && MassKeeper::serves(model_))
    state_.mass.add(mean_density());
  return is_healthy;
}

/// A patch steps first, so that its children have their ghosts at both ends of their two steps.
bool Hierarchy::advance_patch(int index, int steps) {
  Node& node = patches_[index];
  if (node.children.empty()) return step_solver(node, steps);
  bool is_healthy = true;
  for (int step = 0; step < steps && !halt_; ++step) {
    is_healthy &= step_solver(node, 1);
    for (std::size_t child = 0; child < node.children.size() && !halt_; ++child) {
      prolong(node, child);
      is_healthy &= advance_patch(node.children[child], 2);
      restrict(node, child);
    }
  }
  return is_healthy;
}

std::function<void(const Readings&)> Hierarchy::load_adder(const Node& node) {
  return [this, &node](const Readings& readings) {
    for (std::size_t n = 0; n < node.bodies.size(); ++n)
      add_step(loads_[node.bodies[n]], readings.bodies[n], 1.0 / node.solver->model().substeps());
  };
}

/// It takes all the steps even if the flow is unhealthy, so that the levels stay at one time.
bool Hierarchy::step_solver(Node& node, int steps) {
  Solver& solver = *node.solver;
  const auto add_loads = load_adder(node);
  if (solver.can_run_ahead()) return solver.run_ahead(steps, add_loads);
  bool is_healthy = true;
  for (const std::int64_t end = solver.step() + steps; solver.step() < end && !halt_;) {
    is_healthy &= solver.advance(end - solver.step(), add_loads);
    halt_ = solver.halt();
  }
  if (halt_) {
    halt_->body = node.bodies[halt_->body];
    halt_->is_late = true;
  }
  solver.subdomain().share_donors();
  return is_healthy;
}

void Hierarchy::prolong(const Node& parent, std::size_t child) {
  const Solver& coarse = *parent.solver;
  Solver& fine = patch(parent.children[child]);
  const Interfaces& own = fine.plan().interfaces;
  fine.subdomain().fill_ghosts(coarse.subdomain(),
                               {coarse.plan().interfaces.inner[child], own.outer, true,
                                own.ghost_copy(coarse.submitted_step())});
}

void Hierarchy::restrict(Node& parent, std::size_t child) {
  Solver& coarse = *parent.solver;
  const Solver& fine = patch(parent.children[child]);
  coarse.subdomain().fill_ghosts(
      fine.subdomain(),
      {fine.plan().interfaces.outer, coarse.plan().interfaces.inner[child], false, 0});
}

void Hierarchy::collect_points() {
  Readings& all = state_.readings;
  all.probes.resize(model_.probes.size());
  all.sensors.assign(model_.sensors.size(), {});
  for (const Node& node : patches_) {
    const Readings& own = node.solver->readings();
    for (std::size_t n = 0; n < node.probes.size(); ++n) all.probes[node.probes[n]] = own.probes[n];
    for (std::size_t n = 0; n < node.sensors.size(); ++n) {
      const double volume = node.sensor_volume(n);
      if (volume == 0) continue;
      const double share = volume / sensor_volume(node.sensors[n]);
      all.sensors[node.sensors[n]].velocity += share * own.sensors[n].velocity;
      all.sensors[node.sensors[n]].pressure += share * own.sensors[n].pressure;
    }
  }
  all.inflow = root().readings().inflow;
  all.outflow = root().readings().outflow;
}

void Hierarchy::set_body(int index, const BodyChange& change) {
  patch(model_.bodies[index].patch).set_body(body(index).index, change);
}

void Hierarchy::set_jet(int index, int jet, double flow_rate) {
  patch(model_.bodies[index].patch).set_jet(body(index).index, jet, flow_rate);
}

void Hierarchy::set_force(int force, const Vec3& acceleration) {
  for (const Node& node : patches_) node.solver->set_force(force, acceleration);
}

void Hierarchy::disturb(double speed) {
  for (const Node& node : patches_) node.solver->disturb(speed);
}

std::optional<Target> Hierarchy::pending(int index) const {
  const Member own = body(index);
  return own.solver.pending(own.index);
}

std::vector<Solid> Hierarchy::shapes() const { return shapes_at(model_, readings()); }

HydrostaticPressure Hierarchy::hydrostatic() const {
  HydrostaticPressure pressure = root().hydrostatic();
  pressure.origin += model_.grid.origin;
  return pressure;
}

double Hierarchy::mean_density() { return inspect(false).mean_density / model_.density; }

/// Means are over the volume. The change is over the cells, or a wide and quiet far field would
/// hide that near the bodies.
Inspection Hierarchy::inspect(bool track_change) {
  if (!is_refined()) return patch(0).inspect(track_change);
  Inspection all;
  double volume = 0;
  Vec<4> changes;
  for (int index = 0; index < patch_count(); ++index) {
    const Model& model = patch(index).model();
    const Inspection own = patch(index).inspect(track_change);
    const double weight = own.fluid_cells * cell_volume(model);
    volume += weight;
    all.fluid_cells += own.fluid_cells;
    all.kinetic_energy += weight * own.kinetic_energy;
    all.mean_density += weight * own.mean_density;
    all.compression += weight * squared(own.compression);
    if (!std::isnan(all.max_mach) && !(own.max_mach <= all.max_mach)) all.max_mach = own.max_mach;
    if (own.unhealthy_cell) {
      all.unhealthy_cell = own.unhealthy_cell;
      all.unhealthy_patch = index;
    }
    if (!own.change) continue;
    const Inspection::Change& change = all.change.emplace(*own.change);
    changes +=
        own.fluid_cells * squared(double(model.substeps())) *
        Vec<4>{squared(change.ux), squared(change.uy), squared(change.uz), squared(change.density)};
  }
  all.kinetic_energy /= volume;
  all.mean_density /= volume;
  all.compression = std::sqrt(all.compression / volume);
  const auto rms = [&](int n) { return std::sqrt(changes[n] / all.fluid_cells); };
  if (all.change) all.change = {rms(0), rms(1), rms(2), rms(3)};
  return all;
}

std::uint64_t Hierarchy::hash() const {
  std::uint64_t all = 0;
  for (const Node& node : patches_) all = std::rotl(all, 7) ^ node.solver->subdomain().hash();
  return all;
}

}  // namespace wakeline::lattice
