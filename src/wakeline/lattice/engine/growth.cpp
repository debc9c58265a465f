#include "wakeline/lattice/engine/growth.hpp"

#include "wakeline/lattice/engine/lattice_channels.hpp"

namespace wakeline {
namespace {

/// In reference lengths that the flow travels: about a cycle of shedding.
constexpr double growth_span = 6;
/// A sign grows if it gains this factor in a span, and stands above the rounding of float.
constexpr double least_growth = 1.01, rounding_floor = 2e-6;
/// A change between inspections that is over the first must fall to the second in a span. Else it
/// may be a cycle that has stopped growing.
constexpr double least_cycle = 1e-3, least_fall = 0.9;

/// The rms difference from the flow's image in the middle of `axis`, over the reference speed.
double asymmetry(const lattice::Solver& solver, int axis) {
  const Grid3& grid = solver.model().grid;
  if (axis >= dimensions_of(grid)) return 0;
  Window3 window{.stride = int(std::ceil(
                     std::pow(double(grid.cell_count()) / 4096, 1.0 / dimensions_of(grid))))};
  for (const int along : {0, 1, 2}) {
    window.first[along] = (grid.cells[along] - 1) % window.stride / 2;
    window.count[along] = (grid.cells[along] - 1) / window.stride + 1;
  }
  Window3 mirrored = window;
  mirrored.first[axis] =
      grid.cells[axis] - 1 - window.cell(offset_by(window.count, {1, 1, 1}, -1))[axis];
  const auto flows = solver.glance(window, {}), images = solver.glance(mirrored, {});
  double sum = 0;
  window.indices().for_each([&](Cell3 index) {
    const lattice::CellFlow& flow = flows[window.indices().place(index)];
    index[axis] = window.count[axis] - 1 - index[axis];
    lattice::CellFlow image = images[window.indices().place(index)];
    image.velocity[axis] *= -1;
    if (!flow.is_solid && !image.is_solid) sum += squared(norm(flow.velocity - image.velocity));
  });
  return std::sqrt(sum / double(window.size())) / solver.model().reference_speed;
}

}  // namespace

void GrowthWatch::add(const lattice::Hierarchy& solver, const lattice::Inspection::Change& change,
                      int interval) {
  const lattice::Model& model = solver.model();
  double lift_change = 0;
  lifts_.resize(model.bodies.size());
  for (std::size_t i = 0; i < lifts_.size(); ++i) {
    const Vec3 lift =
        cross3(model.drag_direction, solver.readings().bodies[i].force) / unit_force(model);
    lift_change = std::max(lift_change, norm(lift - std::exchange(lifts_[i], lift)));
  }
  const Signs signs{interval * std::hypot(change.ux, change.uy, change.uz), lift_change,
                    asymmetry(solver.root(), 0), asymmetry(solver.root(), 1),
                    asymmetry(solver.root(), 2)};
  for (std::size_t n = 0; n < signs.size(); ++n) peaks_[n] = std::max(peaks_[n], signs[n]);

  const double length = std::min(model.reference_length,
                                 std::ranges::min(in_plane(model.grid.bounds().size()).components));
  if (++inspections_ * interval * model.units().time < growth_span * length / model.reference_speed)
    return;
  bool lives = !last_peaks_;
  for (std::size_t n = 0; n < signs.size() && last_peaks_; ++n)
    lives = lives || peaks_[n] > std::max(least_growth * (*last_peaks_)[n], rounding_floor);
  for (std::size_t n = 0; n < 2 && last_peaks_; ++n)
    lives = lives || peaks_[n] > std::max(least_fall * (*last_peaks_)[n], least_cycle);
  fading_spans_ = lives ? 0 : fading_spans_ + 1;
  last_peaks_ = std::exchange(peaks_, {});
  inspections_ = 0;
}

}  // namespace wakeline
