#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace wakeline::study {

/// From 0 to under 360.
double compass_degrees(double degrees);

/// How often a site has each wind.
struct WindRose {
  struct Bin {
    double speed;  ///< m/s
    double share;  ///< of the year
  };

  std::string name;                            ///< of its file
  std::map<double, std::vector<Bin>> sectors;  ///< by the direction that the wind comes from
  std::vector<std::string> warnings;

  /// In degrees: the least step between its directions, and at most 45.
  double sector_width() const;
};

/// From rows of a direction and a frequency, with a speed or with Weibull's A and k. Throws
/// InputError.
WindRose read_wind_rose(const std::filesystem::path& file);

}  // namespace wakeline::study
