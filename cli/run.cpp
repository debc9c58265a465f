#include <fmt/format.h>

#include "messages.hpp"
#include "progress.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline::cli {
namespace {

class ResultsTable {
 public:
  explicit ResultsTable(const lattice::Model& model) {
    for (const auto& body : model.bodies) name_width_ = std::max(name_width_, body.name.size());
    for (const auto& probe : model.probes) name_width_ = std::max(name_width_, probe.name.size());
    for (const auto& each : model.sensors) name_width_ = std::max(name_width_, each.name.size());
    fmt::print("{:{}}  {:16}{:>13}{:>13}{:>13}{:>13}{:>13}\n", "", name_width_, "", "mean", "std",
               "min", "max", "last");
  }

  void row(std::string_view name, std::string_view quantity, const Statistics& values) const {
    if (values.count() == 0) return;
    fmt::print("{:{}}  {:16}{:13.5g}{:13.5g}{:13.5g}{:13.5g}{:13.5g}\n", name, name_width_,
               quantity, values.mean(), values.standard_deviation(), values.min(), values.max(),
               values.last());
  }

  void row(std::string_view quantity, double value) const {
    fmt::print("{:{}}  {:16}{:13.5g}\n", "", name_width_, quantity, value);
  }

 private:
  std::size_t name_width_ = 4;
};

void print_motion(const ResultsTable& table, const lattice::Model& model,
                  const Averages::Body& body) {
  constexpr std::array labels{"offset_x, m", "offset_y, m", "angle, degrees"};
  for (int freedom = 0; freedom < Freedom::count; ++freedom) {
    const Statistics& displacement = body.displacement(freedom);
    if (displacement.min() == 0 && displacement.max() == 0) continue;
    table.row("", labels[freedom], displacement);
    table.row("  amplitude", body.amplitude(freedom));
    if (const auto hertz = body.frequency(freedom, model)) table.row("  frequency, Hz", *hertz);
  }
}

void print_flow(const ResultsTable& table, std::string_view name, const Averages::Probe& flow) {
  table.row(name, "ux, m/s", flow[ProbeQuantity::ux]);
  table.row("", "uy, m/s", flow[ProbeQuantity::uy]);
  table.row("", "pressure, Pa", flow[ProbeQuantity::pressure]);
}

void print_results(const lattice::Model& model, const Averages& averages) {
  const ResultsTable table(model);
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const Averages::Body& body = averages.bodies[i];
    table.row(model.bodies[i].name, "cd", body[BodyQuantity::cd]);
    table.row("", "cl", body[BodyQuantity::cl]);
    table.row("", "fx, N/m", body[BodyQuantity::fx]);
    table.row("", "fy, N/m", body[BodyQuantity::fy]);
    table.row("", "torque, N m/m", body[BodyQuantity::torque]);
    if (const auto strouhal = body.strouhal(model)) table.row("strouhal", *strouhal);
    if (body.motion) print_motion(table, model, body);
  }
  for (std::size_t i = 0; i < model.probes.size(); ++i) {
    print_flow(table, model.probes[i].name, averages.probes[i]);
  }
  for (std::size_t i = 0; i < model.sensors.size(); ++i) {
    print_flow(table, model.sensors[i].name, averages.sensors[i]);
  }
  table.row("flow", "energy, J/kg", averages.kinetic_energy);
}

}  // namespace

Exit run(const Case& definition, const OutputArguments& output, Deadline deadline,
         const exec::Execution& execution) {
  const lattice::Model& model = definition.model;
  fmt::print(messages, "{}: {} x {} cells, {} steps, Re {:.4g}, Mach {:.3f}\n", definition.name,
             model.grid.cells[0], model.grid.cells[1], definition.timing.steps, model.reynolds(),
             model.mach());
  print_warnings(definition.warnings);

  const FinishedRun finished = [&] {
    Progress progress(deadline);
    const auto notify = [](const std::string& news) { fmt::print(messages, "{}\n", news); };
    return run_case(definition,
                    {execution, output.folder, mode_of(output), progress.supervisor(), notify});
  }();
  Engine& engine = *finished.engine;
  const std::vector<std::string> warnings = engine.warnings();
  print_warnings(std::span(warnings).subspan(engine.definition().warnings.size()));

  if (const auto& divergence = engine.divergence()) {
    fmt::print(messages, "error: {}\nThe results up to then are in {}\n", *divergence,
               finished.folder.string());
    return Exit::diverged;
  }
  if (const auto& limit = engine.limit_reached()) {
    fmt::print(messages, "{}, and go on from the checkpoint with --out {} --resume\n",
               limit->what(), finished.folder.string());
    return Exit::failed;
  }
  fmt::print(messages,
             "{} at t = {:.6g} s (step {}) after {}: {:.0f} million cell updates/s ({})\n",
             name(engine.status()), engine.solver().time(), engine.step(),
             duration_text(engine.stepping_seconds()), 1e-6 * engine.cell_updates_per_second(),
             describe(engine.solver().execution()));
  if (engine.status() == Status::interrupted && definition.output.checkpoints.enabled) {
    fmt::print(messages, "To go on, repeat the command with --out {} --resume\n",
               finished.folder.string());
  }
  print_results(engine.model(), engine.averages());
  fmt::print("\nResults: {}\n", finished.folder.string());
  if (finished.picture) fmt::print("Picture: {}\n", finished.picture->string());
  return engine.status() == Status::interrupted ? Exit::interrupted : Exit::done;
}

}  // namespace wakeline::cli
