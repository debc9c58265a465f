#pragma once

#include <filesystem>

#include "wakeline/run/field_files.hpp"
#include "wakeline/run/frames.hpp"
#include "wakeline/run/gallery.hpp"
#include "wakeline/run/series_files.hpp"

namespace wakeline {

/// Writes what an engine publishes: its series, tables, fields and pictures. Every rank has one and
/// makes the same calls, but for the last two, which are the root's. Only the root has a `folder`.
class Recorder {
 public:
  /// Those that every run of the case writes, relative to the folder.
  static std::vector<std::filesystem::path> files(Engine& engine);

  /// With a `checkpoint`, its files go on from where they then stood.
  Recorder(Engine& engine, ResultsFolder* folder, const StateReader* checkpoint);

  Engine::Observers observers();
  /// The first step after the present one at which write() has something to do.
  std::int64_t next_due() const;
  /// Writes what is due at the present step; `last` if the run ends with it.
  void write(bool last);
  /// The small results of a run that has ended, which go before anything large.
  void write_tables(std::span<const NumberTable> tables);

  /// Writes the rows that are waiting.
  void flush();
  /// Puts all so far on the disk, and notes in the checkpoint how far that is.
  void save(StateWriter& writer);

 private:
  void count_again(Averages& averages) const;
  void add_step();
  void add_inspection();
  /// A file for each, beside their `index`.
  void write_patches(const std::filesystem::path& index, bool of_means);
  void write_frame(std::size_t stem, FieldRequest request);

  Engine& engine_;
  const OutputOptions& options_;
  ResultsFolder* folder_;
  std::unique_ptr<OwnOutput> own_;
  Gallery gallery_;
  // These two are the root's.
  std::optional<SeriesFiles> series_;  ///< of the stepped channels, the monitor and the logs
  std::vector<VtkFrames> frames_;      ///< of the whole flow, then of each plane
};

}  // namespace wakeline
