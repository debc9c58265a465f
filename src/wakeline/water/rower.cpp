#include "wakeline/water/rower.hpp"

namespace wakeline::water {

Event oar_of(const Rower& rower, int side, double time, Vec2 size) {
  constexpr double drive_share = 0.36, pi = std::numbers::pi;
  constexpr double at_catch = radians(52), at_finish = radians(-36);  // toward the bow

  // A stroke starts half way through the recovery, so that the first catch is a whole one.
  const double strokes = (time - rower.delay) / rower.period + (1 + drive_share) / 2;
  const double phase = strokes - std::floor(strokes);
  const bool drives = phase < drive_share;
  const double progress = drives ? phase / drive_share : (1 - phase) / (1 - drive_share);
  // The blade is already moving at the catch, and still is at the finish.
  const double swept = 0.5 - 0.5 * std::cos(pi * (0.15 + 0.7 * progress)) / std::cos(0.15 * pi);
  const double shaft = rower.heading + side * (pi / 2 - std::lerp(at_catch, at_finish, swept));

  const Vec2 lock = rower.center + rotated({0, side * lock_share * rower.reach}, rower.heading);
  const Vec2 blade = lock + rotated({(1 - lock_share) * rower.reach, 0}, shaft);
  return {.kind = Event::Kind::oar,
          .place = {blade.x() / size.x(), blade.y() / size.y()},
          .power = drives ? rower.power * (0.4 + 0.6 * std::sin(pi * progress)) : 0,
          .roll = drives ? 0.0 : 90.0,
          .azimuth = shaft * 180 / pi};
}

}  // namespace wakeline::water
