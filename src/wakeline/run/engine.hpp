#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "wakeline/run/averages.hpp"
#include "wakeline/run/live_controls.hpp"
#include "wakeline/run/mean_checks.hpp"
#include "wakeline/run/own_output.hpp"
#include "wakeline/run/solver_kind.hpp"

namespace wakeline {

class FieldSet;
class StateWriter;

enum class Status { interrupted, finished, steady, diverged };

/// A line of the table that a run prints.
struct ResultRow {
  std::string name, quantity;
  std::variant<TimeAverage, double, Validity> value;
};

/// Rows of numbers under headings, which a run writes at its end as NAME.csv.
struct NumberTable {
  std::string name;
  std::vector<std::string> columns;
  std::vector<std::vector<double>> rows;

  std::vector<double> column(std::string_view heading) const;
};

SeriesFile series_of(const Channel& channel);

struct Diagnosis {
  std::string cause, remedy;
};

/// What every diverged run reports: the time, the `event`, its likely cause and a remedy.
std::string divergence_message(double time, std::int64_t step, std::string_view event,
                               const Diagnosis& diagnosis);

/// A case in progress: a solver, which publishes its channels, fields and state, with their
/// averages and a health guard. Every front end drives one. Every rank must make the same calls.
class Engine {
 public:
  using Clock = std::chrono::steady_clock;

  /// They find what is new in the engine.
  struct Observers {
    std::function<void()> step, inspection;
  };

  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  const Case& definition() const { return definition_; }
  virtual const exec::Execution& execution() const = 0;
  virtual std::int64_t step() const = 0;
  double time() const { return double(step()) * definition_.time_step(); }

  /// `interrupted` while there are steps left to take.
  Status status() const;
  /// When, where and probably why the run diverged.
  const std::optional<std::string>& divergence() const { return divergence_; }
  void diverge(std::string message) { divergence_ = std::move(message); }
  /// Set if run() last stopped because a body would have left its range. The state is good.
  const std::optional<InputError>& limit_reached() const { return limit_reached_; }
  /// Whether the remedy for that limit is one that `--resume` accepts.
  bool may_resume() const { return may_resume_; }
  /// Why a step was left half done. The readings are then those of the step before, and the flow
  /// must not be stepped, inspected or written.
  const std::optional<std::string>& failure() const { return failure_; }
  void fail(std::string why) { failure_ = std::move(why); }

  /// Throws InputError if run() would refuse.
  virtual void check_run(std::int64_t /*steps*/) const {}
  /// Takes `steps` steps, or fewer if the flow diverges or becomes steady, or a body reaches its
  /// limit.
  void run(std::int64_t steps, const Observers& observers = {});
  /// About a tenth of a second's.
  virtual std::int64_t steps_between_pauses() const = 0;
  /// No step is then taken before its time, as with live input.
  void keep_to_the_clock() { keeps_to_the_clock_ = true; }
  Clock::time_point next_step_time() const { return next_step_; }
  virtual std::unique_ptr<LiveControls> live_controls();

  std::vector<std::string> warnings() const;
  /// Adds to the warnings something that happened to the run.
  void note(std::string event) { events_.push_back(std::move(event)); }
  const std::vector<std::string>& events() const { return events_; }

  /// Since this engine was made or restored.
  double stepping_seconds() const { return stepping_seconds_; }
  double cell_updates_per_second() const;
  /// Of each pass of the last step, if the solver times them.
  virtual std::vector<std::pair<std::string, double>> pass_seconds() const { return {}; }

  const Channels& channels() const { return channels_; }
  /// By stepped channel, after the last step: the time, and then each quantity.
  const std::vector<std::vector<double>>& readings() const { return readings_; }
  /// One for each of those.
  std::vector<SeriesFile> step_series() const;
  virtual const FieldSet& fields() const = 0;
  /// Each is whole on the root alone.
  virtual std::vector<NumberTable> tables() const { return {}; }
  virtual std::unique_ptr<OwnOutput> own_output() { return std::make_unique<OwnOutput>(); }

