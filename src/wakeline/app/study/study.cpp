#include "wakeline/app/study/study.hpp"

#include <fmt/format.h>

#include <atomic>
#include <map>
#include <thread>

#include "wakeline/app/solvers.hpp"
#include "wakeline/app/study/varied_keys.hpp"
#include "wakeline/core/stopwatch.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/exec/machine.hpp"
#include "wakeline/run/continuation.hpp"
#include "wakeline/run/earlier_results.hpp"
#include "wakeline/run/farm_report.hpp"
#include "wakeline/run/report.hpp"
#include "wakeline/run/results.hpp"
#include "wakeline/run/summary.hpp"
#include "wakeline/run/variations.hpp"

namespace wakeline::study {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none.
std::string contents_of(const fs::path& file) {
  return is_regular_file(file) ? read_text_file(file, std::size_t{1} << 30) : "";
}

/// Null unless the run wrote one whole.
Json summary_in(const fs::path& folder) {
  const Json summary = Json::parse(contents_of(folder / Results::summary_file), nullptr, false);
  return summary.is_object() && summary.contains("status") ? summary : Json();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path relative =
      weakly_canonical(absolute(path)).lexically_relative(weakly_canonical(absolute(folder)));
  return !relative.empty() && *relative.begin() != "..";
}

/// The folders under runs/ that a study wrote here, and no other command. A study of release 0.1
/// names them in its table and not in its manifest.
std::set<fs::path> runs_of_study(const ResultsFolder& folder, const fs::path& table) {
  std::set<fs::path> runs;
  if (!is_directory(symlink_status(folder.path() / "runs"))) return runs;
  const std::string names = contents_of(folder.path() / table);
  for (const auto& entry : fs::directory_iterator(folder.path() / "runs")) {
    const fs::path& run = entry.path();
    const auto is_named = [&](char end) {
      return names.find("runs/" + run.filename().string() + end) != std::string::npos;
    };
    if (is_directory(symlink_status(run)) &&
        (folder.held(run) || std::ranges::any_of(std::string_view("\",\n"), is_named)))
      runs.insert(run);
  }
  return runs;
}

}  // namespace

