#include "wakeline/exec/fixed_point.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

namespace wakeline::exec {
namespace {

double fixed_sum(const std::vector<double>& terms) {
  Fixed sum = 0;
  for (const double term : terms) accumulate(sum, term);
  return from_fixed(sum);
}

TEST(FixedPoint, SumsAreAccurateAndIndependentOfOrder) {
  std::mt19937 random(1);
  std::vector<double> terms(1000);
  for (double& term : terms) term = std::uniform_real_distribution(-0.1, 0.1)(random);
  const double sum = fixed_sum(terms);
  EXPECT_NEAR(sum, std::accumulate(terms.begin(), terms.end(), 0.0), 1e-12);
  std::shuffle(terms.begin(), terms.end(), random);
  EXPECT_EQ(fixed_sum(terms), sum);
}

TEST(FixedPoint, OppositeTermsCancelExactly) { EXPECT_EQ(fixed_sum({0.1, 1e-9, -0.1, -1e-9}), 0); }

TEST(FixedPoint, ClipsTheTermsOfADivergedRun) {
  EXPECT_EQ(fixed_sum({std::nan("")}), 4);
  EXPECT_EQ(fixed_sum({-1e300}), -4);
}

}  // namespace
}  // namespace wakeline::exec
