#include "wakeline/run/run_case.hpp"

#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "wakeline/core/text_file.hpp"
#include "wakeline/io/output_file.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/earlier_results.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/run/results.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {
namespace {

/// Where the supervisor is next asked.
std::int64_t next_pause(const Engine& engine) {
  const Schedule pauses{true, engine.steps_between_pauses()};
  return std::min(next_due(pauses, engine.step()), engine.definition().timing.steps);
}

bool goes_on(const Engine& engine, const Supervisor& supervisor) {
  if (engine.status() != Status::interrupted || engine.limit_reached()) return false;
  return !engine.execution().ranks.any(supervisor && !supervisor(engine));
}

/// Whether the case reads any of the earlier results. Throws InputError for one that a new run
/// would not keep: its flow is copied, and the copies of its inputs stay where they are.
bool reads_from(const ResultsFolder& folder, const Case& definition) {
  bool reads = false;
  for (const Source& source : sources_of(definition)) {
    if (!folder.held(source.path)) continue;
    std::error_code no_copy;
    const bool is_kept = source.copy == initial_checkpoint_copy ||
                         equivalent(source.path, folder.path() / source.copy, no_copy);
    if (!is_kept) throw would_be_lost(source.path);
    reads = true;
  }
  return reads;
}

void copy_inputs(const Case& definition, ResultsFolder& folder) {
  if (const auto& initial = definition.initial_checkpoint) {
    std::ifstream source(initial->find_file(), std::ios::binary);
    folder.write_whole(initial_checkpoint_copy,
                       [&](const std::filesystem::path& copy) { copy_to_file(source, copy); });
  }
  Results::write_case(definition, folder);
}

/// As if it was killed while it wrote the checkpoint that it had been told to stop for.
bool was_cut_short(const std::filesystem::path& folder) {
  const Json summary = Json::parse(std::ifstream(folder / Results::summary_file), nullptr, false);
  return summary.is_object() && summary.value("status", "") == name(Status::interrupted) &&
         !exists(folder / report_file);
}

/// A case and its results folder, which outlast an engine whose device is lost.
class Run {
 public:
  Run(const Case& definition, const RunOptions& options)
      : definition_(definition), options_(options), ranks_(options.execution.ranks) {}

  FinishedRun on(const exec::Execution& execution, const std::string& lost_device = "") {
    // Whatever is wrong with the case or the checkpoint shows on some rank before a barrier, and so
    // before the root touches earlier results.
    const bool has_checkpoint = earlier_run_wrote(checkpoint_path);
    auto engine = make_engine(case_to_start(has_checkpoint), execution);
    if (definition_.output.video) Video::require_encoder();
    ranks_.barrier();
    if (path_.empty()) open_folder(*engine, has_checkpoint);

    std::unique_ptr<StateReader> checkpoint;
    if (has_checkpoint) {
      checkpoint = open_checkpoint(path_ / checkpoint_path, definition_.solvers);
      resume(*engine, *checkpoint);
    }
    ranks_.barrier();
    Results results(*engine, folder_ ? &*folder_ : nullptr, checkpoint.get());
    announce(*engine, has_checkpoint, lost_device);
    checkpoint.reset();

    if (options_.start) options_.start(*engine);
    step_to_end(*engine, results);
    FinishedRun run{std::move(engine), path_};
    if (definition_.output.pictures.enabled && !run.engine->failure())
      run.picture = path_ / wake_picture;
    return run;
  }

 private:
  /// The folder of the run that this one goes on with, if there is one.
  std::optional<std::filesystem::path> earlier_run() const {
    if (!path_.empty()) return path_;
    return options_.mode == ResultsFolder::Mode::resume ? options_.folder : std::nullopt;
  }

  bool earlier_run_wrote(const char* file) const {
    const auto folder = earlier_run();
    std::error_code unreadable;
    return ranks_.any(ranks_.is_root() && folder && exists(*folder / file, unreadable));
  }

  /// Once a run has begun, the source of initial.checkpoint may change or go.
  Case case_to_start(bool has_checkpoint) const {
    Case definition = definition_;
    auto& initial = definition.initial_checkpoint;
    if (has_checkpoint) initial.reset();
    // The case is written after the copy, so it shows that the copy is whole.
    if (initial && earlier_run_wrote(Results::case_file) &&
        earlier_run_wrote(initial_checkpoint_copy)) {
      initial->path = earlier_run().value_or("") / initial_checkpoint_copy;
    }
    return definition;
  }

