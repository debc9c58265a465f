#include "wakeline/studio/player.hpp"

#include <fmt/format.h>

#include "wakeline/case/limits.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/water/water_engine.hpp"

namespace wakeline::studio {
namespace {

constexpr auto endless = std::int64_t(cases::max_steps);
constexpr double slice_seconds = 0.008;
constexpr double default_steady_tolerance = 1e-6;
/// A dragged body follows the pointer as if on a critically damped spring, so that a jerk of the
/// hand makes no shock wave. This is its time constant.
constexpr double drag_steps = 40;

template <class Kind>
Kind& engine_for(Engine& engine, const char* task) {
  if (auto* kind = dynamic_cast<Kind*>(&engine)) return *kind;
  throw InputError({}, fmt::format("a {} case cannot {}", engine.definition().solver(), task), "");
}

}  // namespace

Player::Player(Case definition, const exec::Execution& execution)
    : engine_(make_engine(std::move(definition), execution)) {
  if (auto* water = dynamic_cast<WaterEngine*>(engine_.get())) water->keep_to_the_clock();
}

void Player::play() {
  const Timing& timing = engine_->definition().timing;
  if (engine_->definition().is_water() || engine_->status() != Status::interrupted)
    return play_to(endless);
  play_to(timing.steps, timing.steady_tolerance);
}

void Player::play_until(double time) {
  const double step = std::round(time / engine_->definition().time_step());
  if (!(step > double(engine_->step()) && step <= cases::max_steps)) {
    throw InputError({}, fmt::format("cannot run until t = {} s", time),
                     fmt::format("give a time after {:.6g} s, or reset the run", engine_->time()));
  }
  play_to(std::int64_t(step));
}

void Player::play_until_steady() {
  engine_for<LatticeEngine>(*engine_, "stop when it is steady");
  play_to(endless,
          engine_->definition().timing.steady_tolerance.value_or(default_steady_tolerance));
}

void Player::play_to(std::int64_t last_step, std::optional<double> steady_tolerance) {
  if (engine_->divergence() || engine_->failure()) {
    throw InputError({}, "this run cannot go on", "change the case, or reset the run");
  }
  if (auto* lattice = dynamic_cast<LatticeEngine*>(engine_.get()))
    lattice->stop_when_steady(steady_tolerance);
  last_step_ = last_step;
}

void Player::drag(const std::string& body, Vec2 offset) {
  const auto& bodies = engine_for<LatticeEngine>(*engine_, "move a body as it runs").model().bodies;
  const auto found = std::ranges::find(bodies, body, &lattice::Body::name);
  if (found == bodies.end() || !found->motion || !found->motion->external) {
    throw InputError({}, "this body cannot be dragged through the flow",
                     "give it motion.type = \"external\"");
  }
  const Box<3>& range = found->motion->range;
  for (const int axis : {0, 1})
    offset[axis] = clamped(offset[axis], range.low[axis], range.high[axis]);
  const int index = int(found - bodies.begin());
  std::erase_if(drags_, [&](const Drag& drag) { return drag.body == index; });
  drags_.push_back({index, offset});
}

void Player::follow_drags() {
  auto& lattice = dynamic_cast<LatticeEngine&>(*engine_);
  const lattice::Units units = lattice.model().units();
  const double lag = drag_steps * units.time;
  std::erase_if(drags_, [&](const Drag& drag) {
    const lattice::Motion& motion = lattice.model().bodies[drag.body].motion.value();
    const lattice::Readings::Load& now = lattice.solver().readings().bodies[drag.body];
    Vec2 offset = linear_part(now.displacement), velocity = linear_part(now.velocity);
    Vec2 wanted = (drag.goal - offset) / (2 * lag);
    if (norm(wanted) + norm(velocity) < 1e-4 * units.speed()) return true;
    if (norm(wanted) > motion.max_speed) wanted = motion.max_speed / norm(wanted) * wanted;
    velocity += (2 / drag_steps) * (wanted - velocity);
    for (const int axis : {0, 1}) {
      const double next = clamped(offset[axis] + units.time * velocity[axis],
                                  motion.range.low[axis], motion.range.high[axis]);
      velocity[axis] = (next - std::exchange(offset[axis], next)) / units.time;
    }
    lattice.set_body(drag.body, {offset, velocity});
    return false;
  });
}

void Player::stir(const water::Event& event) {
  engine_for<WaterEngine>(*engine_, "be stirred").solver().events().push(event);
}

Clock::time_point Player::due() const {
  if (!is_playing()) return Clock::time_point::max();
  const auto* water = dynamic_cast<const WaterEngine*>(engine_.get());
  return water != nullptr ? water->next_step_time() : Clock::time_point();
}

/// The lattice is at its fastest in whole batches.
std::int64_t Player::slice() const {
  const Case& definition = engine_->definition();
  if (definition.is_water()) return 1;
  const std::int64_t batch = definition.is_wind() ? 1 : lattice::Batch::max_steps;
  const double steps =
      slice_seconds * engine_->cell_updates_per_second() / double(definition.cell_count());
  return batch * std::max<std::int64_t>(std::llround(steps) / batch, 1) - engine_->step() % batch;
}

void Player::advance(const Engine::Observers& observers) {
  const std::int64_t last_step = std::exchange(last_step_, 0);  // so that a failure pauses the run
  const std::int64_t end = std::min(engine_->step() + slice(), last_step);
  const auto has_stopped = [&] {
    return engine_->divergence() || engine_->limit_reached() || engine_->status() == Status::steady;
  };
  do {
    if (!drags_.empty()) follow_drags();
    try {
      engine_->run(drags_.empty() ? end - engine_->step() : 1, observers);
    } catch (const std::exception& error) {
      return engine_->fail(error.what());
    }
  } while (engine_->step() < end && !has_stopped());
  if (!has_stopped()) last_step_ = last_step;
}

}  // namespace wakeline::studio
