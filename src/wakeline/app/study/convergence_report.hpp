#pragma once

#include "wakeline/app/study/estimates.hpp"

namespace wakeline::study {

inline constexpr const char* convergence_plot = "convergence.png";

/// The headlines that every run has, with the peaks of loads that oscillate. The first is the load
/// by which the study is judged.
std::vector<Place> shown_places(const Study& study, const Evidence& evidence);

/// Adds the table, the advice and what is not converging to `findings`, and writes the study's
/// files. `evidence` has no measurements if a run has no results.
void write_convergence(Study& study, const Evidence& evidence, const Case& given,
                       Findings& findings);

}  // namespace wakeline::study
