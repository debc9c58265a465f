#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/controls.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Why a moving body stopped a run. After `max_offset` the state is good: the step that would have
/// left the range has not been taken. After the others it is not.
struct Halt {
  /// An overshoot is a max_offset that was reached within a step of the coarsest level.
  enum class Reason { max_offset, too_fast, no_donor, overshoot };

  Reason reason;
  int body;
  int freedom = 0;
  /// The limit is not one that was given, but the range found by sampling the body's motion.
  bool sampled = false;
};

/// Fills in a batch's commands for the moving bodies, and keeps each within its range.
class MotionTables {
 public:
  MotionTables(const Model& model, const Plan& plan) : model_(model), bodies_(plan.moving.bodies) {}

  /// `states` are those after the last step collected, `in_flight` steps before the batch. Shortens
  /// the batch to the steps that are sure to stay in range, and says why if none is. Throws
  /// InputError if a formula is too fast.
  std::optional<Halt> tabulate(std::span<const Controls> controls,
                               std::span<const Kinematics> states, int in_flight, Batch& batch);

  /// Nested patches can stop only between the coarsest level's steps. This says why a body might
  /// leave its range in the next one, from its speed at `time`.
  std::optional<Halt> foresee(std::span<const Controls> controls,
                              std::span<const Kinematics> states, double time) const;

 private:
  Kinematics command(const MovingBody& body, const Controls& controls, const Kinematics& last,
                     const Batch& batch, int k) const;

  const Model& model_;
  const std::vector<MovingBody>& bodies_;
  /// After the last step tabulated. Sprung degrees of freedom are not known that far.
  std::vector<Kinematics> expected_;
};

}  // namespace wakeline::lattice
