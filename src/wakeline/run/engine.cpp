#include "wakeline/run/engine.hpp"

#include <fmt/format.h>

#include "wakeline/core/stopwatch.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/water/water_engine.hpp"
#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {

std::string divergence_message(double time, std::int64_t step, std::string_view event,
                               const Diagnosis& diagnosis) {
  return fmt::format(
      "the run diverged by t = {:.6g} s (step {}): {}\n  likely cause: {}\n  help: {}", time, step,
      event, diagnosis.cause, diagnosis.remedy);
}

Status Engine::status() const {
  if (divergence_) return Status::diverged;
  if (steady()) return Status::steady;
  return step() >= definition_.timing.steps ? Status::finished : Status::interrupted;
}

void Engine::run(std::int64_t steps, const Observers& observers) {
  check_run(steps);
  limit_reached_.reset();
  const Stopwatch stopwatch;
  const std::int64_t end = step() + steps;
  while (step() < end && !divergence_ && !limit_reached_ && !steady()) advance(end, observers);
  stepping_seconds_ += stopwatch.seconds();
}

std::vector<std::string> Engine::warnings() const {
  std::vector<std::string> warnings = definition_.warnings;
  warnings.insert(warnings.end(), events_.begin(), events_.end());
  if (step() > 0 && !averaging() && !steady()) {
    warnings.push_back(fmt::format(
        "the run stopped before time.average_from, so its statistics are those of step {} alone",
        step()));
  }
  add_warnings(warnings);
  return warnings;
}

double Engine::cell_updates_per_second() const {
  if (step() == first_step_) return 0;
  return double(definition_.cell_count()) * double(step() - first_step_) / stepping_seconds_;
}

void Engine::restore(const CheckpointReader& checkpoint) {
  load(checkpoint);
  first_step_ = step();
}

void Engine::require_within_run(std::int64_t step, const Location& checkpoint) const {
  if (step <= definition_.timing.steps) return;
  throw InputError(checkpoint,
                   fmt::format("the checkpoint is at t = {:.6g} s (step {}), past the case's end",
                               double(step) * definition_.time_step(), step),
                   "set a later time.end or time.steps, or start again with --overwrite");
}

std::unique_ptr<Engine> make_engine(Case definition, const exec::Execution& execution) {
  if (definition.is_water()) return std::make_unique<WaterEngine>(std::move(definition), execution);
  if (definition.is_wind()) return std::make_unique<WindEngine>(std::move(definition), execution);
  return std::make_unique<LatticeEngine>(std::move(definition), execution);
}

}  // namespace wakeline
