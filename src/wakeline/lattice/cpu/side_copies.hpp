#pragma once

#include <algorithm>
#include <iterator>

#include "wakeline/lattice/cpu/row_ring.hpp"
#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/setup/side_links.hpp"

namespace wakeline::lattice::cpu {

/// Boundaries that this layout can apply by plain copies, which is faster than link by link: the
/// periodic ends of lines, and resting or slip walls that run along x. The populations that left
/// through such a wall are still in the ring's spare slot. But those that move along both y and z
/// outrun the wavefront there, and another line may take their place before they bounce back. So
/// they are kept aside.
template <class Stencil, class Real>
class SideCopies {
 public:
  using View = RowView<Stencil, Real>;

  SideCopies(const Plan& plan, const RowOrder& order, const RowRing<Stencil, Real>& ring)
      : grid_(plan.grid), slab_(plan.slab), order_(order), ring_(ring) {
    for (const int y : {0, 1, grid_.cells[1] - 1}) {
      for (const int z : {0, std::min(1, grid_.cells[2] - 1), grid_.cells[2] - 1})
        walls_[kind_of(y, z)] = find_copies(plan, {0, y, z});
    }
    for (const Copies& copies : walls_)
      kept_a_line_ = std::max(kept_a_line_, copies.kept.size() * order.width());
    kept_ = exec::Buffer<Real>(2 * (slab_.local_rows() + grid_.cells[2]) * kept_a_line_);
  }

  /// Whether the calls below have anything to do on a line.
  WAKELINE_INLINE bool touches(int y, int z) const {
    const Copies& copies = walls_[kind_of(y, z)];
    return grid_.periodic[0] || !copies.slipping.empty() || !copies.bouncing.empty() ||
           !copies.kept.empty();
  }

  /// Comes before the streaming in x. `done` counts the line's steps in this batch.
  WAKELINE_INLINE void slip(int y, int z, int done, const View& cells) const {
    for (const Copy& copy : walls_[kind_of(y, z)].slipping) {
      const Cell3 from = grid_.wrapped(offset_by({0, y, z}, copy.offset));
      std::copy_n(ring_.line_at(from[1], from[2], copy.from, done), order_.extent(),
                  cells.lines[copy.to]);
    }
  }

  /// Until the collision, the lines still hold what the upstream cells sent out.
  WAKELINE_INLINE void wrap_around(const View& cells) const {
    if (!grid_.periodic[0]) return;
    const Cell3 first{}, last{order_.columns() - 1, 0, 0};
    unroll<Stencil::size>([&](auto q) {
      constexpr int cx = Stencil::cx(q);
      if (cx > 0) cells.incoming(first, q) = cells.outgoing(last, q);
      if (cx < 0) cells.incoming(last, q) = cells.outgoing(first, q);
    });
  }

  /// Comes after the streaming in x.
  WAKELINE_INLINE void bounce_back(int y, int z, int done, const View& cells) const {
    for (const Copy& copy : walls_[kind_of(y, z)].bouncing)
      std::copy_n(ring_.line_at(y, z, copy.from, done), order_.extent(), cells.upstream[copy.to]);
    for_each_kept(y, z, [&](const Copy& copy, const Real* kept) {
      std::copy_n(kept, order_.extent(), cells.upstream[copy.to]);
    });
  }

  /// Must follow the collision, and any other change to the line's populations.
  WAKELINE_INLINE void keep(int y, int z, const View& cells) const {
    for_each_kept(y, z, [&](const Copy& copy, Real* kept) {
      std::copy_n(cells.lines[copy.from], order_.extent(), kept);
    });
  }

 private:
  struct Copy {
    int from, to;  ///< directions
    Cell3 offset;  ///< to the line that it comes from
  };
  struct Copies {
    std::vector<Copy> slipping, bouncing, kept;
  };

  template <class Work>
  WAKELINE_INLINE void for_each_kept(int y, int z, const Work& work) const {
    if constexpr (Stencil::dimensions == 3) {
      const std::vector<Copy>& copies = walls_[kind_of(y, z)].kept;
      if (copies.empty()) return;
      const int line = z == 0 || z + 1 == grid_.cells[2]
                           ? 2 * slab_.local(y) + int(z > 0)
                           : 2 * (slab_.local_rows() + z) + int(y > 0);
      for (std::size_t i = 0; i < copies.size(); ++i)
        work(copies[i], kept_.data() + line * kept_a_line_ + i * order_.width());
    }
  }

  /// Lines that are first, last or neither along both axes have the same copies.
  WAKELINE_INLINE int kind_of(int y, int z) const {
    const auto along = [&](int axis, int at) {
      return at == 0 ? 0 : at + 1 < grid_.cells[axis] ? 1 : 2;
    };
    return along(1, y) + 3 * along(2, z);
  }

  /// The sides across x are listed, so their links come afterwards.
  static Copies find_copies(const Plan& plan, const Cell3& cell) {
    constexpr Directions directions{Stencil::dimensions};
    Copies copies;
    for (int q = 0; q < Stencil::size; ++q) {
      const Cell3 back = directions[Stencil::opposite(q)];
      const std::optional<Exit> exit = find_exit(plan.source, cell, {0, back[1], back[2]});
      if (!exit || plan.is_listed[exit->side.number()]) continue;
      const SideCondition::Rule rule = plan.sides[exit->side.number()].rule;
      if (rule == SideCondition::Rule::resting_wall) {
        (back[1] != 0 && back[2] != 0 ? copies.kept : copies.bouncing)
            .push_back({Stencil::opposite(q), q});
      } else if (rule == SideCondition::Rule::slip) {
        const Arrival upstream = arrival_of(plan.grid, cell, back, *exit);
        copies.slipping.push_back(
            {Stencil::opposite(directions.of(upstream.c)),
             q,
             {0, exit->crossed[1] ? 0 : back[1], exit->crossed[2] ? 0 : back[2]}});
      }
    }
    return copies;
  }

  Grid3 grid_;
  Slab slab_;
  const RowOrder& order_;
  const RowRing<Stencil, Real>& ring_;
  std::array<Copies, 9> walls_;
  std::size_t kept_a_line_ = 0;
  exec::Buffer<Real> kept_{0};
};

}  // namespace wakeline::lattice::cpu
