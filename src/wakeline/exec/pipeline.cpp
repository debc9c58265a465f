#include "wakeline/exec/pipeline.hpp"

#include <algorithm>

namespace wakeline::exec {

void Pipeline::add(int reach, PlaneWork work) {
  if (passes_.empty()) {
    passes_.push_back({0});
  } else if (reach > 0 || !passes_.back().at_edges.empty()) {
    passes_.push_back({passes_.back().lag + reach});
  }
  passes_.back().on_planes.push_back(std::move(work));
}

void Pipeline::add_at_edges(EdgeWork work) {
  if (passes_.empty() || passes_.back().at_edges.empty()) {
    passes_.push_back({std::max(passes_.empty() ? 0 : passes_.back().lag, 1)});
  }
  passes_.back().at_edges.push_back(std::move(work));
}

void Pipeline::run() {
  if (passes_.empty()) return;
  in_parallel(threads_, [&](Worker worker) { sweep(worker); });
  passes_.clear();
}

void Pipeline::sweep(const Worker& worker) const {
  const int first = first_ + worker.band_start(worker.index, planes_);
  const int end = first_ + worker.band_start(worker.index + 1, planes_);
  const auto take = [&](const Pass& pass, int plane) {
    for (const PlaneWork& work : pass.on_planes) work(plane, worker.index);
  };
  for (int front = first; front < end; ++front) {
    for (const Pass& pass : passes_) {
      if (front - pass.lag >= first + pass.lag) take(pass, front - pass.lag);
    }
  }
  for (const Pass& pass : passes_) {
    if (pass.lag == 0) continue;
    worker.barrier();
    for (const EdgeWork& work : pass.at_edges) work(worker);
    for (int plane = first; plane < end; ++plane) {
      if (plane < first + pass.lag || plane >= end - pass.lag) take(pass, plane);
    }
  }
}

}  // namespace wakeline::exec
