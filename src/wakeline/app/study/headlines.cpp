#include "wakeline/app/study/headlines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "wakeline/schema/wording.hpp"

namespace wakeline::study {
namespace {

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

bool has_a_name(const Place& place) { return place.keys[0] != "farm" && place.keys[0] != "flow"; }

}  // namespace

std::optional<double> Place::in(const Json& summary) const {
  if (keys.size() == 3 && keys.back() == "lift_to_drag") {
    const auto mean = [&](const char* load) {
      return Place{{keys[0], keys[1], load, "mean"}}.in(summary).value_or(NAN);
    };
    return mean("cd") > 0 ? std::optional(mean("cl") / mean("cd")) : std::nullopt;
  }
  const Json* node = find_place(*this, summary);
  return node != nullptr && node->is_number() ? std::optional(node->get<double>()) : std::nullopt;
}

std::string Place::text_in(const Json& summary) const {
  const Json* node = find_place(*this, summary);
  return node != nullptr && node->is_string() ? node->get<std::string>() : "";
}

std::string Place::label() const {
  return fmt::to_string(fmt::join(keys.begin() + (has_a_name(*this) ? 1 : 0), keys.end(), " "));
}

std::string Place::symbol(bool names_part) const {
  static const std::map<std::string, std::string> symbols{
      {"cd", "Cd"},
      {"cl", "Cl"},
      {"cs", "Cs"},
      {"cm", "Cm"},
      {"lift_to_drag", "L/D"},
      {"strouhal", "St"},
      {"cd_pressure", "Cd pressure"},
      {"cd_friction", "Cd friction"},
      {"recirculation_length", "recirculation, m"},
      {"power_coefficient", "power coefficient"},
      {"amplitude_x", "amplitude x, m"},
      {"amplitude_y", "amplitude y, m"},
      {"amplitude_z", "amplitude z, m"},
      {"amplitude_angle", "amplitude, degrees"},
      {"power", "power, W"},
      {"electrical_power", "electrical power, W"},
      {"thrust", "thrust, N"},
      {"ux", "ux, m/s"},
      {"uy", "uy, m/s"},
      {"uz", "uz, m/s"},
      {"kinetic_energy", "kinetic energy"}};
  const std::size_t quantity = has_a_name(*this) ? 2 : 1;
  const auto known = symbols.find(keys[quantity]);
  std::string text = known == symbols.end() ? keys[quantity] : known->second;
  if (quantity + 1 < keys.size() && keys.back() != "mean") text += " " + keys.back();
  return names_part ? keys[quantity - 1] + " " + text : text;
}

std::string Place::caption() const {
  static const std::map<std::string, std::string> meanings{
      {"cd", "drag coefficient"},         {"cl", "lift coefficient"},
      {"cs", "side force coefficient"},   {"cm", "moment coefficient"},
      {"lift_to_drag", "lift over drag"}, {"strouhal", "Strouhal number"}};
  const auto meaning = meanings.find(keys[has_a_name(*this) ? 2 : 1]);
  return (meaning == meanings.end() ? "" : meaning->second + ", ") + symbol(false);
}

bool Place::is_lateral() const {
  return keys.size() == 4 && cases::is_among(keys[2], {"cl", "cs", "cm"});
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
                 {"amplitude_z"},
                 {"amplitude_angle"},
                 {"thrust", "mean"},
                 {"cd", "mean"},
                 {"cl", "mean"},
                 {"cm", "mean"},
                 {"cl", "std"},
                 {"cs", "mean"},
                 {"cs", "std"},
                 {"strouhal"},
                 {"efficiency"},
                 {"power_coefficient", "mean"},
                 {"cd_pressure"},
                 {"cd_friction"},
                 {"recirculation_length"}},
                places);
  if (summary.value("turbines", Json::object()).size() > 1) {
    places.push_back({{"farm", "power", "mean"}});
    // The electrical power, only where it says more.
    const Place electrical{{"farm", "electrical_power", "mean"}},
        efficiency{{"farm", "efficiency"}};
    if (electrical.in(summary) && electrical.in(summary) != places.back().in(summary))
      places.push_back(electrical);
    if (efficiency.in(summary)) places.push_back(efficiency);
  }
  add_headlines(summary, "turbines", {{"power", "mean"}, {"thrust", "mean"}}, places);
  if (places.empty())
    add_headlines(summary, "probes", {{"ux", "mean"}, {"uy", "mean"}, {"uz", "mean"}}, places);
  if (places.empty()) places.push_back({{"flow", "kinetic_energy", "mean"}});
  return places;
}

bool is_negligible(const Place& place, const Json& summary) {
  if (!place.is_lateral()) return false;
  const Place drag{{place.keys[0], place.keys[1], "cd", "mean"}};
  return std::abs(place.in(summary).value_or(0)) < 1e-3 * std::abs(drag.in(summary).value_or(0));
}

bool are_of_several_parts(std::span<const Place> places) {
  return std::ranges::any_of(places, [&](const Place& place) {
    return place.keys[0] != places[0].keys[0] || place.keys[1] != places[0].keys[1];
  });
}

}  // namespace wakeline::study
