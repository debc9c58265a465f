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

}  // namespace wakeline::wind
