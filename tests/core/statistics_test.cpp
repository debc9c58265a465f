#include "wakeline/core/statistics.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>
#include <type_traits>
#include <vector>

#include "wakeline/core/short_average.hpp"

namespace wakeline {
namespace {

TEST(Statistics, ExtremesKeepANan) {
  Statistics statistics;
  for (const double sample : {1.0, std::nan(""), 3.0, -3.0}) statistics.add(sample);
  EXPECT_TRUE(std::isnan(statistics.min()) && std::isnan(statistics.max()));
}

TEST(ShortAverage, KeepsASlowWaveAndTakesOutSpikes) {
  ShortAverage average(64);
  Statistics means;
  for (int n = 0; n < 4000; ++n) {
    if (const auto mean = average.add(std::sin(n / 200.0) + (n % 16 == 0 ? 15 : -1)))
      means.add(*mean);
  }
  EXPECT_NEAR(means.max(), 1, 0.003);
  EXPECT_NEAR(means.min(), -1, 0.003);
}

static_assert(std::is_trivially_copyable_v<Statistics>);

Statistics statistics_of(const std::vector<double>& samples) {
  Statistics statistics;
  for (const double sample : samples) statistics.add(sample);
  return statistics;
}

TEST(Statistics, AreZeroBeforeTheFirstSample) {
  const Statistics empty;
  EXPECT_EQ(empty.count(), 0);
  EXPECT_EQ(empty.mean(), 0);
  EXPECT_EQ(empty.standard_deviation(), 0);
}

TEST(Statistics, GiveThePopulationDeviation) {
  const Statistics statistics = statistics_of({4, 2, 4, 9, 4, 5, 5, 7});
  EXPECT_EQ(statistics.count(), 8);
  EXPECT_DOUBLE_EQ(statistics.mean(), 5);
  EXPECT_DOUBLE_EQ(statistics.standard_deviation(), 2);
  EXPECT_EQ(statistics.min(), 2);
  EXPECT_EQ(statistics.max(), 9);
  EXPECT_EQ(statistics.last(), 7);
}

TEST(Statistics, OfAConstantAreExact) {
  const Statistics statistics = statistics_of(std::vector(1000, -0.1));
  EXPECT_EQ(statistics.mean(), -0.1);
  EXPECT_EQ(statistics.standard_deviation(), 0);
  EXPECT_EQ(statistics.max(), -0.1);
}

TEST(Statistics, KeepASmallSwingOnALargeMean) {
  EXPECT_NEAR(statistics_of({1e9 + 1, 1e9 - 1, 1e9 + 1, 1e9 - 1}).standard_deviation(), 1, 1e-6);
}

RC_GTEST_PROP(Statistics, MatchTheTwoPassFormulas, (const std::vector<short>& numbers)) {
  RC_PRE(!numbers.empty());
  const std::vector<double> samples(numbers.begin(), numbers.end());
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  double variance = 0;
  for (const double sample : samples) variance += (sample - mean) * (sample - mean) / count;

  const Statistics statistics = statistics_of(samples);
  RC_ASSERT(std::abs(statistics.mean() - mean) < 1e-9);
  RC_ASSERT(std::abs(statistics.standard_deviation() - std::sqrt(variance)) < 1e-9);
  RC_ASSERT(statistics.min() == std::ranges::min(samples));
  RC_ASSERT(statistics.max() == std::ranges::max(samples));
}

}  // namespace
}  // namespace wakeline
