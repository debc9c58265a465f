#pragma once

#include <atomic>
#include <functional>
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

  /// Takes fewer threads or steps a pass than offered if there are too few rows.
  Wavefront(int rows, int max_threads, int max_depth);

  int threads() const { return threads_; }
  int depth() const { return depth_; }

  /// Calls `update`, which must not throw, for every row and step.
  void run(int steps, const Update& update);

 private:
  struct Pass {
    Worker worker;
    int first_step, depth;
    const Update& update;
  };
  struct alignas(64) Pair {
    std::atomic<int> rows_claimed = 0;
  };

  int sweep_slab(const Pass& pass);
  void fill_wedge(const Pass& pass, int center) const;

  int rows_, threads_, depth_;
  std::vector<Pair> pairs_;
};

}  // namespace wakeline::exec
