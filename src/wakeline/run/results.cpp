#include "wakeline/run/results.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {

std::vector<std::filesystem::path> Results::files(Engine& engine) {
  const Case& definition = engine.definition();
  std::vector<std::filesystem::path> files = Recorder::files(engine);
  std::ranges::transform(definition.inputs, std::back_inserter(files), copy_of);
  files.insert(files.end(), {case_file, summary_file, report_file});
  if (definition.output.checkpoints.enabled) files.emplace_back(checkpoint_path);
  return files;
}

Results::Results(Engine& engine, ResultsFolder* folder, const StateReader* checkpoint)
    : engine_(engine),
      ranks_(engine.execution().ranks),
      folder_(folder),
      recorder_(engine, folder, checkpoint),
      first_step_(engine.step()),
      clock_(engine.definition().memory_bytes()) {
  if (checkpoint == nullptr) return;
  ranks_.on_root([&] {
    // These describe the end of a run, and this one has not ended.
    for (const char* file : {report_file, summary_file}) remove(folder->claim(file));
    write_case(engine.definition(), *folder);
  });
}

void Results::write_case(const Case& definition, ResultsFolder& folder) {
  for (const InputFile& input : definition.inputs)
    folder.write_whole(copy_of(input), input.contents);
  folder.write_whole(case_file, definition.resolved);
}

std::int64_t Results::next_due() const {
  return std::min(recorder_.next_due(),
                  wakeline::next_due(engine_.definition().output.checkpoints, engine_.step()));
}

void Results::write(bool last) {
  if (last) return write_last();
  checkpoint_if_due(false);
  recorder_.write(false);
}

/// The disk may fill, or a scheduler's patience end, at any point. So the numbers come first, then
/// what the rest can be made from, and last the report, which shows that all is there.
void Results::write_last() {
  const std::string summary = summarise(engine_);
  ranks_.on_root([&] {
    flush_series();
    folder_->write_whole(summary_file, summary);
  });
  std::vector<NumberTable> tables;
  if (!engine_.failure()) recorder_.write_tables(tables = engine_.tables());
  checkpoint_if_due(true);
  if (!engine_.failure()) recorder_.write(true);
  const std::vector<ResultRow> rows = engine_.results();
  ranks_.on_root([&] {
    folder_->write_whole(
        report_file, report_of_run(engine_, Json::parse(summary), rows, tables, folder_->path()));
  });
}

void Results::checkpoint_if_due(bool last) {
  const Schedule& schedule = engine_.definition().output.checkpoints;
  const bool has_moved = engine_.step() > first_step_ || (last && first_step_ == 0);
  if (!has_moved) return;
  if (engine_.limit_reached() || is_due(schedule, engine_.step(), last)) {
    const std::string failure = write_checkpoint();
    if (failure.empty()) return;
    throw Error(
        fmt::format("{}\n  help: {}make room; --resume then goes on from an earlier checkpoint, if "
                    "there is one",
                    failure, last ? "the summary and the series are whole; for the rest, " : ""));
  }
  if (!schedule.enabled || schedule.every > 0) return;
  const double now = stopwatch_.seconds();
  if (!ranks_.any(ranks_.is_root() && clock_.is_due(now))) return;
  // Nobody asked for this one, so the run goes on without it.
  const std::string failure = write_checkpoint();
  if (!failure.empty() && std::ranges::count(engine_.events(), failure) == 0) engine_.note(failure);
  clock_.written(now, stopwatch_.seconds());
}

std::string Results::write_checkpoint() {
  // It must not replace a good one.
  if (engine_.failure() || !engine_.is_healthy()) return {};
  return save_checkpoint(engine_, folder_,
                         [&](CheckpointWriter& writer) { recorder_.save(writer); });
}

void Results::flush_series() {
  if (ranks_.is_root()) recorder_.flush();
}

}  // namespace wakeline
