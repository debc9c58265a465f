#pragma once

#include <vector>

#include "wakeline/geometry/solid.hpp"
#include "wakeline/lattice/kernels/facets.hpp"

namespace wakeline::lattice {

/// What a Facets views: a solid's surface as it is placed, in cells. Its inside is what Voxels
/// finds, and it has no more triangles than cells of this `spacing` can tell apart.
class FacetStore {
 public:
  FacetStore(const Solid& solid, double spacing, int threads);

  Facets view() const {
    return {facets_, triangles_, distances_,   starts_,
            lists_,  grid_.box,  grid_.origin, grid_.counts};
  }

 private:
  void measure_nodes(const Solid& surface, int threads);
  void list_facets(const Solid& surface, int threads);
  void close_holes();

  Facets grid_{};  ///< without its arrays
  std::vector<Facet> facets_;
  std::vector<Triangle> triangles_;
  std::vector<std::int16_t> distances_;
  std::vector<std::uint32_t> starts_, lists_;
};

}  // namespace wakeline::lattice
