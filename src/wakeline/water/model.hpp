#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wakeline/core/formula.hpp"
#include "wakeline/core/precision.hpp"
#include "wakeline/geometry/shape.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/water/event.hpp"
#include "wakeline/water/picture/look.hpp"

namespace wakeline::water {

enum class Pressure { multigrid, red_black, jacobi };

struct Hull {
  Shape shape;
  bool is_hollow = false;
  std::shared_ptr<const Bitmap> image;
  bool is_boat = false;  ///< or else, without an image, it is drawn as stone
};

struct Rower {
  Vec2 center;
  double heading;  ///< radians from +x, toward the bow
  double reach;    ///< from the centre line to a blade, with the oar square to the boat
  double period, delay, power;
};

struct Probe {
  std::string name;
  Vec2 at;
};

/// A floor of water, in SI units. Rates are in 1/s, and 0 switches one off.
struct Model {
  /// 15 cells a step at 0.01 m and 1/60 s. It caps each component of the disturbance.
  static constexpr double top_speed = 9;
  static constexpr double density = 1000;

  Precision precision = Precision::float32;
  Grid2 grid;
  double time_step = 0;
  Vec2 carrier;
  Pressure pressure = Pressure::multigrid;

  double center_dissipation = 0, edge_bleed = 0, noise = 0, dye_fade = 0, bloom_fade = 0;
  double confinement = 0, shedding = 0, hull_slip = 0, wash = 0;
  double ripple_speed = 0, ripple_damping = 0, ripple_coupling = 0;
  bool has_foam = false;
  Look look;

  std::optional<VectorFormula> initial_velocity;
  Formula initial_dye, initial_height;

  std::vector<Hull> hulls;
  std::vector<Rower> rowers;
  std::vector<Probe> probes;
  std::vector<RecordedEvent> recording;  ///< by step
  double pointer_radius = 0, brush_width = 0, expiry = 0;

  Vec2 size() const { return grid.bounds().size(); }
  /// From shares of the floor's width and height.
  Vec2 in_metres(Vec2 shares) const { return {shares.x() * size().x(), shares.y() * size().y()}; }
  /// Whether an id is lifted after so many steps of silence.
  bool has_expired(std::int64_t steps) const { return double(steps) * time_step > expiry; }
  /// Of one cell a step.
  double unit_speed() const { return grid.spacing / time_step; }
  /// The fewest parts of a step in which the ripples keep c² ≤ (2 − d)/4 and d ≤ 1.
  double ripple_substeps() const;
  /// With a picture of its own size.
  double memory_bytes() const;
};

}  // namespace wakeline::water
