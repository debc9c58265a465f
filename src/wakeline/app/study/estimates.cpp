#include "wakeline/app/study/estimates.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"

namespace wakeline::study {
namespace {

/// A mean lift near zero is judged beside the drag, and so on: by the largest of its kind.
double scale_of(const Place& place, const std::map<Place, Measurement>& measurements) {
  const std::vector<std::vector<std::string_view>> kinds{{"cd", "cl", "cs", "cm"},
                                                         {"fx", "fy", "fz"},
                                                         {"torque_x", "torque_y", "torque_z"},
                                                         {"ux", "uy", "uz"},
                                                         {"offset_x", "offset_y", "offset_z"}};
  if (place.keys.back().starts_with("cd_"))
    return scale_of({{place.keys[0], place.keys[1], "cd", "mean"}}, measurements);
  const std::string& quantity = place.keys.end()[-2];
  const auto kind =
      std::ranges::find_if(kinds, [&](auto& names) { return cases::is_among(quantity, names); });
  double scale = std::abs(measurements.at(place).value);
  for (const std::string_view name :
       kind == kinds.end() ? std::vector<std::string_view>{quantity} : *kind) {
    for (const char* extreme : {"min", "max"}) {
      Place other = place.sibling(extreme);
      other.keys.end()[-2] = name;
      if (measurements.contains(other))
        scale = std::max(scale, std::abs(measurements.at(other).value));
    }
  }
  return scale;
}

}  // namespace

std::optional<double> Estimate::uncertainty() const {
  if (!is_valid) return std::nullopt;
  double sum = averaging;
  for (const std::optional<double>& part : parts) {
    if (!part) return std::nullopt;
    sum += *part;
  }
  return sum;
}

std::string to_precision(double value, std::optional<double> uncertainty) {
  if (!uncertainty) return fmt::format("about {:.2g}", value);
  if (*uncertainty == 0 || value == 0) return fmt::format("{:.6g}", value);
  const double digits =
      2 + std::floor(std::log10(std::abs(value))) - std::floor(std::log10(*uncertainty));
  if (digits < 2) return digits < 1 ? "0" : fmt::format("{:.1g}", value);
  return fmt::format("{:#.{}g}", value, int(std::min(digits, 8.0)));
}

std::string two_digits(std::optional<double> uncertainty) {
  return uncertainty ? fmt::format("{:.2g}", *uncertainty) : "unknown";
}

std::vector<Trial> Evidence::trials(const Factor& factor, const Place& place) const {
  std::vector<Trial> all;
  all.reserve(factor.runs.size());
  for (const Factor::Run& run : factor.runs)
    all.push_back({measurements[run.member].at(place), run.size});
  return all;
}

Limit Evidence::limit(const Factor& factor, const Place& place) const {
  const std::vector<Trial> all = trials(factor, place);
  if (all.size() == 2) return limit_of_mach_numbers({all[0], all[1]});
  const auto limit_of_three = factor.kind == Factor::grid ? limit_of_grids : limit_of_domains;
  Limit of_last = limit_of_three({all.end()[-3], all.end()[-2], all.end()[-1]},
                                 scale_of(place, measurements.front()));
  of_last.weights.insert(of_last.weights.begin(), all.size() - 3, 0);
  return of_last;
}

/// Each factor's correction is added to the shared run. The errors of averaging follow the weights.
std::optional<Estimate> Evidence::estimate(const Place& place) const {
  if (!std::ranges::all_of(measurements, [&](auto& run) { return run.contains(place); }))
    return std::nullopt;
  Estimate estimate;
  estimate.is_valid = place.keys[0] != "bodies" || !limits.contains(place.keys[1]);
  std::vector<double> weights(measurements.size());
  weights[0] = 1 - double(factors.size());
  for (const Factor& factor : factors) {
    const Limit part = limit(factor, place);
    for (std::size_t n = 0; n < factor.runs.size(); ++n)
      weights[factor.runs[n].member] += part.weights[n];
    estimate.parts.push_back(part.uncertainty);
  }
  for (std::size_t member = 0; member < weights.size(); ++member) {
    const Measurement& measured = measurements[member].at(place);
    estimate.value += weights[member] * measured.value;
    estimate.averaging = std::hypot(estimate.averaging, weights[member] * measured.error);
  }
  return estimate;
}

}  // namespace wakeline::study
