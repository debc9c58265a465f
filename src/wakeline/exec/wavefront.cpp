#include "wakeline/exec/wavefront.hpp"

#include <algorithm>

namespace wakeline::exec {

Wavefront::Wavefront(int rows, int max_threads, int max_depth)
    : rows_(rows),
      threads_(std::clamp(rows / 2, 1, max_threads)),
      // Wedges must not touch; leave as many rows again for the pairs to share out.
      depth_(std::clamp(rows / threads_ / 4, 1, max_depth)) {}

void Wavefront::run(int steps, const Update& update, const Seams* seams) {
  divide(seams);
  in_parallel(threads_, [&](Worker worker) {
    std::vector<Stretch> slabs;
    for (int step = 0; step < steps; step += depth_) {
      if (step > 0) worker.barrier();
      const Pass pass{worker, step, std::min(depth_, steps - step), update};
      slabs.clear();
      for (Gap& gap : gaps_) {
        if (const std::optional<Stretch> slab = sweep_slab(pass, gap)) slabs.push_back(*slab);
      }
      worker.barrier();
      for (Gap& gap : gaps_) gap.pairs[worker.index].rows_claimed = 0;
      if (seams != nullptr) {
        step_together(pass, slabs, *seams);
      } else {
        fill_wedge(pass, slabs.front().first);
      }
    }
  });
}

/// A gap that is too narrow for a slab joins the seams.
void Wavefront::divide(const Seams* seams) {
  gaps_.clear();
  seam_rows_.clear();
  const auto in_seam = [&](int row) { return seams != nullptr && seams->rows[row % rows_]; };
  int start = 0;
  while (start < rows_ && !in_seam(start)) ++start;
  if (start == rows_) return gaps_.push_back({0, rows_, std::vector<Pair>(threads_)});

  for (int first = start, end = start; first < start + rows_; first = end) {
    while (end < start + rows_ && in_seam(end) == in_seam(first)) ++end;
    if (!in_seam(first) && end - first >= 2 * depth_) {
      gaps_.push_back({first, end - first, std::vector<Pair>(threads_)});
    } else {
      for (int row = first; row < end; ++row) seam_rows_.push_back(row % rows_);
    }
  }
  std::ranges::reverse(seam_rows_);
}

/// Even workers sweep up from the bottom of their pair's rows, odd ones down from the top.
std::optional<Wavefront::Stretch> Wavefront::sweep_slab(const Pass& pass, Gap& gap) const {
  const Worker worker{pass.worker.index,
                      std::clamp(gap.count / (2 * depth_), 1, pass.worker.count)};
  if (worker.index >= worker.count) return std::nullopt;
  const bool upward = worker.index % 2 == 0;
  const int first = worker.index / 2 * 2, last = std::min(first + 2, worker.count);
  const int low = gap.first + worker.band_start(first, gap.count);
  const int high = gap.first + worker.band_start(last, gap.count);
  const auto row_at = [&](int distance) {
    const int row = upward ? low + distance : high - 1 - distance;
    return row < rows_ ? row : row - rows_;
  };

  const int reserved = 2 * (pass.depth - 1);
  const int shared = high - low - reserved * (last - first);
  std::atomic<int>& claimed = gap.pairs[first].rows_claimed;

  int front = 0;
  for (; front < reserved || claimed.fetch_add(1, std::memory_order_relaxed) < shared; ++front) {
    const int next_row = row_at(std::min(front + 1, high - low - 1));
    for (int level = 0; level < pass.depth && 2 * level <= front; ++level) {
      pass.update({worker.index, row_at(front - level), pass.first_step + level, level, next_row});
    }
  }
  return upward ? Stretch{low, low + front} : Stretch{high - front, high};
}

/// At each level, the `level` rows on either side of the slab boundary below row `center`.
void Wavefront::fill_wedge(const Pass& pass, int center) const {
  for (int front = 0; front < 2 * (pass.depth - 1); ++front) {
    for (int level = front / 2 + 1; level < pass.depth; ++level) {
      const int row = (center + front - level + rows_) % rows_;
      pass.update({pass.worker.index, row, pass.first_step + level, level, row});
    }
  }
}

/// A share of the seams, and what the sweep left at both ends of this thread's slabs.
void Wavefront::step_together(const Pass& pass, const std::vector<Stretch>& slabs,
                              const Seams& seams) const {
  const Worker& worker = pass.worker;
  const int count = static_cast<int>(seam_rows_.size());
  const Stretch share{worker.band_start(worker.index, count),
                      worker.band_start(worker.index + 1, count)};
  for (int level = 0; level < pass.depth; ++level) {
    const int step = pass.first_step + level;
    const auto update = [&](int row) { pass.update({worker.index, row, step, level, row}); };
    seams.couple(worker, step);
    worker.barrier();
    for (const Stretch& slab : slabs) {
      for (int row = slab.end - level; row < slab.end; ++row) update(row % rows_);
      for (int row = slab.first; row < slab.first + level; ++row) update(row % rows_);
    }
    for (int i = share.first; i < share.end; ++i) update(seam_rows_[i]);
  }
}

}  // namespace wakeline::exec
