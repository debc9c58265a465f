#include "wakeline/study/sweep.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <boost/crc.hpp>
#include <map>
#include <set>

#include "wakeline/output/chart.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/study/headlines.hpp"
#include "wakeline/study/varied_keys.hpp"

namespace wakeline::study {
namespace {

constexpr const char *sweep_table = "sweep.csv", *sweep_plot = "sweep.png";

std::string last_part(const std::string& key) { return key.substr(key.rfind('.') + 1); }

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

/// A spreadsheet would run a text that starts like a formula.
std::string csv_cell(const std::string& text) {
  if (text.empty() || number_in(text)) return text;
  std::string safe = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
  if (safe.find_first_of(",\"\n\r") == std::string::npos) return safe;
  return '"' + boost::replace_all_copy(safe, "\"", "\"\"") + '"';
}

std::vector<Place> columns_in(const Json& summary) {
  std::vector<Place> columns;
  for (const Place& place : places_in(summary)) {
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

std::string cell_of(const Place& place, const Json& summary, bool is_exact) {
  const std::optional<double> value = place.in(summary);
  if (!value) return place.text_in(summary);
  return is_exact ? fmt::to_string(*value) : fmt::format("{:.5g}", *value);
}

class Sweep {
 public:
  Sweep(const Options& options, std::vector<VariedKey> keys)
      : options_(options),
        keys_(std::move(keys)),
        study_(options, plan(), {sweep_table, sweep_plot, report_file}) {}

  Findings run() {
    study_.run_side_by_side();
    Findings findings{end(), study_.folder()};
    options_.run.execution.ranks.on_root([&] { write(findings); });
    return findings;
  }

 private:
  /// The last key changes fastest.
  std::size_t choice(std::size_t run, std::size_t key) const {
    for (std::size_t later = key + 1; later < keys_.size(); ++later)
      run /= keys_[later].values.size();
    return run % keys_[key].values.size();
  }

  /// As "reynolds=100,speed=0.05".
  std::string settings(std::size_t run, std::optional<std::size_t> but = {}) const {
    std::vector<std::string> parts;
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      if (key != but)
        parts.push_back(last_part(keys_[key].key) + "=" + keys_[key].values[choice(run, key)]);
    }
    return fmt::to_string(fmt::join(parts, ","));
  }

  std::vector<Member> plan() const {
    std::size_t count = 1;
    for (const VariedKey& key : keys_) count *= key.values.size();
    std::vector<Member> members;
    for (std::size_t run = 0; run < count; ++run) {
      Member& member = members.emplace_back(Member{folder_name(settings(run))});
      for (std::size_t key = 0; key < keys_.size(); ++key)
        member.overrides.push_back(keys_[key].key + "=" + keys_[key].values[choice(run, key)]);
    }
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

  /// A run that did not finish has no numbers.
  TextTable table(std::span<const Place> places, bool is_exact) const {
    TextTable rows(1);
    for (const VariedKey& key : keys_) rows[0].push_back(is_exact ? key.key : last_part(key.key));
    rows[0].emplace_back("status");
    if (is_exact) rows[0].emplace_back("run");
    for (const Place& place : places)
      rows[0].push_back(is_exact ? fmt::to_string(fmt::join(place.keys, ".")) : place.label());
    for (const Member& member : study_.members()) {
      const std::size_t run = rows.size() - 1;
      std::vector<std::string>& row = rows.emplace_back();
      for (std::size_t key = 0; key < keys_.size(); ++key)
        row.push_back(keys_[key].values[choice(run, key)]);
      row.push_back(member.status);
      if (is_exact) row.push_back("runs/" + member.name);
      for (const Place& place : places) {
        row.push_back(member.has_results() ? cell_of(place, member.summary, is_exact) : "");
      }
    }
    return rows;
  }

  /// Along the key with the most values, with a line for each combination of the others.
  Chart chart(const Place& place) const {
    const auto count = [](const VariedKey& key) { return key.values.size(); };
    const std::size_t along = std::ranges::max_element(keys_, {}, count) - keys_.begin();
    const std::vector<std::string>& values = keys_[along].values;
    const bool is_numeric =
        last_part(keys_[along].key) != "naca" &&
        std::ranges::all_of(values, [](auto& text) { return number_in(text).has_value(); });
    Chart chart{
        place.label(), keys_[along].key, {}, is_numeric ? std::vector<std::string>{} : values};

    std::map<std::string, std::map<double, const Member*>> lines;
    for (std::size_t run = 0; run < study_.members().size(); ++run) {
      const std::size_t index = choice(run, along);
      const double x = is_numeric ? number_in(values[index]).value_or(0) : double(index);
      lines[settings(run, along)][x] = &study_.members()[run];
    }
    for (const auto& [name, members] : lines) {
      Chart::Line& line = chart.lines.emplace_back(Chart::Line{name});
      for (const auto& [x, member] : members) {
        line.points.push_back(
            {x, member->has_results() ? place.in(member->summary).value_or(NAN) : NAN});
        line.errors.push_back(
            place.keys.back() == "mean" ? place.interval().in(member->summary).value_or(0) : 0);
      }
    }
    return chart;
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

  void write(Findings& findings) {
    std::string csv;
    std::vector<Place> columns = gather(columns_in);
    std::ranges::copy(gather(verdicts_in), std::back_inserter(columns));
    for (std::vector<std::string>& row : table(columns, true)) {
      std::ranges::transform(row, row.begin(), csv_cell);
      csv += fmt::format("{}\n", fmt::join(row, ","));
    }
    study_.write(sweep_table, csv);

    std::vector<Place> headlines = gather(headlines_of);
    std::vector<Chart> charts;
    for (const Place& place : headlines) {
      if (charts.size() < 24) charts.push_back(chart(place));
    }
    const std::string plot = draw_charts(charts);
    study_.write(sweep_plot, plot);

    std::ranges::copy(gather(limits_in), std::back_inserter(headlines));
    findings.table = table(headlines, false);
    findings.text_columns = keys_.size() + 1;
    findings.warnings = warnings();
    study_.write(report_file, report(findings, plot));
  }

  std::string report(const Findings& findings, const std::string& plot) const {
    const std::vector<Member>& members = study_.members();
    Page page(options_.source.file.stem().string(),
              fmt::format("A sweep of {} runs, of which {} have results.", members.size(),
                          std::ranges::count_if(members, &Member::has_results)));
    page.picture(plot, "The results against the varied key");
    page.warnings(findings.warnings);
    page.heading("Results");
    page.paragraph("Bars on means are 95 % intervals in time. sweep.csv has every number.");
    page.table(findings.table, findings.text_columns);
    if (const auto first = std::ranges::find_if(members, &Member::has_results);
        first != members.end())
      study_.report_member(page, *first);
    study_.report_how_to_repeat(page);
    return page.html();
  }

  const Options& options_;
  std::vector<VariedKey> keys_;
  Study study_;
};

}  // namespace

Findings sweep(const Options& options, std::span<const std::string> varied) {
  return Sweep(options, parse_varied_keys(varied)).run();
}

}  // namespace wakeline::study
