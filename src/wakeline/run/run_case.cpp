#include "wakeline/run/run_case.hpp"

#include <fmt/format.h>

#include <bit>
#include <fstream>

#include "wakeline/core/text_file.hpp"
#include "wakeline/output/output_file.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/results.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {
namespace {

/// Where the supervisor is next asked: after about a tenth of a second of whole batches.
std::int64_t next_pause(const Engine& engine) {
  const exec::Execution& execution = engine.solver().execution();
  const std::uint64_t updates =
      (execution.device ? 4'000'000'000ULL : 200'000'000ULL) * execution.ranks.count();
  const auto steps = std::int64_t(std::bit_floor(updates / engine.model().grid.cell_count()));
  const Schedule pauses{true, std::clamp<std::int64_t>(steps, lattice::Batch::max_steps, 1024)};
  return std::min(next_due(pauses, engine.step()), engine.definition().timing.steps);
}

bool goes_on(const Engine& engine, const Supervisor& supervisor) {
  if (engine.status() != Status::interrupted) return false;
  return !engine.solver().execution().ranks.any(supervisor && !supervisor(engine));
}

/// A case and its results folder, which outlast an engine whose device is lost.
class Run {
 public:
  Run(const Case& definition, const RunOptions& options)
      : definition_(definition), options_(options), ranks_(options.execution.ranks) {}

  FinishedRun on(const exec::Execution& execution, const std::string& lost_device = "") {
    // Whatever is wrong with the case shows here, before earlier results are touched.
    auto engine = std::make_unique<Engine>(definition_, execution);
    if (path_.empty()) open_folder();

    std::optional<CheckpointReader> checkpoint;
    if (ranks_.any(folder_ && exists(path_ / checkpoint_path)) && may_resume(lost_device)) {
      resume(*engine, checkpoint.emplace(path_ / checkpoint_path));
    }
    announce(*engine, lost_device);
    Results results(*engine, folder_ ? &*folder_ : nullptr, checkpoint ? &*checkpoint : nullptr);
    checkpoint.reset();

    step_to_end(*engine, results);
    FinishedRun run{std::move(engine), path_};
    if (definition_.output.pictures.enabled) run.picture = path_ / FieldOutput::wake_picture;
    return run;
  }

 private:
  bool may_resume(const std::string& lost_device) const {
    return options_.mode == ResultsFolder::Mode::resume || !lost_device.empty();
  }

  void open_folder() {
    ranks_.on_root([&] {
      // Opened first, since it may be among the results that are about to be removed.
      std::ifstream initial;
      if (definition_.initial_checkpoint) initial.open(definition_.initial_checkpoint->file);
      const std::filesystem::path path =
          options_.folder ? *options_.folder : ResultsFolder::fresh_path(definition_.name);
      const ResultsFolder::Mode mode = mode_for(path);
      folder_.emplace(path, mode, Results::files(definition_));
      if (initial.is_open() && mode != ResultsFolder::Mode::resume) {
        copy_to_file(initial, folder_->claim(initial_checkpoint_copy));
      }
    });
    path_ = ranks_.first_text(folder_ ? folder_->path() : "");
  }

  /// A run that was killed before its first checkpoint starts afresh, if it is the same case.
  ResultsFolder::Mode mode_for(const std::filesystem::path& path) const {
    if (options_.mode != ResultsFolder::Mode::resume || exists(path / checkpoint_path)) {
      return options_.mode;
    }
    if (exists(path / Results::summary_file)) {
      throw InputError({path}, "this folder holds the results of a run, but no checkpoint",
                       "replace them with --overwrite, or choose another folder with --out");
    }
    if (const auto earlier = path / Results::case_file; exists(earlier)) {
      const std::string text = read_text_file(earlier, std::numeric_limits<std::size_t>::max());
      require_same_physics(definition_, {earlier, text, definition_.inputs});
    }
    return ResultsFolder::Mode::overwrite;
  }

  void announce(Engine& engine, const std::string& lost_device) const {
    const std::string origin = engine.step() == 0
                                   ? "the start"
                                   : fmt::format("the checkpoint at t = {:.6g} s (step {})",
                                                 engine.solver().time(), engine.step());
    if (!lost_device.empty()) {
      engine.note(fmt::format("the GPU was lost ({}); the run went on from {} on the CPU",
                              lost_device, origin));
    }
    if (!options_.notify || !may_resume(lost_device)) return;
    options_.notify(lost_device.empty() ? "going on from " + origin : engine.events().back());
  }

  void step_to_end(Engine& engine, Results& results) const {
    const Engine::Observers observers = results.observers();
    try {
      while (goes_on(engine, options_.supervisor)) {
        results.write(false);
        engine.run(std::min(next_pause(engine), results.next_due()) - engine.step(), observers);
      }
    } catch (const InputError&) {  // a formula that stopped being finite
      results.flush_series();
      throw;
    }
    results.write(true);
  }

  const Case& definition_;
  const RunOptions& options_;
  const exec::Ranks& ranks_;
  std::optional<ResultsFolder> folder_;  ///< on the root
  std::filesystem::path path_;
};

}  // namespace

FinishedRun run_case(const Case& definition, const RunOptions& options) {
  Run run(definition, options);
  try {
    return run.on(options.execution);
  } catch (const exec::DeviceLost& loss) {
    exec::Execution on_cpu = options.execution;
    on_cpu.device.reset();
    return run.on(on_cpu, loss.what());
  }
}

void run_to_end(Engine& engine, const Supervisor& supervisor) {
  while (goes_on(engine, supervisor)) engine.run(next_pause(engine) - engine.step());
}

}  // namespace wakeline
