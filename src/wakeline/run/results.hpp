#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "wakeline/output/checkpoint_file.hpp"
#include "wakeline/output/results_folder.hpp"
#include "wakeline/run/recorder.hpp"

namespace wakeline {

/// All that one engine writes into its results folder. Every rank has one and makes the same calls;
/// only the root has a `folder`.
class Results {
 public:
  static constexpr const char* case_file = "case.toml";
  static constexpr const char* summary_file = "summary.json";

  /// Those that every run of the case writes, relative to the folder.
  static std::vector<std::filesystem::path> files(const Case& definition);

  /// With a `checkpoint`, which `engine` has resumed, they go on from where they then stood.
  Results(Engine& engine, ResultsFolder* folder, const CheckpointReader* checkpoint);

  Engine::Observers observers() { return recorder_->observers(); }
  /// The first step after the present one at which something is to be written.
  std::int64_t next_due() const;
  /// Writes what is due at the present step; `last` if the run ends with it.
  void write(bool last);
  /// Keeps the rows so far of a run that is failing.
  void flush_series();

 private:
  void write_case();
  void write_whole(const std::filesystem::path& name, std::string_view text);
  void write_checkpoint();
  void write_last();

  Engine& engine_;
  const exec::Ranks& ranks_;
  ResultsFolder* folder_;
  std::unique_ptr<Recorder> recorder_;
  std::int64_t first_step_;
};

}  // namespace wakeline
