#pragma once

#include "wakeline/study/study.hpp"

namespace wakeline::study {

/// How many to run, the case's own among them. The last three of each give the limit.
struct Depth {
  int grids = 3, domains = 3;
};

/// Reruns a case with finer grids, another Mach number and wider domains, and writes
/// convergence.json and report.html. Throws InputError before the first run.
Findings converge(const Options& options, Depth depth);

}  // namespace wakeline::study
