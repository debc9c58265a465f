#pragma once

#include <functional>

#include "wakeline/water/backend.hpp"
#include "wakeline/water/event_queue.hpp"
#include "wakeline/water/mask.hpp"
#include "wakeline/water/stirring.hpp"

namespace wakeline::water {

enum class Pass {
  input,
  advection,
  splats,
  ripples,
  vorticity,
  obstacles,
  projection,
  picture,
  fetch
};
inline constexpr std::array pass_names{"input",     "advection",  "splats",  "ripples", "vorticity",
                                       "obstacles", "projection", "picture", "fetch"};

/// Means over the water, in SI units.
struct Inspection {
  double kinetic_energy;
  double wake_energy;  ///< of the velocity less the carrier
  double rms_height, dye, rms_divergence;
};

/// Stable fluids on a carrier flow, with ripples on top.
class Solver {
 public:
  /// `model` must outlive it. Throws InputError.
  Solver(const Model& model, const exec::Execution& execution);

  void advance();
  /// Each pixel is 0xRRGGBB, in rows from the top. They are lent until the next picture.
  std::span<const std::uint32_t> paint(Cell2 size);
  Unshaded unshaded_picture(Cell2 size);
  /// The time, and the oars and rowers as they now stand. Valid until the next call.
  Moment moment();

  const Model& model() const { return scheme_.model; }
  const exec::Execution& execution() const { return execution_; }
  Backend& backend() const { return *backend_; }
  EventQueue& events() { return events_; }
  Mask& mask() { return mask_; }
  std::int64_t step() const { return step_; }

  EventCounts event_counts() const;
  std::vector<double> ids_in_the_water() const { return stirring_.ids(); }
  /// Of the last step's projection, and the steps in which it stopped short of its aim.
  int iterations() const { return iterations_; }
  std::int64_t shortfalls() const { return shortfalls_; }
  /// By pass, when each last ran. A device does a step's passes together, so their time all counts
  /// as the projection's. Likewise the picture's counts as its fetching.
  const std::array<double, pass_names.size()>& seconds() const { return seconds_; }

  /// At the model's probes. A step samples them, so that this costs no wait for a device.
  std::span<const Sample> probes() const;

  // Each of these waits for a device once.
  Inspection inspect() const;
  Sample sample(Vec2 at) const;
  /// The flow in a window's cells, in the window's order, with the velocity at their centres.
  std::vector<Sample> flow(const Window& window) const;
  /// Fields as they are stored, as [field][place in the window].
  std::vector<std::vector<double>> read(std::span<const Field> fields, const Window& window) const;
  /// Calls `visit(j, values)` for each row of a field as it is stored. It may not read this solver.
  void read(Field field, const std::function<void(int, std::span<const double>)>& visit) const;
  /// Likewise, for `fill` to set them.
  void write(Field field, const RowFiller& fill);

  std::uint64_t hash() const;

  /// Takes out the blobs and the mask, without a trace.
  void lift_obstacles() {
    stirring_.clear_blobs();
    mask_.clear();
  }

  /// All the state but the fields.
  void persist(Archive& archive) {
    archive({{"step", step_},
             {"shortfalls", shortfalls_},
             {"events", events_},
             {"stirring", stirring_},
             {"mask", mask_}});
  }

 private:
  void place_hulls();
  void set_initial_state();
  void check_device() const;
  std::vector<std::vector<double>> read_shifted(std::span<const ShiftedField> fields,
                                                const Window& window) const;
  template <class Work>
  void timed(Pass pass, const Work& work);

  exec::Execution execution_;
  Scheme scheme_;
  std::unique_ptr<Backend> backend_;
  EventQueue events_;
  Stirring stirring_;
  Mask mask_{scheme_};
  std::int64_t step_ = 0, shortfalls_ = 0;
  int iterations_ = 0;
  std::vector<Rod> rods_;
  std::array<double, pass_names.size()> seconds_{};
  std::vector<Vec2> probe_places_;
  mutable std::vector<Sample> probes_;
  mutable bool probes_are_current_ = false;
};

}  // namespace wakeline::water
