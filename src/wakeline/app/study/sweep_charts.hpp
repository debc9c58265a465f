#pragma once

#include <map>

#include "wakeline/app/study/headlines.hpp"
#include "wakeline/app/study/study.hpp"
#include "wakeline/io/chart.hpp"

namespace wakeline::study {

/// A sweep's results along one key, with a line for each setting of the others. That key is a
/// body's angle, which gives a polar, or else the one with the most values.
class SweepCharts {
 public:
  explicit SweepCharts(const Study& study);

  /// Cl, Cd, Cm and L/D of the bodies that are turned. Empty if none is.
  std::vector<Place> polar_places() const;
  /// One for each of the first places. Each L/D is followed by its Cl against its Cd.
  std::vector<Chart> of(std::span<const Place> places) const;

 private:
  Chart against_the_key(const Place& place) const;
  Chart drag_polar(const std::string& body) const;

  const Study& study_;
  std::string key_;
  std::vector<std::string> names_;  ///< of its values, unless they are numbers
  std::map<std::string, std::map<double, const Member*>> lines_;
};

}  // namespace wakeline::study
