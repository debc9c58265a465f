#include <gmock/gmock.h>

#include "run/moving_case.hpp"
#include "support/files.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/engine/divergence.hpp"
#include "wakeline/lattice/engine/drive_change.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/run_case.hpp"

namespace wakeline {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(DriveChange, SeesWhatABodyWillDoLater) {
  const Formula late("t > 2 ? 0.1 : 0", {});
  const std::vector<std::function<void(lattice::Body&, lattice::Body&)>> drives{
      [&](auto& moving, auto&) { moving.motion->paths[0] = [&](double t) { return late({}, t); }; },
      [&](auto&, auto& fixed) { fixed.angular_velocity = late; },
      [&](auto&, auto& fixed) { fixed.surface_velocity.components[1] = late; },
      [&](auto&, auto& fixed) { fixed.jets[0].flow_rate = late; }};
  for (const auto& drive : drives) {
    lattice::Model model = test::moving_case().as<LatticeCase>().model;
    drive(model.bodies[0], model.bodies[1]);
    EXPECT_FALSE(drive_is_constant(model, 1, 3));
    EXPECT_TRUE(drive_is_constant(model, 1, 1.9));
    EXPECT_TRUE(drive_is_constant(model, 2.1, 3));
  }
}

TEST(DriveChange, CountsAConstantSpinOnlyIfItMovesTheOutline) {
  lattice::Model model = test::moving_case().as<LatticeCase>().model;
  lattice::Body& body = model.bodies[0];
  body.angular_velocity = 1e-3;
  EXPECT_TRUE(drive_is_constant(model, 1, 3));
  body.shape = Shape::ellipse({1, 0.8}).placed(body.outline().pose());
  EXPECT_FALSE(drive_is_constant(model, 1, 3));
}

TEST(MovingRun, ADivergenceNamesTheBodyWhereItNowStands) {
  Case definition = test::moving_case();
  lattice::Motion::Spring& spring =
      definition.as<LatticeCase>().model.bodies[0].motion.value().springs[1].value();
  spring.initial_offset = 0.35;
  spring.initial_velocity = -4;
  const lattice::Solver solver(definition.as<LatticeCase>().model, {});
  EXPECT_THAT(explain_divergence(solver, {15, 30}, 1),
              AllOf(HasSubstr("beside body \"cylinder\""),
                    HasSubstr("the surface of body \"cylinder\" moves at 4 m/s")));
}

TEST(MovingRun, APicturesSectionFollowsABodyInSpace) {
  const char* const text = R"(
    format = 1
    solver = "lattice"
    fluid = { density = 1, kinematic_viscosity = 0.1 }
    domain = { size = [3, 2, 2], spacing = 0.125, periodic = ["x", "y", "z"] }
    reference = { speed = 1, length = 1 }
    time = { end = 1 }
    [body.ball]
    shape = "sphere"
    center = [1, 1, 1]
    diameter = 1
    motion = { type = "prescribed", offset = ["0.5 * t^2", 0, 0] }
  )";
  LatticeEngine engine(parse_case(text, "box.toml"), {});
  const auto front = [&] {
    const std::vector<PictureView> views = engine.fields().views({});
    double x = 0;
    for (const Edge& edge : views.at(0).section) x = std::max(x, edge.from.x());
    return x;
  };
  const double start = front();
  engine.run(100);
  const double travel = 0.5 * engine.time() * engine.time();
  EXPECT_NEAR(front() - start, travel, 0.05 * travel);
}

TEST(MovingRun, ADivergenceBlamesAFastJet) {
  Case definition = test::moving_case();
  definition.as<LatticeCase>().model.bodies[1].jets[0].flow_rate = 0.7;
  const lattice::Solver solver(definition.as<LatticeCase>().model, {});
  EXPECT_THAT(explain_divergence(solver, {36, 21}, 1),
              AllOf(HasSubstr("jet \"top\" of body \"nozzle\""), HasSubstr("widen its arc")));
}

TEST(MovingRun, AStepThatFailsKeepsTheResultsAndTheLastCheckpoint) {
  for (Case definition : {test::outrunning_case(), test::slit_case()}) {
    definition.output.checkpoints.every = 1;
    const test::TemporaryFolder folder;
    const FinishedRun run = run_case(definition, {{}, folder.path()});
    const std::int64_t steps = run.engine->step();
    ASSERT_EQ(run.engine->status(), Status::diverged);
    EXPECT_THAT(test::contents(folder.path() / "summary.json"),
                AllOf(HasSubstr("likely cause"), HasSubstr(R"("state_hash": null)")));
    EXPECT_EQ(std::ranges::count(test::contents(folder.path() / "bodies/cylinder.csv"), '\n'),
              steps + 1);

    LatticeEngine resumed(definition, {}), sound(definition, {});
    resume(resumed, CheckpointReader(folder.path() / checkpoint_path));
    sound.run(steps);
    EXPECT_EQ(resumed.step(), sound.step());
    EXPECT_EQ(resumed.state_hash(), sound.state_hash());
  }
}

TEST(MovingRun, ALimitAtAnInspectionDoesNotRepeatIt) {
  Case definition = test::moving_case();
  lattice::Motion& motion = definition.as<LatticeCase>().model.bodies[0].motion.value();
  motion.mass = 1e9;
  motion.springs[Dof::y] = {.initial_velocity = 0.2};
  motion.range.high[Dof::y] = 0.2565;
  LatticeEngine engine(definition, {});
  int inspections = 0;
  for (int attempt = 0; attempt < 2; ++attempt) {
    engine.run(300, {.inspection = [&] { ++inspections; }});
    EXPECT_TRUE(engine.limit_reached());
    EXPECT_EQ(engine.step(), LatticeEngine::inspection_interval);
  }
  EXPECT_EQ(inspections, 1);
}

}  // namespace
}  // namespace wakeline
