#include <fmt/format.h>

#include "commands.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline::cli {
namespace {

const std::vector<std::string> all_benchmarks{"box", "cylinder", "channel", "vibrating", "held"};

/// The square cases keep their relaxation time at any size.
Case benchmark_case(const std::string& name, int cells) {
  const std::vector<std::string> square{fmt::format("domain.cells={}", cells), "domain.size=[1, 1]",
                                        "time.steps=1000000", "time.average_from=0",
                                        fmt::format("fluid.kinematic_viscosity={}", 0.8 / cells)};
  if (name == "box") return example("shear-wave").read(square);
  if (name == "cylinder") {
    std::vector<std::string> overrides = square;
    overrides.insert(overrides.end(),
                     {"body.cylinder.center=[0.25, 0.5]", "probe.front.at=[0.2, 0.5]",
                      "probe.back.at=[0.3, 0.5]", "initial.velocity=[\"6*y*(1-y)\", 0]",
                      "boundary.x_min.ramp=0"});
    return example("channel-cylinder").read(overrides);
  }
  if (name == "channel") return example("channel-cylinder").read({"time.average_from=0"});
  if (name == "vibrating" || name == "held") {
    Case vibrating = example("vibrating-cylinder").read({"time.average_from=0"});
    if (name == "held") vibrating.model.bodies[0].motion.reset();
    return vibrating;
  }
  throw InputError({}, fmt::format("there is no benchmark \"{}\"", name),
                   fmt::format("use one of {}", fmt::join(all_benchmarks, ", ")));
}

/// Whole inspection intervals for a second or more, so that everything a run does is counted.
double measure(Engine& engine) {
  const exec::Ranks& ranks = engine.solver().execution().ranks;
  while (ranks.any(engine.stepping_seconds() < 1) && !engine.divergence()) {
    engine.run(Engine::inspection_interval);
  }
  if (const auto& divergence = engine.divergence()) throw DivergenceError(*divergence);
  return engine.cell_updates_per_second();
}

}  // namespace

Exit bench(const BenchArguments& arguments, const exec::Execution& execution) {
  const std::vector<std::string>& names =
      arguments.names.empty() ? all_benchmarks : arguments.names;
  std::vector<Case> cases;
  cases.reserve(names.size());
  for (const std::string& name : names) cases.push_back(benchmark_case(name, arguments.cells));

  std::vector<std::string> entries;
  for (std::size_t i = 0; i < names.size(); ++i) {
    Engine engine(std::move(cases[i]), execution);
    const double rate = measure(engine);
    const Cell2 cells = engine.model().grid.cells;
    entries.push_back(
        fmt::format(R"("{}": {{"cells": [{}, {}], "cell_updates_per_second": {:.0f}}})", names[i],
                    cells[0], cells[1], rate));
    if (arguments.json) continue;
    fmt::print("{:10}{:6} x {:<6}{:7.0f} million cell updates/s  ({})\n", names[i], cells[0],
               cells[1], 1e-6 * rate, describe(engine.solver().execution()));
    std::fflush(stdout);
  }
  if (arguments.json) fmt::print("{{{}}}\n", fmt::join(entries, ", "));
  return Exit::done;
}

}  // namespace wakeline::cli
