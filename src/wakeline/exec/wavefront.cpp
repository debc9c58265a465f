#include "wakeline/exec/wavefront.hpp"

#include <algorithm>
#include <utility>

namespace wakeline::exec {

Wavefront::Wavefront(int rows, int max_threads, int max_depth, int lines, int tile_lines)
    : keeps_rows_(max_depth <= 2),
      rows_(rows),
      threads_(std::clamp(rows / 2, 1, max_threads)),
      // Wedges must not touch; leave as many rows again for the pairs to share out.
      depth_(std::clamp(rows / threads_ / 4, 1, max_depth)),
      lines_(lines),
      tile_lines_(tile_lines) {
  plain_.gaps.push_back({{0, rows_}, std::vector<Pair>(threads_)});
}

/// Level k starts at line k, whose neighbours have taken the step before by then.
void Wavefront::Pass::update(int row, int level, int next_row) const {
  const bool is_whole = tile_end - tile_start >= lines;
  const int first = is_whole ? 0 : std::max(tile_start - level, level);
  const int end = is_whole ? lines : std::min(tile_end - level, lines + level);
  if (first < end) {
    update_lines(
        {worker.index, row, first_step + level, level, next_row, origin + first, origin + end});
  }
}

void Wavefront::run(int steps, const Update& update, const Coupling* coupling) {
  if (coupling != nullptr) divide(*coupling);
  const Stretch first = first_tile(coupling);
  in_parallel(threads_, [&](Worker worker) {
    std::vector<int> wedges;
    for (int step = 0; step < steps; step += depth_) {
      Pass pass{worker,      step,       std::min(depth_, steps - step), update, lines_, 0,
                first.count, first.first};
      take_pass(pass, coupling, wedges);
      while (first.count < lines_ && pass.tile_end < lines_ + 2 * (pass.depth - 1)) {
        pass.tile_start = std::exchange(pass.tile_end, pass.tile_end + tile_lines_);
        take_pass(pass, nullptr, wedges);
      }
    }
  });
}

/// It narrows by a line at both ends in each step, and must keep all the coupled ones.
Wavefront::Stretch Wavefront::first_tile(const Coupling* coupling) const {
  if (coupling == nullptr || tile_lines_ >= lines_) return {0, tile_lines_};
  Stretch free{0, 0};  // the longest without a coupled line
  for (int line = 0, count = 0; line < 2 * lines_; ++line) {
    count = coupling->lines[line % lines_] ? 0 : std::min(count + 1, lines_);
    if (count > free.count) free = {line + 1 - count, count};
  }
  if (free.count < 3 * depth_) return {0, lines_};
  return {(free.first + free.count - depth_) % lines_,
          std::min(lines_ - free.count + 2 * depth_, lines_ - 1)};
}

/// `wedges` is room for a list.
void Wavefront::take_pass(const Pass& pass, const Coupling* coupling, std::vector<int>& wedges) {
  const Worker& worker = pass.worker;
  Division& division = coupling != nullptr ? coupled_ : plain_;
  if (pass.first_step > 0 || pass.tile_start > 0) worker.barrier();
  if (coupling != nullptr && worker.index % division.team_stride == 0) step_seams(pass, *coupling);
  wedges.clear();
  for (Gap& gap : division.gaps) {
    if (const std::optional<int> top = sweep_slab(pass, gap, !division.seams.empty()))
      wedges.push_back(*top);
  }
  if (keeps_rows_ && pass.depth == 1 && coupling == nullptr) return;
  worker.barrier();
  for (Gap& gap : division.gaps) gap.pairs[worker.index].rows_claimed = 0;
  for (const int center : wedges) fill_wedge(pass, center);
}

/// A seam holds the coupled rows, those that it will narrow by, and any gap too small for a slab.
void Wavefront::divide(const Coupling& coupling) {
  auto& [seams, gaps, team_stride] = coupled_;
  seams.clear();
  gaps.clear();
  std::vector<int> coupled;
  for (int row = 0; row < rows_; ++row) {
    if (coupling.rows[row]) coupled.push_back(row);
  }
  if (coupled.empty()) return gaps.push_back({{0, rows_}, std::vector<Pair>(threads_)});

  int free_rows = 0;
  coupled.push_back(coupled.front() + rows_);
  for (std::size_t i = 1; i < coupled.size(); ++i) {
    const int first = coupled[i - 1] + depth_, count = coupled[i] - (depth_ - 1) - first;
    if (count < 2 * depth_) continue;
    gaps.push_back({{first % rows_, count}, std::vector<Pair>(threads_)});
    free_rows += count;
  }
  if (gaps.empty()) seams.push_back({0, rows_});
  for (std::size_t i = 0; i < gaps.size(); ++i) {
    const int first = (gaps[i].first + gaps[i].count) % rows_;
    seams.push_back({first, (gaps[(i + 1) % gaps.size()].first - first + rows_) % rows_});
  }
  // A seam's row costs about twice as much, and in space many times.
  team_stride = lines_ == 1 && 3 * free_rows >= 2 * rows_ ? 2 : 1;
}

/// The levels run in opposite directions, so that each starts with rows that are still in cache.
void Wavefront::step_seams(const Pass& pass, const Coupling& coupling) {
  const auto& [seams, gaps, stride] = coupled_;
  const Worker member{pass.worker.index / stride, (pass.worker.count + stride - 1) / stride,
                      &team_barrier_};
  for (int level = 0; level < pass.depth; ++level) {
    const int step = pass.first_step + level, inset = gaps.empty() ? 0 : level;
    coupling.couple(member, pass.worker.index, step);
    member.barrier();
    for (const Stretch& seam : seams) {
      const int first = member.band_start(member.index, seam.count - 2 * inset);
      const int end = member.band_start(member.index + 1, seam.count - 2 * inset);
      for (int i = first; i < end; ++i) {
        const int row = (seam.first + inset + (level % 2 == 0 ? i : first + end - 1 - i)) % rows_;
        pass.update(row, level, row);
      }
    }
  }
  member.barrier();
}

/// Even workers sweep up from the bottom of their pair's rows, odd ones down from the top.
/// Returns the row above the slab.
std::optional<int> Wavefront::sweep_slab(const Pass& pass, Gap& gap, bool follows_a_seam) const {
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
  const auto advance = [&] {
    const int next_row = row_at(std::min(front + 1, high - low - 1));
    for (int level = 0; level < pass.depth && 2 * level <= front; ++level) {
      pass.update(row_at(front - level), level, next_row);
    }
    ++front;
  };
  while (front < reserved) advance();
  // The one wedge that is above no slab of a gap. Filled now, it counts in the pair's balance.
  if (worker.index == 0 && follows_a_seam) fill_wedge(pass, low);
  if (keeps_rows_) {
    const int middle = gap.first + worker.band_start(first + 1, gap.count);
    while (front < (upward ? middle - low : high - middle)) advance();
  } else {
    while (claimed.fetch_add(1, std::memory_order_relaxed) < shared) advance();
  }
  return upward ? low + front : high;
}

/// At each level, the `level` rows on either side of the slab boundary below row `center`.
void Wavefront::fill_wedge(const Pass& pass, int center) const {
  for (int front = 0; front < 2 * (pass.depth - 1); ++front) {
    for (int level = front / 2 + 1; level < pass.depth; ++level) {
      const int row = (center + front - level + rows_) % rows_;
      pass.update(row, level, row);
    }
  }
}

}  // namespace wakeline::exec
