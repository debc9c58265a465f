#pragma once

#include "wakeline/wind/step/halos.hpp"

namespace wakeline::wind {

/// What the exchanges between a nest and its parent need of either.
template <class Real, class Launcher>
struct PatchArrays {
  Storage<Real, Launcher>& storage;
  const Geometry<Real>& geometry;
  Halos<Real, Launcher>& halos;
  View<Real> base;  ///< the base state's temperature, if the model carries heat
  const Flow<Real>& flow;

  const Part& part() const { return storage.part; }
  const Model& model() const { return storage.part.model; }
  Launcher& launcher() const { return storage.launcher; }
};

/// A list in a launcher's memory, of which each rank works out a part and all need the whole.
class SharedList {
 public:
  SharedList(exec::MemorySpace& memory, const exec::Ranks& ranks, std::size_t count)
      : ranks_(ranks), all_(memory, count), own_(memory, ranks.count() > 1 ? count : 0) {}

  /// Where this rank writes its part.
  double* own() const { return ranks_.count() > 1 ? own_.data() : all_.data(); }
  /// Once it has been written. Every rank must call it.
  void share() const {
    if (ranks_.count() == 1) return;
    std::vector<double> values = own_.first(own_.size());
    ranks_.combine(values);
    all_.upload(0, values);
  }
  const exec::DeviceArray<double>& all() const { return all_; }

 private:
  exec::Ranks ranks_;
  exec::DeviceArray<double> all_, own_;
};

}  // namespace wakeline::wind
