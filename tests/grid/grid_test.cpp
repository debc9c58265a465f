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
    Cell3 at;
    int value;
  };
  const RowLists<Item> lists({{{0, 2, 0}, 10}, {{0, 0, 0}, 11}, {{0, 2, 0}, 12}}, {1, 4, 1});
  EXPECT_EQ(lists.line(0, 0).front().value, 11);
  EXPECT_TRUE(lists.line(1, 0).empty());
  ASSERT_EQ(lists.line(2, 0).size(), 2U);
  EXPECT_EQ(lists.line(2, 0).back().value, 12);
  EXPECT_TRUE(lists.line(3, 0).empty());
}

TEST(RowLists, KeepTheLinesOfARowTogether) {
  struct Item {
    Cell3 at;
  };
  const RowLists<Item> lists({{{5, 1, 2}}, {{6, 2, 0}}, {{7, 1, 0}}, {{8, 0, 2}}}, {9, 3, 3});
  ASSERT_EQ(lists.rows({1, 1}).size(), 2U);
  EXPECT_EQ(lists.rows({1, 1}).front().at[0], 7);
  ASSERT_EQ(lists.line(1, 2).size(), 1U);
  EXPECT_EQ(lists.line(1, 2).front().at[0], 5);
}

}  // namespace
}  // namespace wakeline
