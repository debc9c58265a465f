#include "wakeline/app/study/estimates.hpp"

#include "wakeline/schema/wording.hpp"

namespace wakeline::study {
namespace {

/// A mean lift near zero is judged beside the drag, and so on: by the largest of its kind.
double scale_of(const Place& place, const std::map<Place, Measurement>& measurements) {
  const std::vector<std::vector<std::string_view>> kinds{{"cd", "cl", "cs"},
                                                         {"fx", "fy", "fz"},
                                                         {"torque_x", "torque_y", "torque_z"},
                                                         {"ux", "uy", "uz"},
                                                         {"offset_x", "offset_y"}};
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

/// Each factor's correction is added to the shared run. The errors of averaging follow the weights.
std::optional<Estimate> Evidence::estimate(const Place& place) const {
  if (!std::ranges::all_of(measurements, [&](auto& run) { return run.contains(place); }))
    return std::nullopt;
  const double scale = scale_of(place, measurements.front());
  Estimate estimate;
  estimate.is_valid = place.keys[0] != "bodies" || !limits.contains(place.keys[1]);
  std::vector<double> weights(measurements.size());
  weights[0] = 1 - double(factors.size());
  for (const Factor& factor : factors) {
    const auto runs = std::span(factor.runs).last(std::min<std::size_t>(factor.runs.size(), 3));
    const auto trial = [&](int n) {
      return Trial{measurements[runs[n].member].at(place), runs[n].size};
    };
    const auto limit_of_three = factor.kind == Factor::grid ? limit_of_grids : limit_of_domains;
    const Limit limit = runs.size() == 2 ? limit_of_mach_numbers({trial(0), trial(1)})
                                         : limit_of_three({trial(0), trial(1), trial(2)}, scale);
    for (std::size_t n = 0; n < runs.size(); ++n) weights[runs[n].member] += limit.weights[n];
    estimate.parts.push_back(limit.uncertainty);
  }
  for (std::size_t member = 0; member < weights.size(); ++member) {
    const Measurement& measured = measurements[member].at(place);
    estimate.value += weights[member] * measured.value;
    estimate.averaging = std::hypot(estimate.averaging, weights[member] * measured.error);
  }
  return estimate;
}

}  // namespace wakeline::study
