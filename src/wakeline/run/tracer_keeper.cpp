#include "wakeline/run/tracer_keeper.hpp"

#include "wakeline/run/schedule.hpp"
#include "wakeline/schema/picture_options.hpp"

namespace wakeline {
namespace {

/// At the usual lattice speed, a tracer moves three cells through one frozen flow.
constexpr int steps_a_tracer_move = 64;
/// Released ones move this many reference lengths through one, in so many sub-steps.
constexpr double streak_move = 0.15, streak_sub_steps = 3;
constexpr double particles_a_source = 1200;
constexpr std::ptrdiff_t streak_samples = 2'000'000;

}  // namespace

TracerKeeper::TracerKeeper(const Engine& engine)
    : engine_(engine), options_(engine.definition().output) {
  if (!options_.picture || !(options_.pictures.enabled || options_.video)) return;
  const int finest_level = engine.definition().discretisation.finest_level;
  spread_moves_ = {options_.tracers > 0, std::max(steps_a_tracer_move >> finest_level, 1)};
  const FlowScales& scales = options_.picture->scales;
  release_moves_ = {!options_.picture->tracer_sources.empty(),
                    std::llround(clamped(streak_move * scales.time() / scales.time_step, 1, 256))};
}

std::int64_t TracerKeeper::next_due() const {
  return std::min(wakeline::next_due(spread_moves_, engine_.step()),
                  wakeline::next_due(release_moves_, engine_.step()));
}

void TracerKeeper::carry() {
  if (is_due(spread_moves_, engine_.step(), false)) carry_spread();
  if (is_due(release_moves_, engine_.step(), false)) carry_released();
}

Tracers TracerKeeper::spread_through(const Snapshot& flow) const {
  if (!spread_ || std::ssize(spread_->positions()) != options_.tracers)
    return {flow, options_.tracers};
  Tracers tracers = *spread_;
  tracers.advance(flow, engine_.time() - spread_time_);
  return tracers;
}

void TracerKeeper::carry_spread() {
  const std::vector<PictureView> views = engine_.fields().views({options_.picture->box});
  const std::optional<Snapshot> flow =
      std::ranges::find_if(views, &PictureView::is_main)->snapshot(false);
  if (flow) spread_ = spread_through(*flow);
  spread_time_ = engine_.time();
}

/// The present flow stands for that of half a move before and after, which makes it second order.
void TracerKeeper::carry_released() {
  const FlowScales& scales = options_.picture->scales;
  const std::vector<Vec3>& sources = options_.picture->tracer_sources;
  const double move = double(release_moves_.every) * scales.time_step;
  const exec::Ranks& ranks = engine_.execution().ranks;
  if (!streaklines_) streaklines_.emplace(engine_.time());

  Box3 box{sources.front(), sources.front()};
  for (const std::vector<Vec3>& points : {sources, released()}) {
    for (const Vec3& point : points) box = box.joined({point, point});
  }
  box = box.grown(3 * move * scales.speed);
  const Box3 domain = scales.domain.bounds();
  for (int axis = 0; axis < dimensions_of(scales.domain); ++axis) {
    if (!scales.domain.periodic[axis]) continue;
    box.low[axis] = domain.low[axis];
    box.high[axis] = domain.high[axis];
  }
  std::vector shared{ranks.is_root() ? box : Box3{}};
  ranks.combine(shared);
  const NestedVelocity flow = engine_.fields().velocity(shared.front(), streak_samples);
  if (!ranks.is_root()) return;

  const double lifetime = scales.reach / scales.speed;
  const double each = std::min(particles_a_source, cases::max_tracers / double(sources.size()));
  streaklines_->advance(flow, sources, {lifetime / each, lifetime, 1.001 * move / streak_sub_steps},
                        engine_.time() + move / 2, engine_.execution().threads);
}

std::vector<Vec2> TracerKeeper::spread(const Snapshot& flow) const {
  return has_spread() ? spread_through(flow).positions() : std::vector<Vec2>();
}

std::vector<Vec3> TracerKeeper::released() const {
  return release_moves_.enabled && streaklines_ ? streaklines_->positions(engine_.time())
                                                : std::vector<Vec3>();
}

}  // namespace wakeline
