#include "wakeline/app/study/sweep_charts.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>

#include "wakeline/app/study/sweep_table.hpp"
#include "wakeline/app/study/varied_keys.hpp"

namespace wakeline::study {
namespace {

std::vector<std::string> parts_of_key(const std::string& key) {
  std::vector<std::string> parts;
  return boost::split(parts, key, [](char each) { return each == '.'; });
}

/// The name, or `*`, of the body that `key` turns.
std::optional<std::string> body_turned_by(const std::string& key) {
  const std::vector<std::string> parts = parts_of_key(key);
  const bool turns = parts.size() == 3 && parts[0] == "body" &&
                     (parts[2] == "angle" || parts[2] == "angle_of_attack");
  return turns ? std::optional(parts[1]) : std::nullopt;
}

/// In the order in which the runs have them.
std::vector<std::string> values_taken(std::span<const Member> members, std::size_t key) {
  std::vector<std::string> values;
  std::set<std::string> seen;
  for (const Member& member : members) {
    if (seen.insert(value_of(member, key)).second) values.push_back(value_of(member, key));
  }
  return values;
}

bool are_numbers(std::span<const std::string> values) {
  return std::ranges::all_of(values, [](auto& text) { return number_in(text).has_value(); });
}

std::size_t key_to_chart(std::span<const Member> members) {
  std::vector<std::pair<bool, std::size_t>> merits;
  for (std::size_t key = 0; key < members.front().overrides.size(); ++key) {
    const std::vector<std::string> values = values_taken(members, key);
    const bool turns = body_turned_by(key_of(members.front(), key)) && values.size() > 1;
    merits.emplace_back(turns, values.size());
  }
  return std::ranges::max_element(merits) - merits.begin();
}

/// As "angle of attack, degrees".
std::string axis_for(const std::string& key, const cases::Schema& schema) {
  const cases::Key* entry = &schema.root;
  for (const std::string& part : parts_of_key(key)) {
    const std::vector<const cases::Key*> entries = cases::keys_named(*entry, part);
    if (entries.empty()) return key;
    entry = entries.front();
  }
  std::string name = body_turned_by(key) ? last_part(key) : key;
  if (body_turned_by(key)) std::ranges::replace(name, '_', ' ');
  return entry->unit.empty() ? name : fmt::format("{}, {}", name, entry->unit);
}

double result_of(const Member& member, const Place& place) {
  return member.has_results() ? place.in(member.summary).value_or(NAN) : NAN;
}

double interval_of(const Member& member, const Place& place) {
  return place.keys.back() == "mean" ? place.interval().in(member.summary).value_or(0) : 0;
}

}  // namespace

SweepCharts::SweepCharts(const Study& study) : study_(study) {
  const std::size_t along = key_to_chart(study.members());
  key_ = key_of(study.members().front(), along);
  names_ = values_taken(study.members(), along);
  if (last_part(key_) != "naca" && are_numbers(names_)) names_.clear();
  for (const Member& member : study.members()) {
    const std::string value = value_of(member, along);
    const double x = names_.empty() ? number_in(value).value_or(0)
                                    : double(std::ranges::find(names_, value) - names_.begin());
    lines_[settings_of(member, along)][x] = &member;
  }
}

std::vector<Place> SweepCharts::polar_places() const {
  std::vector<Place> places;
  const std::optional<std::string> turned = body_turned_by(key_);
  const auto run = std::ranges::find_if(study_.members(), &Member::has_results);
  if (!turned || !names_.empty() || run == study_.members().end()) return places;
  const Json bodies = run->summary.value("bodies", Json::object());
  std::size_t shown = 0;
  for (const auto& body : bodies.items()) {
    if ((turned != "*" && turned != body.key()) || ++shown > most_parts_shown) continue;
    for (const char* load : {"cl", "cd", "cm"}) {
      if (body.value().contains(load)) places.push_back({{"bodies", body.key(), load, "mean"}});
    }
    places.push_back({{"bodies", body.key(), "lift_to_drag"}});
  }
  return places;
}

std::vector<Chart> SweepCharts::of(std::span<const Place> places) const {
  constexpr std::size_t most_charts = 24;
  const bool names_parts = are_of_several_parts(places);
  std::vector<Chart> charts;
  for (const Place& place : places) {
    if (charts.size() >= most_charts) break;
    const std::string title = names_parts ? place.symbol(true) : "";
    charts.emplace_back(against_the_key(place)).title = title;
    if (place.keys.back() == "lift_to_drag")
      charts.emplace_back(drag_polar(place.keys[1])).title = names_parts ? place.keys[1] : "";
  }
  return charts;
}

Chart SweepCharts::against_the_key(const Place& place) const {
  Chart chart{
      .x_label = axis_for(key_, study_.schema()), .x_names = names_, .y_label = place.caption()};
  for (const auto& [name, members] : lines_) {
    Chart::Line& line = chart.lines.emplace_back(Chart::Line{name});
    for (const auto& [x, member] : members) {
      line.points.push_back({x, result_of(*member, place)});
      line.errors.push_back(interval_of(*member, place));
    }
  }
  return chart;
}

Chart SweepCharts::drag_polar(const std::string& body) const {
  constexpr std::size_t most_labels = 8;
  const Place lift{{"bodies", body, "cl", "mean"}}, drag{{"bodies", body, "cd", "mean"}};
  Chart chart{.x_label = drag.caption(), .y_label = lift.caption()};
  for (const auto& [name, members] : lines_) {
    Chart::Line& line = chart.lines.emplace_back(Chart::Line{name});
    for (const auto& [angle, member] : members) {
      const bool is_labelled = line.points.size() % (1 + (members.size() - 1) / most_labels) == 0;
      line.labels.push_back(is_labelled ? fmt::format("{:g}°", angle) : "");
      line.points.push_back({result_of(*member, drag), result_of(*member, lift)});
      line.errors.push_back(interval_of(*member, lift));
    }
  }
  return chart;
}

}  // namespace wakeline::study
