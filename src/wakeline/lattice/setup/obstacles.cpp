#include "wakeline/lattice/setup/obstacles.hpp"

#include <iterator>
#include <limits>

namespace wakeline::lattice {
namespace {

Box2 in_cells(const Box2& box, double spacing) { return {box.low / spacing, box.high / spacing}; }

}  // namespace

Obstacle::Obstacle(const Model& model, int body, Vec2 shift)
    : body_(body),
      shape_(model.bodies[body].shape),
      hollow_(model.bodies[body].hollow),
      spacing_(model.grid.spacing) {
  shape_ = shape_.placed({shape_.pose().center + shift, shape_.pose().angle});
  bounds_ = in_cells(shape_.bounds(), spacing_);
  if (hollow_) bounds_ = bounds_.grown(std::numeric_limits<double>::infinity());
}

double Obstacle::clearance(Vec2 point) const {
  const double outside = shape_.signed_distance(spacing_ * point) / spacing_;
  return hollow_ ? -outside : outside;
}

std::optional<double> Obstacle::first_hit(Vec2 from, Vec2 to) const {
  return shape_.first_hit(spacing_ * from, spacing_ * to);
}

Obstacles::Obstacles(const Model& model) {
  constexpr double reach = 4;  // of links and probes beyond the domain, in cells
  const Grid2& grid = model.grid;
  const Box2 near = in_cells(grid.bounds(), grid.spacing).grown(reach);
  const Vec2 period = grid.bounds().size();
  for (int body = 0; body < std::ssize(model.bodies); ++body) {
    const auto images = [&](int axis) {
      return grid.periodic[axis] && !model.bodies[body].hollow ? 2 : 0;
    };
    for (int i = -images(0); i <= images(0); ++i) {
      for (int j = -images(1); j <= images(1); ++j) {
        Obstacle image(model, body, {i * period.x(), j * period.y()});
        if (image.bounds().overlaps(near)) members_.push_back(std::move(image));
      }
    }
  }
}

Obstacles Obstacles::overlapping(const Box2& region) const {
  std::vector<Obstacle> found;
  std::ranges::copy_if(members_, std::back_inserter(found), [&](const Obstacle& obstacle) {
    return obstacle.bounds().overlaps(region);
  });
  return Obstacles(std::move(found));
}

std::optional<Obstacles::Contact> Obstacles::nearest(Vec2 point) const {
  std::optional<Contact> best;
  for (const Obstacle& obstacle : members_) {
    const double clearance = obstacle.clearance(point);
    if (!best || clearance < best->distance) best = {&obstacle, clearance};
  }
  return best;
}

std::optional<Obstacles::Contact> Obstacles::first_hit(Vec2 from, Vec2 to) const {
  std::optional<Contact> best;
  for (const Obstacle& obstacle : members_) {
    const std::optional<double> fraction = obstacle.first_hit(from, to);
    if (fraction && (!best || *fraction < best->distance)) best = {&obstacle, *fraction};
  }
  return best;
}

}  // namespace wakeline::lattice
