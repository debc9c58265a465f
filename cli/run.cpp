#include <fmt/format.h>

#include <fmt/ranges.h>
#include <set>

#include "messages.hpp"
#include "progress.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/run/summary.hpp"
#include "wakeline/studio/live.hpp"

namespace wakeline::cli {
namespace {

void print_results(const std::vector<ResultRow>& rows) {
  std::size_t width = 4, label = 16;
  for (const ResultRow& row : rows) {
    width = std::max(width, row.name.size());
    label = std::max(label, row.quantity.size());
  }
  show("{:{}}  {:{}}{:>13}{:>13}{:>13}{:>13}{:>13}{:>10}\n", "", width, "", label, "mean", "std",
       "min", "max", "last", "± 95 %");
  for (const ResultRow& row : rows) {
    if (const auto* validity = std::get_if<Validity>(&row.value)) {
      show("{:{}}  {:{}}{}: {}\n", row.name, width, row.quantity, label, validity->name(),
           validity->reason);
      continue;
    }
    const auto* values = std::get_if<TimeAverage>(&row.value);
    if (values != nullptr && values->count() == 0) continue;
    const std::vector<double> numbers =
        values != nullptr ? std::vector{values->mean(), values->standard_deviation(), values->min(),
                                        values->max(), values->last()}
                          : std::vector{std::get<double>(row.value)};
    const std::optional<double> interval = values != nullptr ? values->ci95() : std::nullopt;
    show("{:{}}  {:{}}{:13.5g}{}\n", row.name, width, row.quantity, label, fmt::join(numbers, ""),
         interval ? fmt::format("{:10.2g}", *interval) : "");
  }
}

}  // namespace

Exit run(const Case& given, const RunArguments& arguments) {
  const Case definition =
      arguments.output.resume && arguments.output.folder
          ? as_chosen_in(*arguments.output.folder, given, arguments.execution).value_or(given)
          : given;
  tell("{}: {} cells, {}{} steps{}\n", definition.name, fmt::join(definition.cells(), " x "),
       definition.timing.mean_tolerance ? "at most " : "",
       definition.timing.is_endless ? "endless" : fmt::to_string(definition.timing.steps),
       definition.kind->flow_in_words(definition));
  print_warnings(definition.warnings);

  std::optional<studio::Live> view;
  if (arguments.live) {
    tell("Watch it at {}\n", view.emplace(*arguments.live, arguments.execution.ranks).url());
  }

  std::set<std::string> said;
  const FinishedRun finished = [&] {
    Progress progress(arguments.deadline);
    const auto notify = [&](const std::string& news) {
      if (said.insert(news).second) progress.say(news);
    };
    const RunOptions options{arguments.execution, arguments.output.folder,
                             mode_of(arguments.output), progress.supervisor(), notify};
    return run_case(definition, view ? view->watching(options) : options);
  }();
  if (view) view->finish();
  Engine& engine = *finished.engine;
  std::vector<std::string> warnings = engine.warnings();
  warnings.erase(warnings.begin(), warnings.begin() + std::ssize(engine.definition().warnings));
  std::erase_if(warnings,
                [&](const std::string& each) { return said.contains("warning: " + each); });
  print_warnings(warnings);

  if (const auto& divergence = engine.divergence()) {
    tell("error: {}\nThe results up to then are in {}\n", *divergence, finished.folder.string());
    return Exit::diverged;
  }
  if (const auto& limit = engine.limit_reached()) {
    if (engine.may_resume()) {
      tell("{}, and go on from the checkpoint with --out {} --resume\n", limit->what(),
           finished.folder.string());
    } else {
      tell("{}\nThe results up to then, and a checkpoint, are in {}\n", limit->what(),
           finished.folder.string());
    }
    return Exit::failed;
  }
  tell("{} at t = {:.6g} s (step {}) after {}: {:.0f} million cell updates/s ({})\n",
       name(engine.status()), engine.time(), engine.step(),
       duration_text(engine.stepping_seconds()), 1e-6 * engine.cell_updates_per_second(),
       describe(engine.execution()));
  if (engine.status() == Status::interrupted && definition.output.checkpoints.enabled) {
    tell("To go on, repeat the command with --out {} --resume\n", finished.folder.string());
  }
  print_results(engine.results());
  show("\nResults: {}\n", finished.folder.string());
  if (finished.picture) show("Picture: {}\n", finished.picture->string());
  show("Report: {}\n", (finished.folder / report_file).string());
  return engine.status() == Status::interrupted ? Exit::interrupted : Exit::done;
}

}  // namespace wakeline::cli
