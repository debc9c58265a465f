#include "wakeline/lattice/edge_drive.hpp"

#include <algorithm>

namespace wakeline::lattice {
namespace {

bool is_open_outlet(const Boundary& boundary) {
  return boundary.type == Boundary::Type::outlet && !boundary.zou_he;
}

bool changes_in_time(const Boundary& boundary) { return boundary.velocity.uses('t'); }

}  // namespace

EdgeDrive::EdgeDrive(const Model& model, int outlet_cells)
    : model_(model), perimeter_(model.grid), outlet_cells_(outlet_cells) {
  const std::size_t slots = 3 * std::size_t(perimeter_.size());
  const bool unsteady = std::ranges::any_of(model.boundaries, changes_in_time);
  batch_.push_stride = unsteady ? slots : 0;
  batch_.pushes.resize(unsteady ? Batch::max_steps * slots : slots);
  for (std::size_t start = 0; start < batch_.pushes.size(); start += slots) {
    for (int number = 0; number < 4; ++number) {
      if (changes_in_time(model.boundaries[number])) continue;
      tabulate_pushes(Side::numbered(number), 0, &batch_.pushes[start]);
    }
  }
}

const Batch& EdgeDrive::tabulate(std::int64_t done, int steps, const OutletFeedback& feedback) {
  batch_.steps = steps;
  for (int number = 0; number < 4; ++number) {
    const Boundary& boundary = model_.boundaries[number];
    for (int k = 0; k < steps; ++k) {
      const std::int64_t step = done + k + 1;
      // A population meets a bounce-back edge halfway through its step.
      const double time = (double(step) - (boundary.zou_he ? 0 : 0.5)) * model_.units().time;
      batch_.levels[k][number] = is_open_outlet(boundary)
                                     ? feedback.excess_density(step, std::max(outlet_cells_, 1))
                                     : boundary.ramp_factor(time);
      if (changes_in_time(boundary)) {
        tabulate_pushes(Side::numbered(number), time, &batch_.pushes[k * batch_.push_stride]);
      }
    }
  }
  return batch_;
}

void EdgeDrive::tabulate_pushes(Side side, double time, double* pushes) {
  const Boundary& boundary = model_.boundaries[side.number()];
  const int length = perimeter_.length(side);
  if (length == 0) return;
  sample_velocity(side, time);

  double* slot = pushes + perimeter_.slot(side, 0, -1);
  for (int along = 0; along < length; ++along, slot += 3) {
    for (int parallel = -1; parallel <= 1; ++parallel) {
      const double weight = Stencil::weight(Stencil::direction(1, parallel));
      const Vec2 velocity = velocities_[2 * along + 1 + parallel];
      const double leaving =
          parallel * velocity[1 - side.axis] - side.inward() * velocity[side.axis];
      // The reference density stands in the wall term: the local one would leak mass.
      slot[parallel + 1] = is_open_outlet(boundary) ? 2 * weight : -6 * weight * leaving;
    }
    if (boundary.zou_he) {
      slot[0] = side.inward() * velocities_[2 * along + 1][side.axis];
      slot[1] = velocities_[2 * along + 1][1 - side.axis];
    }
  }
}

void EdgeDrive::sample_velocity(Side side, double time) {
  const Boundary& boundary = model_.boundaries[side.number()];
  const int axis = 1 - side.axis;
  const bool varies = boundary.velocity.uses(axis == 0 ? 'x' : 'y');
  const double speed = model_.units().speed();

  velocities_.resize(2 * std::size_t(perimeter_.length(side)) + 1);
  Vec2 point = side.high ? model_.grid.bounds().high : Vec2{};
  for (std::size_t half = 0; half < velocities_.size(); ++half) {
    point[axis] = 0.5 * double(half) * model_.grid.spacing;
    velocities_[half] =
        varies || half == 0 ? boundary.velocity(point, time) / speed : velocities_[0];
  }

  // Where a wall meets another closed side, the corner stands still.
  if (boundary.type != Boundary::Type::wall) return;
  for (const bool high : {false, true}) {
    const Boundary::Type met = model_.boundaries[Side{axis, high}.number()].type;
    if (met == Boundary::Type::wall || met == Boundary::Type::slip) {
      (high ? velocities_.back() : velocities_.front()) = {};
    }
  }
}

}  // namespace wakeline::lattice
