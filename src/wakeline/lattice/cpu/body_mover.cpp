#include "wakeline/lattice/cpu/body_mover.hpp"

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

BodyMover::BodyMover(const Plan& plan, int threads)
    : plan_(plan),
      movers_(plan.accumulators.moving_bodies),
      states_(plan.moving.initial_states),
      body_steps_(2 * states_.size()),
      trial_sums_(TrialSums::count * states_.size()),
      partner_sum_(plan.moving.partners, trial_sums_.size()),
      // With a gap that keeps two threads out of one cache line.
      findings_(threads, {.trial_sums = std::vector<exec::Fixed>(trial_sums_.size() + 16)}) {}

MovingData BodyMover::data_at(const Batch& batch, int k, std::vector<exec::Fixed>& trial_sums) {
  return MovingData{movers_,        plan_.moving.bodies.data(), batch.commands.data(),
                    states_.data(), body_steps_.data(),         trial_sums.data(),
                    plan_.slab,     plan_.moving.reported_here}
      .after(k);
}

/// The margin allows for the body's travel, one row that its cells read, and one that the wavefront
/// may overwrite meanwhile.
std::vector<bool> BodyMover::begin(const Batch& batch) {
  predict_bodies(batch, 0);
  const double margin = limits::max_speed * (batch.steps - 1) + 2;
  std::vector<bool> reached(plan_.slab.local_rows());
  for (int mover = 0; mover < movers_; ++mover) {
    const Rows band = plan_.moving.bodies[mover].band;
    const Rows rows = cells_in(body_steps_[mover].window().grown(margin), 1, plan_.grid.cells[1]);
    for (int y = std::max(rows.first, band.first - 1); y < std::min(rows.end(), band.end() + 1);
         ++y) {
      if (plan_.slab.holds(y)) reached[plan_.slab.local(y)] = true;
    }
  }
  return reached;
}

void BodyMover::predict_bodies(const Batch& batch, int k) {
  for (int mover = 0; mover < movers_; ++mover) predict_body(data_at(batch, k, trial_sums_), mover);
}

/// A cell's clearance tells how many of the next cells are too far from the surface to matter.
[[gnu::flatten]] void BodyMover::search_rows(const MovingData& data, const exec::Worker& worker,
                                             Findings& found) const {
  found.changes.clear();
  found.links.clear();
  for (int mover = 0; mover < movers_; ++mover) {
    const BodyStep& body_step = data.body_steps[mover];
    const Rows rows = cells_in(body_step.window(), 1, plan_.grid.cells[1]);
    const Rows columns = cells_in(body_step.window(), 0, plan_.grid.cells[0] - 1);
    const int end = rows.first + worker.band_start(worker.index + 1, rows.count);
    for (int y = rows.first + worker.band_start(worker.index, rows.count); y < end; ++y) {
      if (!data.covers_row(mover, y)) continue;
      for (int x = std::max(columns.first, 1); x < columns.end();) {
        const double clearance = body_step.now.clearance(center_of(Cell2{x, y}));
        if (is_near(clearance)) find_changes(data, mover, {x, y}, clearance, found);
        x += 1 + static_cast<int>(clamped(std::abs(clearance) - link_reach, 0, columns.count));
      }
    }
  }
}

/// Also predicts the batch's next step.
void BodyMover::solve_bodies(const Batch& batch, int k, const StepData& step) {
  for (Findings& found : findings_) {
    for (std::size_t i = 0; i < trial_sums_.size(); ++i) {
      trial_sums_[i] += std::exchange(found.trial_sums[i], 0);
    }
  }
  partner_sum_.run(trial_sums_);
  for (int mover = 0; mover < movers_; ++mover) {
    solve_body(data_at(batch, k, trial_sums_), mover, step);
  }
  if (k + 1 < batch.steps) predict_bodies(batch, k + 1);
}

}  // namespace wakeline::lattice::cpu
