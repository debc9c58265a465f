#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/output/results_folder.hpp"
#include "wakeline/wind/sides.hpp"

namespace wakeline {

// A precursor's planes are a folder of HDF5 files, each holding some consecutive ones and each
// written whole or not at all. Neither side holds more than one file's worth in memory.

/// For the root.
class InflowWriter {
 public:
  /// Removes what an earlier run wrote after `step`.
  InflowWriter(ResultsFolder& folder, const wind::Model& model, std::int64_t step);

  void add(std::int64_t step, const wind::InflowPlane& plane);
  void flush();

 private:
  ResultsFolder& folder_;
  const wind::Model& model_;
  std::vector<std::int64_t> steps_;
  std::vector<std::vector<double>> waiting_;
};

/// Linear in time between the planes that the case names; empty if it names none. Throws InputError
/// if they do not fit its inlet, or end before its run does.
wind::InflowSource open_inflow(const Case& definition);

}  // namespace wakeline
