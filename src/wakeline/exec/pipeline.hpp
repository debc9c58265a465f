#pragma once

#include <functional>
#include <vector>

#include "wakeline/exec/threads.hpp"

namespace wakeline::exec {

/// Takes a stack of planes through several passes in one trip through memory, with the result of
/// running the passes one after another.
///
/// Each thread sweeps a band, and each pass trails the one before by its reach. That leaves it
/// short of both ends of the band, so the ends are finished last, a pass at a time.
class Pipeline {
 public:
  using PlaneWork = std::function<void(int plane, int worker)>;
  using EdgeWork = std::function<void(const Worker&)>;

  Pipeline(int first_plane, int planes, int threads)
      : first_(first_plane), planes_(planes), threads_(threads) {}

  /// `work` reads the results of earlier passes up to `reach` planes away, and they read nothing
  /// that it writes from farther than that. It may not throw.
  void add(int reach, PlaneWork work);
  /// For the outermost planes and what lies beyond them. Every thread calls it once, and worker 0
  /// is the caller of run(). Several in a row must not depend on each other.
  void add_at_edges(EdgeWork work);

  /// Does all that was added since the last call.
  void run();

 private:
  struct Pass {
    int lag;
    std::vector<PlaneWork> on_planes;
    std::vector<EdgeWork> at_edges;
  };

  void sweep(const Worker& worker) const;

  int first_, planes_, threads_;
  std::vector<Pass> passes_;
};

}  // namespace wakeline::exec
