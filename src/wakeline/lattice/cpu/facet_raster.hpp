#pragma once

#include <vector>

#include "wakeline/lattice/kernels/hull.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

namespace wakeline::lattice::cpu {

/// Finds the facets that each link may meet, by drawing every facet as it is seen along each of the
/// lattice's 13 lines. That is several times quicker than tracing the links one by one, as a GPU
/// does. It only proposes: Facet::meeting decides, so both give the same bits.
class FacetRaster {
 public:
  struct Crossing {
    int x, z;  ///< of the link's cell, from the first of those drawn
    std::uint32_t facet;
    int direction;
  };

  /// For the links that start in `cells`.
  void draw(const Hull& hull, const Block& cells);
  /// In no order.
  const std::vector<Crossing>& row(int y) const { return rows_[y - cells_.low[1]]; }

 private:
  template <int Direction>
  void draw_along(const Triangle& corners, const Vec3& normal, std::uint32_t facet);
  void propose(const Cell3& cell, int direction, std::uint32_t facet);

  Block cells_{};
  std::vector<std::vector<Crossing>> rows_;
};

}  // namespace wakeline::lattice::cpu
