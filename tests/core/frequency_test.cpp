#include "wakeline/core/frequency.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <random>
#include <thread>

namespace wakeline {
namespace {

/// A function of the time, which runs from 0 to 1 over the record.
using Signal = std::function<double(double)>;

double sine_wave(double cycles) { return std::sin(2 * std::numbers::pi * cycles); }

/// The number of cycles that the meter finds in the record, or 0 if it finds no frequency.
double measured_cycles(int samples, const Signal& signal, double min_amplitude = 1e-9) {
  FrequencyMeter meter;
  for (int i = 0; i < samples; ++i) meter.add(signal(static_cast<double>(i) / samples));
  return meter.frequency(min_amplitude).value_or(0) * samples;
}

/// Uniform in ±1, and the same with every standard library.
Signal white_noise(unsigned seed) {
  return [engine = std::mt19937(seed)](double) mutable {
    return 2 * static_cast<double>(engine()) / std::mt19937::max() - 1;
  };
}

TEST(FrequencyMeter, FindsASinusoidFromTwoCyclesToNearNyquist) {
  for (const double cycles : {2.05, 2.5, 3.0, 7.3, 125.0, 166.6, 250.0, 333.3, 490.0}) {
    for (const double phase : {0.0, 0.15, 0.25, 0.4}) {
      const Signal signal = [=](double t) { return sine_wave(cycles * t + phase); };
      EXPECT_NEAR(measured_cycles(1000, signal), cycles, 1e-5) << "phase " << phase;
    }
  }
}

TEST(FrequencyMeter, NeedsFewCyclesDespiteMeanDriftHarmonicsAndNoise) {
  const Signal noise = white_noise(1);
  for (int trial = 0; trial <= 40; ++trial) {
    const double cycles = 3 + 0.05 * trial;
    const Signal lift = [&](double t) {
      const double phase = cycles * t + 0.37 * trial;
      return 40 + 2 * t + 0.5 * std::exp(-3 * t) + sine_wave(phase) +
             0.3 * sine_wave(2 * phase + 0.1 * trial) + 0.2 * sine_wave(3 * phase) +
             0.05 * sine_wave(5 * phase) + 0.02 * noise(t);
    };
    EXPECT_NEAR(measured_cycles(5000, lift), cycles, 5e-4 * cycles);
  }
}

TEST(FrequencyMeter, PicksTheStrongerOfTwoTones) {
  const Signal signal = [](double t) { return 0.6 * sine_wave(11 * t) + sine_wave(47.3 * t); };
  EXPECT_NEAR(measured_cycles(4000, signal), 47.3, 1e-3);
}

TEST(FrequencyMeter, FollowsSheddingThatGrowsOrWanders) {
  const Signal growing = [](double t) { return sine_wave(30 * t) / (1 + std::exp(14 - 20 * t)); };
  EXPECT_NEAR(measured_cycles(4000, growing), 30, 0.03);
  const Signal wandering = [](double t) { return sine_wave(200 * t + 0.4 * sine_wave(3.3 * t)); };
  EXPECT_NEAR(measured_cycles(4000, wandering), 200, 0.04 * 200);
}

TEST(FrequencyMeter, KeepsItsAccuracyWhenItAveragesBlocks) {
  for (const int samples : {16383, 16384, 16385, 100001}) {
    const Signal signal = [](double t) { return 3 + sine_wave(4.2 * t); };
    EXPECT_NEAR(measured_cycles(samples, signal), 4.2, 1e-5) << samples << " samples";
  }
}

TEST(FrequencyMeter, DoesNotAliasInARunOfMoreCyclesThanBlocks) {
  const Signal signal = [](double t) { return sine_wave(20000.5 * t); };
  EXPECT_NEAR(measured_cycles(600000, signal), 20000.5, 1e-2);
}

TEST(FrequencyMeter, IgnoresAnOscillationUnderTheLeastAmplitude) {
  const Signal signal = [](double t) { return 5 + 1e-3 * sine_wave(6.4 * t); };
  EXPECT_NEAR(measured_cycles(2000, signal, 0.9e-3), 6.4, 1e-5);
  EXPECT_EQ(measured_cycles(2000, signal, 1.1e-3), 0);
}

TEST(FrequencyMeter, FindsNothingInUnderTwoCycles) {
  for (const double cycles : {0.3, 0.7, 1.0, 1.5, 1.95}) {
    for (const double phase : {0.0, 0.15, 0.25, 0.4}) {
      const Signal signal = [=](double t) { return sine_wave(cycles * t + phase); };
      EXPECT_EQ(measured_cycles(1000, signal), 0) << cycles << " cycles, phase " << phase;
    }
  }
}

TEST(FrequencyMeter, FindsNothingInAConstantOrADrift) {
  EXPECT_EQ(measured_cycles(
                1000, [](double) { return 0.1; }, 0),
            0);
  for (const double power : {0.5, 1.0, 2.0, 3.0, 8.0}) {
    const Signal drift = [=](double t) { return std::pow(t, power); };
    EXPECT_EQ(measured_cycles(1000, drift), 0) << "power " << power;
  }
}

TEST(FrequencyMeter, FindsNothingInADecay) {
  for (const double rate : {0.1, 1.0, 3.0, 6.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0, 1000.0}) {
    const Signal decay = [=](double t) { return 1 + std::exp(-rate * t); };
    EXPECT_EQ(measured_cycles(3000, decay), 0) << "rate " << rate;
  }
}

TEST(FrequencyMeter, FindsNothingInNoise) {
  for (const int samples : {0, 1, 2, 10, 30, 100, 1000, 20000}) {
    for (unsigned seed = 0; seed < 20; ++seed) {
      EXPECT_EQ(measured_cycles(samples, white_noise(seed)), 0) << samples << ", seed " << seed;
    }
  }
}

TEST(FrequencyMeter, FindsNothingOnceASampleIsNotFinite) {
  const Signal diverging = [](double t) {
    return t < 0.5 ? sine_wave(20 * t) : std::numeric_limits<double>::quiet_NaN();
  };
  EXPECT_EQ(measured_cycles(20000, diverging), 0);
}

TEST(FrequencyMeter, GivesTheSameBitsOnEveryThread) {
  const Signal signal = [](double t) { return sine_wave(5.1 * t); };
  std::array<double, 4> results{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (double& result : results) {
      threads.emplace_back([&] { result = measured_cycles(3000, signal); });
    }
  }
  for (const double result : results) EXPECT_EQ(result, measured_cycles(3000, signal));
}

}  // namespace
}  // namespace wakeline
