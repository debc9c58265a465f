#pragma once

#include <algorithm>
#include <cmath>

#include "wakeline/grid/grid.hpp"

namespace wakeline {

/// Every `stride`th cell of a part of a grid. Its values are listed in rows from the bottom.
struct Window {
  Cell2 first{}, count{};
  int stride = 1;

  /// Reaches just past `region`, where the grid does. It takes the same cells wherever the region
  /// lies, so that a picture does not shimmer as it is panned.
  static Window over(const Grid2& grid, const Box2& region, int stride) {
    Window window{.stride = stride};
    for (const int axis : {0, 1}) {
      const int start = (grid.cells[axis] - 1) % stride / 2, last = (grid.cells[axis] - 1) / stride;
      const auto place = [&](double at) {
        return ((at - grid.origin[axis]) / grid.spacing - 0.5 - start) / stride;
      };
      const int low = int(clamped(std::floor(place(region.low[axis])), 0, last));
      window.first[axis] = start + low * stride;
      window.count[axis] = int(clamped(std::ceil(place(region.high[axis])), low, last)) - low + 1;
    }
    return window;
  }

  std::ptrdiff_t size() const { return std::ptrdiff_t(count[0]) * count[1]; }
  Cell2 cell(int i, int j) const { return {first[0] + i * stride, first[1] + j * stride}; }

  /// Calls `visit` with each cell and its place in the list.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int j = 0; j < count[1]; ++j) {
      for (int i = 0; i < count[0]; ++i) visit(cell(i, j), std::size_t(j) * count[0] + i);
    }
  }
};

/// The same in space. Its values are listed as a Block's are.
struct Window3 {
  Cell3 first{}, count{};
  int stride = 1;

  static Window3 of(const Block& block) {
    return {block.low, {block.size(0), block.size(1), block.size(2)}};
  }
  /// A window of the layer `index` across the axis `normal`.
  static Window3 of(const Window& window, int normal = 2, int index = 0) {
    Window3 layer{{index, index, index}, {1, 1, 1}, window.stride};
    for (int n = 0; const int axis : axes_across(normal)) {
      layer.first[axis] = window.first[n];
      layer.count[axis] = window.count[n++];
    }
    return layer;
  }

  constexpr Block indices() const { return {{}, count}; }
  constexpr std::ptrdiff_t size() const { return indices().count(); }
  constexpr Cell3 cell(const Cell3& index) const { return offset_by(first, index, stride); }
};

}  // namespace wakeline
