#pragma once

#include <vector>

namespace wakeline {

/// The not-a-knot cubic spline through a series: its second derivative is continuous, and it
/// reproduces any cubic. Two points give a line and three a parabola.
class Spline {
 public:
  /// There must be two or more `times`, rising, and a value for each.
  Spline(std::vector<double> times, std::vector<double> values);

  /// Each end piece goes on for one more of its intervals. Beyond that the value holds.
  double operator()(double time) const;

 private:
  std::vector<double> times_, values_, slopes_;
};

}  // namespace wakeline