  void open_folder(Engine& engine, bool has_checkpoint) {
    const Case& definition = engine.definition();
    ranks_.on_root([&] {
      const std::filesystem::path path =
          options_.folder ? *options_.folder : ResultsFolder::fresh_path(definition_.name);
      std::vector<std::filesystem::path> files = Results::files(engine);
      if (definition_.initial_checkpoint) files.emplace_back(initial_checkpoint_copy);
      bool has_inputs = has_checkpoint;
      const auto spare_inputs = [&](ResultsFolder& folder) {
        require_same_command(folder, files);
        if (reads_from(folder, definition) && !std::exchange(has_inputs, true))
          copy_inputs(definition, folder);
      };
      folder_.emplace(path, has_checkpoint ? options_.mode : mode_for_a_fresh_start(path), files,
                      spare_inputs);
      if (!has_inputs) copy_inputs(definition, *folder_);
    });
    path_ = ranks_.first_text(folder_ ? folder_->path() : "");
  }

  /// A run that was killed before its first checkpoint starts afresh, if it is the same case.
  ResultsFolder::Mode mode_for_a_fresh_start(const std::filesystem::path& path) const {
    if (options_.mode != ResultsFolder::Mode::resume) return options_.mode;
    if (exists(path / checkpoint_path)) {
      throw InputError({path}, "another run has just written a checkpoint to this folder",
                       "wait for it to end, or choose another folder with --out");
    }
    if (exists(path / Results::summary_file) && !was_cut_short(path)) {
      throw InputError({path}, "this folder holds the results of a run, but no checkpoint",
                       "replace them with --overwrite, or choose another folder with --out");
    }
    if (const auto earlier = path / Results::case_file; exists(earlier)) {
      const std::string text = read_text_file(earlier, std::numeric_limits<std::size_t>::max());
      require_same_physics(definition_, {earlier, text, definition_.inputs});
    }
    return ResultsFolder::Mode::overwrite;
  }

  void announce(Engine& engine, bool has_checkpoint, const std::string& lost_device) const {
    const std::string origin =
        engine.step() == 0
            ? "the start"
            : fmt::format("the checkpoint at t = {:.6g} s (step {})", engine.time(), engine.step());
    if (!lost_device.empty()) {
      engine.note(fmt::format("the GPU was lost ({}); the run went on from {} on the CPU",
                              lost_device, origin));
    }
    if (!options_.notify) return;
    for (const std::string& warning :
         std::span(engine.definition().warnings).subspan(definition_.warnings.size()))
      options_.notify("warning: " + warning);
    if (!lost_device.empty()) return options_.notify(engine.events().back());
    if (options_.execution.device && options_.execution.spares_device &&
        !definition_.kind->gains_from_a_gpu(definition_))
      options_.notify("using the CPU: this case is too small to gain from the GPU");
    if (options_.mode != ResultsFolder::Mode::resume) return;
    options_.notify(has_checkpoint ? "going on from " + origin
                                   : fmt::format("{} has no checkpoint, so the run starts afresh "
                                                 "from t = 0 and replaces any series there",
                                                 path_.string()));
  }

  void step_to_end(Engine& engine, Results& results) const {
    Engine::Observers observers = results.observers();
    if (options_.observe) {
      observers.step = [&, write = observers.step] {
        if (write) write();
        options_.observe(engine);
      };
    }
    // Notes are told at once, as a run that listens to a tracker may never end.
    auto tell_notes = [&, told = engine.events().size()]() mutable {
      for (; options_.notify && told < engine.events().size(); ++told)
        options_.notify("warning: " + engine.events()[told]);
    };
    try {
      while (goes_on(engine, options_.supervisor)) {
        results.write(false);
        tell_notes();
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

std::optional<Case> as_chosen_in(const std::filesystem::path& folder, const Case& definition,
                                 const exec::Execution& execution) {
  const exec::Ranks& ranks = execution.ranks;
  const std::filesystem::path file = folder / Results::case_file;
  std::string text;
  ranks.on_root([&] {
    std::error_code unreadable;
    if (is_regular_file(file, unreadable))
      text = read_text_file(file, std::numeric_limits<std::size_t>::max());
  });
  text = ranks.first_text(text);
  return text.empty() ? std::nullopt : with_choices_of(definition, {file, text}, execution.memory);
}

FinishedRun run_case(const Case& definition, const RunOptions& options) {
  const std::optional<Case> resumed =
      options.mode == ResultsFolder::Mode::resume && options.folder
          ? as_chosen_in(*options.folder, definition, options.execution)
          : std::nullopt;
  Run run(resumed ? *resumed : definition, options);
  try {
    return run.on(options.execution);
  } catch (const exec::DeviceLost& loss) {
    exec::Execution on_cpu = options.execution;
    on_cpu.device.reset();
    return run.on(on_cpu, loss.what());
  }
}

void run_to_end(Engine& engine, const Supervisor& supervisor, const StepObserver& observe) {
  Engine::Observers observers;
  if (observe) observers.step = [&] { observe(engine); };
  while (goes_on(engine, supervisor)) engine.run(next_pause(engine) - engine.step(), observers);
}

}  // namespace wakeline
