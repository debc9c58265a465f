#include "wakeline/lattice/cpu/window_search.hpp"

namespace wakeline::lattice::cpu {

void WindowSearch::clear() {
  changes.clear();
  links.clear();
  counts.clear();
}

/// A cell's clearance tells how many of the next cells are too far from the surface to matter.
template <int Dim>
void WindowSearch::measure(const BodyStep& step, const Block& cells, Row& row) {
  constexpr double reach = link_reach_in(Dim);
  row.clearances.resize(cells.count());
  row.near.clear();
  double* next = row.clearances.data();
  for (Cell3 cell = cells.low; cell[2] < cells.high[2]; ++cell[2]) {
    for (cell[0] = cells.low[0]; cell[0] < cells.high[0]; ++cell[0]) {
      const double clearance = *next++ = step.now.clearance<Dim>(center_of(cell));
      if (is_near(clearance, Dim)) {
        if (step.window.contains(cell)) row.near.push_back(cell);
        continue;
      }
      const int alike = int(clamped(std::abs(clearance) - reach, 0, cells.high[0] - 1 - cell[0]));
      next = std::fill_n(next, alike, std::copysign(reach, clearance));
      cell[0] += alike;
    }
  }
}

template <class Stencil>
[[gnu::flatten]] void WindowSearch::search_rows(const MovingData& data, int mover, Rows rows) {
  constexpr int dimensions = Stencil::dimensions;
  const BodyStep& step = data.body_steps[mover];
  const Block padded = dimensions == 2 ? step.window.grown(1).layer(2, 0) : step.window.grown(1);
  for (int y = rows.first - 1; y <= rows.end(); ++y) {
    std::swap(rows_[0], rows_[1]);
    std::swap(rows_[1], rows_[2]);
    measure<dimensions>(step, padded.layer(1, y), rows_[2]);
    if (y <= rows.first || !data.covers_row(y - 1)) continue;

    const std::array around{rows_[0].clearances.data(), rows_[1].clearances.data(),
                            rows_[2].clearances.data()};
    const auto clearance_at = [&, width = padded.size(0)](const Cell3& cell) {
      return around[cell[1] - y + 2][(cell[2] - padded.low[2]) * width + cell[0] - padded.low[0]];
    };
    const CutSearch<Stencil, decltype(clearance_at)> search{data, mover, clearance_at};
    const std::size_t before = links.size();
    for (const Cell3& cell : rows_[1].near) search.visit(cell, clearance_at(cell), *this);
    counts.push_back({mover, y - 1 - step.window.low[1], int(links.size() - before)});
  }
}

void WindowSearch::search(const MovingData& data, int mover, Rows rows) {
  if (rows.count == 0) return;
  if (data.extent.cells[2] == 1) return search_rows<D2Q9>(data, mover, rows);
  search_rows<D3Q27>(data, mover, rows);
}

}  // namespace wakeline::lattice::cpu
