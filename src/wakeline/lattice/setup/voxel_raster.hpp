#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "wakeline/geometry/solid.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// A block of cells with a mesh drawn on it, at a byte a cell, while Voxels decides them.
class VoxelRaster {
 public:
  /// No link along an axis can be cut between two cells that are `clear`, and none passes through a
  /// hole under about a cell wide. The others are `near` the surface, or `on` it.
  enum class State : std::uint8_t { clear, near, on, beyond, fluid, solid, pocket };

  VoxelRaster(const Solid& mesh, double spacing, const Block& block, int threads);

  const Block& block() const { return block_; }
  /// The block has a layer of cells `beyond` it, so each of its own has six neighbours.
  std::ptrdiff_t place(const Cell3& cell) const { return padded_.place(cell); }
  std::ptrdiff_t places() const { return padded_.count(); }
  std::ptrdiff_t neighbour(std::ptrdiff_t place, Side side) const {
    return place - side.inward() * strides_[side.axis];
  }

  State state(std::ptrdiff_t place) const { return static_cast<State>(cells_[place] & state_bits); }
  void set(std::ptrdiff_t place, State state) {
    cells_[place] = (cells_[place] & ~state_bits) | static_cast<std::uint8_t>(state);
  }
  /// Whether a triangle meets the link to that neighbour.
  bool is_cut(std::ptrdiff_t place, Side side) const {
    return (cells_[side.high ? place : neighbour(place, side)] & cut_bit(side.axis)) != 0;
  }

 private:
  static constexpr std::uint8_t state_bits = 7;
  /// Of the link towards the high side.
  static constexpr std::uint8_t cut_bit(int axis) { return 8 << axis; }

  /// In these, a cell's centre is at its indices.
  void draw(const Triangle& triangle, const Box3& box, const Block& cells);
  void draw_cell(const Triangle& triangle, const Box3& box, const Cell3& cell);

  Block block_, padded_;
  std::array<std::ptrdiff_t, 3> strides_;
  std::vector<std::uint8_t> cells_;
};

}  // namespace wakeline::lattice
