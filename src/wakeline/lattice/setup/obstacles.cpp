#include "wakeline/lattice/setup/obstacles.hpp"

#include <iterator>

namespace wakeline::lattice {
namespace {

/// In cells. Distances to a mesh are exact only this far, which keeps their search short.
constexpr double mesh_reach = 4;

std::array<bool, 6> closed_sides(const Model& model) {
  std::array<bool, 6> closed{};
  std::ranges::transform(model.boundaries, closed.begin(), &Boundary::is_closed);
  return closed;
}

}  // namespace

Obstacle::Obstacle(const Solid& solid, double spacing, int its_body, bool is_hollow,
                   std::shared_ptr<const Voxels> voxels)
    : body(its_body),
      hollow(is_hollow),
      pivot(solid.center() / spacing),
      outline_{solid.is_endless() ? solid.section().view() : ShapeView{}, spacing, body, hollow},

      solid_(solid.is_endless() ? std::nullopt : std::optional(solid)),
      voxels_(std::move(voxels)) {}

Obstacle::Obstacle(const Solid& solid, const Hull& hull)
    : Obstacle(solid, hull.outline.spacing, hull.outline.body, false) {
  if (solid.mesh() != nullptr) hull_ = std::make_shared<const Hull>(hull);
}

Box3 Obstacle::find_bounds() const {
  constexpr double far = std::numeric_limits<double>::infinity();
  if (!solid_)
    return {in_space(outline_.bounds().low, -far), in_space(outline_.bounds().high, far)};
  const Box3 box = solid_->bounds();
  return Box3{box.low / outline_.spacing, box.high / outline_.spacing}.grown(hollow ? far : 0);
}

double Obstacle::clearance(const Vec3& point) const {
  if (!solid_) return outline_.clearance(in_plane(point));
  const double spacing = outline_.spacing;
  const double distance = solid_->signed_distance(spacing * point, mesh_reach * spacing) / spacing;
  if (hull_) return is_solid(hull_->clearance(point)) ? -distance : distance;
  const bool is_negated = solid_->mesh() == nullptr ? hollow : voxels_ && voxels_->is_solid(point);
  return is_negated ? -distance : distance;
}

std::optional<double> Obstacle::first_hit(const Vec3& from, const Vec3& to) const {
  if (!solid_) return outline_.first_hit(in_plane(from), in_plane(to));
  return solid_->first_hit(outline_.spacing * from, outline_.spacing * to);
}

Vec3 Obstacle::normal(const Vec3& point) const {
  if (!solid_) return in_space(outline_.normal(in_plane(point)));
  Vec3 rise;
  for (const int axis : {0, 1, 2}) {
    Vec3 step;
    step[axis] = 1e-3;
    rise[axis] = clearance(point + step) - clearance(point - step);
  }
  return rise / (norm(rise) + std::numeric_limits<double>::min());
}

std::vector<Vec3> periodic_shifts(const Box3& box, const Grid3& grid) {
  constexpr double beyond = 4;  // the reach of links and probes past the domain, in cells
  const Box3 near = grid.bounds().grown(beyond * grid.spacing);
  Block images{{}, {1, 1, 1}};
  for (const int axis : {0, 1, 2}) {
    if (grid.periodic[axis] && std::isfinite(box.size()[axis])) images = images.along(axis, -2, 3);
  }
  std::vector<Vec3> shifts;
  images.for_each([&](const Cell3& image) {
    Vec3 shift;
    for (const int axis : {0, 1, 2}) shift[axis] = image[axis] * grid.bounds().size()[axis];
    if (near.overlaps(box.shifted(shift))) shifts.push_back(shift);
  });
  return shifts;
}

std::vector<Vec3> periodic_shifts(const Body& body, const Grid3& grid) {
  return body.hollow ? std::vector{Vec3{}} : periodic_shifts(body.shape.bounds(), grid);
}

Obstacles fixed_obstacles(const Model& model, const Grid3& grid, int threads) {
  Obstacles obstacles;
  for (int index = 0; index < std::ssize(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    if (body.motion) continue;
    for (const Vec3& shift : periodic_shifts(body, model.grid)) {
      const Solid image = body.shape.shifted(shift);
      std::shared_ptr<const Voxels> voxels;
      if (image.mesh() != nullptr)
        voxels =
            std::make_shared<const Voxels>(image, grid, closed_sides(model), body.hollow, threads);
      Obstacle& obstacle =
          obstacles.emplace_back(image, grid.spacing, index, body.hollow, std::move(voxels));
      // Images that join up are one body, which has one pivot.
      for (int axis = 0; axis < 3 && !model.is_plane(); ++axis) {
        if (image.bounds().size()[axis] / grid.spacing >=
            model.grid.bounds().high[axis] / grid.spacing - limits::surface_tolerance)
          obstacle.pivot[axis] = body.shape.center()[axis] / grid.spacing;
      }
    }
  }
  return obstacles;
}

Obstacles joined(Obstacles some, const Obstacles& others) {
  some.insert(some.end(), others.begin(), others.end());
  return some;
}

Obstacles overlapping(std::span<const Obstacle> obstacles, const Box3& region) {
  Obstacles found;
  std::ranges::copy_if(obstacles, std::back_inserter(found), [&](const Obstacle& obstacle) {
    return obstacle.bounds().overlaps(region);
  });
  return found;
}

double max_arm(const Model& model, const Body& body) {
  Box3 box = body.shape.bounds();
  if (body.shape.is_endless()) {
    box.low[2] = 0;
    box.high[2] = model.is_plane() ? 0 : model.grid.bounds().high.z();
  }
  return (norm(box.center() - body.pivot()) + norm(box.size()) / 2) / model.grid.spacing;
}

Vec3 in_cells(const Grid3& grid, const Vec3& point) {
  const Vec3 place = point / grid.spacing;
  return dimensions_of(grid) == 2 ? in_space(in_plane(place), 0.5) : place;
}

}  // namespace wakeline::lattice
