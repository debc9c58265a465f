#pragma once

#include "wakeline/run/engine.hpp"
#include "wakeline/wind/engine/inflow_planes.hpp"
#include "wakeline/wind/engine/means.hpp"
#include "wakeline/wind/engine/wind_fields.hpp"

namespace wakeline {

/// A wind case in progress.
class WindEngine final : public Engine {
 public:
  /// The whole flow is inspected, and sampled for its means, at the multiples of this many steps.
  static constexpr int inspection_interval = 8;

  /// `inflow` is from open_inflow() or open_stream().
  WindEngine(Case given, Inflow inflow, const exec::Execution& execution);

  const wind::Model& model() const { return definition().as<WindCase>().model; }
  const wind::Solver& solver() const { return solver_; }
  wind::Solver& solver() { return solver_; }
  const exec::Execution& execution() const override { return solver_.execution(); }
  std::int64_t step() const override { return solver_.step(); }
  std::int64_t steps_between_pauses() const override;

  /// Of the flow as it is now. It too can find the run diverged.
  const wind::Inspection& inspection();

  bool is_healthy() override { return inspection().is_healthy; }
  std::uint64_t state_hash() override { return solver_.flow().hash(); }
  void describe(Json& summary, const Averages& averages) override;
  const FieldSet& fields() const override { return *fields_; }
  std::vector<NumberTable> tables() const override { return means_.tables(); }
  std::unique_ptr<OwnOutput> own_output() override;

 private:
  void advance(std::int64_t end, const Observers& observers) override;
  void save_solver(StateWriter* writer) override;
  void load_solver(const StateReader& checkpoint) override;
  void take_over_solver(Engine& earlier) override;
  std::vector<ResultRow> rows_of(std::size_t channel, const Averages& averages) const override;
  std::vector<WatchedMean> watched_means(const Averages& averages) const override;
  double shortest_window() const override;
  void add_warnings(std::vector<std::string>& warnings) const override;

  const std::optional<wind::Stream>& stream() const { return definition().as<WindCase>().stream; }
  wind::InflowSource timed_inflow();
  void start_from(const Case::InitialCheckpoint& initial);
  void require_stable_start();
  void sample_if_due();
  void break_down(const wind::Breakdown& breakdown);
  std::string shorter_step() const;

  Inflow inflow_;
  double inflow_seconds_ = 0;
  wind::Solver solver_;
  FlowMeans means_;
  std::unique_ptr<FieldSet> fields_ = wind_fields(solver_, means_);

  wind::Inspection inspection_;
  std::int64_t inspected_step_ = -1, loaded_step_ = 0;
  std::optional<Vec3> hot_spot_;   ///< where the last finite flow was fastest, if near the limit
  bool lost_temperature_ = false;  ///< that the initial checkpoint had
};

/// Each turbine, the farm, and each probe and sensor.
Channels wind_channels(WindEngine& engine);
const Migration& wind_migration();

/// Throws InputError unless the case can start from it.
void check_initial_checkpoint(const Case& definition);

}  // namespace wakeline
