#pragma once

#include "wakeline/app/study/annual_energy.hpp"

namespace wakeline::study {

inline constexpr const char* direction_key = "farm.wind_from";
inline constexpr const char *rose_picture = "efficiency_rose.png",
                            *energy_file = "annual_energy.json";

/// What a sweep over the wind's direction adds to its results. Only the root has one.
class DirectionSweep {
 public:
  /// The study's runs must vary `direction_key`, and have ended.
  DirectionSweep(const Study& study, const std::optional<WindRose>& rose);

  /// Writes the efficiency rose and the annual energy, and adds to the remarks and warnings.
  void write(Study& study, Findings& findings) const;
  void report(Page& page) const;

 private:
  void draw(const Study& study, const std::optional<WindRose>& rose);
  void weigh(const Study& study, const WindRose& rose);

  std::size_t key_ = 0;  ///< the direction's, among the varied ones
  std::string picture_;  ///< empty if no run has an efficiency
  std::string rose_name_;
  /// By the settings of the keys besides the direction and the speed.
  std::map<std::string, AnnualEnergy> energies_;
  std::vector<std::string> warnings_;
};

}  // namespace wakeline::study
