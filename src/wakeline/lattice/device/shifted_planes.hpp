#pragma once

#include <cstddef>
#include <cstdint>

#include "wakeline/grid/slab.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

namespace wakeline::lattice::device {

/// How far streaming has carried the populations: the steps taken, modulo the cells along each
/// axis.
using Shift = Cell3;

/// One plane for each direction, which is never moved: instead its cells' addresses shift against
/// the direction by a cell a step, around a torus (Kummerländer et al. 2023). A thread reads and
/// writes the same places, so cells may be updated in any order. What wraps around a side that
/// is not periodic is replaced by that side's links.
template <class StencilType, class RealType>
struct ShiftedPlanes {
  using Stencil = StencilType;
  using Real = RealType;
  static constexpr bool is_plane = Stencil::dimensions == 2;

  Real* data;
  std::uint8_t* mask;  ///< by cell of the owned rows
  int columns, layers;
  Slab slab;
  Shift shift;

  WAKELINE_INLINE Real& outgoing(const Cell3& cell, int q) const {
    const int rows = slab.local_rows();
    const int column = wrapped(cell[0] - Stencil::cx(q) * shift[0], columns);
    const int row = wrapped(slab.local(cell[1]) - Stencil::cy(q) * shift[1], rows);
    const int layer = is_plane ? 0 : wrapped(cell[2] - Stencil::cz(q) * shift[2], layers);
    return data[std::size_t(line_of(q * rows + row, layer)) * columns + column];
  }
  WAKELINE_INLINE Real& incoming(const Cell3& cell, int q) const { return outgoing(cell, q); }
  WAKELINE_INLINE std::uint8_t& solid(const Cell3& cell) const { return mask[owned_place(cell)]; }

  WAKELINE_INLINE std::size_t owned_place(const Cell3& cell) const {
    return std::size_t(line_of(cell[1] - slab.owned().first, cell[2])) * columns + cell[0];
  }
  /// Lines along x are numbered with z running fastest.
  WAKELINE_INLINE int line_of(int row, int layer) const {
    return is_plane ? row : row * layers + layer;
  }
  WAKELINE_INLINE Cell3 cell_of(int x, int line) const {
    return is_plane ? Cell3{x, line, 0} : Cell3{x, line / layers, line % layers};
  }

  WAKELINE_INLINE ShiftedPlanes at(const Shift& other) const {
    return {data, mask, columns, layers, slab, other};
  }
  Shift next_shift() const {
    return {(shift[0] + 1) % columns, (shift[1] + 1) % slab.local_rows(), (shift[2] + 1) % layers};
  }

  static WAKELINE_INLINE int wrapped(int index, int count) {
    if (index < 0) return index + count;
    return index < count ? index : index - count;
  }
};

}  // namespace wakeline::lattice::device
