#pragma once

#include "wakeline/io/results_folder.hpp"
#include "wakeline/io/stored_state.hpp"
#include "wakeline/wind/case/wind_case.hpp"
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
  std::vector<wind::Driving> drivings_;
  std::vector<std::vector<double>> waiting_;
};

/// The planes that a case names. Its functions are empty if it names none.
struct Inflow {
  wind::InflowSource planes;  ///< linear in time between them
  /// Of the contents of all that a run has used by a time, however they are dealt into files.
  std::function<std::uint64_t(double time)> hash_until;
  bool lacks_driving = false;  ///< as those of format 1 do
  double preparing_seconds = 0;
};

/// Throws InputError if they do not fit the case's inlet, or end before its run does.
Inflow open_inflow(const Case& definition);
/// The gusts of a case that has a stream. A boundary layer's complete its model.
Inflow open_stream(Case& definition, const exec::Execution& execution);

void note_inflow_used(const Inflow& inflow, double time, StateWriter& checkpoint);
/// Throws InputError if the checkpoint's run had other planes. One of format 2 does not say.
void require_same_inflow(const Case& definition, const Inflow& inflow,
                         const StateReader& checkpoint);

}  // namespace wakeline
