#pragma once

#include "wakeline/app/study/estimates.hpp"
#include "wakeline/io/chart.hpp"

// Every run must have the results at `places`.
namespace wakeline::study {

/// Each result against the spacing, with its extrapolated value and the whole uncertainty.
std::vector<Chart> charts_of_estimates(const Evidence& evidence, std::span<const Place> places);

/// The first results against each factor, with that factor's own limit and uncertainty.
std::vector<Chart> charts_of_factors(const Evidence& evidence, std::span<const Place> places);

}  // namespace wakeline::study
