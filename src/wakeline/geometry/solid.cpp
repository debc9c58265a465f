#include "wakeline/geometry/solid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/ellipsoid.hpp"
#include "wakeline/geometry/solid_form.hpp"

namespace wakeline {
namespace {

double largest_of(const Vec3& a) {
  return std::max({std::abs(a.x()), std::abs(a.y()), std::abs(a.z())});
}

Vec2 half_of_own_box(const Shape& outline) { return outline.placed({}).bounds().size() / 2; }

double prism_distance(const Shape& outline, double half_span, const Vec3& point) {
  const double across = outline.signed_distance(in_plane(point));
  const double along = std::abs(point.z()) - half_span;
  return across > 0 && along > 0 ? norm(Vec2{across, along}) : std::max(across, along);
}

/// The stretch between the caps' planes meets a cap at its start, a side, or a cap at its end.
std::optional<double> prism_hit(const Shape& outline, double half_span, const Vec3& from,
                                const Vec3& to, double slack) {
  const auto [lowest, highest] = std::minmax({from.z(), to.z()});
  if (lowest > half_span + slack || highest < -half_span - slack) return {};
  const auto between_caps = [&](const Vec3& end, double own) {
    if (std::abs(end.z()) <= half_span + slack) return std::pair(own, in_plane(end));
    const double at =
        clamped((std::copysign(half_span, end.z()) - from.z()) / (to.z() - from.z()), 0, 1);
    return std::pair(at, in_plane(from + at * (to - from)));
  };
  const auto meets_cap = [&](const Vec3& end, Vec2 place) {
    return std::abs(end.z()) >= half_span - slack && outline.signed_distance(place) <= slack;
  };
  const auto [first, start] = between_caps(from, 0);
  const auto [last, end] = between_caps(to, 1);
  if (meets_cap(from, start)) return first;
  if (start == end && std::abs(outline.signed_distance(start)) <= slack) return first;
  if (const auto side = outline.first_hit(start, end)) return std::lerp(first, last, *side);
  if (meets_cap(to, end)) return last;
  return {};
}

}  // namespace

double Solid::Form::reach(const Vec3& direction) const {
  if (kind == Kind::ellipsoid) {
    if (half.x() == half.y() && half.y() == half.z()) return half.x();
    return norm(Vec3{half.x() * direction.x(), half.y() * direction.y(), half.z() * direction.z()});
  }
  if (kind == Kind::mesh) {
    if (std::ranges::count(direction.components, 0.0) == 2) return std::abs(dot(half, direction));
    double farthest = -std::numeric_limits<double>::infinity();
    for (const Vec3& vertex : triangles->tree().vertices()) {
      farthest = std::max(farthest, dot(vertex, direction));
    }
    return scale * farthest;
  }
  const Vec2 across = in_plane(direction);
  const Pose& pose = outline->pose();
  const Shape facing = outline->placed({{}, pose.angle - std::atan2(across.y(), across.x())});
  return norm(across) * facing.bounds().high.x() + dot(pose.center, across) +
         std::abs(direction.z()) * half.z();
}

Solid::Form Solid::Form::bounded() && {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 direction{axes[0][axis], axes[1][axis], axes[2][axis]};
    bounds.low[axis] = center[axis] - reach(-direction);
    bounds.high[axis] = center[axis] + reach(direction);
  }
  return std::move(*this);
}

Solid::Solid(Form form) : form_(std::make_shared<const Form>(std::move(form))) {}

Solid::Solid(const Shape& outline)
    : Solid(Form{
          .kind = Form::Kind::endless,
          .outline = outline,
          .half = in_space(half_of_own_box(outline)),
          .center = in_space(outline.pose().center),
          .bounds = {in_space(outline.bounds().low, -std::numeric_limits<double>::infinity()),
                     in_space(outline.bounds().high, std::numeric_limits<double>::infinity())}}) {}

Solid Solid::prism(const Shape& outline, double span) {
  return Solid(
      Form{Form::Kind::prism, outline, in_space(half_of_own_box(outline), span / 2)}.bounded());
}

Solid Solid::ellipsoid(const Vec3& size) {
  return Solid(Form{Form::Kind::ellipsoid, {}, size / 2}.bounded());
}

Solid Solid::box(const Vec3& size) {
  return Solid(Form{Form::Kind::box, Shape::rectangle(in_plane(size)), size / 2}.bounded());
}

Solid Solid::of(std::shared_ptr<const Mesh> mesh, double scale) {
  const Vec3 half = scale / 2 * mesh->bounds().size();
  return Solid(Form{Form::Kind::mesh, {}, half, std::move(mesh), scale}.bounded());
}

Solid Solid::placed(const Vec3& center, const Vec3& axis, double angle) const {
  if (is_endless()) throw Error("an endless prism is placed by its outline");
  Vec2 turn{std::cos(angle), std::sin(angle)};
  if (std::min(std::abs(turn.x()), std::abs(turn.y())) <= shape_rounding * std::abs(angle)) {
    turn = {std::round(turn.x()), std::round(turn.y())};
  }
  Form form = *form_;
  form.center = center;
  form.axes = (angle == 0 ? Rotation{} : Rotation::about(axis, turn)).axes;
  return Solid(std::move(form).bounded());
}

