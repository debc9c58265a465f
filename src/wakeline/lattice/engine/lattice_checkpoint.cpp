// What a checkpoint holds of a lattice case.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/io/memory_state.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/lattice/engine/stored_fields.hpp"
#include "wakeline/lattice/engine/stored_vectors.hpp"
#include "wakeline/lattice/start/initial_state.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/schema/freedoms.hpp"

namespace wakeline {
namespace {

using lattice::RowField;

/// What another case needs to know to read the populations.
struct StoredScales {
  Cell2 cells{};
  int layers = 1;
  double spacing = 0, time_step = 0;
  std::vector<int> nests;  ///< of each: its parent, and its block of that one's cells

  void persist(Archive& archive) {
    archive({{"cells", cells},
             {"layers", layers},
             {"spacing", spacing},
             {"time_step", time_step},
             {"nests", nests}});
  }
};

std::vector<int> list_of_nests(const lattice::Model& model) {
  std::vector<int> numbers;
  for (const Patch& patch : model.nests) {
    numbers.push_back(patch.parent);
    for (const Cell3& corner : {patch.in_parent.low, patch.in_parent.high})
      numbers.insert(numbers.end(), corner.begin(), corner.end());
  }
  return numbers;
}

/// A copy of the memory is the quickest, and serves any CPU back end with the same lanes.
std::optional<std::string> native_name(const exec::Execution& execution, int patch) {
  if (execution.device || execution.ranks.count() > 1) return std::nullopt;
  return name_in_patch(patch, fmt::format("populations for {}", name(execution.instruction_set)));
}

void save_flow(const lattice::Solver& solver, int patch, StateWriter* writer) {
  std::span<std::byte> native;
  if (const auto name = native_name(solver.execution(), patch))
    native = writer->add_native(*name, solver.subdomain().native_bytes());
  if (native.empty()) {
    save_field(solver, patch, RowField::populations, writer);
  } else {
    solver.subdomain().read_native(native);
  }
  if (solver.model().change_metrics) save_field(solver, patch, RowField::tracked_flow, writer);
  if (!solver.model().has_interfaces()) return;
  const std::vector<double> donors = solver.subdomain().donors();
  if (writer != nullptr) writer->add_numbers(name_in_patch(patch, "donors"), donors);
}

void load_flow(const StateReader& checkpoint, const lattice::Solver& solver, int patch,
               lattice::Subdomain& subdomain) {
  const auto name = native_name(solver.execution(), patch);
  if (name && !checkpoint.native(*name).empty()) {
    subdomain.write_native(checkpoint.native(*name));
  } else {
    load_field(checkpoint, patch, RowField::populations, solver.plan(), subdomain);
  }
  if (solver.plan().change_metrics)
    load_field(checkpoint, patch, RowField::tracked_flow, solver.plan(), subdomain);
  if (!solver.model().has_interfaces()) return;
  const std::vector<double> donors = checkpoint.numbers(name_in_patch(patch, "donors"));
  if (donors.size() != solver.plan().interfaces.donor_values) throw Archive::misfit();
  subdomain.set_donors(donors);
}

/// The first of `all` become those of `earlier`.
template <class T>
void carry(const std::vector<T>& earlier, std::vector<T>& all) {
  std::ranges::copy(earlier, all.begin());
}

/// The bodies may have gone to other patches.
void carry_controls(const lattice::Hierarchy& from, lattice::Hierarchy& to) {
  std::vector<lattice::Solver::State> before, now;
  for (int patch = 0; patch < from.patch_count(); ++patch)
    before.push_back(from.patch(patch).state());
  for (int patch = 0; patch < to.patch_count(); ++patch)
    carry(before.front().set_forces, now.emplace_back(to.patch(patch).state()).set_forces);
  for (int body = 0; body < std::ssize(from.model().bodies); ++body)
    now[to.model().bodies[body].patch].controls[to.body(body).index] =
        before[from.model().bodies[body].patch].controls[from.body(body).index];
  for (int patch = 0; patch < to.patch_count(); ++patch)
    to.patch(patch).restore(now[patch], [](auto&) {});
}

void carry_flow(const lattice::Solver& from, lattice::Solver& to) {
  const lattice::Solver::State before = from.state();
  lattice::Solver::State now = to.state();
  carry(before.controls, now.controls);
  carry(before.set_forces, now.set_forces);
  now.readings.step = before.readings.step;
  carry(before.readings.bodies, now.readings.bodies);
  carry(before.readings.probes, now.readings.probes);
  carry(before.readings.sensors, now.readings.sensors);
  now.feedback.net_outflow = before.feedback.net_outflow;
  now.feedback.lasting_mismatch = before.feedback.lasting_mismatch;
  carry(before.feedback.mass_error, now.feedback.mass_error);
  now.last_tracked_step = before.last_tracked_step;
  now.outlet_trend = before.outlet_trend;
  carry(before.moving_bodies, now.moving_bodies);
  MemoryState flow;
  save_flow(from, 0, &flow);
  to.restore(now, [&](auto& subdomain) { load_flow(flow, to, 0, subdomain); });
}

void require_same_flow(const lattice::Model& model, const lattice::Model& earlier) {
  if (model.viscosity != earlier.viscosity || model.units().time != earlier.units().time) {
    throw InputError({}, "this would change the viscosity or the time step of a running flow",
                     "give the case a reference.length and a reference.speed");
  }
  if (list_of_nests(model) != list_of_nests(earlier) || model.grid.origin != earlier.grid.origin ||
      model.grid.cells != earlier.grid.cells)
    throw InputError({}, "this would change the domain or the boxes of a running flow",
                     "add it before the first step");
  if (model.bodies.size() == earlier.bodies.size()) return;
  const lattice::Body& added = model.bodies.back();
  const auto is_given = [](const auto& path) { return bool(path); };
  if (added.motion && std::ranges::any_of(added.motion->paths, is_given)) {
    throw InputError({}, fmt::format("the path of body \"{}\" starts at t = 0", added.name),
                     "add it before the first step");
  }
}

/// A resumed case may change a max_offset, and the solver looks for a body only within it.
void require_bodies_in_range(const lattice::Model& model, const lattice::Readings& readings,
                             const Location& checkpoint) {
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    for (int freedom = 0; body.motion && freedom < Dof::count; ++freedom) {
      const double displacement = std::abs(readings.bodies[i].displacement[freedom]);
      if (!body.motion->springs[freedom] || displacement <= body.motion->range.high[freedom]) {
        continue;
      }
      throw InputError(checkpoint,
                       fmt::format("body \"{}\" is already past its max_offset", body.name),
                       fmt::format("raise body.{}.motion.max_offset.{}", body.name,
                                   cases::freedom_names[freedom]));
    }
  }
}

/// How far a body's outline moves between two displacements, at most.
double cells_apart(const lattice::Model& model, const lattice::Body& body, const DofVector& a,
                   const DofVector& b) {
  return surface_speed(a - b, body.turns() ? body.radius() : 0) / model.grid.spacing;
}

/// Rows that are added to a time table bend its spline near the old end.
void require_bodies_on_their_paths(const lattice::Model& model, const lattice::Readings& readings,
                                   const Location& checkpoint) {
  constexpr double negligible_cells = 0.01;
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    DofVector on_path = readings.bodies[i].displacement;
    for (int freedom = 0; body.motion && freedom < Dof::count; ++freedom) {
      const auto& path = body.motion->paths[freedom];
      if (path) on_path[freedom] = path(double(readings.step) * model.units().time);
    }
    const double jump = cells_apart(model, body, on_path, readings.bodies[i].displacement);
    if (jump <= negligible_cells) continue;
    throw InputError(
        checkpoint,
        fmt::format("the new rows of its time table would make body \"{}\" jump {:.2g} cells",
                    body.name, jump),
        "with the old table, go on to its last row first; then add the new ones");
  }
}

}  // namespace

