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
/// one. It writes no files.
class Engine {
 public:
  /// The whole fluid is inspected at the multiples of this many steps, whatever the calls.
  static constexpr int inspection_interval = 256;

  struct Observers {
    std::function<void(const lattice::Readings&)> step;
    std::function<void(const lattice::Inspection&)> inspection;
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

  /// Takes `steps` steps, or fewer if the flow diverges or becomes steady.
  void run(std::int64_t steps, const Observers& observers = {});

  /// Of the flow as it is now, with the latest change metrics. It too can find the run diverged.
  const lattice::Inspection& inspection();
  /// Over the averaging window so far; before it starts, over the last step alone.
  Averages averages();
  /// |inflow - outflow| over the larger of the two. Empty if nothing flows in or out.
  std::optional<double> flow_mismatch() const;
  std::vector<std::string> warnings() const;

  double stepping_seconds() const { return stepping_seconds_; }
  double cell_updates_per_second() const;

 private:
  void inspect(bool scheduled);
  void judge_steadiness();
  bool averaging() const { return step() >= definition_.timing.average_from; }
  bool steady() const;

  Case definition_;
  lattice::Solver solver_;
  Averages averages_;
  lattice::Inspection inspection_;
  std::int64_t inspected_step_ = -1;
  int quiet_inspections_ = 0;
  std::optional<std::string> divergence_;
  double stepping_seconds_ = 0;
};

}  // namespace wakeline
