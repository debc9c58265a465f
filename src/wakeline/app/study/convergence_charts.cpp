#include "wakeline/app/study/convergence_charts.hpp"

#include <fmt/format.h>

namespace wakeline::study {
namespace {

constexpr std::array factor_axes{"spacing, m", "lattice speed",
                                 "the sides' effect, over that in the case's domain"};

/// The runs, moved by `shift`, and the curve that leads those that were fitted to their limit.
Chart::Line line_of_trials(std::span<const Trial> trials, const Limit& limit, double shift) {
  Chart::Line line{.is_joined = !limit.trend};
  for (const Trial& trial : trials) {
    line.points.push_back({trial.size, trial.value + shift});
    line.errors.push_back(trial.error);
  }
  const double at_zero = limit.value(trials) + shift;
  line.trend = {{0, at_zero}};  // so the axis starts there
  if (!limit.trend) return line;
  constexpr int pieces = 32;
  const auto fitted = trials.last(std::min<std::size_t>(trials.size(), 3));
  const double reach = std::max(fitted.front().size, fitted.back().size);
  for (int n = 1; n <= pieces; ++n) {
    const double size = reach * n / pieces;
    line.trend.push_back({size, at_zero + size * ((*limit.trend)[0] + size * (*limit.trend)[1])});
  }
  return line;
}

/// `lack` says why there is no uncertainty.
Chart chart_with_limit(const std::string& subject, double value, std::optional<double> uncertainty,
                       std::string_view lack) {
  const std::string rounded = to_precision(value, uncertainty);
  if (!uncertainty) return {fmt::format("{}: {}, {}", subject, rounded, lack)};
  return {.title = fmt::format("{}: {} ± {}", subject, rounded, two_digits(uncertainty)),
          .level = {{value, *uncertainty}}};
}

/// A lift that is zero by symmetry would show only noise.
bool is_lost_in_noise(const Evidence& evidence, const Place& place) {
  const Estimate estimate = evidence.estimate(place).value();
  return place.is_lateral() && std::abs(estimate.value) < estimate.uncertainty().value_or(0);
}

}  // namespace

std::vector<Chart> charts_of_estimates(const Evidence& evidence, std::span<const Place> places) {
  constexpr std::size_t most_charts = 8;
  std::vector<Chart> charts;
  for (const Place& place : places) {
    if (is_lost_in_noise(evidence, place) || charts.size() >= most_charts) continue;
    const Estimate estimate = evidence.estimate(place).value();
    const std::vector<Trial> trials = evidence.trials(evidence.factors.front(), place);
    const Limit limit = evidence.limit(evidence.factors.front(), place);
    Chart& chart = charts.emplace_back(chart_with_limit(
        place.symbol(are_of_several_parts(places)), estimate.value, estimate.uncertainty(),
        estimate.is_valid ? "not converging" : evidence.limits.at(place.keys[1]).first));
    chart.x_label = factor_axes[Factor::grid];
    chart.y_label = place.caption();
    chart.lines = {line_of_trials(trials, limit, estimate.value - limit.value(trials))};
    if (evidence.factors.size() == 1) continue;
    chart.lines[0].name = evidence.factors.back().kind == Factor::domain
                              ? "corrected to an incompressible, unbounded flow"
                              : "corrected to an incompressible flow";
    Chart::Line& as_run = chart.lines.emplace_back(line_of_trials(trials, {limit.weights}, 0));
    as_run.name = "as run";
    as_run.trend.clear();
  }
  return charts;
}

std::vector<Chart> charts_of_factors(const Evidence& evidence, std::span<const Place> places) {
  constexpr std::size_t most_charts = 6;
  std::vector<Chart> charts;
  for (const Place& place : places) {
    if (place.keys.back() == "max" || is_lost_in_noise(evidence, place) ||
        charts.size() >= most_charts)
      continue;
    for (const Factor& factor : evidence.factors) {
      const std::vector<Trial> trials = evidence.trials(factor, place);
      const Limit limit = evidence.limit(factor, place);
      Chart& chart = charts.emplace_back(chart_with_limit(
          fmt::format("{}, {} alone", place.symbol(are_of_several_parts(places)), factor.name()),
          limit.value(trials), limit.uncertainty, "not converging"));
      chart.x_label = factor_axes[factor.kind];
      chart.y_label = place.caption();
      chart.lines = {line_of_trials(trials, limit, 0)};
    }
  }
  return charts;
}

}  // namespace wakeline::study
