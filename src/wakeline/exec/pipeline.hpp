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

  /// `work` reads the results of earlier passes up to `reach` planes away, and they read nothing
  /// that it writes from farther than that. It may not throw.
  void add(int reach, PlaneWork work);
  /// For the outermost planes and what lies beyond them. Every thread calls it once, and worker 0
  /// is the caller of run(). Several in a row must not depend on each other.
  void add_at_edges(EdgeWork work);

  /// Does all that was added since the last call. It keeps its lists for the next.
  void run(int first_plane, int planes, int threads);
  void reserve(int works);

 private:
  struct Pass {
    int lag;
    std::size_t first, end;  ///< among the works on planes or, if `is_at_edges`, the others
    bool is_at_edges;
  };

  void sweep(const Worker& worker) const;

  int first_ = 0, planes_ = 0;
  std::vector<PlaneWork> on_planes_;
  std::vector<EdgeWork> at_edges_;
  std::vector<Pass> passes_;
};

}  // namespace wakeline::exec
