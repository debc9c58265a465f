#pragma once

#include <vector>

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
  std::vector<MovingLink> links;
  std::vector<RowCount> counts;

  void clear();
  void search(const MovingData& data, int mover, Rows rows);

  void add(const CellChange& change) { changes.push_back(change); }
  void add(const MovingLink& link) { links.push_back(link); }

 private:
  /// A row of the window, with a cell more all round.
  struct Row {
    std::vector<double> clearances;
    std::vector<Cell3> near;  ///< the window's cells that are near the surface
  };

  template <class Stencil>
  void search_rows(const MovingData& data, int mover, Rows rows);
  template <int Dim>
  static void measure(const BodyStep& step, const Block& cells, Row& row);

  std::array<Row, 3> rows_;
};

}  // namespace wakeline::lattice::cpu
