#include "wakeline/lattice/setup/neighbourhood.hpp"

#include <fmt/format.h>

#include "wakeline/geometry/panels.hpp"
#include "wakeline/geometry/triangle.hpp"

namespace wakeline::lattice {
namespace {

/// In cells. A search that is sure of the room to within this is not taken further, unless it has
/// to tell whether there is any.
constexpr double room_tolerance = 0.25;

/// In cells: how far from a surface its links read. A linear rule looks behind only from the
/// nearer half of a link.
double body_margin(const Model& model) {
  const bool looks_far = model.walls == Walls::quadratic || model.walls == Walls::central_linear;
  return (looks_far ? 2 : 1.5) * std::sqrt(model.dimensions());
}

std::vector<Vec3> points_on(const Model& model, const Body& body) {
  const double spacing = model.grid.spacing;
  const Box3 region =
      body.shape.is_endless()
          ? Box3{in_space(in_plane(body.shape.bounds().low)),
                 in_space(in_plane(body.shape.bounds().high), model.grid.bounds().high.z())}
          : body.shape.bounds();
  const Panelling panelling = model.is_plane()
                                  ? panels_along(body.outline(), false, spacing / 4, {1, 0})
                                  : panels_over(body.shape, region.grown(spacing / 100), spacing);
  std::vector<Vec3> points;
  std::ranges::transform(panelling.panels, std::back_inserter(points), &Panel::corner);
  if (points.empty()) points.push_back(body.shape.center());
  return points;
}

}  // namespace

bool pierces(const Model& model, const Body& body, Side side) {
  const Motion& motion = body.motion.value();
  if (!model.boundaries[side.number()].is_closed() || motion.can_move(Dof::along(side.axis)))
    return false;
  const bool turns = body.turns() && motion.can_move(Dof::angle);
  if ((turns && std::abs(body.axis[side.axis]) < 1 - 1e-12) || motion.tumbles()) return false;
  const Box3 own = body.shape.bounds().grown(limits::probe_tolerance * model.grid.spacing);
  return side.high ? own.high[side.axis] >= model.grid.bounds().high[side.axis]
                   : own.low[side.axis] <= model.grid.origin[side.axis];
}

std::string Encounter::what(const Model& model) const {
  if (with == With::side) return fmt::format("the side {}", Side::numbered(other).name());
  if (with == With::body) return fmt::format("body \"{}\"", model.bodies[other].name);
  return with == With::interface ? "the edge of a level" : "its own periodic image";
}

/// Lowers the room of an Encounter by what one moving body comes near. Lengths are in metres.
class Neighbourhood::Search {
 public:
  Search(const Model& model, const Mover& mover, const Stance& stance, Encounter& closest)
      : model_(model),
        spacing_(model.grid.spacing),
        mover_(mover),
        stance_(stance),
        middle_(stance.placement.moved(mover.balls.front().center)),
        closest_(closest) {}

  void meet_sides() {
    const Box3 domain = model_.grid.bounds();
    for (int number = 0; number < model_.sides(); ++number) {
      const Side side = Side::numbered(number);
      if (model_.grid.periodic[side.axis] || mover_.pierces[number]) continue;
      const bool is_interface = model_.boundaries[number].type == Boundary::Type::interface;
      meet({0, mover_.body, is_interface ? Encounter::With::interface : Encounter::With::side,
            number, is_interface ? 2 * limits::interface_margin : limits::side_margin},
           0, [&](const Vec3& point, double /*reach*/) {
             return side.inward() * (point - (side.high ? domain.high : domain.low))[side.axis];
           });
    }
  }

  void meet_finer_cells(const Box3& box) {
    for_each_image(box, [&](const Vec3& shift) {
      meet({0, mover_.body, Encounter::With::interface, 0, limits::interface_margin}, 0,
           [&](const Vec3& point, double) { return std::sqrt(squared_gap(box, point - shift)); });
    });
  }

  void meet_body(int index, const Stance& stance) {
    const Body& other = model_.bodies[index];
    const bool is_self = index == mover_.body;
    const Encounter met{0, mover_.body,
                        is_self ? Encounter::With::own_image : Encounter::With::body, index,
                        body_margin(model_)};
    const auto meet_image = [&](const Vec3& shift) {
      if (is_self && shift == Vec3{}) return;
      meet(met, stance.doubt, [&](const Vec3& point, double reach) {
        const double distance =
            other.shape.signed_distance(stance.placement.moved_back(point - shift), reach);
        return other.hollow && other.shape.mesh() == nullptr ? -distance : distance;
      });
    };
    if (other.hollow) return meet_image(periods_to(other.shape.center()));
    Box3 box = other.shape.bounds();
    if (other.shape.is_endless()) box.low[2] = box.high[2] = middle_.z();
    for_each_image(stance.placement.moved(box), meet_image, other.shape.is_endless() ? 2 : 3);
  }

