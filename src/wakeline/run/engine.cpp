#include "wakeline/run/engine.hpp"

#include <fmt/format.h>

#include "wakeline/case/wording.hpp"
#include "wakeline/core/stopwatch.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/water/water_engine.hpp"
#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {
namespace {

std::string why_not_on_device(const Case& definition, const exec::Execution& execution) {
  if (!execution.device) return {};
  const exec::Device& device = *execution.device;
  std::string why = definition.is_wind() ? device.why_no_fft() : "";
  if (const double share = definition.memory_bytes() / execution.ranks.count();
      share > device.capacity()) {
    why =
        fmt::format("the grid needs {} of the {}, which has {} free", cases::bytes_in_words(share),
                    device.model(), cases::bytes_in_words(device.capacity()));
  }
  return execution.ranks.first_text(why);
}

}  // namespace

std::string divergence_message(double time, std::int64_t step, std::string_view event,
                               const Diagnosis& diagnosis) {
  return fmt::format(
      "the run diverged by t = {:.6g} s (step {}): {}\n  likely cause: {}\n  help: {}", time, step,
      event, diagnosis.cause, diagnosis.remedy);
}

Status Engine::status() const {
  if (divergence_) return Status::diverged;
  if (steady() || has_settled_) return Status::steady;
  return step() >= definition_.timing.steps ? Status::finished : Status::interrupted;
}

void Engine::run(std::int64_t steps, const Observers& observers) {
  check_run(steps);
  limit_reached_.reset();
  const Stopwatch stopwatch;
  const std::int64_t end = step() + steps;
  while (step() < end && !divergence_ && !limit_reached_ && status() != Status::steady)
    advance(end, observers);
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
  if (!divergence_) warn_of_transient(watched_means(), warnings);
  if (definition_.timing.mean_tolerance && status() == Status::finished) {
    warnings.emplace_back(
        "the run reached its end before its means met time.mean_tolerance; raise time.end");
  }
  add_warnings(warnings);
  return warnings;
}

/// Only the root holds averages that were counted again.
void Engine::judge_means() {
  const Timing& timing = definition_.timing;
  const double window = double(step() - timing.average_from) * definition_.time_step();
  if (!timing.mean_tolerance || window < shortest_window()) return;
  const exec::Ranks& ranks = execution().ranks;
  has_settled_ =
      ranks.any(ranks.is_root() && have_settled(watched_means(), *timing.mean_tolerance));
}

double Engine::cell_updates_per_second() const {
  if (step() == first_step_) return 0;
  return double(definition_.cell_count()) * double(step() - first_step_) / stepping_seconds_;
}

void Engine::restore(const StateReader& stored, std::vector<std::string> events) {
  has_settled_ = false;
  load(stored);
  events_ = std::move(events);
  divergence_.reset();
  limit_reached_.reset();
  count_speed_from_here();
}

void Engine::count_speed_from_here() {
  first_step_ = step();
  stepping_seconds_ = 0;
}

void Engine::require_unstarted(const Engine& earlier) {
  if (earlier.step() == 0) return;
  throw InputError(
      {}, fmt::format("a {} case takes no new parts once it runs", earlier.definition().solver()),
      "add them before the first step");
}

std::unique_ptr<Engine> make_engine(Case definition, exec::Execution execution) {
  if (const std::string why = why_not_on_device(definition, execution); !why.empty()) {
    if (execution.insists_on_device) {
      throw InputError({"--device cuda"}, "the GPU cannot run this case: " + why,
                       "mend that, or use --device cpu");
    }
    definition.warnings.push_back("the run uses the CPU, since " + why);
    execution.device.reset();
  }
  if (definition.is_water()) return std::make_unique<WaterEngine>(std::move(definition), execution);
  if (definition.is_wind()) return std::make_unique<WindEngine>(std::move(definition), execution);
  return std::make_unique<LatticeEngine>(std::move(definition), execution);
}

}  // namespace wakeline
