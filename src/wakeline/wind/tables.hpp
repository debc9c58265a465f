#pragma once

#include <vector>

#include "wakeline/wind/kernels/closure.hpp"
#include "wakeline/wind/kernels/forces.hpp"
#include "wakeline/wind/kernels/ghosts.hpp"
#include "wakeline/wind/kernels/spectral.hpp"
#include "wakeline/wind/kernels/transport.hpp"
#include "wakeline/wind/model.hpp"

// The kernels' constants, worked out in double.
namespace wakeline::wind {

template <class Real>
struct Tables {
  /// From -ghost_layers to as many above the top. If `closed`, nothing crosses an interface.
  static std::vector<Level<Real>> levels(const Model& model, bool closed = false);
  static std::vector<FilterLevel<Real>> filters(const Model& model);
  static std::vector<AirLevel<Real>> air(const Model& model);
  static Interpolation<Real> interpolation(Advection advection);
};

/// Of the pressure equation over flat ground at the terrain's mean height.
template <class Real>
struct PoissonTables {
  struct Axis {
    std::vector<int> order;
    std::vector<Complex<Real>> turns;
    std::vector<Real> eigenvalues;
  };
  /// The axes' tables go on this far past their ends, for the sake of whole packs.
  static constexpr int padding = 32;

  explicit PoissonTables(const Model& model);

  std::array<Axis, 3> axes;
  std::vector<Real> masses, links;
  Real scale;
};

}  // namespace wakeline::wind