std::string Findings::text() const {
  std::vector<std::size_t> widths(table.empty() ? 0 : table.front().size());
  for (const std::vector<std::string>& row : table) {
    for (std::size_t n = 0; n < row.size(); ++n) widths[n] = std::max(widths[n], row[n].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : table) {
    for (std::size_t n = 0; n < row.size(); ++n)
      text +=
          fmt::format(fmt::runtime(n < text_columns ? "{:{}}  " : "  {:>{}}"), row[n], widths[n]);
    text += '\n';
  }
  for (const std::string& remark : remarks) text += fmt::format("\n{}\n", remark);
  return text;
}

Study::Study(const Options& options, std::vector<Member> members,
             const std::vector<fs::path>& files)
    : options_(options), ranks_(options.run.execution.ranks), members_(std::move(members)) {
  if (options.run.mode == ResultsFolder::Mode::resume) path_ = options.run.folder.value_or("");
  std::map<std::size_t, std::string> names_by_case;
  for (Member& member : members_) {
    try {
      const std::size_t hash = check(member);
      if (!member.is_asked_for) continue;
      const auto [other, is_new] = names_by_case.emplace(hash, member.name);
      if (!is_new) {
        throw InputError({}, "the case is the same as in " + other->second,
                         "vary no two keys that exclude each other, and give each value once");
      }
    } catch (const InputError& error) {
      throw InputError(error.where(), fmt::format("in the run {}, {}", member.name, error.cause()),
                       error.remedy());
    }
  }
  ranks_.barrier();
  open_folder(files);
}

Case Study::case_of(const Member& member) const {
  CaseSource source = options_.source;
  std::ranges::copy(member.overrides, std::back_inserter(source.overrides));
  return parse_case(std::move(source), options_.run.execution.memory);
}

/// Returns a hash of its case.
std::size_t Study::check(Member& member) {
  const Case definition = case_of(member);
  if (options_.run.mode == ResultsFolder::Mode::overwrite) {
    for (const Source& source : sources_of(definition)) sources_.insert(source.path);
  }
  if (definition.timing.is_endless || definition.takes_live_input) {
    throw InputError({options_.source.file}, "the case never ends, or listens for OSC",
                     "give it a time.end, and no input.osc_port or input.tuio_port");
  }
  member.cell_updates = definition.cell_updates() * double(definition.timing.steps);
  schema_ = &definition.kind->schema();
  member.bytes = definition.memory_bytes();
  for (const Setting& setting : definition.settings) {
    if (setting.key == "stream.speed") member.stream_speed = number_in(setting.value);
    if (setting.key == "farm.wind_from") member.wind_from = number_in(setting.value);
  }
  member.case_warnings = definition.warnings;
  if (definition.is_exclusive) shares_a_process_ = false;
  if (!path_.empty()) find_earlier_results(member, definition);

  std::string whole = definition.resolved;
  for (const InputFile& input : definition.inputs) whole += input.contents;
  return std::hash<std::string>()(whole);
}

void Study::find_earlier_results(Member& member, const Case& definition) const {
  const fs::path stored_case = folder_of(member) / Results::case_file;
  if (!exists(stored_case)) return;
  StoredCase stored{stored_case, contents_of(stored_case)};
  for (const InputFile& input : definition.inputs)
    stored.inputs.push_back({input.name, contents_of(folder_of(member) / "inputs" / input.name)});
  const Case resumed =
      with_choices_of(definition, stored, options_.run.execution.memory).value_or(definition);
  require_same_physics(resumed, stored);
  require_same_sources(resumed, folder_of(member));
  // The report is written last, so it shows that the results are whole.
  const Json summary = summary_in(folder_of(member));
  if (summary.is_null()) return;
  const bool is_done = stored.resolved == resumed.resolved &&
                       summary.at("status") != "interrupted" &&
                       exists(folder_of(member) / report_file);
  if (!is_done && member.is_asked_for) {
    if (summary.value("steps", std::int64_t{0}) <= resumed.timing.steps) return;
    throw InputError({folder_of(member)}, "its results go past the case's end",
                     "set a later time.end or time.steps, or start again with --overwrite");
  }
  if (stored.resolved != resumed.resolved)
    member.error = "its row is kept from an earlier sweep, with another [time] or [output]";
  member.status = summary.at("status");
  member.summary = summary;
}

void Study::open_folder(const std::vector<fs::path>& files) {
  const RunOptions& run = options_.run;
  ranks_.on_root([&] {
    folder_.emplace(run.folder ? *run.folder : ResultsFolder::fresh_path(options_.title()),
                    run.mode, files, [&](const ResultsFolder& folder) {
                      require_same_command(folder, files);
                      if (run.mode == ResultsFolder::Mode::overwrite)
                        clear_runs(folder, files.front());
                    });
    for (const Member& member : members_) folder_->claim_folder("runs/" + member.name);
  });
  path_ = ranks_.first_text(folder_ ? folder_->path() : "");
}

void Study::clear_runs(const ResultsFolder& folder, const fs::path& table) const {
  const std::set<fs::path> runs = runs_of_study(folder, table);
  // Each run reads the case's files anew, when these would be gone.
  for (const fs::path& source : sources_) {
    const auto holds_it = [&](const fs::path& run) { return lies_in(source, run); };
    if (std::ranges::any_of(runs, holds_it)) throw would_be_lost(source);
  }
  for (const Member& member : members_) {
    const fs::path run = folder.path() / "runs" / member.name;
    if (runs.contains(run) || !exists(run / ResultsFolder::manifest_name)) continue;
    throw InputError({run}, "a run would replace these results, which another command wrote",
                     "move them away, or choose another folder with --out");
  }
  for (const fs::path& run : runs) {
    const ResultsFolder cleared(run, ResultsFolder::Mode::overwrite);
    std::error_code keeps_users_files;
    remove(run, keeps_users_files);
  }
}

std::vector<Member*> Study::left_to_run() {
  std::vector<Member*> left;
  for (Member& member : members_) {
    if (member.status == "not run" && member.is_asked_for) left.push_back(&member);
  }
  ended_ = members_.size() - left.size();
  if (ended_ > 0) options_.tell(fmt::format("{} of the runs are done already", ended_));
  if (options_.count) options_.count(ended_, members_.size());
  return left;
}

void Study::run_in_turn() {
  const std::vector<Member*> left = left_to_run();
  for (const Member* member : left) {
    options_.tell(fmt::format("to run: {}, of {:.3g} billion cell updates", member->name,
                              1e-9 * member->cell_updates));
  }
  for (Member* member : left) {
    if (ranks_.any(!options_.goes_on())) break;
    RunOptions options = options_.run;
    options.supervisor = [this](const Engine& engine) {
      return (!options_.run.supervisor || options_.run.supervisor(engine)) && options_.goes_on();
    };
    run(*member, options);
  }
  collect();
}

void Study::run_side_by_side() {
  if (options_.one_at_a_time) return run_in_turn();
  std::vector<Member*> all = left_to_run(), own;
  std::ranges::stable_sort(all, std::greater{}, &Member::cell_updates);
  for (std::size_t n = ranks_.index(); n < all.size(); n += ranks_.count()) own.push_back(all[n]);

  const exec::Execution& execution = options_.run.execution;
  const double room = exec::memory_limit() / ranks_.local_count() /
                      (1.5 * std::ranges::max_element(members_, {}, &Member::bytes)->bytes);
  const bool can_share = shares_a_process_ && !execution.device && checkpoints_are_thread_safe();
  const int workers = can_share ? int(clamped(room, 1, execution.threads)) : 1;
  // Runs of one length would end together, and leave the last few with cores to spare.
  const bool are_alike = !own.empty() && own.back()->cell_updates > 0.8 * own.front()->cell_updates;
  const std::size_t last = are_alike ? own.size() % workers : 0;
  run_on_threads(std::span(own).first(own.size() - last), workers);
  run_on_threads(std::span(own).last(last), workers);
  collect();
}

void Study::run_on_threads(std::span<Member* const> members, int workers) {
  workers = std::min(workers, int(members.size()));
  if (workers == 0) return;
  RunOptions options{options_.run.execution};
  options.execution.ranks = {};
  options.execution.threads /= workers;
  options.supervisor = [this](const Engine&) { return options_.goes_on(); };

  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t n = next++; n < members.size() && options_.goes_on(); n = next++)
      run(*members[n], options);
  };
  std::vector<std::jthread> others;
  for (int worker = 1; worker < workers; ++worker) others.emplace_back(work);
  work();
}

