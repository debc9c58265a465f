#include "wakeline/app/study/convergence_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/app/study/convergence_charts.hpp"
#include "wakeline/run/earlier_results.hpp"
#include "wakeline/run/report.hpp"

namespace wakeline::study {
namespace {

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

const Member& finest_run(const Study& study, const Evidence& evidence) {
  return study.members()[evidence.factors.front().runs.back().member];
}

TextTable table_of_estimates(const Evidence& evidence, std::span<const Place> places) {
  TextTable table{{"", "value", "uncertainty"}};
  for (const Factor& factor : evidence.factors) table[0].emplace_back(factor.name());
  table[0].emplace_back("averaging");
  for (const Place& place : places) {
    const Estimate estimate = evidence.estimate(place).value();
    std::vector<std::string>& row = table.emplace_back(
        std::vector{place.label(), to_precision(estimate.value, estimate.uncertainty()),
                    two_digits(estimate.uncertainty())});
    std::ranges::transform(estimate.parts, std::back_inserter(row), two_digits);
    row.push_back(two_digits(estimate.averaging));
    if (!estimate.is_valid) row[2] = evidence.limits.at(place.keys[1]).first;
  }
  return table;
}

/// What would lower one part, by what share, and in how many cell updates.
struct Remedy {
  std::string action;
  double share, cell_updates;
};

double total_work(const Study& study) {
  double work = 0;
  for (const Member& member : study.members()) work += member.cell_updates;
  return work;
}

Remedy remedy_for(const Factor& factor, const Study& study) {
  const auto work = [&](int from_the_end) {
    return study.members()[factor.runs.end()[-from_the_end].member].cell_updates;
  };
  if (factor.kind == Factor::compressibility) {
    return {fmt::format("lower the Mach number, in a new study with --set lattice.speed={:g}",
                        factor.runs.front().size / 2),
            0.75, 2 * total_work(study)};
  }
  const bool is_grid = factor.kind == Factor::grid;
  return {fmt::format("add a {}, with --resume --{} {}", is_grid ? "finer grid" : "wider domain",
                      is_grid ? "grids" : "domains", factor.runs.size() + 1),
          0.5, squared(work(1)) / work(2)};
}

std::string cheapest_remedy(const Study& study, const Evidence& evidence, const Timing& timing,
                            const Place& place) {
  const Estimate estimate = evidence.estimate(place).value();
  const Json& summary = study.members().front().summary;
  Remedy best{
      fmt::format(
          "average for longer, with --resume --set time.end={:.6g} --set time.average_from={:.6g}",
          2 * summary.at("time").get<double>(), summary.at("time").get<double>()),
      0.5, total_work(study)};
  if (timing.mean_tolerance && summary.at("status") == "steady") {
    best.action = fmt::format("average for longer, with --resume --set time.mean_tolerance={:g}",
                              *timing.mean_tolerance / 2);
  }
  double gain = best.share * estimate.averaging / best.cell_updates;
  for (std::size_t n = 0; n < evidence.factors.size(); ++n) {
    const Remedy other = remedy_for(evidence.factors[n], study);
    const double its_gain = other.share * estimate.parts[n].value_or(INFINITY) / other.cell_updates;
    if (its_gain <= gain) continue;
    gain = its_gain;
    best = other;
  }
  return fmt::format(
      "The cheapest way to a better {} is to {}. That takes about {:.2g} times this study's work.",
      place.label(), best.action, best.cell_updates / total_work(study));
}

void warn_of_no_convergence(const Study& study, const Evidence& evidence, const Place& place,
                            std::vector<std::string>& warnings) {
  const Estimate estimate = evidence.estimate(place).value();
  for (std::size_t n = 0; n < evidence.factors.size(); ++n) {
    if (estimate.parts[n] || !estimate.is_valid) continue;
    const Factor& factor = evidence.factors[n];
    std::vector<double> values;
    std::ranges::transform(evidence.trials(factor, place), std::back_inserter(values),
                           &Trial::value);
    warnings.push_back(fmt::format(
        "{} is not converging with the {} ({:.4g}), so its uncertainty is unknown; {}",
        place.label(), factor.name(), fmt::join(values, ", "), remedy_for(factor, study).action));
  }
}

Json json_of_estimate(const Evidence& evidence, const Estimate& estimate, bool is_lattice) {
  Json parts =
      is_lattice ? Json{{"grid", 0}, {"compressibility", nullptr}, {"domain", 0.0}} : Json();
  for (std::size_t n = 0; n < evidence.factors.size(); ++n)
    parts[evidence.factors[n].name()] = or_null(estimate.parts[n]);
  parts["averaging"] = estimate.averaging;
  return {{"value", estimate.value},
          {"uncertainty", or_null(estimate.uncertainty())},
          {"parts", parts}};
}

std::string convergence_json(const Study& study, const Evidence& evidence,
                             const Findings& findings) {
  Json json{
      {"format", 1},
      {"status", std::array{"finished", "failed", "diverged", "interrupted"}[int(findings.end)]}};
  for (const Factor& factor : evidence.factors) {
    if (factor.kind != Factor::compressibility)
      json["depth"][factor.name() + std::string("s")] = factor.runs.size();
  }
  for (const Member& member : study.members()) {
    json["runs"].push_back(
        {{"folder", "runs/" + member.name}, {"status", member.status}, {"set", member.overrides}});
  }
  if (!evidence.measurements.empty()) {
    const Json& summary = study.members().front().summary;
    json["solver"] = summary.at("solver");
    for (const Place& place : places_in(summary)) {
      if (place.keys.back() == "eq_only") continue;
      Json* node = &json;
      for (const std::string& key : place.keys) node = &(*node)[key];
      if (const auto estimate = evidence.estimate(place))
        *node = json_of_estimate(evidence, *estimate, summary.at("solver") == "lattice");
    }
    const Json bodies = finest_run(study, evidence).summary.value("bodies", Json::object());
    for (const auto& [name, body] : bodies.items()) {
      for (const char* key : {"validity", "validity_reason"})
        json["bodies"][name][key] = body.value(key, Json());
    }
  }
  json["advice"] = findings.remarks;
  json["warnings"] = findings.warnings;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void report_runs(Page& page, const Study& study, const Evidence& evidence,
                 std::span<const Place> places) {
  page.heading("The runs");
  TextTable table{{"run", "status"}};
  for (const Place& place : places) table[0].push_back(place.symbol(are_of_several_parts(places)));
  for (const Member& member : study.members()) {
    std::vector<std::string> row{member.name, member.status};
    for (const Place& place : places)
      row.push_back(fmt::format("{:.5g}", evidence.measurements[table.size() - 1].at(place).value));
    table.push_back(row);
  }
  page.table(table, 2);
  if (places.empty()) return;
  page.paragraph(
      "Each source of error on its own: the runs, and the limit with that part's uncertainty.");
  page.picture(draw_charts(charts_of_factors(evidence, places)), "Each result against each factor");
}

}  // namespace

std::vector<Place> shown_places(const Study& study, const Evidence& evidence) {
  std::vector<Place> places;
  if (evidence.measurements.empty()) return places;
  const Json& summary = study.members().front().summary;
  for (const Place& place : headlines_of(summary)) {
    const bool oscillates = Place{{"bodies", place.keys[1], "strouhal"}}.in(summary).has_value();
    const bool is_lift = place.keys.end()[-2] == "cl" || place.keys.end()[-2] == "cs";
    if (!evidence.estimate(place) || (is_lift && place.keys.back() == "std" && !oscillates))
      continue;
    const bool is_moment = place.keys.end()[-2] == "cm";
    if (is_moment && is_negligible(place, summary)) continue;
    places.push_back(place);
    if (oscillates && (is_lift || place.keys.end()[-2] == "cd") && place.keys.back() == "mean")
      places.push_back(place.sibling("max"));
  }
  std::stable_partition(places.begin(), places.end(), [](const Place& place) {
    return !place.keys.back().starts_with("amplitude");
  });
  return places;
}

void write_convergence(Study& study, const Evidence& evidence, const Case& given,
                       Findings& findings) {
  const std::vector<Place> places = shown_places(study, evidence);
  for (const Place& place : places)
    warn_of_no_convergence(study, evidence, place, findings.warnings);
  Page page(study.title(), fmt::format("A convergence study of {} runs.", study.members().size()));
  if (!places.empty()) {
    findings.table = table_of_estimates(evidence, places);
    if (evidence.estimate(places.front()).value().is_valid) {
      findings.remarks.insert(findings.remarks.begin(),
                              cheapest_remedy(study, evidence, given.timing, places.front()));
    }
    for (const auto& [body, limit] : evidence.limits) {
      findings.remarks.insert(
          findings.remarks.begin(),
          fmt::format("The loads on {} get no error bar, since on the finest grid they are {}: {}.",
                      body, limit.first, limit.second));
    }
    page.heading("Results");
    page.paragraph(
        "Each value is extrapolated. Its uncertainty is the sum of the parts to its right.");
    page.table(findings.table);
    for (const std::string& remark : findings.remarks) page.paragraph(remark);
  }
  const std::string plot = draw_charts(charts_of_estimates(evidence, places));
  study.write(convergence_plot, plot);
  if (!places.empty()) {
    page.picture(plot, "Each result against the spacing, with its extrapolated value");
    page.paragraph(
        "The green line is the extrapolated value, and its band the uncertainty. Runs that show an "
        "order have a thin curve, their fit. Bars on the runs are from averaging.");
  }
  page.warnings(findings.warnings);
  report_runs(page, study, evidence, places);
  const Member& finest = finest_run(study, evidence);
  if (finest.has_results()) study.report_member(page, finest);
  study.report_how_to_repeat(page);
  study.write(convergence_file, convergence_json(study, evidence, findings));
  study.write(report_file, page.html());
}

}  // namespace wakeline::study
