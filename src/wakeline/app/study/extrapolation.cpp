#include "wakeline/app/study/extrapolation.hpp"

#include "wakeline/core/vector.hpp"

namespace wakeline::study {
namespace {

constexpr double safety_factor = 1.25;  // Roache (1998), for three grids
constexpr double least_order = 0.5;     // Eça & Hoekstra (2014) trust no lower one
/// A judgement: results that show no order but lie this close are taken as the grid's scatter.
constexpr double scatter_share = 0.01;
/// The range of three normal samples is 1.7 deviations on average, so twice it is over three.
constexpr double scatter_factor = 2;

/// Richardson's: from `fine` to the limit, if the error goes as the size to the power `order`.
double remainder(const Trial& coarse, const Trial& fine, double order) {
  return (fine.value - coarse.value) / (std::pow(coarse.size / fine.size, order) - 1);
}

/// The second change over the first, at that order.
double ratio_at(const std::array<Trial, 3>& trials, double order) {
  const auto power = [&](int n) { return std::pow(trials[n].size, order); };
  return (power(2) - power(1)) / (power(1) - power(0));
}

double observed_ratio(const std::array<Trial, 3>& trials) {
  return (trials[2].value - trials[1].value) / (trials[1].value - trials[0].value);
}

bool is_monotone_and_converging(const std::array<Trial, 3>& trials) {
  return observed_ratio(trials) >= 0 && observed_ratio(trials) <= ratio_at(trials, least_order);
}

/// No higher than two.
double observed_order(const std::array<Trial, 3>& trials) {
  double order = 2;
  while (order > least_order && ratio_at(trials, order) < observed_ratio(trials)) order -= 0.01;
  return order;
}

/// For trials that show no order: the last, within their spread if that is small or dying out.
Limit bounded_limit(const std::array<Trial, 3>& trials, double scale) {
  const auto [low, high] = std::ranges::minmax(trials, {}, &Trial::value);
  const double spread = high.value - low.value, ratio = observed_ratio(trials);
  Limit limit{{0, 0, 1}};
  if (ratio < 0 && ratio > -0.5) {
    limit.uncertainty = safety_factor * spread;
  } else if (spread <= std::max(scatter_share * scale, low.error + high.error)) {
    limit.uncertainty = scatter_factor * spread;
  }
  return limit;
}

}  // namespace

double Limit::value(std::span<const Trial> trials) const {
  double sum = 0;
  for (std::size_t n = 0; n < trials.size(); ++n) sum += weights[n] * trials[n].value;
  return sum;
}

/// A second-order fit by least squares (Eça & Hoekstra 2014), since how a grid cuts a body scatters
/// the results. The uncertainty is the grid convergence index, at the order observed.
Limit limit_of_grids(const std::array<Trial, 3>& trials, double scale) {
  if (!is_monotone_and_converging(trials)) return bounded_limit(trials, scale);
  double mean = 0, variance = 0;
  for (const Trial& trial : trials) mean += squared(trial.size) / 3;
  for (const Trial& trial : trials) variance += squared(squared(trial.size) - mean);
  Limit limit;
  double slope = 0;
  for (const Trial& trial : trials) {
    limit.weights.push_back(1.0 / 3 - mean * (squared(trial.size) - mean) / variance);
    slope += trial.value * (squared(trial.size) - mean) / variance;
  }
  limit.trend = {{0, slope}};
  limit.uncertainty =
      safety_factor * std::max(std::abs(remainder(trials[1], trials[2], observed_order(trials))),
                               std::abs(remainder(trials[0], trials[2], 2)));
  return limit;
}

/// A wake is a source, which the sides feel as one over the width, and a body a dipole, which they
/// feel as its square. The uncertainty is the second term's share, and, as Roache's factor adds, a
/// quarter of the last step.
Limit limit_of_domains(const std::array<Trial, 3>& trials, double scale) {
  if (!is_monotone_and_converging(trials)) return bounded_limit(trials, scale);
  Limit limit;
  for (int n = 0; n < 3; ++n) {
    const double own = trials[n].size, a = trials[(n + 1) % 3].size, b = trials[(n + 2) % 3].size;
    limit.weights.push_back(a * b / ((own - a) * (own - b)));
  }
  const auto chord = [&](int n) {
    return (trials[n].value - limit.value(trials)) / trials[n].size;
  };
  const double curvature = (chord(0) - chord(2)) / (trials[0].size - trials[2].size);
  limit.trend = {{chord(2) - curvature * trials[2].size, curvature}};
  const double linear = remainder(trials[1], trials[2], 1);
  limit.uncertainty = std::abs(limit.value(trials) - trials[2].value - linear) +
                      (safety_factor - 1) * std::abs(linear);
  return limit;
}

/// The error goes as the square. The uncertainty reaches to the limit that first order would give.
Limit limit_of_mach_numbers(const std::array<Trial, 2>& trials) {
  const double reach = 1 / (squared(trials[0].size / trials[1].size) - 1);
  return {{-reach, 1 + reach},
          std::abs(remainder(trials[0], trials[1], 1) - remainder(trials[0], trials[1], 2)),
          {{0, -remainder(trials[0], trials[1], 2) / squared(trials[1].size)}}};
}

}  // namespace wakeline::study
