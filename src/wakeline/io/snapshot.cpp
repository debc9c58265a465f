#include "wakeline/io/snapshot.hpp"

#include <algorithm>
#include <cmath>

namespace wakeline {
namespace {

Cell2 block_counts(const Grid2& grid, int factor) {
  return {(grid.cells[0] - 1) / factor + 1, (grid.cells[1] - 1) / factor + 1};
}

int smallest_factor(const Grid2& grid) {
  for (int factor = 1;; ++factor) {
    const auto [nx, ny] = block_counts(grid, factor);
    if (std::max(nx, ny) <= Snapshot::max_side && nx * ny <= Snapshot::max_samples) return factor;
  }
}

}  // namespace

Snapshot::Snapshot(const Grid2& grid)
    : grid_(grid),
      factor_(smallest_factor(grid)),
      size_(block_counts(grid, factor_)),
      samples_(static_cast<std::size_t>(size_[0]) * size_[1]),
      holds_fluid_(samples_.size()),
      solid_(grid.cell_count()),
      sums_(size_[0]) {}

std::size_t Snapshot::cell_number(int x, int y) const {
  return static_cast<std::size_t>(y) * grid_.cells[0] + x;
}

void Snapshot::add(const FlowRow& row, std::span<const double> normal_velocity) {
  has_normal_velocity_ = !normal_velocity.empty();
  if (row.y == 0) {
    std::fill(solid_.begin(), solid_.end(), false);
    top_speed_ = 0;
  }
  for (int block = 0; block < size_[0]; ++block) {
    Sum sum = sums_[block];
    const int end = std::min((block + 1) * factor_, grid_.cells[0]);
    for (int x = block * factor_; x < end; ++x) {
      if (row.solid[x] != 0) {
        solid_[cell_number(x, row.y)] = true;
        continue;
      }
      const Values<double> cell{row.ux[x], row.uy[x], row.pressure[x], row.vorticity[x],
                                has_normal_velocity_ ? normal_velocity[x] : 0};
      for (std::size_t i = 0; i < cell.size(); ++i) sum.values[i] += cell[i];
      ++sum.fluid_cells;
    }
    sums_[block] = sum;
  }
  if ((row.y + 1) % factor_ == 0 || row.y + 1 == grid_.cells[1]) close_blocks(row.y / factor_);
}

void Snapshot::close_blocks(int block_row) {
  std::size_t number = static_cast<std::size_t>(block_row) * size_[0];
  for (Sum& sum : sums_) {
    Values<float>& mean = samples_[number];
    for (std::size_t i = 0; i < mean.size(); ++i) {
      mean[i] = static_cast<float>(sum.values[i] / std::max(sum.fluid_cells, 1));
    }
    holds_fluid_[number++] = sum.fluid_cells > 0;
    const double speed = norm(Vec2{mean[0], mean[1]});
    if (std::isfinite(speed)) top_speed_ = std::max(top_speed_, speed);
    sum = {};
  }
}

void Snapshot::soften_sides(const Box2& patch, double reach) {
  const double spacing = factor_ * grid_.spacing;
  const auto block_at = [&](double at) {
    return int(std::floor(clamped(at / spacing, -1, max_side)));
  };
  const std::array<std::size_t, 2> strides{1, std::size_t(size_[0])};
  for (int number = 0; number < 4; ++number) {
    const auto [axis, is_high] = Side::numbered(number);
    const double side = (is_high ? patch.high : patch.low)[axis];
    const int from = block_at(side - reach), to = block_at(side + reach), along = 1 - axis;
    if (from < 0 || to >= size_[axis]) continue;
    const int end = std::min(block_at(patch.high[along]) + 1, size_[along]);
    for (int line = std::max(block_at(patch.low[along]), 0); line < end; ++line)
      join_vorticity(line * strides[along] + from * strides[axis], strides[axis], to - from);
  }
}

void Snapshot::join_vorticity(std::size_t first, std::size_t stride, int steps) {
  for (int n = 0; n <= steps; ++n) {
    if (!holds_fluid_[first + n * stride]) return;
  }
  const auto vorticity = [&](int n) -> float& { return samples_[first + n * stride][3]; };
  for (int n = 1; n < steps; ++n)
    vorticity(n) = std::lerp(vorticity(0), vorticity(steps), float(n) / float(steps));
}

double Snapshot::wrapped(int axis, double coordinate) const {
  const double length = grid_.cells[axis] * grid_.spacing;
  if (!grid_.periodic[axis] || (coordinate >= 0 && coordinate < length)) return coordinate;
  const double rest = std::fmod(coordinate, length);
  return rest < 0 ? rest + length : rest;
}

Vec2 Snapshot::wrapped(Vec2 point) const { return {wrapped(0, point.x()), wrapped(1, point.y())}; }

bool Snapshot::is_fluid(Vec2 point) const {
  Cell2 cell{};
  for (int axis = 0; axis < 2; ++axis) {
    const double coordinate = wrapped(axis, point[axis]);
    const bool inside = coordinate >= 0 && coordinate <= grid_.cells[axis] * grid_.spacing;
    if (!inside) return false;
    cell[axis] = std::min(static_cast<int>(coordinate / grid_.spacing), grid_.cells[axis] - 1);
  }
  return !solid_[cell_number(cell[0], cell[1])];
}

Snapshot::Bracket Snapshot::bracket(int axis, double coordinate) const {
  const int cells = grid_.cells[axis];
  const int last = size_[axis] - 1;
  const auto center = [&](int block) {
    return 0.5 * (block * factor_ + std::min((block + 1) * factor_, cells));
  };
  // In cells. Unlike std::clamp, this also makes a number of NaN.
  const double place =
      std::min<double>(std::max(0.0, wrapped(axis, coordinate) / grid_.spacing), cells);
  int low = std::min(static_cast<int>(place) / factor_, last);
  if (place < center(low)) --low;

  const auto between = [&](int a, double a_center, int b, double b_center) {
    const auto share = static_cast<float>((place - a_center) / (b_center - a_center));
    return Bracket{{a, b}, {1 - share, share}};
  };
  if (low >= 0 && low < last) return between(low, center(low), low + 1, center(low + 1));
  if (!grid_.periodic[axis]) return {{std::max(low, 0), 0}, {1, 0}};
  const int shift = low < 0 ? -cells : 0;
  return between(last, center(last) + shift, 0, center(0) + cells + shift);
}

std::optional<FlowSample> Snapshot::at(const Bracket& x, const Bracket& y) const {
  Values<double> sum{};
  double total = 0;
  for (int j = 0; j < 2; ++j) {
    for (int i = 0; i < 2; ++i) {
      const std::size_t number = static_cast<std::size_t>(y.index[j]) * size_[0] + x.index[i];
      const double weight = x.weight[i] * y.weight[j];
      if (weight == 0 || !holds_fluid_[number]) continue;
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += weight * samples_[number][k];
      total += weight;
    }
  }
  if (total == 0) return std::nullopt;
  return FlowSample{
      {sum[0] / total, sum[1] / total}, sum[2] / total, sum[3] / total, sum[4] / total};
}

std::optional<FlowSample> Snapshot::sample(const Cell2& block) const {
  const std::size_t number = static_cast<std::size_t>(block[1]) * size_[0] + block[0];
  if (!holds_fluid_[number]) return std::nullopt;
  const Values<float>& own = samples_[number];
  return FlowSample{{own[0], own[1]}, own[2], own[3], own[4]};
}

std::optional<FlowSample> Snapshot::at(Vec2 point) const {
  return at(bracket(0, point.x()), bracket(1, point.y()));
}

}  // namespace wakeline
