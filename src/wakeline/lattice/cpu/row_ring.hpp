#pragma once

#include <cstdint>
#include <vector>

#include "wakeline/core/unroll.hpp"
#include "wakeline/exec/buffer.hpp"
#include "wakeline/grid/slab.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

namespace wakeline::lattice::cpu {

/// The order in memory of the cells along x. They are cut into one piece for each SIMD lane, and
/// pack m holds cell m of every piece. A cell's neighbour in x is then the same lane of the next
/// pack, so streaming needs no unaligned access.
///
/// That costs a spare pack and some work at the ends of every line, which a patch's short lines
/// cannot afford. Theirs are in the natural order, with one spare cell or more, and one sweep runs
/// through several of them.
class RowOrder {
 public:
  RowOrder(int columns, int lanes, bool is_natural)
      : lanes_(lanes),
        packs_((columns + lanes - int(!is_natural)) / lanes),
        is_natural_(is_natural),
        places_(columns) {
    for (int x = 0; x < columns; ++x) places_[x] = is_natural ? x : x % packs_ * lanes + x / packs_;
  }

  bool is_natural() const { return is_natural_; }
  /// From a cell's place to that of the next.
  int stride() const { return is_natural_ ? 1 : lanes_; }
  /// The places that hold all the cells.
  int extent() const { return is_natural_ ? columns() : width(); }

  int columns() const { return static_cast<int>(places_.size()); }
  int lanes() const { return lanes_; }
  /// Cells along x, padded to whole packs.
  int width() const { return packs_ * lanes_; }
  const int* places() const { return places_.data(); }

 private:
  int lanes_, packs_;
  bool is_natural_;
  std::vector<int> places_;
};

/// The populations at one y and z during one step. A line is those of one direction, with a spare
/// pack at its upstream end. The collision stores a pack one cell downstream of where it found it,
/// which is the streaming in x.
template <class StencilType, class RealType>
struct RowView {
  using Stencil = StencilType;
  using Real = RealType;

  Populations<Stencil, Real*> lines;
  Populations<Stencil, Real*> upstream;  ///< each line, moved a cell against its direction
  const int* places;

  WAKELINE_INLINE Real& incoming(const Cell3& cell, int q) const {
    return upstream[q][places[cell[0]]];
  }
  WAKELINE_INLINE Real& outgoing(const Cell3& cell, int q) const {
    return lines[q][places[cell[0]]];
  }
};

/// One copy of the populations. Streaming in y and z moves nothing: along each, the lines of a
/// direction form a ring, and a line belongs to the next place at the next step.
template <class Stencil, class Real>
class RowRing {
 public:
  RowRing(const RowOrder& order, const Grid3& grid, const Slab& slab)
      : order_(order),
        slab_(slab),
        y_(slab.local_rows(), grid.periodic[1] && slab.halo_depth() == 0),
        z_(grid.cells[2], grid.periodic[2]),
        pitch_(order.is_natural() ? order.width() : odd_cache_lines(order.width() + order.lanes())),
        // In the natural order, a line's boundary writes to the place before it.
        plane_(odd_cache_lines(pitch_ * y_.slots * z_.slots + int(order.is_natural()))),
        data_(plane_ * Stencil::size + 3 * order.lanes()) {}

  /// At `y` and `z`, `ahead` steps after the last one that all rows have taken.
  WAKELINE_INLINE RowView<Stencil, Real> row(int y, int z, int ahead) const {
    const std::array ys = y_.slots_of(slab_.local(y), ahead);
    const std::array zs = is_plane ? std::array<int, 3>{} : z_.slots_of(z, ahead);
    RowView<Stencil, Real> view;
    unroll<Stencil::size>([&](auto q) {
      constexpr int cx = Stencil::cx(q), cy = Stencil::cy(q), cz = Stencil::cz(q);
      view.lines[q] = line(q, ys[cy + 1], zs[cz + 1]);
      view.upstream[q] = view.lines[q] - cx * order_.stride();
    });
    view.places = order_.places();
    return view;
  }

