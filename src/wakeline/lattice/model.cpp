#include "wakeline/lattice/model.hpp"

#include "wakeline/lattice/kernels/edges.hpp"

namespace wakeline::lattice {

double Model::memory_bytes() const {
  const double real = precision == Precision::float32 ? sizeof(float) : sizeof(double);
  const double columns = grid.cells[0], rows = grid.cells[1];
  const double padded_columns = columns + 4 * 64 / real;  // at most four cache lines
  const double populations = Stencil::size * real * padded_columns * (rows + outlet::delay);
  const double masks = 1.125 * padded_columns * rows;
  const double last_flow = change_metrics ? 3 * real * padded_columns * rows : 0;
  const double edge_lists = 300 * 2 * (columns + rows);
  return populations + masks + last_flow + edge_lists;
}

}  // namespace wakeline::lattice
