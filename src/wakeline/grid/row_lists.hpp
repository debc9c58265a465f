#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "wakeline/grid/grid.hpp"
#include "wakeline/grid/slab.hpp"

namespace wakeline {

/// Items that are each `at` a cell of a grid, stored by rows of y and within those by lines of z.
template <class Item>
class RowLists {
 public:
  RowLists() = default;
  RowLists(std::vector<Item> items, const Cell3& cells)
      : items_(std::move(items)), layers_(cells[2]), starts_(line_of(cells[1], 0) + 1) {
    const auto line = [&](const Item& item) { return line_of(item.at[1], item.at[2]); };
    if (!std::ranges::is_sorted(items_, {}, line)) std::ranges::stable_sort(items_, {}, line);
    for (const Item& item : items_) ++starts_[line(item) + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  std::span<const Item> all() const { return items_; }
  /// No item may change its line.
  std::span<Item> to_change() { return items_; }
  std::span<const Item> rows(Rows rows) const {
    return lines(line_of(rows.first, 0), line_of(rows.end(), 0));
  }
  /// `count` lines, from that at `y` and `z` on.
  std::span<const Item> line(int y, int z, int count = 1) const {
    return lines(line_of(y, z), line_of(y, z) + count);
  }

 private:
  std::size_t line_of(int y, int z) const { return std::size_t(y) * layers_ + z; }
  std::span<const Item> lines(std::size_t first, std::size_t end) const {
    return {items_.data() + starts_[first], items_.data() + starts_[end]};
  }

  std::vector<Item> items_;
  int layers_ = 1;
  std::vector<std::size_t> starts_;
};

}  // namespace wakeline
