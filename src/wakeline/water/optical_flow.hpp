#pragma once

#include "wakeline/water/scheme.hpp"

namespace wakeline::water {

/// How far shapes have moved between two fields of signed distance, by least squares over windows
/// (Lucas–Kanade). A straight edge shows only its motion across itself, so each window
/// takes the rest from one twice as wide.
class OpticalFlow {
 public:
  explicit OpticalFlow(Cell2 cells);

  /// Of a result, which has the way along x for each block and then that along y.
  std::size_t values() const { return 2 * levels_.front().blocks.size(); }
  /// All in cells. What is farther than `reach` from where it was has appeared, and not moved.
  void find(std::span<const float> before, std::span<const float> now, float reach,
            std::span<float> ways);

 private:
  struct Block {
    /// With g the gradient and f the fall of the distance: gx², gx gy, gy², gx f and gy f.
    Vec<5> sums;
    Vec2 way;
  };
  struct Level {
    Cell2 size;
    std::vector<Block> blocks;

    Block& at(int i, int j) { return blocks[std::size_t(j) * size[0] + i]; }
    Vec<5> window(int i, int j);
  };

  void sum_cells(std::span<const float> before, std::span<const float> now, float reach);

  Cell2 cells_;
  std::vector<Level> levels_;  ///< from the finest
};

}  // namespace wakeline::water
