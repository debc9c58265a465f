// What a checkpoint holds of a lattice case.
#include <fmt/format.h>

#include "wakeline/case/freedoms.hpp"
#include "wakeline/lattice/initial_state.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"

namespace wakeline {
namespace {

using CellPopulations = lattice::Backend::Row::value_type;
using CellFlow = lattice::Backend::TrackedRow::value_type;

/// What another case needs to know to read the populations.
struct StoredScales {
  Cell2 cells{};
  double spacing = 0, time_step = 0;

  void persist(Archive& archive) { archive(cells, spacing, time_step); }
};

template <class Cell>
FieldShape shape_of(const Grid2& grid) {
  return {grid.cells[1], grid.cells[0], sizeof(Cell) / sizeof(double)};
}

template <class Cell>
void save_field(const lattice::Solver& solver, const std::string& name, CheckpointWriter* writer) {
  const lattice::Model& model = solver.model();
  if (writer != nullptr) writer->begin_field(name, shape_of<Cell>(model.grid), model.precision);
  solver.subdomain().gather<Cell>([&](int y, const std::vector<Cell>& row) {
    writer->add_row(y, std::as_bytes(std::span(row)));
  });
}

template <class Cell>
void load_field(const CheckpointReader& checkpoint, const std::string& name,
                const lattice::Plan& plan, lattice::Subdomain& subdomain) {
  const CheckpointReader::Field field = checkpoint.field(name, shape_of<Cell>(plan.grid));
  std::vector<Cell> row(plan.grid.cells[0]);
  for (int y = plan.slab.owned().first; y < plan.slab.owned().end(); ++y) {
    field.read_row(y, std::as_writable_bytes(std::span(row)));
    subdomain.write_row(y, row);
  }
}

/// A resumed case may change a max_offset, and the solver looks for a body only within it.
void require_bodies_in_range(const lattice::Model& model, const lattice::Readings& readings,
                             const Location& checkpoint) {
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    for (int freedom = 0; body.motion && freedom < Freedom::count; ++freedom) {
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
double cells_apart(const lattice::Model& model, const lattice::Body& body, const Freedoms& a,
                   const Freedoms& b) {
  const bool slides = body.shape.view().is_round() && body.axle() == body.shape.pose().center;
  return surface_speed(a - b, slides ? 0 : body.radius()) / model.grid.spacing;
}

/// Rows that are added to a time table bend its spline near the old end.
void require_bodies_on_their_paths(const lattice::Model& model, const lattice::Readings& readings,
                                   const Location& checkpoint) {
  constexpr double negligible_cells = 0.01;
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    Freedoms on_path = readings.bodies[i].displacement;
    for (int freedom = 0; body.motion && freedom < Freedom::count; ++freedom) {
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

void LatticeEngine::save(CheckpointWriter* writer) {
  lattice::Solver::State solver_state = solver_.state();
  StoredScales scales{model().grid.cells, model().grid.spacing, model().units().time};
  execution().ranks.on_root([&] {
    writer->add_numbers("scales", Archive::save(scales));
    writer->add_numbers("solver", Archive::save(solver_state));
    writer->add_numbers("engine", Archive::save(state_));
  });
  save_field<CellPopulations>(solver_, "populations", writer);
  if (model().change_metrics) save_field<CellFlow>(solver_, "tracked_flow", writer);
}

void LatticeEngine::load(const CheckpointReader& checkpoint) {
  lattice::Solver::State solver_state;
  Archive::load(checkpoint.numbers("solver"), solver_state);
  require_within_run(solver_state.readings.step, {checkpoint.file()});
  require_bodies_in_range(model(), solver_state.readings, {checkpoint.file()});
  require_bodies_on_their_paths(model(), solver_state.readings, {checkpoint.file()});

  const lattice::Plan& plan = solver_.plan();
  solver_.restore(solver_state, [&](lattice::Subdomain& subdomain) {
    load_field<CellPopulations>(checkpoint, "populations", plan, subdomain);
    if (plan.change_metrics) load_field<CellFlow>(checkpoint, "tracked_flow", plan, subdomain);
  });
  Archive::load(checkpoint.numbers("engine"), state_);
  if (state_.steady_tolerance != definition().timing.steady_tolerance) {
    state_.steady_tolerance = definition().timing.steady_tolerance;
    state_.quiet_inspections = 0;
  }
  inspected_step_ = -1;
}

void LatticeEngine::start_from(const Case::InitialCheckpoint& initial) {
  const CheckpointReader checkpoint(initial.find_file());
  const lattice::Model& model = solver_.model();
  require_solver(checkpoint, definition(), initial.where);
  StoredScales scales;
  Archive::load(checkpoint.numbers("scales"), scales);
  if (scales.cells != model.grid.cells ||
      std::abs(scales.spacing / model.grid.spacing - 1) > 1e-9) {
    throw InputError(
        initial.where,
        fmt::format("initial.checkpoint has {} x {} cells of {} m, and this case {} x {} of {} m",
                    scales.cells[0], scales.cells[1], scales.spacing, model.grid.cells[0],
                    model.grid.cells[1], model.grid.spacing),
        "give both the same domain.size and domain.spacing");
  }
  const double factor = model.units().time / scales.time_step;
  const auto field = checkpoint.field("populations", shape_of<CellPopulations>(model.grid));
  solver_.start_from([&](int y, lattice::Backend::Row& row) {
    field.read_row(y, std::as_writable_bytes(std::span(row)));
    for (CellPopulations& f : row) f = lattice::rescaled(f, factor);
  });

  lattice::Solver::State source;
  Archive::load(checkpoint.numbers("solver"), source);
  const auto& before = source.readings.bodies;
  const auto& now = solver_.readings().bodies;
  for (std::size_t i = 0; i < std::min(before.size(), now.size()); ++i) {
    const Freedoms& left = before[i].displacement;
    if (!model.bodies[i].motion ||
        cells_apart(model, model.bodies[i], left, now[i].displacement) < 0.5)
      continue;
    setup_warnings_.push_back(fmt::format(
        "initial.checkpoint left body \"{}\" at offset [{:.4g}, {:.4g}] m and {:.4g} degrees, so "
        "it starts with a jump; set its motion's initial_offset and initial_angle to those",
        model.bodies[i].name, left.x(), left.y(), MotionQuantity::angle_of(before[i])));
  }
}

}  // namespace wakeline
