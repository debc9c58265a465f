#include "wakeline/app/study/headlines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wakeline::study {
namespace {

constexpr std::size_t most_parts_shown = 3;

void collect_places(const Json& node, Place& place, std::vector<Place>& places) {
  if (node.is_number() || node.is_null()) places.push_back(place);
  if (!node.is_object()) return;
  for (const auto& item : node.items()) {
    if (place.keys.size() == 2 && (item.key() == "balance" || item.key() == "short_average"))
      continue;
    place.keys.push_back(item.key());
    collect_places(item.value(), place, places);
    place.keys.pop_back();
  }
}

/// For each of the first parts in a group.
void add_headlines(const Json& summary, const std::string& group,
                   const std::vector<std::vector<std::string>>& tails, std::vector<Place>& places) {
  if (!summary.contains(group)) return;
  std::size_t shown = 0;
  for (const auto& part : summary.at(group).items()) {
    if (++shown > most_parts_shown) return;
    for (const std::vector<std::string>& tail : tails) {
      Place place{{group, part.key()}};
      place.keys.insert(place.keys.end(), tail.begin(), tail.end());
      // As on a body that oscillates in still fluid.
      const bool swings =
          tail.front() == "cd" && std::abs(place.in(summary).value_or(0)) <
                                      place.sibling("std").in(summary).value_or(0) / 2;
      if (swings) place = place.sibling("std");
      if (place.in(summary).value_or(0) != 0) places.push_back(place);
    }
  }
}

/// Null if the summary has nothing there.
const Json* find_place(const Place& place, const Json& summary) {
  const Json* node = &summary;
  for (const std::string& key : place.keys) {
    if (!node->contains(key)) return nullptr;
    node = &node->at(key);
  }
  return node;
}

}  // namespace

std::optional<double> Place::in(const Json& summary) const {
  const Json* node = find_place(*this, summary);
  return node != nullptr && node->is_number() ? std::optional(node->get<double>()) : std::nullopt;
}

std::string Place::text_in(const Json& summary) const {
  const Json* node = find_place(*this, summary);
  return node != nullptr && node->is_string() ? node->get<std::string>() : "";
}

std::string Place::label() const {
  const bool is_named = keys.front() != "farm" && keys.front() != "flow";
  return fmt::to_string(fmt::join(keys.begin() + (is_named ? 1 : 0), keys.end(), " "));
}

Place Place::sibling(const std::string& last) const {
  Place other = *this;
  other.keys.back() = last;
  return other;
}

Place Place::interval() const {
  Place place{{"ci95"}};
  place.keys.insert(place.keys.end(), keys.begin(), keys.end() - 1);
  return place;
}

std::vector<Place> places_in(const Json& summary) {
  std::vector<Place> places;
  for (const char* group : {"bodies", "turbines", "farm", "probes", "sensors", "flow"}) {
    Place place{{group}};
    if (summary.contains(group)) collect_places(summary.at(group), place, places);
  }
  return places;
}

std::vector<Place> headlines_of(const Json& summary) {
  std::vector<Place> places;
  add_headlines(summary, "bodies",
                {{"amplitude_x"},
                 {"amplitude_y"},
                 {"amplitude_angle"},
                 {"cd", "mean"},
                 {"cl", "mean"},
                 {"cl", "std"},
                 {"cs", "mean"},
                 {"cs", "std"},
                 {"strouhal"}},
                places);
  if (summary.value("turbines", Json::object()).size() > 1)
    places.push_back({{"farm", "power", "mean"}});
  add_headlines(summary, "turbines", {{"power", "mean"}, {"thrust", "mean"}}, places);
  if (places.empty())
    add_headlines(summary, "probes", {{"ux", "mean"}, {"uy", "mean"}, {"uz", "mean"}}, places);
  if (places.empty()) places.push_back({{"flow", "kinetic_energy", "mean"}});
  return places;
}

}  // namespace wakeline::study