 private:
  /// The whole periods that bring a point nearest to the body.
  Vec3 periods_to(const Vec3& point) const {
    Vec3 periods;
    for (int axis = 0; axis < model_.dimensions(); ++axis) {
      const double period = model_.grid.bounds().size()[axis];
      if (model_.grid.periodic[axis])
        periods[axis] = period * std::round((middle_ - point)[axis] / period);
    }
    return periods;
  }

  /// Calls `visit` with the shifts along the first `axes` that may bring a box near the body.
  void for_each_image(const Box3& box, const auto& visit, int axes = 3) const {
    Block images{{}, {1, 1, 1}};
    for (int axis = 0; axis < std::min(axes, model_.dimensions()); ++axis) {
      if (model_.grid.periodic[axis]) images = images.along(axis, -1, 2);
    }
    const Vec3 nearest = periods_to(box.center()), period = model_.grid.bounds().size();
    const double reach = mover_.balls.front().radius +
                         spacing_ * (closest_.room + 2 * limits::interface_margin + stance_.doubt);
    images.for_each([&](const Cell3& image) {
      const Vec3 shift =
          nearest + Vec3{image[0] * period[0], image[1] * period[1], image[2] * period[2]};
      if (squared_gap(box.shifted(shift), middle_) < squared(reach + spacing_ * stance_.doubt))
        visit(shift);
    });
  }

  /// `distance(point, reach)` is to the thing met, which is itself in some `doubt`.
  void meet(Encounter met, double doubt, const auto& distance) {
    const double kept = met.margin + stance_.doubt + doubt;
    const std::vector<Ball>& balls = mover_.balls;
    for (std::size_t n = 0; n < balls.size();) {
      const Ball& ball = balls[n];
      const double reach = ball.radius + spacing_ * (std::max(closest_.room, 0.0) + kept + 1);
      met.room =
          (distance(stance_.placement.moved(ball.center), reach) - ball.radius) / spacing_ - kept;
      const bool is_known =
          ball.next == n + 1 || ball.radius < room_tolerance * spacing_ * met.room;
      if (is_known && met.room < closest_.room) closest_ = met;
      n = is_known || met.room >= closest_.room ? ball.next : n + 1;
    }
  }

  const Model& model_;
  double spacing_;
  const Mover& mover_;
  const Stance& stance_;
  Vec3 middle_;
  Encounter& closest_;
};

Neighbourhood::Neighbourhood(const Model& model) : model_(model) {
  for (int index = 0; index < std::ssize(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    if (!body.motion) continue;
    Mover& mover = movers_.emplace_back(Mover{index, {}, {}});
    for (int side = 0; side < model.sides(); ++side)
      mover.pierces[side] = pierces(model, body, Side::numbered(side));
    std::vector<Vec3> points = points_on(model, body);
    add_balls(points, mover.balls);
  }
}

void Neighbourhood::add_balls(std::span<Vec3> points, std::vector<Ball>& balls) {
  Box3 box{points.front(), points.front()};
  for (const Vec3& point : points) box = box.joined({point, point});
  const std::size_t own = balls.size();
  balls.push_back({box.center(), 0, 0});
  for (const Vec3& point : points)
    balls[own].radius = std::max(balls[own].radius, norm(point - box.center()));
  if (balls[own].radius > 0) {
    const std::size_t half = points.size() / 2;
    std::ranges::nth_element(
        points, points.begin() + std::ptrdiff_t(half), {},
        [axis = nearest_axis(box.size())](const Vec3& at) { return at[axis]; });
    add_balls(points.first(half), balls);
    add_balls(points.subspan(half), balls);
  }
  balls[own].next = balls.size();
}

Encounter Neighbourhood::closest(std::span<const Stance> stances, double enough) const {
  Encounter closest{enough};
  for (std::size_t mover = 0; mover < movers_.size(); ++mover) {
    Search search(model_, movers_[mover], stances[mover], closest);
    search.meet_sides();
    for (const Block& covered : model_.setting.covered)
      search.meet_finer_cells(bounds_of(model_.grid, covered));
    for (int other = 0, moving = 0; other < std::ssize(model_.bodies); ++other)
      search.meet_body(other, model_.bodies[other].motion ? stances[moving++] : Stance{});
  }
  return closest;
}

}  // namespace wakeline::lattice
