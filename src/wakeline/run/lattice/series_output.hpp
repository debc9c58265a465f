#pragma once

#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/series_files.hpp"

namespace wakeline {

/// A row a step for each body, probe and sensor, and a row an inspection in monitor.csv.
std::vector<SeriesFile> lattice_series(const lattice::Model& model);

void add_monitor_row(LatticeEngine& engine, SeriesFiles& series);

/// The averages that the engine would have, had it always had its present window.
Averages recount_averages(const LatticeEngine& engine, const SeriesFiles& series);

}  // namespace wakeline
