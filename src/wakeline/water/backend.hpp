#pragma once

#include <functional>
#include <memory>
#include <span>

#include "wakeline/exec/execution.hpp"
#include "wakeline/grid/window.hpp"
#include "wakeline/water/picture/frame.hpp"
#include "wakeline/water/scheme.hpp"

namespace wakeline::water {

/// All but the last are the state. `u` and `v` are the velocity less the carrier, on the faces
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
  hull_nearness
};
inline constexpr int state_fields = int(Field::hull_nearness);

constexpr Cell2 extent_of(Field field, Cell2 cells) {
  return {cells[0] + int(field == Field::u), cells[1] + int(field == Field::v)};
}

/// A field, read this far from each cell that is asked for.
struct ShiftedField {
  Field field;
  Cell2 shift{};
};

/// Takes the field's place among those asked for, the row's place in the window, and its values.
using RowVisitor = std::function<void(int, int, std::span<const double>)>;
/// Sets the values of row j.
using RowFiller = std::function<void(int j, std::span<double>)>;

/// The water at one point: in SI units from Solver, and as the fields store it from Backend.
struct Sample {
  Vec2 velocity;
  double pressure, height, dye;
};

struct Projection {
  int iterations;
  bool fell_short;
};

/// Sums over the cells that hold water.
struct Diagnostics {
  double cells, kinetic_energy, wake_energy, squared_height, dye, squared_divergence;
};

/// The fields, and the passes over them, on one kind of processor. A device only queues the passes,
/// and does them when something is asked of it. `step` counts the steps before the present one.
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
  virtual void immerse(std::span<const Blob> blobs, const std::optional<Silhouettes>& mask,
                       std::int64_t step) = 0;
  virtual void project() = 0;
  /// Does a step's passes, which on a device are one graph, and then samples the water.
  virtual Projection finish_step(std::span<const Vec2> points, std::span<Sample> samples) = 0;

  virtual void compose_picture(Cell2 size, const Moment& moment) = 0;
  virtual void finish() = 0;

  // Each of these waits for a device once.
  /// The one that was composed: 0xRRGGBB in rows from the top, lent until the next.
  virtual std::span<const std::uint32_t> fetch_picture(Cell2 size) = 0;
  virtual Unshaded unshaded_picture(Cell2 size, const Moment& moment) = 0;
  virtual Diagnostics diagnostics() = 0;
  virtual void sample(std::span<const Vec2> points, std::span<Sample> samples) = 0;
  /// `visit` may not call this back end.
  virtual void read(std::span<const ShiftedField> fields, const Window& window,
                    const RowVisitor& visit) = 0;
  /// Gives the same values to each of the fields, whose extents must be equal.
  virtual void write(std::span<const Field> fields, const RowFiller& fill) = 0;
};

std::unique_ptr<Backend> make_cpu_backend(const Scheme& scheme, const exec::Execution& execution);
template <class Device>
std::unique_ptr<Backend> make_device_backend(const Scheme& scheme, Device& device);

}  // namespace wakeline::water
