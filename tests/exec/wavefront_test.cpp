#include "wakeline/exec/wavefront.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <atomic>
#include <vector>

namespace wakeline::exec {
namespace {

RC_GTEST_PROP(Wavefront, TakesEveryStepOnceAndOnlyAfterTheNeighbours, ()) {
  const auto between = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
  };
  const int rows = between(1, 300), steps = between(1, 40);
  Wavefront wavefront(rows, between(1, 5), between(1, 16));

  std::vector<std::atomic<int>> taken(rows);
  std::atomic<int> faults = 0;
  wavefront.run(steps, [&](const Wavefront::Task& task) {
    const bool ready = taken[(task.row + 1) % rows] >= task.step &&
                       taken[(task.row + rows - 1) % rows] >= task.step;
    const bool in_range = task.next_row >= 0 && task.next_row < rows;
    if (taken[task.row]++ != task.step || !ready || !in_range) ++faults;
  });
  RC_ASSERT(faults == 0);
  for (const std::atomic<int>& count : taken) RC_ASSERT(count == steps);
}

RC_GTEST_PROP(Wavefront, TakesEachLineOfATileOnlyAfterTheEightAroundIt, ()) {
  const auto between = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
  };
  const int rows = between(1, 48), lines = between(2, 30), steps = between(1, 14);
  Wavefront wavefront(rows, between(1, 3), between(1, 12), lines, between(1, 16));

  std::vector<std::atomic<int>> taken(std::size_t(rows) * lines);
  const auto at = [&](int row, int line) -> std::atomic<int>& {
    return taken[(row + rows) % rows * lines + (line + lines) % lines];
  };
  std::atomic<int> faults = 0;
  wavefront.run(steps, [&](const Wavefront::Task& task) {
    for (int line = task.first_line; line < task.end_line; ++line) {
      for (int n = 0; n < 9; ++n) {
        if (at(task.row + n / 3 - 1, line + n % 3 - 1) < task.step) ++faults;
      }
      if (at(task.row, line)++ != task.step) ++faults;
    }
  });
  RC_ASSERT(faults == 0);
  for (const std::atomic<int>& count : taken) RC_ASSERT(count == steps);
}

RC_GTEST_PROP(Wavefront, HoldsSeamsAtOneStep, ()) {
  const auto between = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
  };
  const int rows = between(1, 400), steps = between(1, 40);
  Wavefront wavefront(rows, between(1, 4), between(1, 16));
  std::vector<std::atomic<int>> taken(rows);
  std::atomic<int> faults = 0;
  int coupled = 0;

  Wavefront::Coupling seams{std::vector<bool>(rows)};
  for (int count = between(0, 3); count > 0; --count) {
    const int first = between(0, rows), end = first + between(1, 40);
    for (int row = first; row < end; ++row) seams.rows[row % rows] = true;
  }
  seams.couple = [&](const Worker& worker, int, int step) {
    worker.barrier();
    if (worker.index == 0) faults += step == coupled++ ? 0 : 1;
    for (int row = 0; row < rows; ++row) faults += seams.rows[row] && taken[row] != step ? 1 : 0;
  };
  const auto update = [&](const Wavefront::Task& task) {
    const bool ready = taken[(task.row + 1) % rows] >= task.step &&
                       taken[(task.row + rows - 1) % rows] >= task.step;
    if (taken[task.row]++ != task.step || !ready) ++faults;
  };
  wavefront.run(steps, update, &seams);
  RC_ASSERT(faults == 0);
  RC_ASSERT(coupled == steps);
  for (const std::atomic<int>& count : taken) RC_ASSERT(count == steps);
}

RC_GTEST_PROP(Wavefront, HoldsASeamsLinesAtOneStepAmongTiles, ()) {
  const auto between = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
  };
  const int rows = between(1, 80), lines = between(2, 70), steps = between(1, 16);
  Wavefront wavefront(rows, between(1, 3), between(1, 8), lines, between(8, 20));
  std::vector<std::atomic<int>> taken(std::size_t(rows) * lines);
  const auto at = [&](int row, int line) -> auto& {
    return taken[row % rows * lines + line % lines];
  };
  std::atomic<int> faults = 0;

  Wavefront::Coupling seams{std::vector<bool>(rows), std::vector<bool>(lines)};
  for (std::vector<bool>* marks : {&seams.rows, &seams.lines}) {
    for (int n = between(0, 80), end = n + between(1, 20); n < end; ++n)
      (*marks)[n % marks->size()] = true;
  }
  seams.couple = [&](const Worker& worker, int, int step) {
    worker.barrier();
    for (int n = 0; n < rows * lines; ++n)
      faults += seams.rows[n / lines] && seams.lines[n % lines] && taken[n] != step ? 1 : 0;
  };
  const auto update = [&](const Wavefront::Task& task) {
    for (int line = task.first_line; line < task.end_line; ++line) {
      for (int n = 0; n < 9; ++n)
        faults += at(task.row + rows - 1 + n / 3, line + lines - 1 + n % 3) < task.step ? 1 : 0;
      faults += at(task.row, line)++ != task.step ? 1 : 0;
    }
  };
  wavefront.run(steps, update, &seams);
  RC_ASSERT(faults == 0);
  for (const std::atomic<int>& count : taken) RC_ASSERT(count == steps);
}

TEST(Wavefront, FitsItselfToTheRows) {
  EXPECT_EQ(Wavefront(4096, 2, 16).depth(), 16);
  EXPECT_LT(Wavefront(64, 8, 16).depth(), 16);
  EXPECT_EQ(Wavefront(3, 8, 16).threads(), 1);
}

}  // namespace
}  // namespace wakeline::exec
