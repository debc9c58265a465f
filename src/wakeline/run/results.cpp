#include "wakeline/run/results.hpp"

#include "wakeline/core/text_file.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {
namespace {

constexpr const char* scratch_file = ".wakeline-partial";

std::filesystem::path path_of(const InputFile& input) { return "inputs/" + input.name; }

}  // namespace

std::vector<std::filesystem::path> Results::files(const Case& definition) {
  std::vector<std::filesystem::path> files = SeriesOutput::files(definition.model);
  std::ranges::copy(FieldOutput::files(definition.output), std::back_inserter(files));
  std::ranges::transform(definition.inputs, std::back_inserter(files), path_of);
  files.insert(files.end(), {case_file, summary_file});
  const bool may_reach_a_limit = std::ranges::any_of(
      definition.model.bodies, [](const lattice::Body& body) { return body.motion.has_value(); });
  if (definition.output.checkpoints.enabled || may_reach_a_limit)
    files.emplace_back(checkpoint_path);
  if (definition.initial_checkpoint) files.emplace_back(initial_checkpoint_copy);
  return files;
}

Results::Results(Engine& engine, ResultsFolder* folder, const CheckpointReader* checkpoint)
    : engine_(engine),
      ranks_(engine.solver().execution().ranks),
      folder_(folder),
      fields_(engine, folder),
      first_step_(engine.step()) {
  ranks_.on_root([&] {
    if (checkpoint == nullptr) {
      series_.emplace(engine, *folder);
    } else {
      std::vector<std::uint64_t> lengths;
      Archive::load(checkpoint->numbers("series"), lengths);
      Archive::load(checkpoint->numbers("fields"), fields_);
      series_.emplace(engine, *folder, lengths);
      fields_.adopt_earlier_frames();
      // The summary describes the end of a run, and this one has not ended.
      remove(folder->claim(summary_file));
      if (engine.averages_are_stale()) engine.set_averages(series_->recount_averages());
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

Engine::Observers Results::observers() {
  return series_ ? series_->observers() : Engine::Observers{};
}

std::int64_t Results::next_due() const {
  return std::min(fields_.next_due(),
                  wakeline::next_due(engine_.definition().output.checkpoints, engine_.step()));
}

/// The checkpoint comes first: a scheduler's signal may leave time for nothing else.
void Results::write(bool last) {
  const bool has_moved = engine_.step() > first_step_ || (last && first_step_ == 0);
  const bool is_wanted = engine_.limit_reached() ||
                         is_due(engine_.definition().output.checkpoints, engine_.step(), last);
  if (has_moved && is_wanted) write_checkpoint();
  if (last) {
    const std::string summary = summarise(engine_);
    ranks_.on_root([&] {
      flush_series();
      write_whole(summary_file, summary);
    });
  }
  if (!engine_.failure()) fields_.write(last);
}

void Results::write_checkpoint() {
  // It must not replace a good one.
  if (engine_.failure() || engine_.inspection().unhealthy_cell) return;
  save_checkpoint(engine_, folder_, [&](CheckpointWriter& writer) {
    std::vector<std::uint64_t> lengths = series_->secure();
    writer.add_numbers("series", Archive::save(lengths));
    writer.add_numbers("fields", Archive::save(fields_));
  });
}

void Results::flush_series() {
  if (series_) series_->flush();
}

}  // namespace wakeline
