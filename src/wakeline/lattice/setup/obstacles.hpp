#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// A body, or its image across a periodic edge. Points and distances are in cells.
class Obstacle {
 public:
  Obstacle(const Model& model, int body, Vec2 shift);

  int body() const { return body_; }
  Vec2 center() const { return shape_.pose().center / spacing_; }
  /// A box around everything that is solid.
  const Box2& bounds() const { return bounds_; }

  /// Negative in the solid; never more than the distance to the surface.
  double clearance(Vec2 point) const;
  std::optional<double> first_hit(Vec2 from, Vec2 to) const;

 private:
  int body_;
  Shape shape_;
  bool hollow_;
  double spacing_;
  Box2 bounds_;
};

/// Questions about the union of several obstacles.
class Obstacles {
 public:
  struct Contact {
    const Obstacle* obstacle;
    double distance;  ///< a clearance, or a fraction of a segment
  };

  explicit Obstacles(std::vector<Obstacle> members) : members_(std::move(members)) {}
  /// Every body and image that is near the domain.
  explicit Obstacles(const Model& model);

  std::span<const Obstacle> members() const { return members_; }
  Obstacles overlapping(const Box2& region) const;

  std::optional<Contact> nearest(Vec2 point) const;
  std::optional<Contact> first_hit(Vec2 from, Vec2 to) const;

 private:
  std::vector<Obstacle> members_;
};

inline Vec2 center_of(Cell2 cell) { return {cell[0] + 0.5, cell[1] + 0.5}; }

}  // namespace wakeline::lattice
