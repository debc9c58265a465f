#include "wakeline/app/study/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/crc.hpp>
#include <map>
#include <set>

#include "wakeline/app/study/direction_sweep.hpp"
#include "wakeline/app/study/headlines.hpp"
#include "wakeline/app/study/sweep_charts.hpp"
#include "wakeline/app/study/sweep_table.hpp"
#include "wakeline/app/study/varied_keys.hpp"
#include "wakeline/run/earlier_results.hpp"
#include "wakeline/run/report.hpp"

namespace wakeline::study {
namespace {

constexpr const char* sweep_plot = "sweep.png";

/// It depends on the values alone, so a sweep can be resumed with more of them.
std::string folder_name(const std::string& settings) {
  std::string name = settings.substr(0, 100);
  const auto is_awkward = [](unsigned char each) {
    return std::isalnum(each) == 0 &&
           std::string_view("_=,.+-").find(char(each)) == std::string::npos;
  };
  std::ranges::replace_if(name, is_awkward, '_');
  if (name == settings) return name;
  boost::crc_32_type checksum;
  checksum.process_bytes(settings.data(), settings.size());
  return fmt::format("{}-{:08x}", name, checksum.checksum());
}

/// Each once, and each mean with its interval.
std::vector<Place> columns_for(std::span<const Place> places) {
  std::vector<Place> columns;
  std::set<Place> seen;
  for (const Place& place : places) {
    if (!seen.insert(place).second) continue;
    columns.push_back(place);
    if (place.keys.back() == "mean") columns.push_back(place.interval());
  }
  return columns;
}

std::vector<Place> verdicts_in(const Json& summary) {
  std::vector<Place> places;
  const Json bodies = summary.value("bodies", Json::object());
  for (const auto& body : bodies.items()) places.push_back({{"bodies", body.key(), "validity"}});
  return places;
}

/// Only where they are not resolved.
std::vector<Place> limits_in(const Json& summary) {
  std::vector<Place> places = verdicts_in(summary);
  std::erase_if(places, [&](const Place& place) { return place.text_in(summary) == "resolved"; });
  return places;
}

/// The decimals that give a column's largest number five digits. None if that needs an exponent.
std::optional<int> decimals_for(const Place& place, std::span<const Member> members) {
  double largest = 0;
  for (const Member& member : members) {
    if (member.has_results())
      largest = std::max(largest, std::abs(place.in(member.summary).value_or(0)));
  }
  if (!(largest >= 1e-3 && largest < 1e8)) return std::nullopt;
  return std::max(0, 4 - int(std::floor(std::log10(largest))));
}

std::string cell_of(const Place& place, const Member& member, bool is_exact,
                    std::optional<int> decimals) {
  if (!member.has_results()) return "";
  const std::optional<double> value = place.in(member.summary);
  if (!value) return place.text_in(member.summary);
  if (is_exact) return fmt::to_string(*value);
  return decimals ? fmt::format("{:.{}f}", *value, *decimals) : fmt::format("{:.5g}", *value);
}

bool varies_direction(std::span<const VariedKey> keys) {
  return std::ranges::count(keys, direction_key, &VariedKey::key) > 0;
}

class Sweep {
 public:
  Sweep(const Options& options, std::vector<VariedKey> keys, std::optional<WindRose> rose)
      : options_(options),
        keys_(std::move(keys)),
        rose_(std::move(rose)),
        study_(options, plan(), files()) {}

  Findings run() {
    // Now too, so that a sweep which is killed has a record of its runs.
    options_.run.execution.ranks.on_root([&] { write_table(); });
    study_.run_side_by_side();
    Findings findings{end(), study_.folder()};
    options_.run.execution.ranks.on_root([&] { write(findings); });
    return findings;
  }

 private:
  std::vector<std::filesystem::path> files() const {
    std::vector<std::filesystem::path> all{sweep_table, sweep_plot, report_file};
    if (varies_direction(keys_)) all.emplace_back(rose_picture);
    if (rose_) all.emplace_back(energy_file);
    return all;
  }

  /// The last key changes fastest.
  std::vector<Member> product() const {
    std::vector<Member> members(1);
    for (const VariedKey& key : keys_) {
      std::vector<Member> longer;
      for (const Member& member : members) {
        for (const std::string& value : key.values)
          longer.emplace_back(member).overrides.push_back(key.key + "=" + value);
      }
      members = std::move(longer);
    }
    for (Member& member : members) member.name = folder_name(settings_of(member));
    return members;
  }

  /// A resumed sweep keeps, ahead of its own, the earlier runs that it no longer asks for.
  std::vector<Member> plan() const {
    std::vector<Member> asked = product();
    const RunOptions& run = options_.run;
    if (run.mode != ResultsFolder::Mode::resume || !run.folder) return asked;
    std::vector<std::string> keys;
    std::ranges::transform(keys_, std::back_inserter(keys), &VariedKey::key);
    std::set<std::string> names;
    for (const Member& member : asked) names.insert(member.name);

    std::vector<Member> members = runs_listed_in(*run.folder / sweep_table, keys);
    std::erase_if(members, [&](const Member& earlier) {
      return !names.insert(earlier.name).second || !exists(*run.folder / "runs" / earlier.name);
    });
    for (Member& earlier : members) earlier.is_asked_for = false;
    std::ranges::move(asked, std::back_inserter(members));
    return members;
  }

