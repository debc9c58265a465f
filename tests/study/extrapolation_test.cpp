#include "wakeline/app/study/extrapolation.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace wakeline::study {
namespace {

using Three = std::array<Trial, 3>;

template <class Function>
Three trials_of(std::array<double, 3> sizes, Function function) {
  Three trials;
  for (int n = 0; n < 3; ++n) trials[n] = {{function(sizes[n])}, sizes[n]};
  return trials;
}

Three grids(double coarse, double medium, double fine) {
  return {Trial{{coarse}, 1}, Trial{{medium}, 2.0 / 3}, Trial{{fine}, 0.5}};
}

TEST(Extrapolation, IsExactAtSecondOrderAndCoversOtherOrders) {
  for (const double order : {0.7, 1.0, 1.5, 2.0, 3.0, 4.0}) {
    const Three trials =
        trials_of({1, 2.0 / 3, 0.5}, [&](double h) { return 5 + 0.3 * std::pow(h, order); });
    const Limit limit = limit_of_grids(trials, 5);
    EXPECT_NEAR(limit.value(trials), 5, order == 2 ? 1e-12 : limit.uncertainty.value_or(0));
  }
}

TEST(Extrapolation, ItsTrendIsTheLawThatTheTrialsFollow) {
  const auto square = [](double size) { return 5 + 0.3 * size * size; };
  const Three on_grids = trials_of({1, 2.0 / 3, 0.5}, square);
  const Three in_domains =
      trials_of({1, 0.5, 0.25}, [&](double size) { return square(size) + size; });
  const std::array speeds{Trial{{square(0.04)}, 0.04}, Trial{{square(0.08)}, 0.08}};
  for (const auto& [limit, linear] :
       {std::pair{limit_of_grids(on_grids, 5), 0}, std::pair{limit_of_domains(in_domains, 5), 1},
        std::pair{limit_of_mach_numbers(speeds), 0}}) {
    EXPECT_NEAR(limit.trend.value()[0], linear, 1e-10);
    EXPECT_NEAR(limit.trend.value()[1], 0.3, 1e-10);
  }
  EXPECT_FALSE(limit_of_grids(grids(1, 1.2, 0.9), 1).trend);
}

TEST(Extrapolation, GivesNoUncertaintyToGridsThatDoNotConverge) {
  for (const Three& trials : {grids(1, 1.1, 1.25), grids(1, 1.2, 0.9), grids(1, 1, 1.1)}) {
    const Limit limit = limit_of_grids(trials, 1);
    EXPECT_FALSE(limit.uncertainty);
    EXPECT_EQ(limit.value(trials), trials[2].value);
  }
}

TEST(Extrapolation, BoundsScatter) {
  EXPECT_NEAR(limit_of_grids(grids(1, 1.001, 0.999), 1).uncertainty.value_or(0), 0.004, 1e-12);
  EXPECT_EQ(limit_of_grids(grids(0, 0, 0), 0).uncertainty, 0);
}

TEST(Extrapolation, TakesOutASourceAndADipole) {
  const Three trials =
      trials_of({1, 0.5, 0.25}, [](double x) { return 1.3 + 0.05 * x + 0.04 * x * x; });
  EXPECT_NEAR(limit_of_domains(trials, 1).value(trials), 1.3, 1e-12);
}

TEST(Extrapolation, TakesOutTheSquareOfTheMachNumberEitherWay) {
  for (const double other : {0.5, 1.4}) {
    const std::array trials{Trial{{2.1}, 1}, Trial{{2 + 0.1 * other * other}, other}};
    EXPECT_NEAR(limit_of_mach_numbers(trials).value(trials), 2, 1e-12);
  }
}

}  // namespace
}  // namespace wakeline::study
