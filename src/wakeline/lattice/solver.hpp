#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "wakeline/lattice/accumulator_reader.hpp"
#include "wakeline/lattice/start/quiet_start.hpp"
#include "wakeline/lattice/subdomain.hpp"
#include "wakeline/lattice/tables/motion_tables.hpp"
#include "wakeline/lattice/tables/side_tables.hpp"
#include "wakeline/lattice/tables/surface_tables.hpp"

namespace wakeline::lattice {

/// In SI units, with the gauge pressure. All is zero in a solid.
struct CellFlow {
  Vec3 velocity, vorticity;
  double pressure = 0;
  bool is_solid = false;
};

/// Every body, as it stands at these `readings`.
std::vector<Solid> shapes_at(const Model& model, const Readings& readings);

/// The lattice Boltzmann method on one patch, with D2Q9 or D3Q27. It fills in the boundary values
/// for a batch of steps, has a back end take them (step.hpp is the step itself), and turns their
/// sums into readings.
///
/// No result depends on the threads, the ranks, the wavefront's depth or how the steps are divided
/// among calls. Every rank must make the same calls.
class Solver {
 public:
  /// All that changes as it runs, besides the subdomain's rows.
  struct State {
    Readings readings;  ///< of the last step
    Feedback feedback;
    std::int64_t last_tracked_step = 0;
    std::vector<double> outlet_trend;
    std::vector<Kinematics> moving_bodies;
    std::vector<Controls> controls;
    /// By force, in m/s²: what `set_force` has put in place of its formula.
    std::vector<std::optional<Vec3>> set_forces;

    void persist(Archive& archive) {
      archive({{"readings", readings},
               {"feedback", feedback},
               {"last_tracked_step", last_tracked_step},
               {"outlet_trend", outlet_trend},
               {"moving_bodies", moving_bodies},
               {"controls", controls},
               {"set_forces", set_forces}});
    }
  };

  /// The model's origin must be zero. A `parent` must not have stepped yet.
  Solver(Model model, const exec::Execution& execution, const Solver* parent = nullptr);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  const Model& model() const { return model_; }
  const Plan& plan() const { return plan_; }
  const exec::Execution& execution() const { return execution_; }
  std::int64_t step() const { return readings_.step; }
  double time() const { return double(step()) * model_.units().time; }
  /// Those of the last step.
  const Readings& readings() const { return readings_; }

  /// Calls `observe` with the readings of every step, in order. Returns false, and may stop early,
  /// if the guard has seen a cell leave the healthy range or a moving body has halted it.
  bool advance(std::int64_t steps, const std::function<void(const Readings&)>& observe = {});
  /// Whether a device can be sent steps before the readings of earlier ones are known.
  bool can_run_ahead() const { return subdomain_.queue_length() > 1 && moving_bodies_.empty(); }
  /// If so, this takes all the steps as `advance` does, but leaves the last ones on their way.
  /// Until `catch_up`, they count in `submitted_step` alone.
  bool run_ahead(std::int64_t steps, const std::function<void(const Readings&)>& observe);
  bool catch_up(const std::function<void(const Readings&)>& observe);
  std::int64_t submitted_step() const { return submitted_step_; }
  /// Throws InputError if a target is pending and there is more than one of the coarsest level's
  /// steps to take.
  void check_advance(std::int64_t steps) const;
  const std::optional<Halt>& halt() const { return halt_; }

  /// These throw InputError, and then change nothing. A target is pending until a step has taken
  /// it; a later one replaces it.
  void set_body(int body, const BodyChange& change);
  void set_jet(int body, int jet, double flow_rate);
  void set_force(int force, const Vec3& acceleration);
  /// Adds the eddies that break the symmetry of a flow at `speed`, in m/s.
  void disturb(double speed);
  /// By force, in m/s².
  std::vector<Vec3> accelerations(double time) const;
  HydrostaticPressure hydrostatic() const { return hydrostatic_at(time()); }
  /// Of a fixed body, in rad/s.
  double spin(int body, double time) const {
    return controls_[body].spin_at(model_.bodies[body], time);
  }
  /// Of a body's surface, as a smooth field around it. `point` is in metres.
  Vec3 wall_velocity(int body, const Vec3& point) const;
  std::optional<Target> pending(int body) const { return controls_[body].pending; }
  std::vector<Solid> shapes() const { return shapes_at(model_, readings_); }
  Obstacles obstacles() const { return plan_.all_obstacles(moving_bodies_); }

  /// If `track_change` and the model has change metrics, they span the steps since the last such
  /// inspection.
  Inspection inspect(bool track_change);

  /// The flow in a block, on the root. Only the present pressure has its hydrostatic part.
  std::vector<CellFlow> flows_in(const Block& block, FlowSource source = {}) const;
  /// The flow in a window, on the root, without the vorticity. The pressure has `added` in place of
  /// its hydrostatic part.
  std::vector<CellFlow> glance(const Window3& window, const HydrostaticPressure& added,
                               FlowSource source = {}) const;
  /// The same in any cells, on every rank, and with no hydrostatic part.
  std::vector<CellFlow> glance(std::span<const Cell3> cells) const;

  /// Why a moving body might have to stop within a step of the coarsest level, if one might.
  std::optional<Halt> foresee_halt() const {
    return motion_tables_.foresee(controls_, moving_bodies_, step());
  }
  void set_interface_density(double density) { batch_.interface_density = density; }

  const Subdomain& subdomain() const { return subdomain_; }
  Subdomain& subdomain() { return subdomain_; }
  State state() const;
  /// Goes on from `state`, and from the rows that `write_rows` gives the subdomain.
  void restore(const State& state, const std::function<void(Subdomain&)>& write_rows);
  /// Starts from another flow instead of the model's initial velocity. `row` gives an owned row.
  void start_from(const std::function<void(int y, Backend::Row&)>& row);

 private:
  void start();
  HydrostaticPressure hydrostatic_at(double time) const;
  std::vector<Vec3> accelerations_in(std::int64_t step) const;
  void apply_forces(std::int64_t step);
  bool submit_batch(std::int64_t end);
  bool collect_batch(const std::function<void(const Readings&)>& observe);
  std::optional<Halt> find_halt(const AccumulatorReader& accumulators) const;
  void commit_step(const AccumulatorReader& accumulators);
  void update_motion_readings();
  Cell3 worst_cell(const std::vector<Diagnostics<double>>& diagnostics) const;

  Model model_;
  exec::Execution execution_;
  Plan plan_;
  Batch batch_;
  SideTables side_tables_;
  SurfaceTables surface_tables_;
  MotionTables motion_tables_;
  Subdomain subdomain_;
  std::vector<exec::Fixed> accumulators_;
  std::int64_t submitted_step_ = 0;
  std::deque<int> batches_in_flight_;  ///< the number of steps in each, oldest first

  Readings readings_;
  Feedback feedback_;
  std::int64_t last_tracked_step_ = 0;
  std::vector<Kinematics> moving_bodies_;
  std::vector<Controls> controls_;  ///< by body
  std::vector<std::optional<Vec3>> set_forces_;
  std::vector<Vec3> applied_accelerations_;  ///< by force, as the plan has them
  std::optional<Halt> halt_;
  std::optional<QuietStart> quiet_start_;  ///< kept for its children, until the first step
};

}  // namespace wakeline::lattice
