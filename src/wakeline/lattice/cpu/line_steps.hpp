#pragma once

#include "wakeline/exec/wavefront.hpp"
#include "wakeline/lattice/cpu/row_ring.hpp"
#include "wakeline/lattice/step.hpp"

// How the CPU back end runs the phases of lattice/step.hpp over its lines of cells.
namespace wakeline::lattice::cpu {

/// The y and z of the line that comes `n` after another.
constexpr Cell2 following(int dimensions, int y, int z, int n) {
  return dimensions == 2 ? Cell2{y + n, 0} : Cell2{y, z + n};
}

/// The `Lattice` of `advance`: the cells at one y and z, in one step.
template <class Backend>
struct LineStep {
  typename Backend::RowCells cells;
  int y, z;
  exec::Wavefront::Task task;
  const StepData& step;

  /// The ring has already streamed in y and z, and `collide` streams in x as it loads. What is
  /// left is the ends of the line's pieces, and the sides that are plain copies.
  WAKELINE_INLINE void stream() const {
    const Backend& backend = cells.backend;
    backend.side_copies_.slip(y, z, task.step, cells);
    backend.kernels_.join_pieces({cells, backend.order_.width()});
    backend.side_copies_.wrap_around(cells);
    backend.side_copies_.bounce_back(y, z, task.step, cells);
  }

  WAKELINE_INLINE void for_each(auto phase, const auto& list, const auto&... others) const {
    for (const auto& item : list) phase(cells, item, step);
    if constexpr (sizeof...(others) > 0) for_each(phase, others...);
  }

  WAKELINE_INLINE void collide() const {
    const Backend& backend = cells.backend;
    backend.kernels_.collide(backend.kernel_row(cells, y, z), backend.collision_,
                             backend.upcoming_lines(task, z, cells));
    backend.side_copies_.keep(y, z, cells);
  }
};

/// The same for several lines of a patch that follow each other in memory: in a plane along y,
/// and in space along z. It is its own `Cells`.
template <class Backend, class Base = LineStep<Backend>>
struct PatchStep : Base {
  using Stencil = typename Backend::Stencil;
  using Real = typename Backend::Real;
  using View = RowView<Stencil, Real>;
  using Base::cells, Base::y, Base::z, Base::task, Base::step;

  static constexpr int dimensions = Stencil::dimensions;

  int lines, width;

  WAKELINE_INLINE int place_of(const Cell3& cell) const {
    return cell[0] + width * (dimensions == 2 ? cell[1] - y : cell[2] - z);
  }
  WAKELINE_INLINE Real& incoming(const Cell3& cell, int q) const {
    return cells.upstream[q][place_of(cell)];
  }
  WAKELINE_INLINE Real& outgoing(const Cell3& cell, int q) const {
    return cells.lines[q][place_of(cell)];
  }
  std::uint8_t& solid(const Cell3& cell) const { return cells.solid(cell); }

  WAKELINE_INLINE void stream() const {
    at_sides([&](const auto& copies, int at_y, int at_z, const View& line) {
      copies.slip(at_y, at_z, task.step, line);
      copies.wrap_around(line);
      copies.bounce_back(at_y, at_z, task.step, line);
    });
  }

  WAKELINE_INLINE void for_each(auto phase, const auto& list, const auto&... others) const {
    for (const auto& item : list) phase(*this, item, step);
    if constexpr (sizeof...(others) > 0) for_each(phase, others...);
  }
  WAKELINE_INLINE void for_each(GiveMoments /*phase*/, std::span<const DonorRun> runs) const {
    for (const DonorRun& run : runs) {
      // In a plane, two cells are quicker alone than a pack that must wait for the links' stores.
      if (dimensions == 2 && run.count <= 2) {
        give_moments(*this, run, step);
      } else if (is_due(run, step.interface)) {
        cells.backend.kernels_.give_moments(cells, place_of(run.at), run, step.interface);
      }
    }
  }

  WAKELINE_INLINE void collide() const {
    auto row = cells.backend.kernel_row(cells, y, z);
    row.width *= lines;
    cells.backend.kernels_.collide_natural(row, cells.backend.collision_);
    at_sides([](const auto& copies, int at_y, int at_z, const View& line) {
      copies.keep(at_y, at_z, line);
    });
  }

  WAKELINE_INLINE void at_sides(const auto& work) const {
    const Backend& backend = cells.backend;
    for (int n = 0; n < lines; ++n) {
      const auto [at_y, at_z] = following(dimensions, y, z, n);
      if (backend.side_copies_.touches(at_y, at_z))
        work(backend.side_copies_, at_y, at_z, backend.ring_.row(at_y, at_z, task.step + 1));
    }
  }
};

}  // namespace wakeline::lattice::cpu
