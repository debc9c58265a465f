#include "wakeline/exec/pipeline.hpp"

#include <algorithm>

namespace wakeline::exec {

void Pipeline::add(int reach, PlaneWork work) {
  if (passes_.empty() || reach > 0 || passes_.back().is_at_edges) {
    const int lag = passes_.empty() ? 0 : passes_.back().lag + reach;
    passes_.push_back({lag, on_planes_.size(), 0, false});
  }
  on_planes_.push_back(std::move(work));
  passes_.back().end = on_planes_.size();
}

void Pipeline::add_at_edges(EdgeWork work) {
  if (passes_.empty() || !passes_.back().is_at_edges) {
    const int lag = std::max(passes_.empty() ? 0 : passes_.back().lag, 1);
    passes_.push_back({lag, at_edges_.size(), 0, true});
  }
  at_edges_.push_back(std::move(work));
  passes_.back().end = at_edges_.size();
}

void Pipeline::reserve(int works) {
  passes_.reserve(works);
  on_planes_.reserve(works);
}

void Pipeline::run(int first_plane, int planes, int threads) {
  if (passes_.empty()) return;
  first_ = first_plane;
  planes_ = planes;
  in_parallel(threads, [&](Worker worker) { sweep(worker); });
  passes_.clear();
  on_planes_.clear();
  at_edges_.clear();
}

void Pipeline::sweep(const Worker& worker) const {
  const int first = first_ + worker.band_start(worker.index, planes_);
  const int end = first_ + worker.band_start(worker.index + 1, planes_);
  const auto take = [&](const Pass& pass, int plane) {
    for (std::size_t n = pass.first; n < pass.end; ++n) on_planes_[n](plane, worker.index);
  };
  for (int front = first; front < end; ++front) {
    for (const Pass& pass : passes_) {
      if (!pass.is_at_edges && front - pass.lag >= first + pass.lag) take(pass, front - pass.lag);
    }
  }
  for (const Pass& pass : passes_) {
    if (pass.lag == 0) continue;
    worker.barrier();
    if (pass.is_at_edges) {
      for (std::size_t n = pass.first; n < pass.end; ++n) at_edges_[n](worker);
      continue;
    }
    for (int plane = first; plane < end; ++plane) {
      if (plane < first + pass.lag || plane >= end - pass.lag) take(pass, plane);
    }
  }
}

}  // namespace wakeline::exec
