#include "wakeline/lattice/tables/motion_tables.hpp"

#include <fmt/format.h>

namespace wakeline::lattice {
namespace {

/// A range that was found by sampling may be short by this many cells.
constexpr double sampling_slack = 0.05;

/// How far a degree of freedom is inside its range, in cells.
double room(const MovingBody& body, int freedom, double displacement) {
  return (freedom == Dof::angle ? body.radius : 1) *
         std::min(displacement - body.range.low[freedom], body.range.high[freedom] - displacement);
}

}  // namespace

/// Follows the bodies through the coming steps. Commands are known, and so is the next move of a
/// sprung freedom. Its later ones only widen the doubt about where it is.
class MotionTables::Outlook {
 public:
  /// `known` are the last states that were solved, and `expected` those before the first step to
  /// follow. No sprung body's surface moves more than its `top_speeds` in a step.
  Outlook(const MotionTables& tables, std::span<const Kinematics> known,
          std::span<const Kinematics> expected, std::vector<double> top_speeds)
      : tables_(tables),
        states_(expected.begin(), expected.end()),
        top_speeds_(std::move(top_speeds)) {
    for (std::size_t mover = 0; mover < known.size(); ++mover)
      next_.push_back(predict(tables.bodies_[mover].structure, known[mover], known[mover]));
  }

  const Kinematics& state(std::size_t mover) const { return states_[mover]; }

  /// Takes the step after `done`, which is `unknown` steps after the known one's next, and `left`
  /// from the last to follow. Says why it may not be safe.
  std::optional<Halt> step(std::span<const Controls> controls, std::int64_t done, int unknown,
                           int left) {
    double farthest = 0;
    for (std::size_t mover = 0; mover < states_.size(); ++mover) {
      const MovingBody& body = tables_.bodies_[mover];
      const Kinematics last = states_[mover];
      Kinematics& state = states_[mover] =
          predict(body.structure, last, tables_.command(body, controls[body.index()], last, done));
      for (int i = 0; i < Dof::count; ++i) {
        if (body.structure.is_sprung(i)) state.displacement[i] = next_[mover].displacement[i];
      }
      state.attitude = next_[mover].attitude;
      if (const std::optional<Halt> halt = out_of_range(mover, unknown)) return halt;
      farthest =
          std::max(farthest, body.travel(state.displacement - last.displacement) + drift(mover, 1));
    }
    room_ -= 2 * farthest;  // two may come toward each other
    return room_ >= 0 ? std::nullopt : look_around(unknown, 2 * farthest * left);
  }

 private:
  double drift(std::size_t mover, int steps) const {
    return tables_.bodies_[mover].structure.is_sprung() ? steps * top_speeds_[mover] : 0;
  }

  std::optional<Halt> out_of_range(std::size_t mover, int unknown) const {
    const MovingBody& body = tables_.bodies_[mover];
    for (int i = 0; i < Dof::measured; ++i) {
      const bool is_sprung = body.structure.is_sprung(i);
      if ((i == Dof::angle && !body.turns && !is_sprung) ||
          room(body, i, states_[mover].displacement[i]) >=
              (is_sprung ? drift(mover, unknown) : -sampling_slack))
        continue;
      return Halt{Halt::Reason::max_offset, body.index(), i,
                  !is_sprung && !tables_.model_.bodies[body.index()].motion->external};
    }
    return std::nullopt;
  }

  std::optional<Halt> look_around(int unknown, double enough) {
    std::vector<Neighbourhood::Stance> stances;
    for (std::size_t mover = 0; mover < states_.size(); ++mover) {
      const Body& body = tables_.model_.bodies[tables_.bodies_[mover].index()];
      stances.push_back(
          {placement_of(tables_.model_, body, states_[mover]), drift(mover, unknown)});
    }
    const Encounter closest = tables_.neighbourhood_.closest(stances, enough);
    room_ = closest.room;
    if (room_ >= 0) return std::nullopt;
    return Halt{.reason = Halt::Reason::contact, .body = closest.body, .encounter = closest};
  }

