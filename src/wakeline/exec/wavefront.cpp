#include "wakeline/exec/wavefront.hpp"

#include <algorithm>

namespace wakeline::exec {

Wavefront::Wavefront(int rows, int max_threads, int max_depth)
    : rows_(rows),
      threads_(std::clamp(rows / 2, 1, max_threads)),
      // Wedges must not touch; leave as many rows again for the pairs to share out.
      depth_(std::clamp(rows / threads_ / 4, 1, max_depth)),
      seam_rows_(depth_) {}

void Wavefront::run(int steps, const Update& update, const Seams* seams) {
  divide(seams);
  in_parallel(threads_, [&](Worker worker) {
    std::vector<int> wedges;
    for (int step = 0; step < steps; step += depth_) {
      if (step > 0) Worker::barrier();
      const Pass pass{worker, step, std::min(depth_, steps - step), update};
      wedges.clear();
      for (Gap& gap : gaps_) {
        if (const std::optional<int> wedge = sweep_slab(pass, gap)) wedges.push_back(*wedge);
      }
      Worker::barrier();
      for (Gap& gap : gaps_) gap.pairs[worker.index].rows_claimed = 0;
      for (const int center : wedges) fill_wedge(pass, center);
      if (seams != nullptr) step_seams(pass, *seams);
    }
  });
}

/// A gap that is too narrow for a slab joins the seams.
void Wavefront::divide(const Seams* seams) {
  gaps_.clear();
  for (std::vector<int>& rows : seam_rows_) rows.clear();
  const auto in_seam = [&](int row) { return seams != nullptr && seams->rows[row % rows_]; };
  int start = 0;
  while (start < rows_ && !in_seam(start)) ++start;
  if (start == rows_) return gaps_.push_back({0, rows_, std::vector<Pair>(threads_)});

  for (int first = start, end = start; first < start + rows_; first = end) {
    while (end < start + rows_ && in_seam(end) == in_seam(first)) ++end;
    const bool is_gap = !in_seam(first) && end - first >= 2 * depth_;
    if (is_gap) gaps_.push_back({first, end - first, std::vector<Pair>(threads_)});
    for (int level = 0; level < depth_; ++level) {
      const auto add = [&](int from, int to) {
        for (int row = from; row < to; ++row) seam_rows_[level].push_back(row % rows_);
      };
      add(first, is_gap ? first + level : end);
      if (is_gap) add(end - level, end);
    }
  }
}

/// Even workers sweep up from the bottom of their pair's rows, odd ones down from the top.
/// Returns the lowest row of the slab, unless the wedge below it is a seam's.
std::optional<int> Wavefront::sweep_slab(const Pass& pass, Gap& gap) const {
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
  if (worker.index == 0 && gap.count < rows_) return std::nullopt;
  return upward ? low : high - front;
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

void Wavefront::step_seams(const Pass& pass, const Seams& seams) const {
  const Worker& worker = pass.worker;
  for (int level = 0; level < pass.depth; ++level) {
    const int step = pass.first_step + level;
    seams.couple(worker, step);
    Worker::barrier();
    const std::vector<int>& rows = seam_rows_[level];
    const int count = static_cast<int>(rows.size());
    const int end = worker.band_start(worker.index + 1, count);
    for (int i = worker.band_start(worker.index, count); i < end; ++i) {
      pass.update({worker.index, rows[i], step, level, rows[i]});
    }
  }
}

}  // namespace wakeline::exec
