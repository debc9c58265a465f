#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/controls.hpp"
#include "wakeline/lattice/setup/neighbourhood.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Why a moving body stopped a run.
struct Halt {
  enum class Reason { max_offset, contact, too_fast, no_donor };

  Reason reason;
  int body;
  int freedom = 0;
  /// The limit is not one that was given, but the range found by sampling the body's motion.
  bool sampled = false;
  Encounter encounter{};  ///< of a contact, with the bodies numbered as its patch has them
  /// It came within a step of the coarsest level, and so left the levels at different times.
  bool is_late = false;

  /// Whether the step that would have gone wrong has not been taken, so that the state is good.
  bool is_clean() const {
    return (reason == Reason::max_offset || reason == Reason::contact) && !is_late;
  }
};

/// Fills in a batch's commands for the moving bodies, and keeps each within its range and clear of
/// all else.
class MotionTables {
 public:
  /// `buoyancy_at` a time in seconds is that of a Command.
  MotionTables(const Model& model, const Plan& plan, std::function<Vec3(double)> buoyancy_at)
      : model_(model),
        bodies_(plan.moving.bodies),
        neighbourhood_(model),
        buoyancy_at_(std::move(buoyancy_at)) {}

  /// `states` are those after the last step collected, `in_flight` steps before the batch. Shortens
  /// the batch to the steps that are sure to be safe, and says why if none is. Throws InputError if
  /// a formula is too fast.
  std::optional<Halt> tabulate(std::span<const Controls> controls,
                               std::span<const Kinematics> states, int in_flight, Batch& batch);

  /// Nested patches can stop only between the coarsest level's steps. This says why a body might
  /// not be safe in the next one, after this patch has `done` some steps of its own.
  std::optional<Halt> foresee(std::span<const Controls> controls,
                              std::span<const Kinematics> states, std::int64_t done) const;

 private:
  class Outlook;

  Kinematics command(const MovingBody& body, const Controls& controls, const Kinematics& last,
                     std::int64_t done) const;

  const Model& model_;
  const std::vector<MovingBody>& bodies_;
  Neighbourhood neighbourhood_;
  std::function<Vec3(double)> buoyancy_at_;
  /// After the last step tabulated. Sprung degrees of freedom are not known that far.
  std::vector<Kinematics> expected_;
};

}  // namespace wakeline::lattice
