#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <vector>

#include "wakeline/exec/threads.hpp"

namespace wakeline::exec {

/// Advances a cycle of rows several steps in one pass through memory, for stencils that reach one
/// row up and down. A row takes a step only when both neighbours have taken the one before.
///
/// Each thread sweeps a slab, and each step of the pass trails the one before by a row, so the slab
/// that it covers narrows by a row at both ends. The wedges left between slabs are filled last.
/// Threads work in pairs that sweep toward each other and stop where they meet, so a slow core or
/// a costly band of rows holds nobody up.
///
/// Rows that need each other at every step form seams. The slabs end at them, and all threads take
/// them a step at a time, with the wedges.
class Wavefront {
 public:
  struct Task {
    int worker;
    int row;
    int step;      ///< counted from the start of run()
    int level;     ///< counted from the start of this pass
    int next_row;  ///< the row that this worker will next fetch from memory
  };
  using Update = std::function<void(const Task&)>;

  struct Seams {
    std::vector<bool> rows;
    /// Every thread calls it before the seams take a step, with a barrier after it. If it waits at
    /// one itself, the seams' rows have then all taken `step` steps; those beside them may be
    /// ahead.
    std::function<void(const Worker&, int step)> couple;
  };

  /// Takes fewer threads or steps a pass than offered if there are too few rows.
  Wavefront(int rows, int max_threads, int max_depth);

  int threads() const { return threads_; }
  int depth() const { return depth_; }

  /// Calls `update` for every row and step. No function may throw.
  void run(int steps, const Update& update, const Seams* seams = nullptr);

 private:
  struct Pass {
    Worker worker;
    int first_step, depth;
    const Update& update;
  };
  struct alignas(64) Pair {
    std::atomic<int> rows_claimed = 0;
  };

  struct Stretch {
    int first, end;
  };
  /// Rows between seams, which may wrap around.
  struct Gap {
    int first, count;
    std::vector<Pair> pairs;  ///< by their even worker
  };

  void divide(const Seams* seams);
  std::optional<Stretch> sweep_slab(const Pass& pass, Gap& gap) const;
  void fill_wedge(const Pass& pass, int center) const;
  void step_together(const Pass& pass, const std::vector<Stretch>& slabs, const Seams& seams) const;

  int rows_, threads_, depth_;
  std::vector<Gap> gaps_;
  std::vector<int> seam_rows_;  ///< from the top down, since the first thread sweeps on from there
};

}  // namespace wakeline::exec
