#include "wakeline/studio/player.hpp"

#include <fmt/format.h>

#include "wakeline/schema/limits.hpp"

namespace wakeline::studio {
namespace {

constexpr auto endless = std::int64_t(cases::max_steps);
constexpr double slice_seconds = 0.008;
constexpr double default_steady_tolerance = 1e-6;

}  // namespace

Player::Player(Case definition, const exec::Execution& execution)
    : engine_(make_engine(std::move(definition), execution)) {
  if (engine_->definition().is_for_display) engine_->keep_to_the_clock();
}

void Player::play() {
  const Timing& timing = engine_->definition().timing;
  if (engine_->definition().is_for_display || engine_->status() != Status::interrupted)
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
  play_to(endless,
          engine_->definition().timing.steady_tolerance.value_or(default_steady_tolerance));
}

void Player::play_to(std::int64_t last_step, std::optional<double> steady_tolerance) {
  if (engine_->divergence() || engine_->failure()) {
    throw InputError({}, "this run cannot go on", "change the case, or reset the run");
  }
  controls_->stop_when_steady(steady_tolerance);
  last_step_ = last_step;
}

Clock::time_point Player::due() const {
  if (!is_playing()) return Clock::time_point::max();
  return engine_->next_step_time();
}

std::int64_t Player::slice() const {
  const Case& definition = engine_->definition();
  if (definition.is_for_display) return 1;
  const std::int64_t batch = controls_->batch_steps();
  const double steps =
      slice_seconds * engine_->cell_updates_per_second() / definition.cell_updates();
  return batch * std::max<std::int64_t>(std::llround(steps) / batch, 1) - engine_->step() % batch;
}

void Player::advance(const Engine::Observers& observers) {
  const std::int64_t last_step = std::exchange(last_step_, 0);  // so that a failure pauses the run
  const std::int64_t end = std::min(engine_->step() + slice(), last_step);
  const auto has_stopped = [&] {
    return engine_->divergence() || engine_->limit_reached() || engine_->status() == Status::steady;
  };
  do {
    const bool steps_alone = controls_->follow_drags();
    try {
      engine_->run(steps_alone ? 1 : end - engine_->step(), observers);
    } catch (const std::exception& error) {
      return engine_->fail(error.what());
    }
  } while (engine_->step() < end && !has_stopped());
  if (!has_stopped()) last_step_ = last_step;
}

}  // namespace wakeline::studio
