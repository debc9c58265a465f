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
  constexpr int steps = 170;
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
