#include "wakeline/studio/study_runner.hpp"

#include <fmt/format.h>

#include "wakeline/app/study/convergence.hpp"
#include "wakeline/app/study/sweep.hpp"
#include "wakeline/app/study/sweep_table.hpp"
#include "wakeline/app/study/varied_keys.hpp"
#include "wakeline/core/command_line.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/studio/limits.hpp"
#include "wakeline/studio/relocation.hpp"
#include "wakeline/studio/reports.hpp"

namespace wakeline::studio {
namespace {

/// A grid this large keeps every core busy, so its runs take turns and each shows its progress.
constexpr double cell_updates_for_all_cores = 2e5;

/// As `--vary` takes it. A study reads files wherever they are, so a page may vary only numbers.
std::string checked_variation(const Command& command) {
  std::string argument = fmt::format("{}={}", command.at("key").get<std::string>(),
                                     command.at("values").get<std::string>());
  const study::VariedKey varied = study::parse_varied_keys(std::array{argument}).front();
  const std::string name = study::last_part(varied.key);
  const auto is_plain = [](char letter) {
    return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
  };
  const auto is_number = [](const std::string& text) { return study::number_in(text).has_value(); };
  if (!std::ranges::all_of(name, is_plain) || names_a_file(name) ||
      !std::ranges::all_of(varied.values, is_number)) {
    throw InputError({}, "the studio varies only numbers",
                     "write them like 0, 5, 10 or 0:10:5, or use `wakeline sweep`");
  }
  if (varied.values.size() > limits::sweep_runs) {
    throw InputError({}, fmt::format("this makes over {} runs", limits::sweep_runs),
                     "take fewer values, or use `wakeline sweep`");
  }
  return argument;
}

}  // namespace

void StudyRunner::start(const Case& definition, const Command& command,
                        const exec::Execution& execution) {
  if (const Json state = describe(); !state.is_null() && state.at("status") == "running")
    throw InputError({}, "a study is running", "wait for it, or stop it");
  const std::string varied = command.contains("key") ? checked_variation(command) : "";
  const std::string file = definition.source.file;
  study::Options options{.source = definition.source, .run = {execution}};
  options.command =
      command_line(varied.empty() ? std::vector<std::string>{"converge", file}
                                  : std::vector<std::string>{"sweep", file, "--vary", varied});
  if (definition.is_exclusive) {
    throw InputError({}, "this case holds OpenFAST or a port, which a second run cannot share",
                     "save it, and run: " + options.command);
  }
  options.one_at_a_time =
      execution.threads == 1 || definition.cell_updates() > cell_updates_for_all_cores;

  thread_ = {};
  state_ = {{"type", "study"},
            {"title", varied.empty() ? "Convergence of " + file
                                     : fmt::format("Sweep of {}: {}", file, varied)}};
  update({{"status", "running"}, {"news", "checking the runs"}});
  thread_ = std::jthread([this, options, varied](const std::stop_token& stop) mutable {
    options.goes_on = [stop] { return !stop.stop_requested(); };
    run(std::move(options), varied);
  });
}

void StudyRunner::run(study::Options options, const std::string& varied) {
  options.run.notify = [this](const std::string& news) { update({{"news", news}}); };
  options.count = [this](std::size_t ended, std::size_t runs) {
    update({{"runs", {{"ended", ended}, {"all", runs}}}, {"share", 0}});
  };
  options.run.supervisor = [this](const Engine& engine) {
    const double share = double(engine.step()) / double(engine.definition().timing.steps);
    update({{"share", std::floor(100 * share) / 100}});
    return true;
  };
  try {
    // A device has one queue of work, which the studio's own run fills.
    exec::Execution& execution = options.run.execution;
    if (execution.device) {
      execution.device =
          exec::choose_execution({}, exec::DeviceChoice::cuda, execution.threads).execution.device;
    }
    const study::Findings findings =
        varied.empty() ? study::converge(options, {}) : study::sweep(options, std::array{varied});
    update({{"status", std::array{"done", "failed", "diverged", "stopped"}.at(int(findings.end))},
            {"folder", findings.folder.string()},
            {"report", address_of_report(findings.folder)},
            {"table", findings.table},
            {"warnings", findings.warnings},
            {"remarks", findings.remarks}});
  } catch (const InputError& error) {
    update({{"status", "refused"}, {"error", describe_error(error)}});
  } catch (const std::exception& error) {
    update({{"status", "failed"}, {"error", describe_error({{}, error.what(), ""})}});
  }
}

void StudyRunner::update(const Json& entries) {
  const std::scoped_lock lock(mutex_);
  const Json before = state_;
  state_.update(entries);
  if (state_ != before) has_news_ = true;
}

Json StudyRunner::describe() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

bool StudyRunner::has_news() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(has_news_, false);
}

}  // namespace wakeline::studio
