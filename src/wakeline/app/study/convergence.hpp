#pragma once

#include "wakeline/app/study/study.hpp"

namespace wakeline::study {

inline constexpr int most_study_grids = 8, most_study_domains = 6;

/// How many to run, the case's own among them. The last three of each give the limit.
struct Depth {
  std::optional<int> grids;  ///< by default three, and on the lattice up to five if they are needed
  std::optional<int> domains;  ///< by default three
};

/// Reruns a case with finer grids, another Mach number and wider domains, and writes
/// convergence.json, convergence.png and report.html. Throws InputError before the first run.
Findings converge(Options options, Depth depth);

}  // namespace wakeline::study
