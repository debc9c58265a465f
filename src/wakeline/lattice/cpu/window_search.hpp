#pragma once

#include <vector>

#include "wakeline/lattice/cpu/facet_raster.hpp"
#include "wakeline/lattice/kernels/moving_cuts.hpp"

namespace wakeline::lattice::cpu {

/// Runs CutSearch over rows of the bodies' windows, and keeps what it finds. It asks for each
/// cell's clearance once, and not at all far from the surface.
class WindowSearch {
 public:
  struct RowCount {
    int mover, row;  ///< counted from the window's first
    int links;
  };

  std::vector<CellChange> changes;
  std::vector<RowCount> counts;

  std::span<MovingLink> links() { return {links_.data(), link_count_}; }

  void clear();
  void search(const MovingData& data, int mover, Rows rows);

  void add(const CellChange& change) { changes.push_back(change); }
  MovingLink* new_link() { return &links_[link_count_++]; }

 private:
  /// A row of the window, with a cell more all round.
  struct Row {
    int pitch = 0;  ///< from one z to the next
    std::vector<double> clearances;
    std::vector<Cell3> near;  ///< the window's cells that are near the surface
  };

  template <class Stencil>
  class RowSurvey;

  template <class Stencil>
  void search_rows(const MovingData& data, int mover, Rows rows);
  template <int Dim>
  void measure(const BodyStep& step, const Block& cells, Row& row);

  /// It has room for a cell's links before that is visited.
  std::vector<MovingLink> links_;
  std::size_t link_count_ = 0;
  std::array<Row, 3> rows_;
  std::vector<Cell2> squares_, halves_;  ///< by their corners
  FacetRaster raster_;
  std::array<Vec3, D3Q27::size> own_directions_;  ///< in the facets' frame
  /// A list of each cell's crossings in one row: by cell, its last, and by crossing, the one
  /// before.
  std::vector<int> last_crossings_, earlier_crossings_;
};

}  // namespace wakeline::lattice::cpu
