#pragma once

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/engine/audit.hpp"
#include "wakeline/lattice/engine/extremes.hpp"
#include "wakeline/lattice/engine/growth.hpp"
#include "wakeline/lattice/engine/lattice_channels.hpp"
#include "wakeline/lattice/engine/lattice_fields.hpp"
#include "wakeline/lattice/engine/lattice_means.hpp"
#include "wakeline/lattice/hierarchy.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

/// A lattice case in progress, with its steady stop.
class LatticeEngine final : public Engine {
 public:
  /// The whole fluid is inspected at the multiples of this many steps, whatever the calls. With
  /// levels they are the finest's, as far as that leaves four of the coarsest.
  static constexpr int inspection_interval = 256;
  int steps_between_inspections() const {
    return std::max(inspection_interval >> model().finest_level(), 4);
  }

  /// All that changes as it runs, besides the solver.
  struct State {
    std::optional<lattice::Inspection::Change> change;  ///< the latest
    std::optional<double> steady_tolerance;             ///< that `quiet_inspections` met
    int quiet_inspections = 0;
    std::vector<std::int64_t> eq_only;  ///< of each body's ledger, summed over the whole run
    Audit audit;
    Extremes extremes;
    GrowthWatch growth;
    /// Until the flow has been disturbed: its top speed at the last inspection.
    std::optional<double> undisturbed_speed;

    void persist(Archive& archive) {
      archive({{"change", change},
               {"steady_tolerance", steady_tolerance},
               {"quiet_inspections", quiet_inspections},
               {"eq_only", eq_only},
               {"audit", audit},
               {"extremes", extremes},
               {"growth", growth},
               {"undisturbed_speed", undisturbed_speed}});
    }
  };

  LatticeEngine(Case given, const exec::Execution& execution);

  const lattice::Model& model() const { return solver_.model(); }
  const lattice::Hierarchy& solver() const { return solver_; }
  lattice::Hierarchy& solver() { return solver_; }
  const exec::Execution& execution() const override { return solver_.execution(); }
  std::int64_t step() const override { return solver_.step(); }

  void check_run(std::int64_t steps) const override { solver_.check_advance(steps); }
  std::int64_t steps_between_pauses() const override;
  std::unique_ptr<LiveControls> live_controls() override;

  /// As the solver's. The flow must then become steady anew.
  void set_body(int body, const lattice::BodyChange& change);
  void set_jet(int body, int jet, double flow_rate);
  void set_force(int force, const Vec3& acceleration);

  /// In place of the case's time.steady_tolerance. A flow that was steady goes on.
  void stop_when_steady(std::optional<double> tolerance);

  /// Of the flow as it is now, with the latest change metrics. It too can find the run diverged.
  const lattice::Inspection& inspection();
  /// |inflow - outflow| over the larger of the two. Empty if nothing flows in or out.
  std::optional<double> flow_mismatch() const;
  /// Between a body's surface force and its control volume's. Empty if they were not compared.
  std::optional<double> force_mismatch(std::size_t body) const;

  /// The case's verdict, unless the run has shown the body to be under-resolved.
  Validity validity(std::size_t body) const;

  bool is_healthy() override { return !inspection().unhealthy_cell; }
  std::uint64_t state_hash() override { return solver_.hash(); }
  void describe(Json& summary, const Averages& averages) override;
  const FieldSet& fields() const override { return *fields_; }
  std::vector<NumberTable> tables() const override { return means_.tables(); }
  std::unique_ptr<OwnOutput> own_output() override;

  const State& state() const { return state_; }

 private:
  void advance(std::int64_t end, const Observers& observers) override;
  void save_solver(StateWriter* writer) override;
  void load_solver(const StateReader& checkpoint) override;
  void take_over_solver(Engine& earlier) override;
  std::vector<ResultRow> rows_of(std::size_t channel, const Averages& averages) const override;
  bool steady() const override;
  std::vector<WatchedMean> watched_means(const Averages& averages) const override;
  double shortest_window() const override;
  bool may_settle() const override;
  void add_warnings(std::vector<std::string>& warnings) const override;

  State first_state() const;
  SamplingWindow sampling_window() const;
  bool has_surfaces() const {
    return definition().output.surfaces && step() > 0 && !divergence() && !failure();
  }
  void start_from(const Case::InitialCheckpoint& initial);
  void warn_of_unseen_parts();
  void inspect(bool scheduled);
  void disturb_when_under_way(double max_mach);
  void judge_steadiness();
  void forget_steadiness();

  lattice::Hierarchy solver_;
  LatticeMeans means_{definition(), solver_, [this] { return sampling_window(); }};
  std::unique_ptr<FieldSet> fields_ = lattice_fields(solver_, means_);
  State state_;
  lattice::Inspection inspection_;
  std::int64_t inspected_step_ = -1;
  std::vector<std::string> setup_warnings_;
};

const Migration& lattice_migration();

}  // namespace wakeline
