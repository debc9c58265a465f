#include "wakeline/run/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <nlohmann/json.hpp>

#include "wakeline/core/text_file.hpp"
#include "wakeline/run/farm_report.hpp"
#include "wakeline/run/gallery.hpp"
#include "wakeline/run/history_charts.hpp"
#include "wakeline/run/mean_charts.hpp"

namespace wakeline {
namespace {

constexpr std::size_t most_charted_series = 3;

std::string in_words(const Json& value) {
  if (value.is_string()) return value;
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  if (!value.is_array()) return value.dump();
  std::vector<std::string> parts;
  std::ranges::transform(value, std::back_inserter(parts), in_words);
  return fmt::to_string(fmt::join(parts, " × "));
}

/// Those finer than the domain's own.
void add_levels(TextTable& table, const Json& levels) {
  for (std::size_t level = 1; level < levels.size(); ++level) {
    for (const Json& patch : levels[level].at("patches")) {
      table.push_back({fmt::format("cells on level {}", level),
                       fmt::format("{}, of {} m", in_words(patch.at("cells")),
                                   in_words(levels[level].at("spacing")))});
    }
  }
}

TextTable table_of_results(std::span<const ResultRow> results) {
  TextTable table{{"", "", "mean", "± 95 %", "std", "min", "max"}};
  const auto text = [](double value) { return fmt::format("{:.5g}", value); };
  for (const ResultRow& row : results) {
    const auto* values = std::get_if<TimeAverage>(&row.value);
    if (const auto* validity = std::get_if<Validity>(&row.value)) {
      table.push_back({row.name, row.quantity, validity->name()});
    } else if (values == nullptr) {
      table.push_back({row.name, row.quantity, text(std::get<double>(row.value))});
    } else if (values->count() > 0) {
      const std::optional<double> interval = values->ci95();
      table.push_back({row.name, row.quantity, text(values->mean()),
                       interval ? fmt::format("{:.2g}", *interval) : "",
                       text(values->standard_deviation()), text(values->min()),
                       text(values->max())});
    }
  }
  return table;
}

void report_validities(Page& page, const Json& bodies) {
  for (const auto& body : bodies.items()) {
    const Json& entry = body.value();
    page.paragraph(
        fmt::format("The loads on \"{}\" are {}: {}.{}", body.key(), in_words(entry.at("validity")),
                    in_words(entry.at("validity_reason")),
                    entry.contains("short_average")
                        ? fmt::format(" Their std, min and max are of a running mean over {} s.",
                                      in_words(entry.at("short_average").at("window")))
                        : ""));
  }
}

void report_balances(Page& page, const Json& bodies, const std::string& unit) {
  TextTable table{{"body", "surface, " + unit, "control volume, " + unit, "rms difference"}};
  for (const auto& body : bodies.items()) {
    const Json& balance = body.value().at("balance");
    if (balance.is_null() || balance.at("mismatch").is_null()) continue;
    const auto force = [&](const char* key) {
      return fmt::format("({:.5g})", fmt::join(balance.at(key).get<std::vector<double>>(), ", "));
    };
    table.push_back({body.key(), force("surface"), force("control_volume"),
                     fmt::format("{:.2g} %", 100 * balance.at("mismatch").get<double>())});
  }
  if (table.size() == 1) return;
  page.heading("Momentum balance");
  page.paragraph(
      "In a few short spells, the force on each surface was set against the momentum balance of "
      "the "
      "flow around it.");
  page.table(table);
}

}  // namespace

void report_histories(Page& page, const Json& summary, const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  if (summary.value("turbines", Json::object()).size() > most_charted_series)
    files.emplace_back("farm.csv");
  for (const std::string group : {"bodies", "turbines", "probes", "sensors"}) {
    if (!summary.contains(group)) continue;
    for (const auto& part : summary.at(group).items())
      files.emplace_back(group + "/" + part.key() + ".csv");
  }
  if (files.empty() || summary.at("steps") == 0) return;
  page.heading("Histories and spectra");
  page.paragraph(fmt::format("The averaging window is shaded.{}",
                             files.size() > most_charted_series
                                 ? " These are the first series; the folder has them all."
                                 : ""));
  files.resize(std::min(files.size(), most_charted_series));
  for (const std::filesystem::path& file : files) {
    try {
      const std::vector<Chart> charts = history_charts(summary, folder / file);
      if (!charts.empty()) page.picture(draw_charts(charts), "Charts of " + file.string());
    } catch (const InputError& edited) {
      page.paragraph(fmt::format("{} is left out: {}.", file.string(), edited.cause()));
    }
  }
}

void report_picture(Page& page, const std::filesystem::path& folder) {
  for (const auto& [file, caption] : {std::pair{vortex_picture, "The bodies among their vortices"},
                                      std::pair{wake_picture, "The flow at the end"}}) {
    if (is_regular_file(folder / file))
      page.picture(read_text_file(folder / file, std::size_t{64} << 20), caption);
  }
}

void report_setup(Page& page, const Json& summary) {
  const std::map<std::string, std::string> labels{
      {"size", "size, m"},
      {"spacing", "spacing, m"},
      {"time_step", "time step, s"},
      {"average_from", "averages from, s"},
      {"sampled_from", "surfaces, lines and fields from, s"},
      {"reference_speed", "reference speed, m/s"},
      {"reference_length", "reference length, m"},
      {"reference_area", "reference area, m²"},
      {"drag_direction", "drag direction"},
      {"lift_direction", "lift direction"},
      {"lattice_speed", "lattice speed"},
      {"reynolds", "Reynolds number"},
      {"mach", "Mach number"},
      {"anchor_level", "anchor level"},
      {"relaxation_time", "relaxation time"}};
  TextTable table{{"solver", in_words(summary.at("solver"))},
                  {"cells", in_words(summary.at("cells"))}};
  for (const auto& item : summary.at("setup").items()) {
    if (item.key() == "levels") {
      add_levels(table, item.value());
      continue;
    }
    if (item.value().is_null()) continue;
    const auto label = labels.find(item.key());
    table.push_back(
        {label == labels.end() ? item.key() : label->second,
         item.key().ends_with("_direction") ? item.value().dump() : in_words(item.value())});
  }
  page.table(table, 2);
}

std::string report_of_run(const Engine& engine, const Json& summary,
                          std::span<const ResultRow> results, std::span<const NumberTable> tables,
                          const std::filesystem::path& folder) {
  const Case& definition = engine.definition();
  Page page(definition.name,
            fmt::format("The run {}{} at t = {:.6g} s, after {} steps.",
                        std::array{"was ", "", "became ", ""}[int(engine.status())],
                        in_words(summary.at("status")), engine.time(), engine.step()));
  if (definition.output.pictures.enabled && !engine.failure()) {
    report_picture(page, folder);
    report_farm_map(page, folder);
  }

  auto warnings = summary.at("warnings").get<std::vector<std::string>>();
  if (summary.contains("error")) warnings.insert(warnings.begin(), summary.at("error"));
  page.warnings(warnings);

  page.heading("Results");
  page.paragraph(
      definition.is_for_display
          ? "Water is for display, and these numbers only describe it."
          : "The interval on a mean allows for its fluctuations in time, and for nothing "
            "else. \"wakeline converge\" finds the numerical errors.");
  page.table(table_of_results(results), 2);
  report_validities(page, summary.value("bodies", Json::object()));
  report_balances(page, summary.value("bodies", Json::object()),
                  definition.cells().size() == 3 ? "N" : "N/m");
  report_farm(page, summary);
  report_means(page, summary, tables);
  report_histories(page, summary, folder);

  page.heading("Set-up");
  report_setup(page, summary);
  page.heading("To repeat it");
  page.paragraph(
      fmt::format("Wakeline {} ran on {}, and ended with the state hash {}. The results folder has "
                  "this case as "
                  "case.toml, and any files that it names.",
                  in_words(summary.at("version")), exec::describe(engine.execution()),
                  in_words(summary.at("state_hash"))));
  page.code("wakeline run case.toml");
  page.code(definition.resolved);
  return page.html();
}

}  // namespace wakeline
