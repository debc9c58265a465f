#pragma once

#include <filesystem>
#include <vector>

#include "wakeline/output/results_folder.hpp"
#include "wakeline/output/series_writer.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

/// A run's time series: a row a step for each body, probe and sensor, and a row an inspection in
/// monitor.csv.
class SeriesOutput {
 public:
  /// Relative to the results folder.
  static std::vector<std::filesystem::path> files(const lattice::Model& model);

  SeriesOutput(const Engine& engine, ResultsFolder& folder);
  /// Goes on from the `lengths` that secure() gave. Throws InputError if a file has lost rows.
  SeriesOutput(const Engine& engine, ResultsFolder& folder, std::span<const std::uint64_t> lengths);

  Engine::Observers observers();
  void flush();
  /// Puts every row on the disk, and returns the files' lengths.
  std::vector<std::uint64_t> secure();

  /// The averages that the engine would have, had it always had its present window.
  Averages recount_averages() const;

 private:
  void add_step(const lattice::Readings& readings);
  void add_inspection(const lattice::Inspection& inspection);

  const Engine& engine_;
  std::vector<SeriesWriter> writers_;  ///< in the order of files()
};

}  // namespace wakeline
