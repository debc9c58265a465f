#pragma once

#include "wakeline/wind/turbine/turbine.hpp"

namespace wakeline::turbine {

/// A disk's table, in air of another density than its own.
class PowerCurve {
 public:
  struct Point {
    double thrust_coefficient = 0;
    double power = 0;  ///< if the table has any
  };

  /// `disk` must outlive it, and have a table.
  PowerCurve(const PrescribedDisk& disk, double density);

  /// A turbine starts within its range of speeds, and stops only once the wind is well outside it.
  bool runs(bool was_running, double mean_speed) const;
  Point at(double speed, bool is_running) const;
  /// The rising speeds at which the curve bends or steps.
  std::vector<double> corners() const;

 private:
  Point listed(double speed) const;

  const PrescribedDisk& disk_;
  double to_table_;               ///< turns a speed into the table's
  std::size_t first_ = 0, last_;  ///< the rows at cut-in and cut-out
};

}  // namespace wakeline::turbine
