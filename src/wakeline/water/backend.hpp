#pragma once

#include <memory>
#include <span>

#include "wakeline/exec/execution.hpp"
#include "wakeline/water/scheme.hpp"

namespace wakeline::water {

/// All but the last two are the state. `u` and `v` are the velocity less the carrier, on the faces
/// toward −x and −y of their cells. `nearness` is the horizon less the distance to a solid, or 0.
enum class Field {
  u,
  v,
  dye,
  bloom,
  foam,
  height,
  earlier_height,
  pressure,
  nearness,
  hull_nearness,
  picture  ///< 0xRRGGBB as a number, until the next pass
};
inline constexpr int state_fields = int(Field::hull_nearness);

constexpr Cell2 extent_of(Field field, Cell2 cells) {
  return {cells[0] + int(field == Field::u), cells[1] + int(field == Field::v)};
}

struct Projection {
  int iterations;
  bool fell_short;
};

/// Sums over the cells that hold water.
struct Census {
  double cells, kinetic_energy, wake_energy, squared_height, dye, squared_divergence;
};

/// The fields, and the passes over them, on one kind of processor. Each pass is done when it
/// returns. `step` counts the steps before the present one.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void draw(std::span<const Stroke> strokes) = 0;
  /// Must follow a change to `nearness`.
  virtual void find_walls() = 0;

  virtual void advect(std::int64_t step) = 0;
  virtual void splat(std::span<const Splats> trails) = 0;
  virtual void ripple(std::span<const Drop> drops, std::int64_t step) = 0;
  virtual void confine_vorticity() = 0;
  virtual Projection project() = 0;
  virtual void compose_picture(std::int64_t step) = 0;

  virtual Census take_census() = 0;
  /// Along a row, from `first`.
  virtual void read(Field field, Cell2 first, std::span<double> values) = 0;
  virtual void write(Field field, Cell2 first, std::span<const double> values) = 0;
};

std::unique_ptr<Backend> make_cpu_backend(const Scheme& scheme, const exec::Execution& execution);
template <class Device>
std::unique_ptr<Backend> make_device_backend(const Scheme& scheme, Device& device);

}  // namespace wakeline::water
