#pragma once

#include <chrono>

#include "wakeline/run/channels.hpp"
#include "wakeline/run/water/osc_listener.hpp"
#include "wakeline/water/solver.hpp"

namespace wakeline {

/// A water case in progress.
class WaterEngine final : public Engine {
 public:
  /// The whole floor is inspected at the multiples of this many steps.
  static constexpr int inspection_interval = 8;

  static std::vector<Channel> channels_of(const water::Model& model);

  WaterEngine(Case given, const exec::Execution& execution);

  const water::Model& model() const { return definition().water_model(); }
  const water::Solver& solver() const { return solver_; }
  water::Solver& solver() { return solver_; }
  const exec::Execution& execution() const override { return solver_.execution(); }
  std::int64_t step() const override { return solver_.step(); }
  std::int64_t steps_between_pauses() const override;

  /// No step is then taken before its time, as when it listens to OSC.
  void keep_to_the_clock() { keeps_to_the_clock_ = true; }
  std::chrono::steady_clock::time_point next_step_time() const { return next_step_; }

  /// By probe, after the last step.
  const std::vector<std::vector<double>>& readings() const { return readings_; }
  /// Of the water as it is now. It too can find the run diverged.
  const water::Inspection& inspection();

  bool is_healthy() override;
  std::uint64_t state_hash() override { return solver_.hash(); }
  void describe(Json& summary) override;
  std::vector<ResultRow> results() override { return rows_of(channels_, averages()); }

  std::vector<SeriesFile> step_series() const override;
  void read_step(const RowSink& take) const override;

  void save(StateWriter* writer) override;
  void take_over(Engine& earlier) override;
  bool drop_stale_averages() override;
  void check_recording() const override;
  std::unique_ptr<Recorder> record(ResultsFolder* folder,
                                   const CheckpointReader* checkpoint) override;

 private:
  using Clock = std::chrono::steady_clock;

  void advance(std::int64_t end, const Observers& observers) override;
  void load(const StateReader& checkpoint) override;
  void add_warnings(std::vector<std::string>& warnings) const override;

  void wait_for_the_clock();
  void read_probes();
  ChannelAverages averages();

  water::Solver solver_;
  std::vector<Channel> channels_;
  std::vector<std::vector<double>> readings_;
  ChannelAverages averages_;
  water::Inspection inspection_{};
  std::int64_t inspected_step_ = -1;

  std::optional<OscListener> listener_;
  bool keeps_to_the_clock_ = definition().osc_port.has_value();
  Clock::time_point next_step_;
};

/// As VTK.
void write_water_fields(const water::Solver& solver, const std::filesystem::path& path);

}  // namespace wakeline
