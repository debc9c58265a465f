#include "wakeline/geometry/contour.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wakeline {

Affine Affine::turn(double angle) {
  const Vec2 direction{std::cos(angle), std::sin(angle)};
  return {direction, perpendicular(direction)};
}

void Contour::line_to(Vec2 to) {
  const Vec2 third = (to - end()) / 3;
  cubic_to(end() + third, to - third, to);
}

void Contour::quadratic_to(Vec2 control, Vec2 to) {
  cubic_to((end() + 2 * control) / 3, (to + 2 * control) / 3, to);
}

void Contour::cubic_to(Vec2 first, Vec2 second, Vec2 to) {
  controls_.insert(controls_.end(), {first, second, to});
}

/// Works on the unit circle of which the ellipse is an image.
void Contour::arc_to(const Arc& arc, Vec2 to) {
  const Vec2 from = end();
  if (from == to) return;
  Vec2 radii{std::abs(arc.radii.x()), std::abs(arc.radii.y())};
  const Vec2 untilted = Affine::turn(-arc.tilt)(0.5 * (to - from));
  Vec2 half_chord{untilted.x() / radii.x(), untilted.y() / radii.y()};
  const double reach = norm(half_chord);
  if (!std::isnormal(reach)) {  // a radius is zero, or vast
    line_to(to);
    return;
  }
  const double sine = std::min(reach, 1.0);  // radii too small to span the chord grow until they do
  radii *= reach / sine;
  half_chord *= sine / reach;

  const double turn = arc.positive ? 1 : -1;
  const double half_sweep = arc.large ? std::numbers::pi - std::asin(sine) : std::asin(sine);
  Vec2 spoke = -half_chord - turn * std::cos(half_sweep) / sine * perpendicular(half_chord);

  // A cubic follows an eighth of a circle to 4e-6 of the radius.
  const int pieces = std::max(1, static_cast<int>(std::ceil(half_sweep / radians(22.5) - 1e-6)));
  const double step = turn * 2 * half_sweep / pieces;
  const double handle = 4.0 / 3 * std::tan(step / 4);
  const Affine stretch = Affine::turn(arc.tilt) * Affine::scale(radii);
  for (int piece = 1; piece <= pieces; ++piece) {
    const Vec2 next_spoke = Affine::turn(step)(spoke);
    const Vec2 next = piece == pieces ? to : end() + stretch(next_spoke - spoke);
    cubic_to(end() + handle * stretch(perpendicular(spoke)),
             next - handle * stretch(perpendicular(next_spoke)), next);
    spoke = next_spoke;
  }
}

void Contour::transform(const Affine& map) {
  for (Vec2& control : controls_) control = map(control);
}

Ring Contour::flattened(double tolerance) const {
  Ring ring{start()};
  for (std::size_t i = 0; i + 3 < controls_.size(); i += 3) {
    const Vec2 a = controls_[i];
    const Vec2 b = controls_[i + 1];
    const Vec2 c = controls_[i + 2];
    const Vec2 d = controls_[i + 3];
    const double bend = std::max(norm(a - 2 * b + c), norm(b - 2 * c + d));
    const int edges = static_cast<int>(std::ceil(std::sqrt(0.75 * bend / tolerance)));  // Wang
    for (int edge = 1; edge < edges; ++edge) {
      const double t = static_cast<double>(edge) / edges;
      const double s = 1 - t;
      ring.push_back(s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d));
    }
    ring.push_back(d);
  }
  return without_repeats(ring);
}

}  // namespace wakeline
