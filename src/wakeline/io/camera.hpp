#pragma once

#include <span>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// The unit vectors of a view, as a right-handed set.
struct ViewAxes {
  /// From the direction `toward_eye`, with `upward` as near to up as it can be.
  static ViewAxes from(const Vec3& toward_eye, const Vec3& upward) {
    const Vec3 back = toward_eye / norm(toward_eye);
    Vec3 right = cross3(upward, back);
    if (norm(right) < 1e-6) right = cross3({upward.y(), upward.z(), upward.x()}, back);
    right = right / norm(right);
    return {right, cross3(back, right), back};
  }

  /// With y downward, as in a picture, and z toward the eye.
  Vec3 operator()(const Vec3& a) const { return {dot(a, right), -dot(a, up), dot(a, back)}; }

  Vec3 right, up, back;
};

/// A view in perspective.
class Camera {
 public:
  /// Looks at the middle of `box`, so that the `shown` points just fit in `viewport`, in pixels.
  Camera(const ViewAxes& axes, const Box3& box, std::span<const Vec3> shown, const Box2& viewport)
      : axes_(axes),
        distance_(diagonals_away * norm(box.size())),
        eye_(box.center() + distance_ * axes.back) {
    const Vec2 first = in_plane(project(shown.front()));
    Box2 seen{first, first};
    for (const Vec3& point : shown) {
      const Vec2 at = in_plane(project(point));
      seen = seen.joined({at, at});
    }
    focal_length_ =
        std::min(viewport.size().x() / seen.size().x(), viewport.size().y() / seen.size().y());
    center_ = viewport.center() - focal_length_ * seen.center();
  }

  const ViewAxes& axes() const { return axes_; }
  const Vec3& eye() const { return eye_; }
  /// In pixels. Its z is 1 as far away as the middle of the box, and greater nearer the eye.
  Vec3 project(const Vec3& point) const {
    const Vec3 seen = axes_(point - eye_);
    return in_space(center_ - focal_length_ / seen.z() * in_plane(seen), -distance_ / seen.z());
  }
  /// Of a projected point: whether it is well ahead of the eye.
  static bool sees(const Vec3& projected) { return projected.z() > 0 && projected.z() < 20; }
  /// A pixel's side in metres, at the middle of the box.
  double pixel_size() const { return distance_ / focal_length_; }

 private:
  static constexpr double diagonals_away = 1.7;

  ViewAxes axes_;
  double distance_;
  Vec3 eye_;
  double focal_length_ = 1;
  Vec2 center_;
};

}  // namespace wakeline
