#pragma once

#include <span>
#include <vector>

#include "wakeline/lattice/kernels/cuts.hpp"
#include "wakeline/lattice/kernels/hull.hpp"
#include "wakeline/lattice/model.hpp"
#include "wakeline/lattice/setup/voxels.hpp"

namespace wakeline::lattice {

/// A body, or its image across a periodic side. Points and distances are in cells.
class Obstacle {
 public:
  /// An endless prism. It refers to a model's shape, which must outlive it.
  explicit Obstacle(const Outline& outline)
      : body(outline.body),
        hollow(outline.hollow),
        pivot(in_space(outline.center())),
        outline_(outline) {}
  /// Without `voxels`, a mesh has no inside.
  Obstacle(const Solid& solid, double spacing, int its_body, bool is_hollow,
           std::shared_ptr<const Voxels> voxels = {});
  /// A moving solid. If that is a mesh, its `hull` knows the inside.
  Obstacle(const Solid& solid, const Hull& hull);

  /// A box around everything that is solid.
  const Box3& bounds() const { return bounds_; }
  /// The signed distance to the surface, negative in the solid. It may be an underestimate.
  double clearance(const Vec3& point) const;
  std::optional<double> first_hit(const Vec3& from, const Vec3& to) const;
  /// Toward the fluid, at a point near the surface; zero midway between two surfaces.
  Vec3 normal(const Vec3& point) const;

  /// Null unless it is an endless prism.
  const Outline* outline() const { return solid_ ? nullptr : &outline_; }
  const Voxels* voxels() const { return voxels_.get(); }

  int body;
  bool hollow;
  Vec3 pivot;  ///< of its torque and spin

 private:
  Box3 find_bounds() const;

  Outline outline_;  ///< of a solid, it has only the spacing

  std::optional<Solid> solid_;
  std::shared_ptr<const Voxels> voxels_;
  std::shared_ptr<const Hull> hull_;
  Box3 bounds_ = find_bounds();
};

using Obstacles = std::vector<Obstacle>;
using Contact = ContactWith<Obstacle>;

/// The shifts by whole periods that bring some of a box or a body near the domain, in metres.
std::vector<Vec3> periodic_shifts(const Box3& box, const Grid3& grid);
std::vector<Vec3> periodic_shifts(const Body& body, const Grid3& grid);

/// Every fixed body, and every periodic image of one, that is near the domain. `grid` may be
/// coarser than the model's.
Obstacles fixed_obstacles(const Model& model, const Grid3& grid, int threads = 1);

Obstacles joined(Obstacles some, const Obstacles& others);
Obstacles overlapping(std::span<const Obstacle> obstacles, const Box3& region);

/// A bound on the distance from a body's centre or pivot to its surface, in cells.
double max_arm(const Model& model, const Body& body);

/// A point in metres, in cells. That of a plane flow lies in the middle of its layer.
Vec3 in_cells(const Grid3& grid, const Vec3& point);

inline double link_reach_on(const Grid3& grid) { return link_reach_in(dimensions_of(grid)); }

}  // namespace wakeline::lattice
