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
      const auto place = [&](double at) { return (at / grid.spacing - 0.5 - start) / stride; };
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

}  // namespace wakeline
