#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wakeline/case/case.hpp"
#include "wakeline/lattice/solver.hpp"
#include "wakeline/run/averages.hpp"

namespace wakeline {

enum class Status { interrupted, finished, steady, diverged };

/// A case in progress: its solver, averages, health guard and steady stop. Every front end drives
/// one. It writes no files. Every rank must make the same calls.
class Engine {
 public:
  /// The whole fluid is inspected at the multiples of this many steps, whatever the calls.
  static constexpr int inspection_interval = 256;

  using StepObserver = std::function<void(const lattice::Readings&)>;
  struct Observers {
    StepObserver step;
    std::function<void(const lattice::Inspection&)> inspection;
  };

  /// All that changes as it runs, besides the solver.
  struct State {
    std::int64_t average_from = 0;  ///< that `averages` started at
    Averages averages;
    std::optional<lattice::Inspection::Change> change;  ///< the latest
    std::optional<double> steady_tolerance;             ///< that `quiet_inspections` met
    int quiet_inspections = 0;
    std::vector<std::int64_t> eq_only;  ///< of each body's ledger, summed over the whole run

    void persist(Archive& archive) {
      archive(average_from, averages, change, steady_tolerance, quiet_inspections, eq_only);
    }
  };

  Engine(Case definition, const exec::Execution& execution);

  const Case& definition() const { return definition_; }
  const lattice::Model& model() const { return definition_.model; }
  const lattice::Solver& solver() const { return solver_; }
  std::int64_t step() const { return solver_.step(); }
  /// `interrupted` while there are steps left to take.
  Status status() const;
  /// When, where and probably why the run diverged.
  const std::optional<std::string>& divergence() const { return divergence_; }
  /// Set if run() last stopped because a body would have left its range. The state is good.
  const std::optional<InputError>& limit_reached() const { return limit_reached_; }
  /// Why a step was left half done. The readings are then those of the step before, and the flow
  /// must not be stepped, inspected or written.
  const std::optional<std::string>& failure() const { return failure_; }
  void fail(std::string why) { failure_ = std::move(why); }

  /// Takes `steps` steps, or fewer if the flow diverges or becomes steady, or a body reaches its
  /// limit.
  void run(std::int64_t steps, const Observers& observers = {});

  /// As the solver's. The flow must then become steady anew.
  void set_body(int body, const lattice::BodyChange& change);
  void set_jet(int body, int jet, double flow_rate);

  /// Of the flow as it is now, with the latest change metrics. It too can find the run diverged.
  const lattice::Inspection& inspection();
  /// Over the averaging window so far; before it starts, over the last step alone.
  Averages averages();
  /// |inflow - outflow| over the larger of the two. Empty if nothing flows in or out.
  std::optional<double> flow_mismatch() const;
  std::vector<std::string> warnings() const;

  /// Adds to the warnings something that happened to the run.
  void note(std::string event) { events_.push_back(std::move(event)); }
  const std::vector<std::string>& events() const { return events_; }

  const State& state() const { return state_; }
  void restore(const State& state, const lattice::Solver::State& solver_state,
               const std::function<void(lattice::Subdomain&)>& write_rows);
  /// Whether it was restored with averages over another window than its case has.
  bool averages_are_stale() const { return state_.average_from != definition_.timing.average_from; }
  void set_averages(Averages averages);

  /// Since this engine was made or restored.
  double stepping_seconds() const { return stepping_seconds_; }
  double cell_updates_per_second() const;

 private:
  void warn_of_unseen_parts();
  void advance(std::int64_t steps, const Observers& observers);
  void record(const lattice::Readings& readings);
  void inspect(bool scheduled);
  void judge_steadiness();
  bool averaging() const { return step() >= definition_.timing.average_from; }
  bool steady() const;

  Case definition_;
  lattice::Solver solver_;
  State state_;
  lattice::Inspection inspection_;
  std::int64_t inspected_step_ = -1;
  std::optional<std::string> divergence_, failure_;
  std::optional<InputError> limit_reached_;
  std::vector<std::string> setup_warnings_, events_;
  std::int64_t first_step_ = 0;
  double stepping_seconds_ = 0;
};

}  // namespace wakeline