Solid Solid::moved(const Placement& placement) const {
  if (is_endless()) {
    const Vec3& x_axis = placement.turn.axes[0];
    const Shape outline =
        section().placed({in_plane(placement.moved(center())),
                          section().pose().angle + std::atan2(x_axis.y(), x_axis.x())});
    return Solid(outline).shifted({0, 0, center().z()});
  }
  Form form = *form_;
  form.center = placement.moved(form.center);
  form.axes = placement.turn.after({form.axes}).axes;
  return Solid(std::move(form).bounded());
}

Solid Solid::shifted(const Vec3& by) const {
  Form form = *form_;
  form.center += by;
  form.bounds = {form.bounds.low + by, form.bounds.high + by};
  if (is_endless()) {
    form.outline = section().placed({in_plane(form.center), section().pose().angle});
    const Box2 across = form.outline->bounds();
    form.bounds = {in_space(across.low, form.bounds.low.z()),
                   in_space(across.high, form.bounds.high.z())};
  }
  return Solid(std::move(form));
}

bool Solid::is_endless() const { return form_->kind == Form::Kind::endless; }
const Shape& Solid::section() const { return form_->outline.value(); }
const Mesh* Solid::mesh() const { return form_->triangles.get(); }
Vec3 Solid::center() const { return form_->center; }
Box3 Solid::bounds() const { return form_->bounds; }

double Solid::length() const {
  return 2 * largest_of(form_->kind == Form::Kind::prism ? in_space(in_plane(form_->half))
                                                         : form_->half);
}

double Solid::farthest_from(const Vec3& point, const Vec3& axis) const {
  const Form& form = *form_;
  const auto distance = [&](const Vec3& at) {
    return norm(at - point - dot(at - point, axis) * axis);
  };
  if (form.kind == Form::Kind::ellipsoid) {
    const bool lies_along = axis != Vec3{} && is_round_about(axis);
    return distance(form.center) +
           (lies_along ? form.reach(form.own_direction(Rotation::of_z_to(axis).axes[0]))
                       : largest_of(form.half));
  }
  if (is_endless() && section().view().is_round())
    return distance(form.center) + section().view().ellipse.radii.x();
  double farthest = 0;
  if (form.kind == Form::Kind::mesh) {
    for (const Vec3& vertex : form.triangles->tree().vertices())
      farthest = std::max(farthest, distance(form.to_world(form.scale * vertex)));
    return farthest;
  }
  for (const Ring& ring : section().outline()) {
    for (const Vec2 corner : ring) {
      for (const double z : {-form.half.z(), form.half.z()})
        farthest = std::max(farthest, distance(is_endless() ? in_space(corner, point.z())
                                                            : form.to_world(in_space(corner, z))));
    }
  }
  return farthest;
}

bool Solid::is_round_about(const Vec3& axis) const {
  const Form& form = *form_;
  const auto lies_along = [&](int own) {
    return norm(cross3(form.axes[own], axis)) <= 1e-9 * norm(axis);
  };
  if (form.outline) {
    return form.outline->view().is_round() && lies_along(2) &&
           (is_endless() || form.outline->pose().center == Vec2{});
  }
  if (form.kind == Form::Kind::mesh) return false;
  for (int own = 0; own < 3; ++own) {
    const double second = form.half[(own + 1) % 3], third = form.half[(own + 2) % 3];
    if (second == third && (form.half[own] == second || lies_along(own))) return true;
  }
  return false;
}

double Solid::signed_distance(const Vec3& point, double reach) const {
  const Form& form = *form_;
  if (form.kind == Form::Kind::endless) return form.outline->signed_distance(in_plane(point));
  const Vec3 own = form.to_own(point);
  if (form.kind == Form::Kind::ellipsoid) return Ellipsoid{form.half}.signed_distance(own);
  if (form.outline) return prism_distance(*form.outline, form.half.z(), own);

  const double to_box = std::sqrt(squared_gap(form.bounds, point));
  if (to_box >= reach) return to_box;
  const double cap = reach / form.scale;
  const double nearest = form.triangles->tree().distance(own / form.scale, cap);
  return nearest < cap ? std::max(to_box, form.scale * nearest) : reach;
}

std::optional<double> Solid::first_hit(const Vec3& from, const Vec3& to) const {
  const Form& form = *form_;
  if (form.kind == Form::Kind::endless)
    return form.outline->first_hit(in_plane(from), in_plane(to));
  const Box3 swept = Box3{from, from}.joined({to, to});
  const double slack = shape_rounding * (std::max(largest_of(from), largest_of(to)) +
                                         largest_of(form.center) + largest_of(form.half));
  if (!form.bounds.overlaps(swept.grown(slack))) return {};
  Vec3 start = form.to_own(from), end = form.to_own(to);
  if (form.kind == Form::Kind::mesh) {
    start = start / form.scale;
    end = end / form.scale;
  }
  if (start == end) return {};
  if (form.kind == Form::Kind::ellipsoid) return Ellipsoid{form.half}.first_hit(start, end, slack);
  if (form.outline) return prism_hit(*form.outline, form.half.z(), start, end, slack);
  return form.triangles->tree().first_hit(start, end, slack / form.scale);
}

std::vector<std::uint32_t> Solid::parts_crossed(const Vec3& from, const Vec3& to) const {
  auto crossings = mesh()->tree().crossings(form_->to_own(from) / form_->scale,
                                            form_->to_own(to) / form_->scale);
  std::ranges::stable_sort(crossings, {}, &TriangleTree::Crossing::fraction);
  std::vector<std::uint32_t> parts;
  parts.reserve(crossings.size());
  for (const auto& crossing : crossings) parts.push_back(mesh()->part_of(crossing.face));
  return parts;
}

}  // namespace wakeline
