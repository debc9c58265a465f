#include "wakeline/lattice/cpu/body_mover.hpp"

#include <numeric>

namespace wakeline::lattice::cpu {
namespace {

/// Where a thread's part of `rows` starts, for all to have about as many of these `links`.
int first_row_for(int worker, int workers, int rows, std::span<const int> links) {
  if (worker == workers) return rows;
  const auto cost = [&](int row) { return 1 + (row < std::ssize(links) ? links[row] : 0); };
  std::int64_t total = 0, before = 0;
  for (int row = 0; row < rows; ++row) total += cost(row);
  int row = 0;
  while (row < rows && (2 * before + cost(row)) * workers < 2 * total * worker)
    before += cost(row++);
  return row;
}

}  // namespace

BodyMover::BodyMover(const Plan& plan, int threads)
    : plan_(plan),
      movers_(plan.accumulators.moving_bodies),
      dimensions_(dimensions_of(plan.grid)),
      states_(plan.moving.initial_states),
      body_steps_(MovingBodies::steps_at_rest(plan.moving.bodies)),
      trial_sums_(TrialSums::count * states_.size()),
      partner_sum_(plan.moving.partners, trial_sums_.size()),
      // With a gap that keeps two threads out of one cache line.
      shares_(threads, {.trial_sums = std::vector<exec::Fixed>(trial_sums_.size() + 16)}),
      row_links_(movers_) {}

MovingData BodyMover::data_at(const Batch& batch, int k, std::vector<exec::Fixed>& trial_sums) {
  return MovingData{movers_,
                    plan_.moving.bodies.data(),
                    batch.commands.data(),
                    states_.data(),
                    body_steps_.data(),
                    trial_sums.data(),
                    plan_.moving.extent,
                    plan_.slab,
                    plan_.moving.reported_here}
      .after(k);
}

/// The margin allows for the body's travel, one row that its cells read, and one that the wavefront
/// may overwrite meanwhile.
exec::Wavefront::Coupling BodyMover::begin(const Batch& batch) {
  predict_bodies(batch, 0);
  const Extent& extent = plan_.moving.extent;
  exec::Wavefront::Coupling reached{std::vector<bool>(plan_.slab.local_rows()),
                                    std::vector<bool>(extent.cells[2])};
  for (int mover = 0; mover < movers_; ++mover) {
    const MovingBody& body = plan_.moving.bodies[mover];
    const BodyStep& first = body_steps_[mover];
    double travel = body.structure.is_sprung() ? limits::max_speed * (batch.steps - 1) : 0;
    for (int k = 1; k < batch.steps; ++k) {
      travel += body.travel(batch.commands[k * movers_ + mover].prescribed.displacement -
                            batch.commands[(k - 1) * movers_ + mover].prescribed.displacement);
    }
    const Vec3 periods = linear_part(first.state.displacement) - first.to.offset;
    const Block cells = extent.cells_in(first.now.bounds.grown(travel)
                                            .within(body.sweep.shifted(-periods))
                                            .grown(link_reach_in(dimensions_) + 2));
    for (int y = cells.low[1]; y < cells.high[1]; ++y) {
      const int row = extent.wrapped({0, y, 0})[1];
      if (plan_.slab.holds(row)) reached.rows[plan_.slab.local(row)] = true;
    }
    for (int z = cells.low[2]; z < cells.high[2]; ++z)
      reached.lines[extent.wrapped({0, 0, z})[2]] = true;
  }
  return reached;
}

void BodyMover::predict_bodies(const Batch& batch, int k) {
  const MovingData data = data_at(batch, k, trial_sums_);
  for (int mover = 0; mover < movers_; ++mover)
    dimensions_ == 2 ? predict_body<2>(data, mover) : predict_body<3>(data, mover);
}

void BodyMover::search_rows(const MovingData& data, const exec::Worker& worker,
                            WindowSearch& found) {
  found.clear();
  for (int mover = 0; mover < movers_; ++mover) {
    const Block& window = data.body_steps[mover].window;
    const auto first_of = [&](int index) {
      return window.low[1] + first_row_for(index, worker.count, window.size(1), row_links_[mover]);
    };
    const int first = first_of(worker.index);
    found.search(data, mover, {first, first_of(worker.index + 1) - first});
  }
}

/// Also predicts the batch's next step.
void BodyMover::solve_bodies(const Batch& batch, int k, const StepData& step) {
  for (Share& share : shares_) {
    for (std::size_t i = 0; i < trial_sums_.size(); ++i)
      trial_sums_[i] += std::exchange(share.trial_sums[i], 0);
    for (const auto& [mover, row, links] : share.found.counts) {
      if (row >= std::ssize(row_links_[mover])) row_links_[mover].resize(row + 1);
      row_links_[mover][row] = links;
    }
  }
  partner_sum_.run(trial_sums_);
  const MovingData data = data_at(batch, k, trial_sums_);
  for (int mover = 0; mover < movers_; ++mover)
    dimensions_ == 2 ? solve_body<2>(data, mover, step) : solve_body<3>(data, mover, step);
  if (k + 1 < batch.steps) predict_bodies(batch, k + 1);
}

}  // namespace wakeline::lattice::cpu
