#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "wakeline/case/case.hpp"
#include "wakeline/exec/execution.hpp"
#include "wakeline/run/mean_checks.hpp"

namespace wakeline {

class CheckpointReader;
class Recorder;
class ResultsFolder;
class StateReader;
class StateWriter;

using Json = nlohmann::ordered_json;

enum class Status { interrupted, finished, steady, diverged };

/// A line of the table that a run prints.
struct ResultRow {
  std::string name, quantity;
  std::variant<TimeAverage, double, Validity> value;
};

struct SeriesFile {
  std::filesystem::path path;  ///< relative to the results folder
  std::vector<std::string> columns;
};

/// Takes a row of the series with that place in a list of them.
using RowSink = std::function<void(std::size_t series, std::span<const double> row)>;

struct Diagnosis {
  std::string cause, remedy;
};

/// What every diverged run reports: the time, the `event`, its likely cause and a remedy.
std::string divergence_message(double time, std::int64_t step, std::string_view event,
                               const Diagnosis& diagnosis);

/// A case in progress: its solver, averages and health guard. Every front end drives one. Every
/// rank must make the same calls.
class Engine {
 public:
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

  std::vector<std::string> warnings() const;
  /// Adds to the warnings something that happened to the run.
  void note(std::string event) { events_.push_back(std::move(event)); }
  const std::vector<std::string>& events() const { return events_; }

  /// Since this engine was made or restored.
  double stepping_seconds() const { return stepping_seconds_; }
  double cell_updates_per_second() const;

  /// Of the flow as it is now. It can find the run diverged, as can the three that follow.
  virtual bool is_healthy() = 0;
  virtual std::uint64_t state_hash() = 0;
  /// Adds the solver's own entries to the summary.
  virtual void describe(Json& summary) = 0;
  virtual std::vector<ResultRow> results() = 0;

  /// The series that gain a row at every step, and their rows for the last one.
  virtual std::vector<SeriesFile> step_series() const = 0;
  virtual void read_step(const RowSink& take) const = 0;

  /// Only the root has a `writer`.
  virtual void save(StateWriter* writer) = 0;
  /// Puts it where the stored one was, also after a divergence. Each rank reads its own part.
  void restore(const StateReader& stored, std::vector<std::string> events);
  /// Starts the statistics anew if they were restored with another window. Returns whether it did.
  virtual bool drop_stale_averages() = 0;
  /// Puts a new engine where one is whose case lacks some of its last parts. Throws InputError.
  virtual void take_over(Engine& earlier) = 0;

  /// Throws InputError if this machine lacks something that record() needs.
  virtual void check_recording() const {}
  /// Only the root has a `folder`. With a `checkpoint`, its files go on from where they then stood.
  virtual std::unique_ptr<Recorder> record(ResultsFolder* folder,
                                           const CheckpointReader* checkpoint) = 0;

 protected:
  explicit Engine(Case definition) : definition_(std::move(definition)) {}

  /// Takes at least one step toward `end`, unless it finds a reason to stop.
  virtual void advance(std::int64_t end, const Observers& observers) = 0;
  virtual void load(const StateReader& checkpoint) = 0;
  virtual bool steady() const { return false; }
  /// Those that time.mean_tolerance applies to, and the seconds that they must span at least.
  virtual std::vector<WatchedMean> watched_means() const { return {}; }
  virtual double shortest_window() const { return 0; }
  virtual void add_warnings(std::vector<std::string>& warnings) const = 0;

  bool averaging() const { return step() >= definition_.timing.average_from; }
  /// Every rank must call it, and at steps that do not depend on the calls to run().
  void judge_means();
  void unsettle() { has_settled_ = false; }
  void stop_at_limit(InputError why) { limit_reached_ = std::move(why); }
  void count_speed_from_here();
  /// For take_over() in a solver that cannot do so later. Throws InputError.
  static void require_unstarted(const Engine& earlier);

 private:
  Case definition_;
  std::optional<std::string> divergence_, failure_;
  std::optional<InputError> limit_reached_;
  std::vector<std::string> events_;
  std::int64_t first_step_ = 0;
  double stepping_seconds_ = 0;
  bool has_settled_ = false;
};

/// For the case's solver, and on the CPU if the device cannot run it. Throws InputError.
std::unique_ptr<Engine> make_engine(Case definition, exec::Execution execution);

}  // namespace wakeline
