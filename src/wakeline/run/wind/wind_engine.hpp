#pragma once

#include "wakeline/run/engine.hpp"
#include "wakeline/run/wind/channels.hpp"
#include "wakeline/run/wind/inflow_planes.hpp"
#include "wakeline/run/wind/means.hpp"

namespace wakeline {

/// A wind case in progress.
class WindEngine final : public Engine {
 public:
  /// The whole flow is inspected, and sampled for its means, at the multiples of this many steps.
  static constexpr int inspection_interval = 8;

  WindEngine(Case given, const exec::Execution& execution);

  const wind::Model& model() const { return definition().wind_model(); }
  const wind::Solver& solver() const { return solver_; }
  wind::Solver& solver() { return solver_; }
  const exec::Execution& execution() const override { return solver_.execution(); }
  std::int64_t step() const override { return solver_.step(); }
  std::int64_t steps_between_pauses() const override;

  const std::vector<Channel>& channels() const { return channels_; }
  /// Of the flow as it is now. It too can find the run diverged.
  const wind::Inspection& inspection();
  /// Over the averaging window so far; before it starts, over the last step alone.
  ChannelAverages averages();
  /// Of a turbine, probe or sensor by its name, or of the farm by none.
  Statistics average(std::string_view name, std::string_view quantity);
  const FlowMeans& means() const { return means_; }

  bool is_healthy() override { return inspection().is_healthy; }
  std::uint64_t state_hash() override { return solver_.subdomain().hash(); }
  void describe(Json& summary) override;
  std::vector<ResultRow> results() override;

  std::vector<SeriesFile> step_series() const override;
  void read_step(const RowSink& take) const override;

  void save(StateWriter* writer) override;
  void take_over(Engine& earlier) override;
  bool drop_stale_averages() override;
  std::unique_ptr<Recorder> record(ResultsFolder* folder,
                                   const CheckpointReader* checkpoint) override;

 private:
  void advance(std::int64_t end, const Observers& observers) override;
  void load(const StateReader& checkpoint) override;
  std::vector<WatchedMean> watched_means() const override;
  double shortest_window() const override;
  void add_warnings(std::vector<std::string>& warnings) const override;

  void start_from(const Case::InitialCheckpoint& initial);
  void require_stable_start();
  void sample_if_due();
  void break_down(const wind::Breakdown& breakdown);
  std::string shorter_step() const;

  Inflow inflow_;
  wind::Solver solver_;
  std::vector<Channel> channels_;
  ChannelAverages averages_;
  FlowMeans means_;
  std::int64_t means_from_;  ///< the start of the window that `means_` are over

  wind::Inspection inspection_;
  std::int64_t inspected_step_ = -1, loaded_step_ = 0;
  std::optional<Vec3> hot_spot_;   ///< where the last finite flow was fastest, if near the limit
  bool lost_temperature_ = false;  ///< that the initial checkpoint had
};

/// Throws InputError unless the case can start from it.
void check_initial_checkpoint(const Case& definition);

}  // namespace wakeline
