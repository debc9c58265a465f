#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "wakeline/output/results_folder.hpp"
#include "wakeline/output/snapshot.hpp"
#include "wakeline/output/tracers.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

/// A run's fields and pictures, and the tracers that the pictures show. Every rank has one and
/// makes the same calls; only the root has a `folder`.
class FieldOutput {
 public:
  static constexpr const char* wake_picture = "wake.png";

  /// Those that every run of the case writes, relative to the results folder.
  static std::vector<std::filesystem::path> files(const OutputOptions& options);

  FieldOutput(const Engine& engine, ResultsFolder* folder);

  /// The first step after the present one at which write() has something to do.
  std::int64_t next_due() const;
  /// Writes what is due at the present step; `last` if the run ends with it.
  void write(bool last);

  void persist(Archive& archive) { archive(tracers_, tracer_time_); }
  /// Keeps in the index the VTK files that a resumed run wrote up to the present step.
  void adopt_earlier_frames();

 private:
  void scan(bool to_files, Snapshot* snapshot);
  void carry_tracers(const Snapshot& snapshot);
  void draw(const Snapshot& snapshot, bool last);
  void write_index();

  const Engine& engine_;
  const OutputOptions& options_;
  ResultsFolder* folder_;
  Schedule tracer_moves_;
  std::optional<Tracers> tracers_;
  double tracer_time_ = 0;
  std::set<std::int64_t> vtk_steps_;
};

}  // namespace wakeline