  /// Of the flow as it is now. It can find the run diverged, as can the four that follow.
  virtual bool is_healthy() = 0;
  virtual std::uint64_t state_hash() = 0;
  /// The first step of the averaging window.
  std::int64_t average_from() const { return averages_.from; }
  /// Over the averaging window so far; before it starts, over the last step alone.
  Averages averages();
  /// Adds to the summary what is not a channel's statistics.
  virtual void describe(Json& summary, const Averages& averages) = 0;
  std::vector<ResultRow> results();

  /// Only the root has a `writer`.
  void save(StateWriter* writer);
  /// Puts it where the stored one was, also after a divergence. Each rank reads its own part.
  void restore(const StateReader& stored, std::vector<std::string> events);
  /// Starts the statistics anew if they were restored with another window, and then returns them.
  Averages* drop_stale_averages();
  /// Puts a new engine where one is whose case lacks some of its last parts. Throws InputError.
  void take_over(Engine& earlier);

 protected:
  explicit Engine(Case definition) : definition_(std::move(definition)) {}
  /// Once the solver has its first state.
  void publish(Channels channels);

  /// Takes at least one step toward `end`, unless it finds a reason to stop.
  virtual void advance(std::int64_t end, const Observers& observers) = 0;
  /// advance() calls these after every step, and after every inspection.
  void end_step(const Observers& observers);
  void end_inspection(const Observers& observers);

  virtual void save_solver(StateWriter* writer) = 0;
  virtual void load_solver(const StateReader& stored) = 0;
  virtual void take_over_solver(Engine& earlier) = 0;

  /// Its lines in the table of results, without its name. By default, its printed quantities.
  virtual std::vector<ResultRow> rows_of(std::size_t channel, const Averages& averages) const;
  virtual bool steady() const { return false; }
  /// Those that time.mean_tolerance applies to, and the seconds that they must span at least.
  virtual std::vector<WatchedMean> watched_means(const Averages& /*averages*/) const { return {}; }
  virtual double shortest_window() const { return 0; }
  /// Whether the solver's own means are ready for the run to stop.
  virtual bool may_settle() const { return true; }
  virtual void add_warnings(std::vector<std::string>& warnings) const = 0;

  bool averaging() const { return step() >= definition_.timing.average_from; }
  const Averages& raw_averages() const { return averages_; }
  /// The last that may yet take the place of the averaging window, or else that itself.
  const Averages& latest_window() const {
    return later_windows_.empty() ? averages_ : later_windows_.back();
  }
  void unsettle() { has_settled_ = false; }
  void stop_at_limit(InputError why, bool may_resume) {
    limit_reached_ = std::move(why);
    may_resume_ = may_resume;
  }
  /// For take_over_solver() in a solver that cannot do so later. Throws InputError.
  static void require_unstarted(const Engine& earlier);

 private:
  void take_readings();
  /// Every rank must call it, and at steps that do not depend on the calls to run().
  void judge_means();
  void move_window_on();
  bool has_stale_averages() const;
  double seconds_in(const Averages& window) const;
  void wait_for_the_clock();
  void count_speed_from_here();

  Case definition_;
  Channels channels_;
  std::vector<std::vector<double>> readings_;
  Averages averages_;
  /// With Timing::finds_window: those that start later, one of which may take its place.
  std::vector<Averages> later_windows_;
  std::optional<std::string> divergence_, failure_;
  std::optional<InputError> limit_reached_;
  bool may_resume_ = true;
  std::vector<std::string> events_;
  std::int64_t first_step_ = 0;
  double stepping_seconds_ = 0;
  bool has_settled_ = false;
  bool keeps_to_the_clock_ = definition_.takes_live_input;
  Clock::time_point next_step_;
};

/// For the case's solver, and on the CPU if the device cannot run it. Throws InputError.
std::unique_ptr<Engine> make_engine(Case definition, exec::Execution execution);

}  // namespace wakeline
