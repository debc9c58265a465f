#include "wakeline/run/checkpoint.hpp"

#include <fmt/format.h>

#include <sstream>

#include "wakeline/case/freedoms.hpp"
#include "wakeline/lattice/initial_state.hpp"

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

void save_case(const Case& definition, CheckpointWriter& writer) {
  const lattice::Model& model = definition.model;
  StoredScales scales{model.grid.cells, model.grid.spacing, model.units().time};
  writer.add_numbers("scales", Archive::save(scales));
  writer.add_text("case", definition.resolved);
  std::string names;
  for (const InputFile& input : definition.inputs) {
    writer.add_text("inputs/" + input.name, input.contents);
    names += input.name + '\n';
  }
  writer.add_text("input_names", names);
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

StoredCase load_case(const CheckpointReader& checkpoint) {
  StoredCase stored{checkpoint.file(), checkpoint.text("case")};
  for (const std::string& name : lines_of(checkpoint.text("input_names"))) {
    stored.inputs.push_back({name, checkpoint.text("inputs/" + name)});
  }
  return stored;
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

}  // namespace

void save_checkpoint(const Engine& engine, ResultsFolder* folder,
                     const std::function<void(CheckpointWriter&)>& add_more) {
  const lattice::Solver& solver = engine.solver();
  lattice::Solver::State solver_state = solver.state();
  Engine::State engine_state = engine.state();

  std::unique_ptr<CheckpointWriter> writer;
  solver.execution().ranks.on_root([&] {
    writer = std::make_unique<CheckpointWriter>(folder->claim(checkpoint_path),
                                                folder->claim(checkpoint_scratch));
    save_case(engine.definition(), *writer);
    writer->add_numbers("solver", Archive::save(solver_state));
    writer->add_numbers("engine", Archive::save(engine_state));
    std::string events;
    for (const std::string& event : engine.events()) events += event + '\n';
    writer->add_text("events", events);
    add_more(*writer);
  });
  save_field<CellPopulations>(solver, "populations", writer.get());
  if (solver.model().change_metrics) save_field<CellFlow>(solver, "tracked_flow", writer.get());
  solver.execution().ranks.on_root([&] { writer->commit(); });
}

void resume(Engine& engine, const CheckpointReader& checkpoint) {
  require_same_physics(engine.definition(), load_case(checkpoint));
  lattice::Solver::State solver_state;
  Engine::State engine_state;
  Archive::load(checkpoint.numbers("solver"), solver_state);
  Archive::load(checkpoint.numbers("engine"), engine_state);

  const double time_step = engine.model().units().time;
  const std::int64_t step = solver_state.readings.step;
  if (step > engine.definition().timing.steps) {
    throw InputError({checkpoint.file()},
                     fmt::format("the checkpoint is at t = {:.6g} s (step {}), past the case's end",
                                 double(step) * time_step, step),
                     "set a later time.end or time.steps, or start again with --overwrite");
  }
  require_bodies_in_range(engine.model(), solver_state.readings, {checkpoint.file()});
  const lattice::Plan& plan = engine.solver().plan();
  engine.restore(engine_state, solver_state, [&](lattice::Subdomain& subdomain) {
    load_field<CellPopulations>(checkpoint, "populations", plan, subdomain);
    if (plan.change_metrics) load_field<CellFlow>(checkpoint, "tracked_flow", plan, subdomain);
  });
  for (const std::string& event : lines_of(checkpoint.text("events"))) engine.note(event);
}

void start_from(const Case::InitialCheckpoint& initial, lattice::Solver& solver) {
  const CheckpointReader checkpoint(initial.find_file());
  const lattice::Model& model = solver.model();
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
  solver.start_from([&](int y, lattice::Backend::Row& row) {
    field.read_row(y, std::as_writable_bytes(std::span(row)));
    for (CellPopulations& f : row) f = lattice::rescaled(f, factor);
  });
}

}  // namespace wakeline