  const MotionTables& tables_;
  std::vector<Kinematics> states_, next_;
  std::vector<double> top_speeds_;
  double room_ = -1;  ///< in cells, at least
};

std::optional<Halt> MotionTables::tabulate(std::span<const Controls> controls,
                                           std::span<const Kinematics> states, int in_flight,
                                           Batch& batch) {
  if (bodies_.empty()) return std::nullopt;
  if (in_flight == 0) expected_.assign(states.begin(), states.end());
  batch.commands.resize(Batch::max_steps * bodies_.size());
  Outlook outlook(*this, states, expected_, std::vector(bodies_.size(), limits::max_speed));
  for (int k = 0; k < batch.steps; ++k) {
    if (auto halt = outlook.step(controls, batch.done + k, in_flight + k, batch.steps - k)) {
      batch.steps = k;
      return k == 0 ? halt : std::nullopt;
    }
    const Vec3 buoyancy = buoyancy_at_(double(batch.done + k + 1) * model_.units().time);
    for (std::size_t mover = 0; mover < bodies_.size(); ++mover) {
      expected_[mover] = outlook.state(mover);
      batch.commands[k * bodies_.size() + mover] = {expected_[mover], buoyancy};
    }
  }
  return std::nullopt;
}

std::optional<Halt> MotionTables::foresee(std::span<const Controls> controls,
                                          std::span<const Kinematics> states,
                                          std::int64_t done) const {
  if (bodies_.empty()) return std::nullopt;
  std::vector<double> top_speeds(bodies_.size());
  // It may gain half the reference speed on the way.
  for (std::size_t mover = 0; mover < bodies_.size(); ++mover)
    top_speeds[mover] = bodies_[mover].travel(states[mover].velocity) + model_.lattice_speed / 2;
  Outlook outlook(*this, states, states, std::move(top_speeds));
  for (int k = 0; k < model_.substeps(); ++k) {
    if (auto halt = outlook.step(controls, done + k, k + 1, model_.substeps() - k)) return halt;
  }
  return std::nullopt;
}

Kinematics MotionTables::command(const MovingBody& body, const Controls& controls,
                                 const Kinematics& last, std::int64_t done) const {
  const Units units = model_.units();
  const Body& owner = model_.bodies[body.index()];
  const double halfway = (double(done) + 0.5) * units.time;
  Kinematics next{last.displacement};
  for (int i = 0; i < Dof::measured; ++i) {
    if (body.structure.rules[i] == Structure::Rule::driven) {
      next.velocity[i] = controls.spin_at(owner, halfway) * units.time;
    } else if (body.structure.rules[i] == Structure::Rule::given && owner.motion->paths[i]) {
      next.displacement[i] = path_at(model_, *owner.motion, i, done + 1);
      next.velocity[i] = next.displacement[i] - last.displacement[i];
    }
  }
  // A target is for the end of the coarsest level's step, and is approached evenly.
  const auto later = double(model_.substeps() - 1 - done % model_.substeps());
  for (int axis = 0; axis < model_.dimensions() && controls.pending; ++axis) {
    const int i = Dof::along(axis);
    const double target = controls.pending->offset[axis] / units.length;
    next.displacement[i] = target - (target - last.displacement[i]) * later / (later + 1);
    next.velocity[i] = controls.pending->velocity[axis] / units.speed();
  }
  if (body.surface_speed(next.velocity) > limits::max_speed * (1 + 1e-9)) {
    throw InputError(
        {},
        fmt::format("body \"{}\" moves at {:.3g} cells a step at t = {:.6g} s", owner.name,
                    body.surface_speed(next.velocity), halfway),
        fmt::format("the limit is {}; smooth any jump in its motion, or use a lower lattice.speed",
                    limits::max_speed));
  }
  return next;
}

}  // namespace wakeline::lattice
