#pragma once

#include <cstdint>
#include <vector>

#include "wakeline/lattice/kernels/diagnostics.hpp"
#include "wakeline/lattice/kernels/sides.hpp"
#include "wakeline/lattice/kernels/structure.hpp"

namespace wakeline::lattice {

/// A few steps that a back end takes without the host, and the boundary values for them, in lattice
/// units. The classes in tables/ fill it in.
struct Batch {
  static constexpr int max_steps = outlet::delay;

  /// A row of values for each step or, if they are steady, one for all.
  template <class T>
  struct Table {
    std::vector<T> values;
    std::size_t width = 0, stride = 0;
    std::uint64_t revision = 0;  ///< rises with every change

    void shape(std::size_t row_width, bool unsteady) {
      width = row_width;
      stride = unsteady ? width : 0;
      values.resize(rows() * width);
    }
    int rows() const { return stride == 0 ? 1 : max_steps; }
    T* row(int k) { return values.data() + k * stride; }
    const T* row(int k) const { return values.data() + k * stride; }
  };

  std::int64_t done = 0;  ///< steps taken before it
  int steps = 0;
  /// By step and side: the ramp factor of a wall or an inlet, or an outlet's excess density.
  std::array<std::array<double, 6>, max_steps> side_amplitudes{};
  /// By slot: what a population that enters there gains at an amplitude of 1. That is the wall
  /// momentum term 6 w c·u, or 2 w at an outlet. A Zou–He inlet has its velocity here instead.
  Table<double> side_terms;
  Table<WallMotion> walls;  ///< by link of the fixed bodies
  /// By step and body: the mass that each of its links adds, over the link's lattice weight.
  std::vector<double> mass_corrections;
  double interface_density = 0;   ///< InterfaceData::density
  std::vector<Command> commands;  ///< by step and moving body

  /// The time, in steps, at which the populations of step `k` meet a wall.
  double halfway(int k) const { return double(done + k) + 0.5; }
  /// Whether the health guard looks at the end of step `k`.
  bool is_guarded(int k) const { return (done + k + 1) % guard::interval == 0; }
};

}  // namespace wakeline::lattice
