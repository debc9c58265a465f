#include "wakeline/app/study/convergence.hpp"

#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/app/study/convergence_report.hpp"
#include "wakeline/app/study/measurements.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/run/earlier_results.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/run/variations.hpp"

namespace wakeline::study {
namespace {

struct Design {
  std::vector<Member> members;
  std::vector<Factor> factors;
  std::vector<std::string> remarks;

  void add(const std::string& name, std::vector<std::string> overrides, double size) {
    overrides.insert(overrides.begin(), "output.fields_every=false");
    factors.back().runs.push_back({members.size(), size});
    members.push_back({name, std::move(overrides)});
  }
  void add_to_the_first(const std::string& name, const Variation& variation, double size) {
    std::vector<std::string> overrides(members.front().overrides.begin() + 1,
                                       members.front().overrides.end());
    std::ranges::copy(variation.overrides, std::back_inserter(overrides));
    add(name, overrides, size);
  }
};

void require_a_study(const Case& given) {
  const Location where{given.source.file};
  if (given.is_for_display)
    throw InputError(where, "water is for display, and has no loads to converge",
                     "use `wakeline sweep` to compare its settings");
  if (given.initial_checkpoint || given.inflow_planes) {
    throw InputError(where, "a checkpoint or inflow planes fit one grid alone",
                     "start the case from an initial.velocity, and feed it from an inlet");
  }
  if (given.timing.steps - given.timing.average_from < 64 && !given.timing.steady_tolerance)
    throw InputError(where, "the averaging window has under 64 steps",
                     "raise time.end, or lower time.average_from");
}

void require_within(std::optional<int> count, int most, std::string_view kind) {
  if (!count || (*count >= 3 && *count <= most)) return;
  throw InputError({}, fmt::format("a study cannot have {} {}", *count, kind),
                   fmt::format("ask for 3 to {}", most));
}

std::string name_of_grid(const Variation& grid) { return fmt::format("spacing={:.6g}", grid.size); }

Design design_for(const Case& given, int grids, int widths, double memory) {
  Design design;
  design.factors.push_back({Factor::grid});
  for (const Variation& grid : refinements(given, grids))
    design.add(name_of_grid(grid), grid.overrides, grid.size);
  if (!given.kind->mach_setting(given)) return design;

  const Case first = with_overrides(given, design.members.front().overrides, memory);
  const std::optional<Variation> other = first.kind->other_mach_number(first);
  if (!other) {
    for (const Validity& validity : first.validities) {
      if (validity.verdict == Validity::resolved) continue;
      throw InputError({given.source.file},
                       fmt::format("a body's loads are {}, and get no error bar: {}",
                                   validity.name(), validity.reason),
                       "use `wakeline run` for a rough value");
    }
    throw InputError({given.source.file}, "the case allows no other lattice.speed to compare with",
                     "refine domain.spacing, or raise lattice.speed");
  }
  design.factors.push_back(
      {Factor::compressibility, {{0, first.kind->mach_setting(first).value_or(0)}}});
  design.add_to_the_first(fmt::format("speed={}", other->size), *other, other->size);

  const std::vector<Variation> domains = first.kind->widenings(first, widths - 1);
  if (domains.empty()) {
    design.remarks.emplace_back(
        "This is not a uniform, open stream, so its domain is taken as meant.");
    return design;
  }
  design.factors.push_back({Factor::domain, {{0, 1}}});
  for (const Variation& domain : domains)
    design.add_to_the_first(fmt::format("domain={}x", domain.size), domain, 1 / domain.size);
  return design;
}

Findings::End end_of(const Study& study) {
  if (std::ranges::count(study.members(), "diverged", &Member::status) > 0)
    return Findings::End::diverged;
  if (std::ranges::any_of(study.members(), [](const Member& member) {
        return member.status == "failed" || member.status == "stopped";
      }))
    return Findings::End::failed;
  return study.was_interrupted() ? Findings::End::interrupted : Findings::End::done;
}

/// The case's own warnings are those of the finest grid, but for blockage that the study takes out.
std::vector<std::string> warnings_of(const Study& study, const std::vector<Factor>& factors) {
  std::vector<std::string> warnings =
      study.members()[factors.front().runs.back().member].case_warnings;
  if (factors.back().kind == Factor::domain)
    std::erase_if(warnings,
                  [](const std::string& warning) { return warning.starts_with("blockage"); });
  for (const Member& member : study.members()) {
    if (!member.error.empty()) warnings.push_back(fmt::format("{}: {}", member.name, member.error));
    if (!member.has_results()) continue;
    const Json& all = member.summary.at("warnings");
    for (std::size_t n = member.case_warnings.size(); n < all.size(); ++n)
      warnings.push_back(fmt::format("{}: {}", member.name, all[n].get<std::string>()));
  }
  return warnings;
}

Evidence evidence_of(const Study& study, const Design& design, const Case& given) {
  Evidence evidence{design.factors};
  if (end_of(study) != Findings::End::done) return evidence;
  for (const Member& member : study.members()) {
    // A run that stopped for its means is "steady" too, while its flow still changes.
    const double change =
        Place{{"diagnostics", "change", "uy"}}.in(member.summary).value_or(INFINITY);
    const bool is_steady =
        member.status == "steady" && change < 2 * given.timing.steady_tolerance.value_or(0);
    evidence.measurements.push_back(measure(member.summary, study.folder_of(member), is_steady));
  }
  const Json bodies = study.members()[design.factors.front().runs.back().member].summary.value(
      "bodies", Json::object());
  for (const auto& [name, body] : bodies.items()) {
    if (body.value("validity", "resolved") != "resolved")
      evidence.limits[name] = {body.at("validity"), body.at("validity_reason")};
  }
  return evidence;
}

bool would_be_resolved(const Case& given, const Variation& grid, double memory) {
  if (!allows(given, grid)) return false;
  return std::ranges::all_of(
      with_overrides(given, grid.overrides, memory).validities,
      [](const Validity& each) { return each.verdict == Validity::resolved; });
}

/// How a coarse grid cuts a body can scatter its loads by several per cent.
bool needs_a_finer_grid(const Study& study, const Evidence& evidence) {
  const std::vector<Place> places = shown_places(study, evidence);
  if (places.empty()) return false;
  const Estimate load = evidence.estimate(places.front()).value_or(Estimate{});
  return load.parts.at(Factor::grid).value_or(INFINITY) >
         std::max(0.015 * std::abs(load.value), load.averaging);
}

/// So that resuming loses none of the runs that a study has had.
int earlier_count(const Options& options, std::string_view kind) {
  const std::filesystem::path file = options.run.folder.value_or("") / convergence_file;
  if (options.run.mode != ResultsFolder::Mode::resume || !exists(file)) return 0;
  const Json earlier = Json::parse(read_text_file(file, std::size_t{1} << 30), nullptr, false);
  return int(std::min(Place{{"depth", std::string(kind)}}.in(earlier).value_or(0),
                      double(most_study_grids)));
}

/// A resumed study keeps the numerics that were chosen for its first run.
Case case_to_study(const Options& options) {
  Case given = parse_case(options.source, options.run.execution.memory);
  require_a_study(given);
  if (options.run.mode != ResultsFolder::Mode::resume || !options.run.folder) return given;
  const std::filesystem::path first =
      *options.run.folder / "runs" / name_of_grid(refinements(given, 1).front());
  return as_chosen_in(first, given, options.run.execution).value_or(given);
}

}  // namespace

Findings converge(Options options, Depth depth) {
  const exec::Ranks& ranks = options.run.execution.ranks;
  require_within(depth.grids, most_study_grids, "grids");
  require_within(depth.domains, most_study_domains, "domains");
  const Case given = case_to_study(options);
  const int most_grids = depth.grids.value_or(given.cells().size() == 3 ? 3 : 5);
  const int domains = depth.domains.value_or(std::max(3, earlier_count(options, "domains")));
  for (int grids = depth.grids.value_or(std::max(3, earlier_count(options, "grids")));; ++grids) {
    const Design design = design_for(given, grids, domains, options.run.execution.memory);
    Study study(options, design.members, {convergence_file, convergence_plot, report_file});
    // A study that is killed must still mark the folder as its own.
    ranks.on_root([&] {
      if (!exists(study.folder() / convergence_file))
        study.write(convergence_file, R"({"format": 1})");
    });
    study.run_in_turn();

    Findings findings{end_of(study), study.folder()};
    bool goes_on = false;
    ranks.on_root([&] {
      const Evidence evidence = evidence_of(study, design, given);
      findings.warnings = warnings_of(study, design.factors);
      findings.remarks = design.remarks;
      write_convergence(study, evidence, given, findings);
      const bool is_worth_more =
          evidence.limits.empty() ? needs_a_finer_grid(study, evidence)
                                  : would_be_resolved(given, refinements(given, most_grids).back(),
                                                      options.run.execution.memory);
      goes_on = grids < most_grids && is_worth_more &&
                allows(given, refinements(given, grids + 1).back()) && options.goes_on();
    });
    if (!ranks.any(goes_on)) return findings;
    options.tell(
        "these grids are too coarse for a narrow error bar, so a finer one follows; --grids sets "
        "their number");
    options.run.folder = study.folder();
    options.run.mode = ResultsFolder::Mode::resume;
  }
}

}  // namespace wakeline::study
