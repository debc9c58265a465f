#pragma once

#include <optional>

#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/timing.hpp"

namespace wakeline {

/// As a case names the picture of bodies and vortices in space.
inline constexpr const char* vortices_name = "vortices";

inline constexpr int least_picture_side = 128, most_picture_side = 7680;

/// What a solver expects of a flow, in SI units. A video takes its pace and its colours from this.
struct FlowScales {
  Grid3 domain;
  double speed, length, density, viscosity;
  double disturbance;  ///< the share of the speed by which the flow departs from it
  double finest_spacing;
  double reach;  ///< how far a tracer is worth following
  double time_step;
  double step_cost;  ///< roughly, in nanoseconds of one core

  double time() const { return length / speed; }
};

/// How a case wants its pictures and videos.
struct PictureOptions {
  using Range = std::optional<std::array<double, 2>>;

  FlowScales scales;
  Range range;  ///< of the first pictured quantity
  std::optional<Box3> box;
  std::optional<Cell2> size;

  bool shows_vortices = false;
  std::optional<double> vortex_level;
  Range vortex_range, cp_range;
  std::optional<Vec3> camera;

  std::vector<std::string> filmed;  ///< quantities, or `vortices_name`
  std::optional<std::int64_t> video_every;
  std::int64_t video_from = 0;

  std::vector<Vec3> tracer_sources;
};

}  // namespace wakeline

namespace wakeline::cases {

/// `output.picture_size`, with its default in words. Reading it throws InputError.
Key picture_size_key(std::string_view absent);
Cell2 read_picture_size(const Node& size);

/// Of [output] and [tracer], for a solver that can film these `quantities`.
std::vector<Key> picture_keys(Words quantities);

/// Gives `output`, which has its pictured quantities, the rest. Throws InputError.
void read_pictures(const Node& root, const FlowScales& scales, OutputOptions& output);

}  // namespace wakeline::cases
