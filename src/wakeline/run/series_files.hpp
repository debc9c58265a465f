#pragma once

#include <functional>

#include "wakeline/io/results_folder.hpp"
#include "wakeline/io/series_writer.hpp"
#include "wakeline/io/stored_state.hpp"
#include "wakeline/run/own_output.hpp"

namespace wakeline {

/// A run's time series, which a checkpoint cuts back to where it was written.
class SeriesFiles {
 public:
  /// Throws InputError if a file has changed in its rows from before the `checkpoint`.
  SeriesFiles(const std::vector<SeriesFile>& files, ResultsFolder& folder,
              const StateReader* checkpoint);

  /// A stored series keeps the columns that it has.
  void add(std::size_t file, std::span<const double> row) {
    writers_[file].add(row.first(std::min(row.size(), writers_[file].columns())));
  }
  void add_line(std::size_t file, std::string_view line) { writers_[file].add_line(line); }
  std::size_t size() const { return writers_.size(); }
  void flush();
  /// Puts every row on the disk, and the files' lengths and hashes in the checkpoint.
  void save(StateWriter& writer);

  /// Passes the first `count` values after the time to `take`, for each row from `start` on.
  void replay(std::size_t file, std::size_t count, double start,
              const std::function<void(std::span<const double>)>& take) const;

 private:
  std::vector<SeriesWriter> writers_;
};

}  // namespace wakeline
