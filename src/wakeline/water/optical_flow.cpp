#include "wakeline/water/optical_flow.hpp"

namespace wakeline::water {

OpticalFlow::OpticalFlow(Cell2 cells) : cells_(cells) {
  constexpr int levels = 4;
  for (int n = 0; n < levels; ++n) {
    const Cell2 size = blocks_of(cells, Silhouettes::block << n);
    levels_.push_back({size, std::vector<Block>(count_of(size))});
  }
}

Vec<5> OpticalFlow::Level::window(int i, int j) {
  Vec<5> sums;
  for (int row = std::max(j - 1, 0); row < std::min(j + 2, size[1]); ++row) {
    for (int column = std::max(i - 1, 0); column < std::min(i + 2, size[0]); ++column)
      sums += (row == j ? 1 : 0.5) * (column == i ? 1 : 0.5) * at(column, row).sums;
  }
  return sums;
}

void OpticalFlow::sum_cells(std::span<const float> before, std::span<const float> now,
                            float reach) {
  constexpr float band = 2;  // round the shapes
  const int columns = cells_[0];
  for (int j = 1; j < cells_[1] - 1; ++j) {
    for (int i = 1, n = j * columns + 1; i < columns - 1; ++i, ++n) {
      if (std::min(before[n], now[n]) > band || std::abs(before[n] - now[n]) > reach) continue;
      const auto slope = [&](std::span<const float> field) {
        return 0.5 * Vec2{field[n + 1] - field[n - 1], field[n + columns] - field[n - columns]};
      };
      // Slopes that disagree belong to two sides of a shape, or to two shapes.
      if (dot(slope(before), slope(now)) < 0.25) continue;
      const Vec2 g = 0.5 * (slope(before) + slope(now));
      const double fall = before[n] - now[n];
      levels_.front().at(i / Silhouettes::block, j / Silhouettes::block).sums +=
          {g.x() * g.x(), g.x() * g.y(), g.y() * g.y(), g.x() * fall, g.y() * fall};
    }
  }
}

void OpticalFlow::find(std::span<const float> before, std::span<const float> now, float reach,
                       std::span<float> ways) {
  constexpr double trust = 2;  // in the wider window, as so many cells
  for (Level& level : levels_) std::ranges::fill(level.blocks, Block{});
  sum_cells(before, now, reach);
  const int last = int(levels_.size()) - 1;
  const auto for_each_block = [&](int n, const auto& visit) {
    for (int j = 0; j < levels_[n].size[1]; ++j) {
      for (int i = 0; i < levels_[n].size[0]; ++i) visit(i, j, levels_[n].at(i, j));
    }
  };
  for (int n = 0; n < last; ++n) {
    for_each_block(n, [&](int i, int j, const Block& block) {
      levels_[n + 1].at(i / 2, j / 2).sums += block.sums;
    });
  }
  for (int n = last; n >= 0; --n) {
    for_each_block(n, [&](int i, int j, Block& block) {
      const Vec<5> sums = levels_[n].window(i, j);
      const Vec2 wider = n < last ? levels_[n + 1].at(i / 2, j / 2).way : Vec2{};
      const Vec2 first{sums[0] + trust, sums[1]}, second{sums[1], sums[2] + trust};
      const Vec2 right = Vec2{sums[3], sums[4]} + trust * wider;
      block.way = Vec2{cross(right, second), cross(first, right)} / cross(first, second);
    });
  }
  const std::vector<Block>& finest = levels_.front().blocks;
  for (std::size_t n = 0; n < finest.size(); ++n) {
    for (const int axis : {0, 1})
      ways[axis * finest.size() + n] = float(clamped(finest[n].way[axis], -reach, reach));
  }
}

}  // namespace wakeline::water
