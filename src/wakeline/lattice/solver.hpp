#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "wakeline/exec/execution.hpp"
#include "wakeline/grid/flow_row.hpp"
#include "wakeline/lattice/edge_drive.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// What one step measures, in SI units and per metre of span.
struct Readings {
  struct Load {
    Vec2 force;
    double torque;
  };
  struct Point {
    Vec2 velocity;
    double pressure;
  };

  std::int64_t step = 0;
  std::vector<Load> bodies;
  std::vector<Point> probes;
  double inflow = 0, outflow = 0;  ///< kg/s through the outermost cells of inlets and outlets
};

/// The whole fluid at one step.
struct Inspection {
  /// Root mean square change a step; that of velocity is over the reference speed.
  struct Change {
    double ux, uy, density;
  };

  double kinetic_energy = 0;  ///< the mean of |u|²/2
  double mean_density = 0;
  double max_mach = 0;
  std::optional<Change> change;
  /// The middle one of the cells outside the health guard's limits.
  std::optional<Cell2> unhealthy_cell;
};

/// The D2Q9 lattice Boltzmann method. No result depends on the threads, the wavefront's depth or
/// how the steps are divided among calls.
class Solver {
 public:
  Solver(Model model, const exec::Execution& execution);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  const Model& model() const { return model_; }
  const Plan& plan() const { return plan_; }
  const exec::Execution& execution() const { return execution_; }
  std::int64_t step() const { return readings_.step; }
  double time() const { return double(step()) * model_.units().time; }
  /// Of the last step.
  const Readings& readings() const { return readings_; }

  /// Calls `observe` with the readings of every step, in order.
  void advance(std::int64_t steps, const std::function<void(const Readings&)>& observe = {});

  /// If `track_change` and the model has change metrics, they span the steps since the last such
  /// inspection.
  Inspection inspect(bool track_change);

  /// Passes every row of the flow to `take`, from the bottom up.
  void scan(const std::function<void(const FlowRow&)>& take) const;

  /// The post-collision populations of a row, minus their weights; zero in solid cells.
  void read_populations(int y, Backend::Row& row) const;
  std::uint64_t state_hash() const;

 private:
  void initialise();
  void read_tallies(std::span<const exec::Fixed> tallies);
  Cell2 worst_cell(const std::vector<Census<double>>& census) const;

  Model model_;
  Plan plan_;
  exec::Execution execution_;
  EdgeDrive drive_;
  OutletFeedback feedback_;
  std::unique_ptr<Backend> backend_;
  std::vector<double> reaches_;  ///< by body
  std::vector<exec::Fixed> tallies_;
  Readings readings_;
  std::int64_t last_tracked_step_ = 0;
};

}  // namespace wakeline::lattice
