#include "wakeline/grid/grid.hpp"

#include <gmock/gmock.h>

#include "wakeline/grid/row_lists.hpp"

namespace wakeline {
namespace {

TEST(Grid, PutsValuesAtCellCentresInAnyDimension) {
  const Grid<3> grid{{4, 2, 8}, 0.5};
  EXPECT_EQ(grid.cell_count(), 64);
  EXPECT_EQ(grid.center({0, 1, 7}), (Vec<3>{0.25, 0.75, 3.75}));
  EXPECT_EQ(grid.bounds().high, (Vec<3>{2, 1, 4}));
}

TEST(Grid, WrapsOnlyPeriodicAxes) {
  const Grid2 grid{{4, 3}, 1, {true, false}};
  EXPECT_EQ(grid.wrapped({-9, -1}), (Cell2{3, -1}));
  EXPECT_TRUE(grid.contains(grid.wrapped({4, 2})));
  EXPECT_FALSE(grid.contains(grid.wrapped({0, 3})));
}

TEST(Side, IsNumberedAsTheCaseFileListsIt) {
  EXPECT_STREQ(Side::numbered(3).name(), "y_max");
  EXPECT_EQ(Side::numbered(3).inward(), -1);
  EXPECT_EQ((Side{1, false}).number(), 2);
}

TEST(RowLists, GroupItemsByRowAndKeepTheirOrder) {
  struct Item {
    int y, value;
  };
  const RowLists<Item> lists({{2, 10}, {0, 11}, {2, 12}}, 4);
  EXPECT_EQ(lists.row(0).front().value, 11);
  EXPECT_TRUE(lists.row(1).empty());
  ASSERT_EQ(lists.row(2).size(), 2U);
  EXPECT_EQ(lists.row(2).back().value, 12);
  EXPECT_TRUE(lists.row(3).empty());
}

}  // namespace
}  // namespace wakeline
