#include "wakeline/lattice/engine/drive_change.hpp"

#include <algorithm>

namespace wakeline {
namespace {

/// The time from now to the run's end.
class Outlook {
 public:
  Outlook(double now, double end) : now_(now), end_(end) {}

  /// Whether a function of time moves from its present value by a share of `scale` that matters.
  bool changes(const std::function<double(double)>& value, double scale) const {
    return differs([&](int, double later) { return std::abs(value(later) - value(now_)); }, scale);
  }

  bool changes(const Formula& formula, double scale) const {
    return formula.uses('t') && changes([&](double time) { return formula({}, time); }, scale);
  }

  /// The samples take the `points` in turn.
  bool changes(const VectorFormula& velocity, const std::vector<Vec3>& points, double scale) const {
    const auto change = [&](int sample, double later) {
      const Vec3 point = points[sample % points.size()];
      return norm(velocity.at(point, later) - velocity.at(point, now_));
    };
    return velocity.uses('t') && !points.empty() && differs(change, scale);
  }

 private:
  bool differs(const std::function<double(int, double)>& change, double scale) const {
    constexpr int samples = 1280;
    for (int i = 0; i < samples; ++i) {
      if (change(i, now_ + (end_ - now_) * (i + 1) / samples) > 1e-6 * scale) return true;
    }
    return false;
  }

  double now_, end_;
};

std::vector<Vec3> points_along(const Grid3& grid, Side side) {
  std::vector<Vec3> points;
  for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) points.push_back(grid.on_side(side, share));
  return points;
}

bool will_move(const lattice::Body& body, const Outlook& outlook, double now, double length) {
  if (!body.motion) return false;
  for (int freedom = 0; freedom < Dof::count; ++freedom) {
    const auto& path = body.motion->paths[freedom];
    if (path && outlook.changes(path, freedom == Dof::angle ? 1 : length)) return true;
  }
  // Even a constant spin moves an outline, unless it is a circle's about its centre.
  return body.turns() && body.angular_velocity({}, now) != 0;
}

}  // namespace

bool drive_is_constant(const lattice::Model& model, double now, double end) {
  const Outlook outlook(now, end);
  const double speed = model.reference_speed, length = model.reference_length;
  for (int number = 0; number < model.sides(); ++number) {
    const lattice::Boundary& boundary = model.boundaries[number];
    const std::vector<Vec3> points = points_along(model.grid, Side::numbered(number));
    if (now < boundary.ramp || outlook.changes(boundary.velocity, points, speed) ||
        outlook.changes(boundary.pressure, model.density * speed * speed))
      return false;
  }
  for (const lattice::Force& force : model.forces) {
    if (outlook.changes(force.acceleration, {Vec3{}}, speed * speed / length)) return false;
  }
  const auto jet_changes = [&](const lattice::Jet& jet) {
    return outlook.changes(jet.flow_rate, speed * length);
  };
  return std::ranges::none_of(model.bodies, [&](const lattice::Body& body) {
    return will_move(body, outlook, now, length) ||
           outlook.changes(body.angular_velocity, speed / length) ||
           (body.surface_velocity.uses('t') &&
            outlook.changes(body.surface_velocity, body.shape.surface_points(model.grid.bounds()),
                            speed)) ||
           std::ranges::any_of(body.jets, jet_changes);
  });
}

}  // namespace wakeline
