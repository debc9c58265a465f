#include "wakeline/core/spline.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace wakeline {
namespace {

template <class Function>
Spline spline_of(Function function, const std::vector<double>& times) {
  std::vector<double> values;
  values.reserve(times.size());
  for (const double time : times) values.push_back(function(time));
  return {times, values};
}

TEST(Spline, ReproducesTheHighestPolynomialThatItsPointsAllow) {
  const std::vector<double> times{0.1, 0.4, 0.5, 1.3, 1.35, 2.0};
  for (int count = 2; count <= std::ssize(times); ++count) {
    const auto exact = [&](double t) {
      return 1 - 2 * t + std::pow(t - 0.3, std::min(count - 1, 3));
    };
    const Spline spline = spline_of(exact, {times.begin(), times.begin() + count});
    for (int i = 0; i <= 50; ++i) {
      const double time = times[count - 1] * i / 50;
      EXPECT_NEAR(spline(time), exact(time), 1e-12) << count << " points, at " << time;
    }
  }
}

TEST(Spline, PassesThroughRoughPointsWithAContinuousSecondDerivative) {
  const std::vector<double> times{0, 1, 1.5, 3, 3.2, 5, 6}, values{0, 2, -1, 4, 4, 0, 1};
  const Spline spline(times, values);
  for (std::size_t i = 1; i + 1 < times.size(); ++i) {
    const auto curvature = [&](double h) {  // one-sided, and exact for a cubic
      const auto at = [&](int k) { return spline(times[i] + k * h); };
      return (2 * at(0) - 5 * at(1) + 4 * at(2) - at(3)) / (h * h);
    };
    EXPECT_EQ(spline(times[i]), values[i]);
    EXPECT_NEAR(curvature(0.01), curvature(-0.01), 1e-8);
  }
}

TEST(Spline, HoldsItsValueFarPastEitherEnd) {
  const Spline line({1, 2}, {10, 20});
  EXPECT_EQ(line(-5), 0);
  EXPECT_EQ(line(100), 30);
}

}  // namespace
}  // namespace wakeline
