#include "wakeline/lattice/case/travel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wakeline/core/frequency.hpp"
#include "wakeline/lattice/case/limits.hpp"

namespace wakeline::cases {
namespace {

/// In cells a step. A slower oscillation is put down to rounding.
constexpr double faintest_oscillation = 1e-7;

DofVector on_paths(const lattice::Motion& motion, double time) {
  DofVector place;
  for (int freedom = 0; freedom < Dof::count; ++freedom) {
    if (motion.paths[freedom]) place[freedom] = motion.paths[freedom](time);
  }
  return place;
}

/// The step of a sample, of which there are `count`. Where steps are left out the choice is
/// irregular, so as not to keep time with a period.
std::int64_t sampled_step(std::int64_t sample, std::int64_t count, std::int64_t steps) {
  if (sample == count) return steps;
  if (count == steps) return sample;
  const double scatter = std::fmod(double(sample) * std::numbers::phi, 1.0);
  return std::int64_t(std::ceil((double(sample) - scatter) * double(steps) / double(count)));
}

}  // namespace

Travel sample_travel(const lattice::Body& body, const lattice::Units& units, std::int64_t steps) {
  const lattice::Motion& motion = *body.motion;
  const bool varies = !body.angular_velocity.is_constant() ||
                      std::ranges::any_of(motion.paths, [](auto& path) { return bool(path); });
  const std::int64_t count = std::min(steps, varies ? max_path_samples : 1);

  DofVector place = on_paths(motion, 0);
  Travel travel{.range = {place, place}};
  const double radius = body.radius();
  std::array<FrequencyMeter, Dof::measured> meters;
  double spun = 0, spin = body.angular_velocity({}, 0), top_spin = std::abs(spin);
  for (std::int64_t sample = 1, last_step = 0; sample <= count; ++sample) {
    const std::int64_t step = sampled_step(sample, count, steps);
    const DofVector before =
        step == last_step + 1 ? place : on_paths(motion, double(step - 1) * units.time);
    place = on_paths(motion, double(step) * units.time);
    const double last_spin =
        std::exchange(spin, body.angular_velocity({}, double(step) * units.time));
    spun += (last_spin + spin) / 2 * double(step - last_step) * units.time;
    last_step = step;
    top_spin = std::max(top_spin, std::abs(spin));

    const DofVector turned = place + DofVector{0, 0, spun};
    const DofVector velocity = (place - before) / units.time + DofVector{0, 0, spin};
    travel.range = travel.range.joined({turned, turned});
    travel.top_speed = std::max(travel.top_speed, surface_speed(velocity, radius));
    travel.path_speed = std::max(travel.path_speed, norm(linear_part(velocity)));
    for (int freedom = 0; freedom < Dof::measured; ++freedom) {
      meters[freedom].add(velocity[freedom] * (freedom == Dof::angle ? radius : 1));
    }
  }
  // The spin may be summed by another rule, which differs by up to one step's turn.
  travel.range.low[Dof::angle] -= top_spin * units.time;
  travel.range.high[Dof::angle] += top_spin * units.time;
  for (int freedom = 0; freedom < Dof::measured; ++freedom) {
    if (const auto cycles = meters[freedom].frequency(faintest_oscillation * units.speed())) {
      travel.frequency[freedom] = *cycles * double(count) / (double(steps) * units.time);
    }
  }
  return travel;
}

}  // namespace wakeline::cases
