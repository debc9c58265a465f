#include "wakeline/core/time_average.hpp"

#include <gtest/gtest.h>

#include <random>

namespace wakeline {
namespace {

/// Noise that forgets itself in `memory` samples, with or without a swing of 7 to 40 cycles.
TimeAverage correlated_signal(std::mt19937& random, double memory, double swing) {
  constexpr int samples = 1500;
  std::normal_distribution<double> normal;
  std::uniform_real_distribution<double> share;
  const double kept = std::exp(-1 / memory), phase = 7 * share(random);
  const double turn = 2 * std::numbers::pi * (7 + 33 * share(random)) / samples;
  TimeAverage average;
  double noise = normal(random);
  for (int n = 0; n < samples; ++n) {
    noise = kept * noise + std::sqrt(1 - kept * kept) * normal(random);
    average.add(3 + noise + swing * std::sin(phase + turn * n));
  }
  return average;
}

TEST(TimeAverage, ItsIntervalCoversTheTrueMeanOfCorrelatedSignals) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (const auto& [memory, swing] : {std::pair{0.1, 0.0}, {5, 0}, {20, 0}, {60, 0}, {10, 2}}) {
    int covered = 0, drifting = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      const TimeAverage average = correlated_signal(random, memory, swing);
      covered += std::abs(average.mean() - 3) <= average.ci95().value_or(0) ? 1 : 0;
      drifting += average.drift() != 0 ? 1 : 0;
    }
    RecordProperty("covered_" + std::to_string(memory), covered);
    EXPECT_GE(covered, 900) << memory;
    EXPECT_LE(covered, 990) << memory;
    EXPECT_LE(drifting, 30) << memory;
  }
}

TEST(TimeAverage, FindsADecayAndASteadyRiseButNotASwing) {
  TimeAverage decay, rise, swing;
  for (int n = 0; n < 4096; ++n) {
    decay.add(std::exp(-n / 400.0));
    rise.add(n);
    swing.add(std::sin(n / 150.0));
  }
  EXPECT_NEAR(decay.drift(), -0.193, 0.001);
  EXPECT_DOUBLE_EQ(rise.drift(), 2048);
  EXPECT_EQ(swing.drift(), 0);
}

TEST(TimeAverage, HasNoIntervalUntilItHasSixteenSamples) {
  TimeAverage average;
  for (int n = 0; n < 15; ++n) average.add(2);
  EXPECT_FALSE(average.ci95());
  average.add(2);
  EXPECT_EQ(average.ci95(), 0);
}

}  // namespace
}  // namespace wakeline
