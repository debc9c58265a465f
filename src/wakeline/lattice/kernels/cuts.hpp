#pragma once

#include "wakeline/grid/grid.hpp"
#include "wakeline/lattice/kernels/bodies.hpp"
#include "wakeline/lattice/kernels/outline.hpp"

// Where surfaces cut links: once for fixed bodies, and at every step for moving ones.
namespace wakeline::lattice {

/// How far a link reaches, in cells, with room to spare.
constexpr double link_reach_in(int dimensions) { return dimensions == 2 ? 1.5 : 1.8; }

constexpr Vec2 center_of(Cell2 cell) { return {cell[0] + 0.5, cell[1] + 0.5}; }
constexpr Vec3 center_of(const Cell3& cell) { return as_vec(cell) + Vec3{0.5, 0.5, 0.5}; }

/// The path of a population during one step.
template <int Dim>
struct Path {
  /// Halfway, a slip wall may turn it, or another side take it out of the domain.
  enum class Kind { straight, turned, leaving };

  Vec<Dim> start;
  Vec<Dim> first, second;  ///< directions before and after halfway
  Kind kind;
  bool ends_in_solid;

  constexpr Vec<Dim> direction(double fraction) const {
    return kind == Kind::turned && fraction >= 0.5 ? second : first;
  }
  constexpr Vec<Dim> at(double fraction) const {
    return start + 0.5 * first + (fraction - 0.5) * direction(fraction);
  }
};

WAKELINE_INLINE Vec2 sideways(Vec2 direction, double shift) {
  return shift / norm(direction) * perpendicular(direction);
}

/// Along no edge that a link could graze, and on the same line from either end of the link.
WAKELINE_INLINE Vec3 sideways(const Vec3& direction, double shift) {
  if (in_plane(direction) == Vec2{}) return shift * Vec3{0.8, 0.6, 0};
  const Vec3 level = in_space(sideways(in_plane(direction), shift));
  const double sense = 2 * direction.x() + direction.y() > 0 ? 1 : -1;
  return level + 0.6 * sense / norm(direction) * cross3(direction, level);
}

/// The first contact of the path, moved sideways by `shift` cells.
template <class Surface, int Dim>
WAKELINE_INLINE ContactWith<Surface> trace(std::span<const Surface> obstacles,
                                           const Path<Dim>& path, double shift) {
  const int legs = path.kind == Path<Dim>::Kind::turned ? 2 : 1;
  // A surface that lies in a side of the domain leaves the link to that side.
  const double length =
      path.kind == Path<Dim>::Kind::leaving ? 0.5 - 2 * limits::surface_tolerance : 1.0 / legs;
  for (int leg = 0; leg < legs; ++leg) {
    const double from = leg * length;
    const Vec<Dim> offset = sideways(path.direction(from), shift);
    const auto hit = first_hit(obstacles, path.at(from) + offset, path.at(from + length) + offset);
    if (hit) return {hit.obstacle, from + length * hit.distance};
  }
  return {};
}

/// Which body stops the path, and at what fraction of it.
template <class Surface, int Dim>
WAKELINE_INLINE ContactWith<Surface> find_cut(std::span<const Surface> obstacles,
                                              const Path<Dim>& path, Walls walls) {
  using Contact = ContactWith<Surface>;
  const bool interpolated = walls != Walls::stair_stepped;
  // Tracing on both sides tells a link that crosses a corner from one that only grazes it.
  constexpr double shift = limits::surface_tolerance / 2;
  if (const Contact left = interpolated ? trace(obstacles, path, shift) : Contact{}) {
    const Contact right = trace(obstacles, path, -shift);
    if (right) return {left.obstacle, (left.distance + right.distance) / 2};
  }
  if (!path.ends_in_solid) return {};

  const Contact end = nearest(obstacles, path.at(1));
  if (!end) return {};
  if (!interpolated) return {end.obstacle, 0.5};
  // A path that ends far from any surface has gone through a hole in a mesh.
  if (end.distance < -1e-3 && Dim == 3 && !first_hit(obstacles, path.start, path.at(1)))
    return {end.obstacle, 0.5};
  // The path ends on the surface, or grazes it on the way there.
  const double before = end.obstacle->clearance(path.start);
  return {end.obstacle, before / (before - std::min(end.distance, 0.0))};
}

/// The point that a body's torque is taken about.
struct Pivot {
  Vec3 at;
  double max_arm;  ///< no point of the surface is farther away
};

template <class Surface, int Dim>
WAKELINE_INLINE BodyLink cut_link(const Cell3& cell, int toward, const Directions& directions,
                                  const Path<Dim>& path, const ContactWith<Surface>& cut,
                                  bool fluid_behind, const LinkWeights& weights,
                                  const Pivot& pivot) {
  return {.at = cell,
          .body = cut.obstacle->body,
          .toward = static_cast<std::uint8_t>(toward),
          .back = static_cast<std::uint8_t>(directions.opposite(toward)),
          .is_in_gap = !fluid_behind,
          .lattice_weight = directions.weight(toward),
          .weights = weights,
          .direction = in_space(path.direction(cut.distance)),
          .arm = in_space(path.at(cut.distance)) - pivot.at,
          .per_max_arm = 1 / pivot.max_arm};
}

}  // namespace wakeline::lattice
