#include "wakeline/lattice/setup/body_links.hpp"

#include "wakeline/lattice/setup/edge_links.hpp"

namespace wakeline::lattice {
namespace {

/// The way that a population travels in one step: straight, unless a slip wall turns it halfway.
struct Path {
  Vec2 start;
  Vec2 first, second;           ///< directions before and after halfway
  std::optional<Cell2> target;  ///< none if it leaves the domain halfway

  bool is_straight() const { return target && first == second; }
  Vec2 direction(double fraction) const { return fraction < 0.5 ? first : second; }
  Vec2 at(double fraction) const {
    return start + 0.5 * first + (fraction - 0.5) * direction(fraction);
  }
};

using Contact = Obstacles::Contact;

Path path_of(const Model& model, Cell2 cell, int toward) {
  const Vec2 c{double(Stencil::cx(toward)), double(Stencil::cy(toward))};
  Path path{center_of(cell), c, c, neighbour(cell, toward)};
  if (const std::optional<Exit> exit = find_exit(model, cell, toward)) {
    const int axis = exit->side.axis;
    const bool slips = model.boundaries[exit->side.number()].type == Boundary::Type::slip;
    if (!slips || exit->other || c[1 - axis] == 0) return {path.start, c, c, std::nullopt};
    path.second[axis] = -c[axis];
    (*path.target)[axis] = cell[axis];
  }
  path.target = model.grid.wrapped(*path.target);
  return path;
}

/// The first contact of the path, moved sideways by `shift` cells.
std::optional<Contact> trace(const Obstacles& obstacles, const Path& path, double shift) {
  const auto leg = [&](double from, double to) {
    const Vec2 direction = path.direction(from);
    const Vec2 offset = shift / norm(direction) * perpendicular(direction);
    std::optional<Contact> hit = obstacles.first_hit(path.at(from) + offset, path.at(to) + offset);
    if (hit) hit->distance = from + (to - from) * hit->distance;
    return hit;
  };
  // A surface that lies in a side of the domain leaves the link to that side.
  if (!path.target) return leg(0, 0.5 - 2 * limits::surface_tolerance);
  if (path.is_straight()) return leg(0, 1);
  const std::optional<Contact> before_turning = leg(0, 0.5);
  return before_turning ? before_turning : leg(0.5, 1);
}

/// Which body stops the path, and at what fraction of it.
std::optional<Contact> find_cut(const Model& model, const Obstacles& obstacles,
                                const SolidMask& solid, const Path& path) {
  if (model.walls == Walls::interpolated) {
    // Tracing on both sides tells a link that crosses a corner from one that only grazes it.
    const std::optional<Contact> left = trace(obstacles, path, limits::surface_tolerance / 2);
    const std::optional<Contact> right = trace(obstacles, path, -limits::surface_tolerance / 2);
    if (left && right) return Contact{left->obstacle, (left->distance + right->distance) / 2};
  }
  if (!path.target || !solid(*path.target)) return std::nullopt;

  const std::optional<Contact> end = obstacles.nearest(path.at(1));
  if (!end) return std::nullopt;
  if (model.walls == Walls::stair_stepped) return Contact{end->obstacle, 0.5};
  // The path ends on the surface, or grazes it on the way there.
  const double before = end->obstacle->clearance(path.start);
  return Contact{end->obstacle, before / (before - std::min(end->distance, 0.0))};
}

void add_links_of(Cell2 cell, const Model& model, const Obstacles& obstacles,
                  const SolidMask& solid, std::vector<BodyLink>& links) {
  std::array<Path, Stencil::size> paths;
  std::array<std::optional<Contact>, Stencil::size> cuts;
  for (int q = 1; q < Stencil::size; ++q) {
    paths[q] = path_of(model, cell, q);
    cuts[q] = find_cut(model, obstacles, solid, paths[q]);
  }

  for (int q = 1; q < Stencil::size; ++q) {
    const std::optional<Contact>& cut = cuts[q];
    if (!cut) continue;
    const int back = Stencil::opposite(q);
    const Body& body = model.bodies[cut->obstacle->body()];
    const Vec2 direction = paths[q].direction(cut->distance);
    const Vec2 arm = paths[q].at(cut->distance) - cut->obstacle->center();
    const Vec2 velocity = surface_velocity(model, body, arm);
    const Vec2 scaled_arm = arm / reach(model, body);
    links.push_back({.x = cell[0],
                     .y = cell[1],
                     .body = cut->obstacle->body(),
                     .toward = static_cast<std::uint8_t>(q),
                     .back = static_cast<std::uint8_t>(back),
                     .lattice_weight = Stencil::weight(q),
                     .weights = bouzidi(cut->distance, paths[back].is_straight() && !cuts[back],
                                        6 * Stencil::weight(q) * dot(direction, velocity)),
                     .direction = {direction.x(), direction.y()},
                     .wall_velocity = {velocity.x(), velocity.y()},
                     .arm = {scaled_arm.x(), scaled_arm.y()}});
  }
}

}  // namespace

std::vector<BodyLink> find_body_links(const Model& model, const Obstacles& obstacles,
                                      const SolidMask& solid, const Slab& slab) {
  std::vector<BodyLink> links;
  for (int row = 0; row < slab.local_rows(); ++row) {
    const int y = slab.global(row);
    const Obstacles in_row = obstacles.overlapping(row_and_links(model.grid, y));
    for (const int x : solid.shore(y)) {
      const Box2 near = Box2{center_of({x, y}), center_of({x, y})}.grown(link_reach);
      add_links_of({x, y}, model, in_row.overlapping(near), solid, links);
    }
  }
  return links;
}

double reach(const Model& model, const Body& body) {
  const Box2 box = body.shape.bounds();
  return (norm(box.center() - body.shape.pose().center) + norm(box.size()) / 2) /
         model.grid.spacing;
}

}  // namespace wakeline::lattice