  WAKELINE_INLINE Real* line_at(int y, int z, int q, int ahead) const {
    return line(q, y_.slot_of(slab_.local(y), Stencil::cy(q), ahead),
                is_plane ? 0 : z_.slot_of(z, Stencil::cz(q), ahead));
  }

  /// Finds any one population of one step, with the work that all share done beforehand.
  class Locator {
   public:
    Locator(const RowRing& ring, int ahead)
        : slab_(ring.slab_),
          places_(ring.order_.places()),
          rows_(ring.y_.slots),
          layers_(ring.z_.slots),
          row_pitch_(ring.line(0, 1, 0) - ring.line(0, 0, 0)),
          pitch_(ring.pitch_) {
      const std::array ys = ring.y_.slots_of(0, ahead), zs = ring.z_.slots_of(0, ahead);
      unroll<Stencil::size>([&](auto q) {
        planes_[q] = {ring.line(q, 0, 0), ys[Stencil::cy(q) + 1], zs[Stencil::cz(q) + 1]};
      });
    }

    WAKELINE_INLINE Real& outgoing(const Cell3& cell, int q) const {
      const auto& [first, y_turn, z_turn] = planes_[q];
      const int y = slab_.local(cell[1]) + y_turn, z = cell[2] + z_turn;
      return first[(y < rows_ ? y : y - rows_) * row_pitch_ +
                   (is_plane ? 0 : (z < layers_ ? z : z - layers_) * pitch_) + places_[cell[0]]];
    }

   private:
    struct Plane {
      Real* first;
      int y_turn, z_turn;
    };

    Slab slab_;
    const int* places_;
    int rows_, layers_;
    std::ptrdiff_t row_pitch_, pitch_;
    std::array<Plane, Stencil::size> planes_;
  };

  /// In the natural order: how many lines follow each other in memory from this one on, along z or,
  /// in a plane, along y.
  WAKELINE_INLINE int lines_in_a_row(int y, int z, int ahead) const {
    const Ring& ring = is_plane ? y_ : z_;
    return ring.slots - std::ranges::max(ring.slots_of(is_plane ? slab_.local(y) : z, ahead));
  }

  void finish_steps(int steps) {
    for (Ring* ring : {&y_, &z_}) ring->turn = (ring->turn + steps) % ring->slots;
  }

 private:
  static constexpr bool is_plane = Stencil::dimensions == 2;

  struct Ring {
    int slots, turn = 0;

    /// A spare slot takes what leaves through an end. The wavefront treats the two ends as
    /// neighbours, so one is enough to keep each from overwriting the other.
    Ring(int places, bool is_closed) : slots(places + (is_closed ? 0 : 1)) {}

    WAKELINE_INLINE int slot_of(int place, int c, int ahead) const {
      return wrapped(place - c * wrapped(turn + ahead));
    }
    WAKELINE_INLINE std::array<int, 3> slots_of(int place, int ahead) const {
      return {slot_of(place, -1, ahead), place, slot_of(place, 1, ahead)};
    }
    WAKELINE_INLINE int wrapped(int slot) const {
      if (slot < 0) return slot + slots;
      while (slot >= slots) slot -= slots;
      return slot;
    }
  };

  /// So that the directions' streams fall in different cache sets.
  static std::size_t odd_cache_lines(std::size_t values) {
    constexpr std::size_t per_line = 64 / sizeof(Real);
    return (((values + per_line - 1) / per_line) | 1) * per_line;
  }

  /// A line's neighbour in memory is one that the same thread needs next: in a plane, another with
  /// the same c_y, and in space that of the next z. The processor's prefetcher runs on into it.
  WAKELINE_INLINE Real* line(int q, int y_slot, int z_slot) const {
    Real* first = data_.data() + order_.lanes();
    if (is_plane && !order_.is_natural())
      return first +
             ((std::size_t(Stencil::cy(q) + 1) * y_.slots + y_slot) * 3 + Stencil::cx(q) + 1) *
                 pitch_;
    return first + q * plane_ + (std::size_t(y_slot) * z_.slots + z_slot) * pitch_;
  }

  const RowOrder& order_;
  Slab slab_;
  Ring y_, z_;
  std::size_t pitch_, plane_;
  exec::Buffer<Real> data_;
};

}  // namespace wakeline::lattice::cpu
