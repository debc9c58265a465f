#include "wakeline/lattice/cpu/moving_band.hpp"

namespace wakeline::lattice::cpu {
namespace {

/// Of the `count` cells along an axis, those whose centres lie in `box`.
Rows cells_in(const Box2& box, int axis, int count) {
  const auto first_from = [&](double at) {
    return static_cast<int>(std::clamp<double>(std::ceil(at - 0.5), 0, count));
  };
  return {first_from(box.low[axis]), first_from(box.high[axis]) - first_from(box.low[axis])};
}

}  // namespace

MovingBand::MovingBand(const Plan& plan, int threads)
    : plan_(plan),
      states_(plan.moving.initial_states),
      strides_(states_.size()),
      trial_sums_(TrialSums::count * states_.size()),
      partner_sum_(plan.moving.partners, trial_sums_.size()),
      band_{plan.moving.bodies.data(), nullptr,   states_.data(),           strides_.data(),
            trial_sums_.data(),        plan.slab, plan.moving.reported_here},
      findings_(threads) {}

/// Beyond a body's window lie the row that its cells read, and one that the slabs may overwrite.
std::vector<bool> MovingBand::begin(const Batch& batch) {
  begin_strides(batch, 0);
  const double margin = limits::max_speed * (batch.steps - 1) + 2;
  std::vector<bool> reached(plan_.slab.local_rows());
  for (std::size_t mover = 0; mover < strides_.size(); ++mover) {
    const Rows band = plan_.moving.bodies[mover].band;
    const Rows rows = cells_in(strides_[mover].window().grown(margin), 1, plan_.grid.cells[1]);
    for (int y = std::max(rows.first, band.first - 1); y < std::min(rows.end(), band.end() + 1);
         ++y) {
      if (plan_.slab.holds(y)) reached[plan_.slab.local(y)] = true;
    }
  }
  return reached;
}

void MovingBand::begin_strides(const Batch& batch, int k) {
  band_.commands = batch.commands.data() + k * states_.size();
  for (int mover = 0; mover < std::ssize(states_); ++mover) begin_stride(band_, mover);
}

void MovingBand::survey_share(const exec::Worker& worker) {
  Findings& found = findings_[worker.index];
  found.crossings.clear();
  found.links.clear();
  for (int mover = 0; mover < std::ssize(strides_); ++mover) {
    const Rows rows = cells_in(strides_[mover].window(), 1, plan_.grid.cells[1]);
    for (int y = rows.first + worker.index; y < rows.end(); y += worker.count) {
      if (band_.serves(y, band_.bodies[mover].band)) survey_row(mover, y, found);
    }
  }
}

/// Away from the surface, one query passes over all the cells that lie closer than it does.
[[gnu::flatten]] void MovingBand::survey_row(int mover, int y, Findings& found) const {
  const Stride& stride = strides_[mover];
  const Rows columns = cells_in(stride.window(), 0, plan_.grid.cells[0]);
  for (int x = std::max(columns.first, 1); x < std::min(columns.end(), plan_.grid.cells[0] - 1);) {
    const double clearance = stride.now.clearance(center_of({x, y}));
    if (is_near(clearance)) survey(band_, mover, {x, y}, clearance, found);
    x += 1 + static_cast<int>(clamped(std::abs(clearance) - link_reach, 0, columns.count));
  }
}

}  // namespace wakeline::lattice::cpu