void LatticeEngine::save_solver(StateWriter* writer) {
  const auto store = [&](const std::string& name, auto state) {
    execution().ranks.on_root(
        [&] { writer->add_values(name, as_stored(Archive::save(state), model())); });
  };
  store("scales", StoredScales{in_plane(model().grid.cells), model().grid.cells[2],
                               model().grid.spacing, model().units().time, list_of_nests(model())});
  store("engine", state_);
  if (solver_.is_refined()) store("hierarchy", solver_.state());
  for (int patch = 0; patch < solver_.patch_count(); ++patch) {
    store(name_in_patch(patch, "solver"), solver_.patch(patch).state());
    save_flow(solver_.patch(patch), patch, writer);
  }
  means_.save(writer);
}

void LatticeEngine::load_solver(const StateReader& checkpoint) {
  for (int patch = 0; patch < solver_.patch_count(); ++patch) {
    lattice::Solver& solver = solver_.patch(patch);
    lattice::Solver::State state;
    Archive::load(as_in_memory(checkpoint.values(name_in_patch(patch, "solver")), model()), state);
    require_bodies_in_range(solver.model(), state.readings, {checkpoint.file()});
    require_bodies_on_their_paths(solver.model(), state.readings, {checkpoint.file()});
    solver.restore(state,
                   [&](auto& subdomain) { load_flow(checkpoint, solver, patch, subdomain); });
  }
  lattice::Hierarchy::State joint;
  if (solver_.is_refined())
    Archive::load(as_in_memory(checkpoint.values("hierarchy"), model()), joint);
  solver_.restore(joint);
  means_.load(checkpoint);

  const State first = first_state();
  state_ = first;
  Archive::load(as_in_memory(checkpoint.values("engine"), model()), state_);
  if (state_.audit.from() != first.audit.from()) state_.audit = first.audit;
  if (state_.steady_tolerance != first.steady_tolerance) {
    state_.steady_tolerance = first.steady_tolerance;
    state_.quiet_inspections = 0;
  }
  inspected_step_ = -1;
}

