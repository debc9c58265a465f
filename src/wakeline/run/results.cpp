#include "wakeline/run/results.hpp"

#include <nlohmann/json.hpp>

#include "wakeline/core/text_file.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {
namespace {

constexpr const char* scratch_file = ".wakeline-partial";

std::filesystem::path path_of(const InputFile& input) { return "inputs/" + input.name; }

}  // namespace

std::vector<std::filesystem::path> Results::files(const Case& definition) {
  auto files =
      std::array{lattice_files, wind_files, water_files}[definition.model.index()](definition);
  std::ranges::transform(definition.inputs, std::back_inserter(files), path_of);
  files.insert(files.end(), {case_file, summary_file, report_file});
  if (definition.output.pictures.enabled) files.emplace_back(wake_picture);
  if (definition.output.checkpoints.enabled) files.emplace_back(checkpoint_path);
  if (definition.initial_checkpoint) files.emplace_back(initial_checkpoint_copy);
  return files;
}

Results::Results(Engine& engine, ResultsFolder* folder, const CheckpointReader* checkpoint)
    : engine_(engine),
      ranks_(engine.execution().ranks),
      folder_(folder),
      recorder_(engine.record(folder, checkpoint)),
      first_step_(engine.step()) {
  ranks_.on_root([&] {
    // These describe the end of a run, and this one has not ended.
    for (const char* file : {summary_file, report_file}) {
      if (checkpoint != nullptr) remove(folder->claim(file));
    }
    write_case();
  });
}

void Results::write_case() {
  for (const InputFile& input : engine_.definition().inputs) {
    write_whole(path_of(input), input.contents);
  }
  write_whole(case_file, engine_.definition().resolved);
}

/// A resumed run may have been read from these very files, and may be killed at any moment.
void Results::write_whole(const std::filesystem::path& name, std::string_view text) {
  const std::filesystem::path scratch = folder_->claim(scratch_file);
  write_text_file(scratch, text);
  rename(scratch, folder_->claim(name));
}

std::int64_t Results::next_due() const {
  return std::min(recorder_->next_due(),
                  wakeline::next_due(engine_.definition().output.checkpoints, engine_.step()));
}

/// The checkpoint comes first: a scheduler's signal may leave time for nothing else.
void Results::write(bool last) {
  const bool has_moved = engine_.step() > first_step_ || (last && first_step_ == 0);
  const bool is_wanted = engine_.limit_reached() ||
                         is_due(engine_.definition().output.checkpoints, engine_.step(), last);
  if (has_moved && is_wanted) write_checkpoint();
  if (last) return write_last();
  recorder_->write(false);
}

void Results::write_last() {
  const std::string summary = summarise(engine_);
  ranks_.on_root([&] {
    flush_series();
    write_whole(summary_file, summary);
  });
  if (!engine_.failure()) recorder_->write(true);
  const std::vector<ResultRow> rows = engine_.results();
  ranks_.on_root([&] {
    write_whole(report_file, report_of_run(engine_, Json::parse(summary), rows, folder_->path()));
  });
}

void Results::write_checkpoint() {
  // It must not replace a good one.
  if (engine_.failure() || !engine_.is_healthy()) return;
  save_checkpoint(engine_, folder_, [&](CheckpointWriter& writer) { recorder_->save(writer); });
}

void Results::flush_series() {
  if (ranks_.is_root()) recorder_->flush();
}

}  // namespace wakeline
