#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "wakeline/run/engine.hpp"

namespace wakeline::study {

inline constexpr std::size_t most_parts_shown = 3;

/// The keys that lead to a number in a summary, as {"bodies", "cylinder", "cd", "mean"}.
struct Place {
  std::vector<std::string> keys;

  /// Empty if the summary has no number there. A body's "lift_to_drag" follows from its means.
  std::optional<double> in(const Json& summary) const;
  /// Empty unless there is a text.
  std::string text_in(const Json& summary) const;
  /// As "cylinder cd mean".
  std::string label() const;
  /// For a column, as "Cd" or "power, W". With `names_part`, "cylinder Cd".
  std::string symbol(bool names_part) const;
  /// For an axis, as "drag coefficient, Cd".
  std::string caption() const;
  /// Whether it is of a lift, a side force or a moment.
  bool is_lateral() const;
  Place sibling(const std::string& last) const;
  /// That of a mean's 95 % interval.
  Place interval() const;
  bool operator<(const Place& other) const { return keys < other.keys; }
  bool operator==(const Place& other) const = default;
};

/// Of all results of the flow, whether they are numbers or null.
std::vector<Place> places_in(const Json& summary);

/// The few that a table or a plot shows: the loads, or else the probes, or else the energy.
std::vector<Place> headlines_of(const Json& summary);

/// Whether it is lateral, and under a thousandth of its body's drag.
bool is_negligible(const Place& place, const Json& summary);

/// Whether their symbols must name the bodies, turbines or probes that they belong to.
bool are_of_several_parts(std::span<const Place> places);

}  // namespace wakeline::study
