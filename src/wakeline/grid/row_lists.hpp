#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "wakeline/grid/slab.hpp"

namespace wakeline {

/// Items that each belong to a row `y` of a grid, stored row after row.
template <class Item>
class RowLists {
 public:
  RowLists() = default;
  RowLists(std::vector<Item> items, int rows) : items_(std::move(items)), starts_(rows + 1) {
    std::ranges::stable_sort(items_, {}, &Item::y);
    for (const Item& item : items_) ++starts_[item.y + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  std::span<const Item> all() const { return items_; }
  /// No item may change its row.
  std::span<Item> to_change() { return items_; }
  std::span<const Item> rows(Rows rows) const {
    return {items_.data() + starts_[rows.first], items_.data() + starts_[rows.end()]};
  }
  std::span<const Item> row(int y) const { return rows({y, 1}); }

 private:
  std::vector<Item> items_;
  std::vector<std::size_t> starts_;
};

}  // namespace wakeline