void Study::run(Member& member, RunOptions options) {
  const exec::Ranks& ranks = options.execution.ranks;
  const Stopwatch stopwatch;
  try {
    options.folder = folder_of(member);
    const bool resumes = options_.run.mode == ResultsFolder::Mode::resume &&
                         ranks.any(ranks.is_root() && exists(*options.folder / checkpoint_path));
    options.mode = resumes ? ResultsFolder::Mode::resume : ResultsFolder::Mode::overwrite;
    options.notify = {};
    const FinishedRun finished = run_case(case_of(member), options);
    member.status = name(finished.engine->status());
    if (const auto& limit = finished.engine->limit_reached()) {
      member.status = "stopped";
      member.error = fmt::format("{}; {}{}", limit->cause(), limit->remedy(),
                                 finished.engine->may_resume() ? ", and go on with --resume" : "");
    }
  } catch (const std::exception& error) {
    if (ranks.count() > 1) throw;  // the others may be waiting for this one
    member.status = "failed";
    member.error = error.what();
  }
  const std::scoped_lock lock(telling_);
  options_.tell(fmt::format("[{}/{}] {}: {} after {:.1f} s", ++ended_, members_.size(), member.name,
                            member.status, stopwatch.seconds()));
  if (options_.count) options_.count(ended_, members_.size());
}

void Study::collect() {
  for (Member& member : members_) {
    member.status = ranks_.first_text(member.status == "not run" ? "" : member.status);
    if (member.status.empty()) member.status = "not run";
    member.error = ranks_.first_text(member.error);
    if (!ranks_.is_root() || member.status == "not run" || !member.error.empty()) continue;
    member.summary = summary_in(folder_of(member));
    if (member.summary.is_null()) {
      throw Error(fmt::format("{} has no summary; every rank must see the same folders",
                              folder_of(member).string()));
    }
    member.error = member.summary.value("error", "");
  }
}

bool Study::was_interrupted() const {
  return std::ranges::any_of(members_, [](const Member& member) {
    return member.is_asked_for && (member.status == "not run" || member.status == "interrupted");
  });
}

void Study::write(const fs::path& file, std::string_view contents) {
  folder_.value().write_whole(file, contents);
}

void Study::discard(const fs::path& file) {
  if (folder_.value().held(path_ / file)) remove(path_ / file);
}

void Study::report_member(Page& page, const Member& member) const {
  page.heading("The run " + member.name);
  report_picture(page, folder_of(member));
  report_farm_map(page, folder_of(member));
  report_setup(page, member.summary);
  report_histories(page, member.summary, folder_of(member));
}

void Study::report_how_to_repeat(Page& page) const {
  page.heading("To repeat it");
  page.code(options_.command);
  page.paragraph("Each folder under runs/ has its own case and report. This was the study's case:");
  page.code(options_.source.text);
}

}  // namespace wakeline::study
