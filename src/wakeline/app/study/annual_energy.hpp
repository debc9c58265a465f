#pragma once

#include "wakeline/app/study/farm_run.hpp"
#include "wakeline/app/study/wind_rose.hpp"

namespace wakeline::study {

inline constexpr double hours_a_year = 8760;

/// The runs of one farm, by the direction that the wind comes from. Each has one or more speeds.
using RunsByDirection = std::map<double, std::vector<const Member*>>;

struct AnnualEnergy {
  double gross = 0, net = 0;          ///< MWh
  std::vector<std::string> notes;     ///< on all that was interpolated or extrapolated
  std::vector<std::string> warnings;  ///< where that went far

  double wake_loss() const { return 1 - net / gross; }
};

/// Weights the runs by the rose. There must be some. Throws InputError if they cannot tell.
AnnualEnergy annual_energy(const RunsByDirection& runs, const WindRose& rose);

}  // namespace wakeline::study