/// Before the first step, the flow stays the new case's own.
void LatticeEngine::take_over_solver(Engine& earlier) {
  auto& from = dynamic_cast<LatticeEngine&>(earlier);
  if (from.step() == 0) return carry_controls(from.solver_, solver_);

  require_same_flow(model(), from.model());
  for (int patch = 0; patch < solver_.patch_count(); ++patch)
    carry_flow(from.solver_.patch(patch), solver_.patch(patch));
  lattice::Hierarchy::State joint = from.solver_.state();
  joint.readings.bodies.resize(model().bodies.size());
  joint.readings.probes.resize(model().probes.size());
  joint.readings.sensors.resize(model().sensors.size());
  solver_.restore(joint);

  carry(from.state_.eq_only, state_.eq_only);
  if (model().bodies.size() == from.model().bodies.size()) {
    state_.audit = from.state_.audit;
    MemoryState means;
    from.means_.save(&means);
    means_.load(means);
  }
  state_.extremes = from.state_.extremes;
  // A new body's wake has had no disturbance yet.
  state_.undisturbed_speed = from.state_.undisturbed_speed;
  if (model().disturbance && model().bodies.size() > from.model().bodies.size())
    state_.undisturbed_speed = 0;
}

void LatticeEngine::start_from(const Case::InitialCheckpoint& initial) {
  const auto checkpoint = open_checkpoint(initial.find_file(), definition().solvers);
  const lattice::Model& model = solver_.model();
  require_solver(*checkpoint, definition(), initial.where);
  StoredScales scales;
  checkpoint->load("scales", scales);
  const Cell3 cells{scales.cells[0], scales.cells[1], scales.layers};
  const auto in_words = [](const Cell3& of) {
    return fmt::format("{}", fmt::join(std::span(of).first(of[2] == 1 ? 2 : 3), " x "));
  };
  if (cells != model.grid.cells || std::abs(scales.spacing / model.grid.spacing - 1) > 1e-9) {
    throw InputError(
        initial.where,
        fmt::format("initial.checkpoint has {} cells of {} m, and this case {} of {} m",
                    in_words(cells), scales.spacing, in_words(model.grid.cells),
                    model.grid.spacing),
        "give both the same domain.size and domain.spacing");
  }
  if (scales.nests != list_of_nests(model))
    throw InputError(initial.where, "initial.checkpoint has other boxes than this case",
                     "give both the same [refine] tables");
  const double factor = model.units().time / scales.time_step;
  for (int patch = 0; patch < solver_.patch_count(); ++patch) {
    const auto field =
        checkpoint->field(dataset_of(RowField::populations, patch),
                          shape_of(RowField::populations, solver_.patch(patch).model().grid));
    solver_.patch(patch).start_from([&](int y, lattice::Backend::Row& row) {
      field.read_row(y, std::as_writable_bytes(std::span(row)));
      lattice::for_each_cell(row, model.dimensions(),
                             [&](std::size_t, auto& f) { f = lattice::rescaled(f, factor); });
    });
  }
  solver_.join_patches();

  const auto last_readings = [&](const char* name, auto state) {
    Archive::load(as_in_memory(checkpoint->values(name), model), state);
    return state.readings;
  };
  const lattice::Readings source = solver_.is_refined()
                                       ? last_readings("hierarchy", lattice::Hierarchy::State{})
                                       : last_readings("solver", lattice::Solver::State{});
  Averages earlier;
  checkpoint->load("averages", earlier);
  for (std::size_t i = 0; i < source.bodies.size(); ++i) {
    const bool sheds =
        BodyAverages{model, earlier.channels.at(i)}.liveliest_lift().standard_deviation() >
        least_coefficient;
    if (sheds) state_.undisturbed_speed.reset();
  }

  const auto& before = source.bodies;
  const auto& now = solver_.readings().bodies;
  for (std::size_t i = 0; i < std::min(before.size(), now.size()); ++i) {
    const DofVector& left = before[i].displacement;
    if (!model.bodies[i].motion ||
        cells_apart(model, model.bodies[i], left, now[i].displacement) < 0.5)
      continue;
    setup_warnings_.push_back(fmt::format(
        "initial.checkpoint left body \"{}\" at offset [{:.4g}, {:.4g}] m and {:.4g} degrees, so "
        "it starts with a jump; set its motion's initial_offset and initial_angle to those",
        model.bodies[i].name, left.x(), left.y(), left[Dof::angle] / radians(1)));
  }
}

}  // namespace wakeline
