#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/grid/flow_row.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline {

/// The flow at one point, in SI units.
struct FlowSample {
  Vec2 velocity;
  double pressure = 0;
  double vorticity = 0;
  double normal_velocity = 0;  ///< through a slice, along the axis that it lacks
};

/// A small copy of a flow, for pictures and tracers. Each sample is the mean over the fluid cells
/// of a square block. Solids keep their full detail, at one bit a cell.
class Snapshot {
 public:
  static constexpr int max_side = 2048;
  static constexpr int max_samples = 1'200'000;

  /// The samples on either side of a coordinate, along one axis.
  struct Bracket {
    std::array<int, 2> index{};
    std::array<float, 2> weight{};
  };

  explicit Snapshot(const Grid2& grid);

  /// Takes every row once, from y = 0 upward. Starting again at y = 0 replaces the flow.
  /// A slice of a flow in space may come with its `normal_velocity`, for each cell.
  void add(const FlowRow& row, std::span<const double> normal_velocity = {});

  /// Makes the vorticity linear across each side of a finer patch, to `reach` either way. Coarser
  /// cells blunt it, so the side would show as a step.
  void soften_sides(const Box2& patch, double reach);

  const Grid2& grid() const { return grid_; }
  bool has_normal_velocity() const { return has_normal_velocity_; }
  /// The side of a block, in cells. The last block along an axis may be cut short.
  int factor() const { return factor_; }
  /// The number of samples along each axis.
  const Cell2& size() const { return size_; }
  /// The highest finite speed within the plane, among the samples.
  double top_speed() const { return top_speed_; }

  /// The same point, with its periodic coordinates brought into the domain.
  Vec2 wrapped(Vec2 point) const;
  /// Whether `point` lies in a fluid cell of the domain or of one of its periodic images.
  bool is_fluid(Vec2 point) const;

  /// Bilinear among the samples that hold fluid, so that solids do not darken their surroundings.
  /// Empty where there are none. Beyond the outermost samples, the flow wraps or stays level.
  std::optional<FlowSample> at(Vec2 point) const;

  /// Of one block; there is none if it holds no fluid.
  std::optional<FlowSample> sample(const Cell2& block) const;

  /// The two halves of `at`, for callers that sample along rows and columns.
  Bracket bracket(int axis, double coordinate) const;
  std::optional<FlowSample> at(const Bracket& x, const Bracket& y) const;

 private:
  template <class Real>
  using Values = std::array<Real, 5>;  ///< in the order of a FlowSample

  struct Sum {
    Values<double> values{};
    int fluid_cells = 0;
  };

  double wrapped(int axis, double coordinate) const;
  void close_blocks(int block_row);
  void join_vorticity(std::size_t first, std::size_t stride, int steps);
  std::size_t cell_number(int x, int y) const;

  Grid2 grid_;
  int factor_;
  Cell2 size_;
  std::vector<Values<float>> samples_;
  std::vector<bool> holds_fluid_;  ///< by sample
  std::vector<bool> solid_;        ///< by cell
  std::vector<Sum> sums_;          ///< of the row of blocks being read
  double top_speed_ = 0;
  bool has_normal_velocity_ = false;
};

}  // namespace wakeline
