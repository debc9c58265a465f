#pragma once

#include <list>

#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"
#include "wakeline/water/engine/osc_listener.hpp"
#include "wakeline/water/solver.hpp"

namespace wakeline {

/// Each is both a field and a quantity of every probe.
struct WaterQuantity {
  OutputField field;
  Quantity::Use use;
  double (*value)(const water::Sample&);
};
std::span<const WaterQuantity> water_quantities();

/// `solver` must outlive them.
std::unique_ptr<FieldSet> water_fields(water::Solver& solver);
/// For studio/web/water.js.
ShaderInputs water_shader_inputs(water::Solver& solver, double pixels_a_metre);
const Migration& water_migration();

/// A water case in progress.
class WaterEngine final : public Engine {
 public:
  /// The whole floor is inspected at the multiples of this many steps.
  static constexpr int inspection_interval = 8;

  WaterEngine(Case given, const exec::Execution& execution);

  const water::Model& model() const { return solver_.model(); }
  water::Solver& solver() { return solver_; }
  const exec::Execution& execution() const override { return solver_.execution(); }
  std::int64_t step() const override { return solver_.step(); }
  std::int64_t steps_between_pauses() const override;
  std::unique_ptr<LiveControls> live_controls() override;
  std::vector<std::pair<std::string, double>> pass_seconds() const override;

  bool is_healthy() override;
  std::uint64_t state_hash() override { return solver_.hash(); }
  void describe(Json& summary, const Averages& averages) override;
  const FieldSet& fields() const override { return *fields_; }
  std::unique_ptr<OwnOutput> own_output() override;

 private:
  void advance(std::int64_t end, const Observers& observers) override;
  void save_solver(StateWriter* writer) override;
  void load_solver(const StateReader& checkpoint) override;
  void take_over_solver(Engine& earlier) override;
  void add_warnings(std::vector<std::string>& warnings) const override;

  Channels water_channels();
  void note_dropped_messages();
  /// Of the water as it is now. It too can find the run diverged.
  const water::Inspection& inspection();

  water::Solver solver_;
  std::unique_ptr<FieldSet> fields_ = water_fields(solver_);
  water::Inspection inspection_{};
  std::int64_t inspected_step_ = -1;
  OscInput input_{definition().as<WaterCase>(), solver_.events()};
  std::list<OscListener> listeners_;
};

}  // namespace wakeline