  Findings::End end() const {
    const std::vector<Member>& members = study_.members();
    if (study_.was_interrupted()) return Findings::End::interrupted;
    if (std::ranges::count(members, "failed", &Member::status) > 0) return Findings::End::failed;
    return std::ranges::any_of(members, &Member::has_results) ? Findings::End::done
                                                              : Findings::End::diverged;
  }

  /// Those that `find` gives for any run.
  std::vector<Place> gather(std::vector<Place> (*find)(const Json&)) const {
    std::vector<Place> places;
    std::set<Place> seen;
    for (const Member& member : study_.members()) {
      if (!member.has_results()) continue;
      std::ranges::copy_if(find(member.summary), std::back_inserter(places),
                           [&](const Place& place) { return seen.insert(place).second; });
    }
    return places;
  }

  /// The polar, if there is one, and then the headlines that matter in some run.
  std::vector<Place> main_results() const {
    std::vector<Place> places = SweepCharts(study_).polar_places();
    for (const Place& place : gather(headlines_of)) {
      const bool matters = std::ranges::any_of(study_.members(), [&](const Member& member) {
        return member.has_results() && !is_negligible(place, member.summary);
      });
      if (matters && std::ranges::count(places, place) == 0) places.push_back(place);
    }
    return places;
  }

  /// A run that did not finish has no numbers.
  TextTable table(std::span<const Place> places, bool is_exact) const {
    TextTable rows(1);
    for (const VariedKey& key : keys_) rows[0].push_back(is_exact ? key.key : last_part(key.key));
    rows[0].emplace_back("status");
    if (is_exact) rows[0].emplace_back("run");
    for (const Member& member : study_.members()) {
      std::vector<std::string>& row = rows.emplace_back();
      for (std::size_t key = 0; key < keys_.size(); ++key) row.push_back(value_of(member, key));
      row.push_back(member.status);
      if (is_exact) row.push_back("runs/" + member.name);
    }
    const bool names_parts = are_of_several_parts(places);
    for (const Place& place : places) {
      auto row = rows.begin();
      row->push_back(is_exact ? fmt::to_string(fmt::join(place.keys, "."))
                              : place.symbol(names_parts));
      const std::optional<int> decimals = decimals_for(place, study_.members());
      for (const Member& member : study_.members())
        (++row)->push_back(cell_of(place, member, is_exact, decimals));
    }
    return rows;
  }

  /// One that all the runs share is given once.
  std::vector<std::string> warnings() const {
    std::vector<std::string> all;
    if (study_.was_interrupted()) all.emplace_back("the sweep was interrupted");
    std::map<std::string, std::vector<std::string>> runs_by_warning;
    for (const Member& member : study_.members()) {
      if (!member.error.empty()) all.push_back(fmt::format("{}: {}", member.name, member.error));
      if (!member.has_results()) continue;
      for (const Json& warning : member.summary.at("warnings"))
        runs_by_warning[warning].push_back(member.name);
    }
    for (const auto& [warning, runs] : runs_by_warning) {
      const std::string others =
          runs.size() > 1 ? fmt::format(" and {} more", runs.size() - 1) : "";
      all.push_back(fmt::format("{}{}: {}", runs.front(), others, warning));
    }
    return all;
  }

  void write_table() {
    std::vector<Place> places = main_results();
    for (const auto find : {verdicts_in, places_in})
      std::ranges::copy(gather(find), std::back_inserter(places));
    study_.write(sweep_table, csv_of(table(columns_for(places), true)));
  }

  void write(Findings& findings) {
    write_table();
    std::vector<Place> places = main_results();
    const std::string plot = draw_charts(SweepCharts(study_).of(places));
    study_.write(sweep_plot, plot);

    std::ranges::copy(gather(limits_in), std::back_inserter(places));
    findings.table = table(places, false);
    findings.text_columns = keys_.size() + 1;
    findings.warnings = warnings();
    std::optional<DirectionSweep> directions;
    if (varies_direction(keys_)) directions.emplace(study_, rose_).write(study_, findings);
    study_.write(report_file, report(findings, plot, directions));
  }

  std::string report(const Findings& findings, const std::string& plot,
                     const std::optional<DirectionSweep>& directions) const {
    const std::vector<Member>& members = study_.members();
    Page page(options_.title(),
              fmt::format("A sweep of {} runs, of which {} have results.", members.size(),
                          std::ranges::count_if(members, &Member::has_results)));
    if (directions) directions->report(page);
    page.heading("Results");
    page.table(findings.table, findings.text_columns);
    page.picture(plot, "The results against the varied key");
    page.paragraph("Bars on means are 95 % intervals in time. sweep.csv has every number.");
    page.warnings(findings.warnings);
    if (const auto first = std::ranges::find_if(members, &Member::has_results);
        first != members.end())
      study_.report_member(page, *first);
    study_.report_how_to_repeat(page);
    return page.html();
  }

  const Options& options_;
  std::vector<VariedKey> keys_;
  std::optional<WindRose> rose_;
  Study study_;
};

}  // namespace

Findings sweep(const Options& options, std::span<const std::string> varied,
               const std::optional<std::filesystem::path>& wind_rose) {
  std::vector<VariedKey> keys = parse_varied_keys(varied);
  if (wind_rose && !varies_direction(keys)) {
    throw InputError({"--wind-rose"}, "a wind rose weights directions, and the sweep varies none",
                     fmt::format("add --vary {}=0:350:10", direction_key));
  }
  return Sweep(options, std::move(keys),
               wind_rose ? std::optional(read_wind_rose(*wind_rose)) : std::nullopt)
      .run();
}

}  // namespace wakeline::study
