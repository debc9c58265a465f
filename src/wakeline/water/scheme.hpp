#pragma once

#include <cstdint>
#include <span>

#include "wakeline/water/model.hpp"

// What the kernels are told, in cells and steps. Cell (i, j) has its centre at (i, j).
namespace wakeline::water {

constexpr std::size_t count_of(Cell2 cells) { return std::size_t(cells[0]) * cells[1]; }
/// The squares of this side that cover them.
constexpr Cell2 blocks_of(Cell2 cells, int side) {
  return {(cells[0] + side - 1) / side, (cells[1] + side - 1) / side};
}

/// The first of the radii lies along `axis`.
inline Box2 ellipse_bounds(Vec2 center, Vec2 axis, Vec2 radii) {
  const Vec2 half{norm(Vec2{radii.x() * axis.x(), radii.y() * axis.y()}),
                  norm(Vec2{radii.x() * axis.y(), radii.y() * axis.x()})};
  return {center - half, center + half};
}

/// The weight exp(−(s/length)² − (t/width)²), with s along `axis` and t across it.
struct Bump {
  static constexpr int reach = 3;  ///< in lengths and widths; it is 0 beyond

  Vec2 center, axis{1, 0};
  double length = 1, width = 1;

  Box2 bounds() const { return ellipse_bounds(center, axis, reach * Vec2{length, width}); }
};

/// One launch takes this many splats.
inline constexpr int batch_size = 5;

/// Points of one pointer's trail.
struct Splats {
  std::array<Bump, batch_size> bumps;
  int count = 0;
  Vec2 velocity;            ///< to which they drag the water, less the carrier
  double grip, dye, bloom;  ///< of each point
  double max_force;
};

struct Drop {
  Bump bump, lobe;
  double rise;
  Vec2 origin;  ///< on the floor; it has drifted from there, and ends at the first solid
};

/// How an obstacle stands in the water.
struct Presence {
  double grip = 1;    ///< it rises from 0 as the obstacle enters
  double power = 1;   ///< of its rings and froth
  double age = 0;     ///< in seconds
  double splash = 0;  ///< it fades from 1 after the obstacle has entered
};

/// A moving ellipse. With s along `axis` and t across it, the water within moves at `velocity`,
/// which is less the carrier, and at (shear.x t, shear.y s) besides.
struct Blob {
  Vec2 center, axis, radii;
  Vec2 velocity, shear;
  Presence presence;
};

/// The shapes in a mask, on the scheme's grid for them and in rows from the bottom.
struct Silhouettes {
  static constexpr int block = 4;  ///< the side of a square of that grid that has one velocity

  std::span<const float> distance;  ///< in that grid's cells, and negative inside
  std::span<const float> velocity;  ///< over the floor: along x for each block, and then along y
  Presence presence;
};

/// A line with round ends.
struct Stroke {
  Vec2 from, to;
  double radius;
  bool erases;

  void persist(auto& archive) {
    archive({{"from", from}, {"to", to}, {"radius", radius}, {"erases", erases}});
  }
};

/// A plane that moves with the water, on which noise has a period of `period`.
struct NoiseFrame {
  static constexpr int period = 1019;

  Vec2 along, across, origin;
};

/// The model in cells and steps.
class Scheme {
 public:
  /// Distances to solids are known up to here.
  static constexpr int horizon = 64;

  explicit Scheme(const Model& floor);

  double cells(double metres) const { return metres / model.grid.spacing; }
  Vec2 place(Vec2 metres) const { return metres / model.grid.spacing - Vec2{0.5, 0.5}; }
  /// These convert a rate in 1/s, and an acceleration in m/s².
  double per_step(double rate) const { return rate * model.time_step; }
  double force(double acceleration) const { return per_step(acceleration) / model.unit_speed(); }
  /// The width of the band around a solid in which it sheds vorticity.
  double rim() const { return std::clamp(cells(0.04), 1.5, horizon / 2.0); }
  /// The width of the strip along the sides that is damped when the carrier is slow.
  double margin() const { return cells(0.3); }
  double edge_bleed() const;

  /// How far the carrier has gone, to the nearest cell.
  Vec2 drift(double steps) const;
  /// For features of this length and width in metres, lined up with the carrier.
  NoiseFrame noise_frame(Vec2 feature, std::int64_t step) const;

  const Model& model;
  Vec2 carrier;
  double top_speed;
  int substeps;
  double wave_speed, wave_damping;  ///< c and d, of a substep
  /// A mask has a grid of its own, with so many of the floor's cells along the side of one.
  int mask_stride;
  Cell2 mask_cells;
};

}  // namespace wakeline::water
