#pragma once

#include "wakeline/core/statistics.hpp"
#include "wakeline/run/engine.hpp"
#include "wakeline/wind/case/wind_case.hpp"
#include "wakeline/wind/solver.hpp"

namespace wakeline {

/// The averages that are sampled now and then, and cannot be counted again from a series: mean
/// fields, profiles and lines. Every rank must make the same calls.
class FlowMeans {
 public:
  FlowMeans(const wind::Solver& solver, const Case& definition);

  /// The first step of the window that they are over.
  std::int64_t from = 0;

  void add_sample();
  void clear();
  std::int64_t samples() const { return samples_; }

  /// The profiles, the case's lines and each turbine's, once they have been sampled.
  std::vector<NumberTable> tables() const;

  /// On the root: the level wind's deviation in time over its mean, two diameters before a hub.
  std::optional<double> turbulence_intensity(int turbine) const;

  void persist(Archive& archive);

 private:
  struct WakePoint {
    int turbine;
    Vec3 offset;  ///< downwind, leftward and upward, in diameters
  };

  void place_wake_points(int number, double distance);
  void add_profile();
  void add_wakes();
  void add_lines();
  /// Over planes and samples, a row a level.
  NumberTable profiles() const;
  /// On the root: across and up through a turbine's wake, at each of the case's distances.
  NumberTable wake_lines(int turbine) const;

  const wind::Solver& solver_;
  const WindCase& options_;
  const std::vector<OutputOptions::Line>& lines_;
  std::vector<WakePoint> wake_points_;  ///< on the root, as are their positions
  std::vector<Vec3> wake_positions_;
  std::vector<Vec3> wake_directions_, masts_;  ///< by turbine

  std::int64_t samples_ = 0;
  std::vector<double> profile_sums_;  ///< [level][term], with variances in place of squares
  std::vector<Statistics> wake_speeds_, mast_speeds_;
  std::vector<double> line_sums_;  ///< of LineTerms, on the root
};

}  // namespace wakeline
