#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

struct Outcome {
  std::uint64_t hash = 0;
  std::vector<double> numbers;  ///< every reading of every step, and the last inspection

  bool operator==(const Outcome&) const = default;
};

Outcome outcome_of(const Model& model, const exec::Execution& execution, int steps_a_call) {
  const int steps = model.is_plane() ? 170 : 35;
  Outcome outcome;
  const auto keep = [&](const std::vector<double>& numbers) {
    outcome.numbers.insert(outcome.numbers.end(), numbers.begin(), numbers.end());
  };
  Solver solver(model, execution);
  while (solver.step() < steps) {
    const bool healthy = solver.advance(std::min<std::int64_t>(steps_a_call, steps - solver.step()),
                                        [&](const Readings& now) { keep(numbers_of(now)); });
    if (!healthy) throw Error("the run stopped");
  }
  const Inspection inspection = solver.inspect(true);
  EXPECT_FALSE(inspection.unhealthy_cell);
  keep({inspection.kinetic_energy, inspection.mean_density, inspection.change.value().ux});
  outcome.hash = solver.subdomain().hash();
  return outcome;
}

TEST(Reproducibility, ThreadsDepthAndCallLengthLeaveNoTrace) {
  Model central = busy_model(false);
  central.collision = Collision::central_moment;
  central.smagorinsky = 0.1;
  central.walls = Walls::quadratic;
  for (const Model& model :
       {central, busy_model(false), busy_model(true), moving_model(false), moving_model(true)}) {
    const Outcome plain = outcome_of(model, {.threads = 1, .wavefront_depth = 1}, 1);
    for (const auto& [threads, depth, steps_a_call] :
         {std::array{1, 16, 170}, {2, 16, 170}, {2, 5, 37}, {3, 16, 7}, {4, 3, 16}, {5, 16, 33}}) {
      EXPECT_TRUE(outcome_of(model, {threads, depth}, steps_a_call) == plain)
          << threads << " threads, depth " << depth << ", " << steps_a_call << " steps a call";
    }
  }
}

/// By the stream's axis, and whether the other sides are periodic.
class ReproducibilityInSpace : public testing::TestWithParam<std::tuple<int, bool>> {};

TEST_P(ReproducibilityInSpace, ThreadsDepthCallLengthAndLayoutLeaveNoTrace) {
  const auto [axis, periodic] = GetParam();
  const Model model =
      busy_space(axis, periodic, collisions_in_space[(axis + (periodic ? 1 : 0)) % 3]);
  const Outcome plain = outcome_of(model, {.threads = 1, .wavefront_depth = 1}, 1);
  for (const auto& [threads, depth, steps_a_call] :
       {std::array{1, 16, 35}, {2, 16, 13}, {3, 2, 7}}) {
    EXPECT_TRUE(outcome_of(model, {threads, depth}, steps_a_call) == plain)
        << threads << " threads, depth " << depth << ", " << steps_a_call << " steps a call";
  }
  const auto sets = exec::supported_instruction_sets();
  if (sets.size() < 3) return;  // only sets that fuse multiply and add round alike
  EXPECT_EQ(outcome_of(model, {.instruction_set = sets[1]}, 35).hash, plain.hash);
}

INSTANTIATE_TEST_SUITE_P(Sides, ReproducibilityInSpace,
                         testing::Combine(testing::Range(0, 3), testing::Bool()));

TEST(Reproducibility, BodiesThatMoveInSpaceLeaveNoTraceOfTheThreads) {
  for (const bool periodic : {false, true}) {
    const Model model = moving_space(periodic);
    EXPECT_TRUE(outcome_of(model, {3, 16}, 13) ==
                outcome_of(model, {.threads = 1, .wavefront_depth = 1}, 1));
  }
}

void expect_the_same_after_restoring(const Model& model) {
  Solver source(model, {}), copy(model, {});
  source.advance(19);
  copy.restore(source.state(), [&](Subdomain& subdomain) {
    source.subdomain().gather(RowField::populations,
                              [&](int y, const Backend::Row& row) { subdomain.write_row(y, row); });
  });
  source.advance(19);
  copy.advance(19);
  EXPECT_EQ(copy.subdomain().hash(), source.subdomain().hash());
  EXPECT_EQ(numbers_of(copy.readings()), numbers_of(source.readings()));
}

TEST(Reproducibility, ARestoredFlowInSpaceGoesOnToTheSameBits) {
  expect_the_same_after_restoring(busy_space(2, false, Collision::cumulant));
  expect_the_same_after_restoring(moving_space(false));
}

TEST(Reproducibility, TheHashDoesNotDependOnTheLayout) {
  const auto sets = exec::supported_instruction_sets();
  if (sets.size() < 3) GTEST_SKIP() << "needs two instruction sets that fuse multiply and add";
  const Model model = busy_model(false);
  EXPECT_EQ(outcome_of(model, {.instruction_set = sets[1]}, 170).hash,
            outcome_of(model, {.instruction_set = sets[2]}, 170).hash);
}

TEST(Reproducibility, TheHashSeesASmallChange) {
  Model model = busy_model(false);
  const std::uint64_t before = outcome_of(model, {}, 170).hash;
  model.viscosity *= 1.001;
  EXPECT_NE(outcome_of(model, {}, 170).hash, before);
}

}  // namespace
}  // namespace wakeline::lattice::test
