#pragma once

#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "wakeline/io/page.hpp"
#include "wakeline/run/run_case.hpp"
#include "wakeline/schema/schema.hpp"

namespace wakeline::study {

struct Options {
  CaseSource source;
  /// Its folder, mode and execution are the study's. Runs that have the machine to themselves also
  /// get the rest.
  RunOptions run;
  bool one_at_a_time = false;
  std::function<bool()> goes_on = [] { return true; };  ///< any thread may ask
  std::string command;                                  ///< that repeats the study
  std::string name;  ///< of its report and its new folder; by default, the case file's
  /// Told how many runs have ended: before the first, and after each. Any thread may call it, but
  /// only one at a time. A convergence study may add runs as it goes.
  std::function<void(std::size_t ended, std::size_t runs)> count;

  std::string title() const { return name.empty() ? source.file.stem().string() : name; }
  void tell(const std::string& news) const {
    if (run.notify) run.notify(news);
  }
};

/// What a study leaves for its caller to show. Only the root has the table and texts.
struct Findings {
  enum class End { done, failed, diverged, interrupted };

  End end = End::done;
  std::filesystem::path folder;
  TextTable table;
  std::size_t text_columns = 1;
  std::vector<std::string> warnings, remarks;

  /// The table in aligned columns, and then the remarks.
  std::string text() const;
};

/// One run of a study.
struct Member {
  std::string name;  ///< of its folder
  std::vector<std::string> overrides;
  bool is_asked_for = true;  ///< or else it is an earlier command's, which is reported and not run

  double cell_updates = 0, bytes = 0;
  std::optional<double> stream_speed, wind_from;  ///< if its case has them
  std::vector<std::string> case_warnings;
  std::string status = "not run";  ///< as in its summary, "stopped" at a max_offset, or "failed"
  std::string error;
  Json summary;  ///< on the root

  bool has_results() const { return status == "finished" || status == "steady"; }
};

/// Variations of a case, each run into a folder under runs/. Every rank must make the same calls.
class Study {
 public:
  /// Checks every member before it touches the folder, in which it will write `files`, of which
  /// the first lists the runs. Throws InputError.
  Study(const Options& options, std::vector<Member> members,
        const std::vector<std::filesystem::path>& files);

  /// Both go on after a member that diverges or fails, and skip those that a resumed study has.
  void run_side_by_side();
  void run_in_turn();

  const std::vector<Member>& members() const { return members_; }
  const std::filesystem::path& folder() const { return path_; }
  std::filesystem::path folder_of(const Member& member) const {
    return path_ / "runs" / member.name;
  }
  const cases::Schema& schema() const { return *schema_; }
  std::string title() const { return options_.title(); }
  bool was_interrupted() const;
  /// On the root.
  void write(const std::filesystem::path& file, std::string_view contents);
  /// Removes a file, if an earlier command wrote it here. On the root.
  void discard(const std::filesystem::path& file);
  /// Its picture, set-up and load histories.
  void report_member(Page& page, const Member& member) const;
  void report_how_to_repeat(Page& page) const;

 private:
  Case case_of(const Member& member) const;
  std::size_t check(Member& member);
  void find_earlier_results(Member& member, const Case& definition) const;
  void open_folder(const std::vector<std::filesystem::path>& files);
  void clear_runs(const ResultsFolder& folder, const std::filesystem::path& table) const;
  std::vector<Member*> left_to_run();
  void run_on_threads(std::span<Member* const> members, int workers);
  void run(Member& member, RunOptions options);
  void collect();

  const Options& options_;
  const exec::Ranks& ranks_;
  std::vector<Member> members_;
  const cases::Schema* schema_ = nullptr;
  std::optional<ResultsFolder> folder_;  ///< on the root
  std::filesystem::path path_;
  std::set<std::filesystem::path> sources_;  ///< what the members read, if it is to overwrite
  bool shares_a_process_ = true;
  std::mutex telling_;
  std::size_t ended_ = 0;
};

}  // namespace wakeline::study
