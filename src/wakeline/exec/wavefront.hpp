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
/// Rows that need each other at every step lie in seams: slabs that a team of threads takes a whole
/// step at a time. The team is one thread of each pair, whose partner meanwhile sweeps on, or all
/// of them if the seams are most of the work.
///
/// In space a row is a cycle of lines, and too large for the cache. A pass then sweeps one tile of
/// lines after another. A tile leans back by a line a step, so it needs only the tiles before it.
/// The first tile spans the coupled lines, and only that one has seams.
class Wavefront {
 public:
  struct Task {
    int worker;
    int row;
    int step;                  ///< counted from the start of run()
    int level;                 ///< counted from the start of this pass
    int next_row;              ///< the row that this worker will next fetch from memory
    int first_line, end_line;  ///< they may run past the last line, and so around from the first
  };
  using Update = std::function<void(const Task&)>;

  struct Coupling {
    std::vector<bool> rows, lines;
    /// Each `member` of the team calls it before every step; the first is the calling thread. Once
    /// they have met at their barrier, the rows have all taken `step` steps, though those beside
    /// them may be ahead. `worker` is as in a Task.
    std::function<void(const Worker& member, int worker, int step)> couple;
  };

  /// Takes fewer threads or steps a pass than offered if there are too few rows. With a `max_depth`
  /// of 2 or less a pass is too short to share out as it goes, and each thread keeps its rows.
  Wavefront(int rows, int max_threads, int max_depth, int lines = 1, int tile_lines = 1);

  int threads() const { return threads_; }
  int depth() const { return depth_; }

  /// Calls `update` for every row and step. No function may throw.
  void run(int steps, const Update& update, const Coupling* coupling = nullptr);

 private:
  struct Pass {
    Worker worker;
    int first_step, depth;
    const Update& update_lines;
    int lines, tile_start, tile_end;
    int origin;  ///< the line from which tiles are counted

    void update(int row, int level, int next_row) const;
  };
  struct alignas(64) Pair {
    std::atomic<int> rows_claimed = 0;
  };
  /// Rows that may wrap around.
  struct Stretch {
    int first, count;
  };
  struct Gap : Stretch {
    std::vector<Pair> pairs;  ///< by their even worker
  };

  struct Division {
    std::vector<Stretch> seams;
    std::vector<Gap> gaps;  ///< between the seams
    int team_stride = 1;
  };

  void take_pass(const Pass& pass, const Coupling* coupling, std::vector<int>& wedges);
  void divide(const Coupling& coupling);
  Stretch first_tile(const Coupling* coupling) const;
  void step_seams(const Pass& pass, const Coupling& coupling);
  std::optional<int> sweep_slab(const Pass& pass, Gap& gap, bool follows_a_seam) const;
  void fill_wedge(const Pass& pass, int center) const;

  bool keeps_rows_;
  int rows_, threads_, depth_, lines_, tile_lines_;
  Division plain_, coupled_;
  Barrier team_barrier_;
};

}  // namespace wakeline::exec
