#pragma once

#include <cstdint>

#include "wakeline/water/model.hpp"

// What the kernels are told, in cells and steps. Cell (i, j) has its centre at (i, j).
namespace wakeline::water {

/// The weight exp(−(s/length)² − (t/width)²), with s along `axis` and t across it.
struct Blob {
  static constexpr int reach = 3;  ///< in lengths and widths; it is 0 beyond

  Vec2 center, axis{1, 0};
  double length = 1, width = 1;

  Box2 bounds() const { return Box2{center, center}.grown(reach * std::max(length, width)); }
};

/// One launch takes this many splats, or this many sources of ripples.
inline constexpr int batch_size = 5;

/// Points of one pointer's trail.
struct Splats {
  std::array<Blob, batch_size> blobs;
  int count = 0;
  Vec2 velocity;            ///< to which they drag the water, less the carrier
  double grip, dye, bloom;  ///< of each point
  double max_force;
};

struct Drop {
  Blob blob, lobe;
  double rise;
  Vec2 origin;  ///< on the floor; it has drifted from there, and ends at the first solid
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
};

}  // namespace wakeline::water
