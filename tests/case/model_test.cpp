#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::test {
namespace {

using lattice::Boundary;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;

TEST(CaseModel, HasTheDocumentedDefaults) {
  const Case result = tunnel();
  const lattice::Model& model = result.as<LatticeCase>().model;
  EXPECT_EQ(result.name, "tunnel");
  EXPECT_EQ(model.grid.cells, (Cell3{200, 100, 1}));
  EXPECT_EQ(model.precision, Precision::float32);
  EXPECT_EQ(model.reference_speed, 2);
  EXPECT_EQ(model.reference_length, 0.2);
  EXPECT_EQ(model.drag_direction, (Vec3{1, 0, 0}));
  EXPECT_DOUBLE_EQ(model.relaxation_time(), 0.575);
  EXPECT_FALSE(model.change_metrics);
  EXPECT_EQ(result.timing.steps, 4000);
  EXPECT_EQ(result.timing.average_from, 2000);
  EXPECT_TRUE(result.output.checkpoints.enabled);
  EXPECT_EQ(result.output.fields.every, 0);
  EXPECT_THAT(result.output.pictured, ElementsAre("vorticity"));
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(CaseModel, TakesEveryOption) {
  const Case result = tunnel(
      {"precision=double", "boundary.y_max.type=slip",
       "lattice={collision=BGK, walls=stair-stepped, speed=0.025}", "time.steady_tolerance=1e-8",
       "time.average_from=0.25", "boundary.x_max.scheme=zou-he", "boundary.x_min.ramp=0.5",
       "output.fields_every=0.1", "output.pictures_every=1e-9", "output.checkpoint_every=false",
       "output.field_formats=csv", "output.pictures=[ux,speed,ux]", "output.streamlines=true",
       "output.tracers=500.0"});
  EXPECT_EQ(result.as<LatticeCase>().model.precision, Precision::float64);
  EXPECT_EQ(result.as<LatticeCase>().model.collision, lattice::Collision::bgk);
  EXPECT_EQ(result.as<LatticeCase>().model.walls, lattice::Walls::stair_stepped);
  EXPECT_TRUE(result.as<LatticeCase>().model.change_metrics);
  EXPECT_EQ(result.as<LatticeCase>().model.boundaries[0].ramp, 0.5);
  EXPECT_FALSE(result.as<LatticeCase>().model.boundaries[0].zou_he);
  EXPECT_TRUE(result.as<LatticeCase>().model.boundaries[1].zou_he);
  EXPECT_EQ(result.as<LatticeCase>().model.boundaries[3].type, Boundary::Type::slip);
  EXPECT_EQ(result.timing.steady_tolerance, 1e-8);
  EXPECT_EQ(result.timing.average_from, 2000);
  EXPECT_EQ(result.output.fields.every, 800);
  EXPECT_EQ(result.output.pictures.every, 1);
  EXPECT_FALSE(result.output.checkpoints.enabled);
  EXPECT_TRUE(result.output.csv && !result.output.vtk && result.output.streamlines);
  EXPECT_THAT(result.output.pictured, ElementsAre("ux", "speed"));
  EXPECT_EQ(result.output.tracers, 500);
}

TEST(CaseModel, ReadsEveryExample) {
  const std::map<std::string, std::string> known_warnings{{"cylinder-array", "blockage"},
                                                          {"stalled-airfoil", "boundary layer"}};
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(WAKELINE_SOURCE_DIR "/examples")) {
    if (entry.path().extension() != ".toml") continue;
    const std::vector<std::string> warnings = read_case(entry.path()).warnings;
    if (const auto known = known_warnings.find(entry.path().stem());
        known != known_warnings.end()) {
      EXPECT_THAT(warnings, ElementsAre(says(known->second)));
    } else {
      EXPECT_THAT(warnings, IsEmpty()) << entry.path();
    }
    ++count;
  }
  EXPECT_GE(count, 3);
}

TEST(CaseModel, TakesTheViscosityInThreeForms) {
  EXPECT_DOUBLE_EQ(tunnel({"fluid.dynamic_viscosity=0.04"}).as<LatticeCase>().model.viscosity,
                   0.02);
  EXPECT_DOUBLE_EQ(tunnel({"fluid.reynolds=80"}).as<LatticeCase>().model.viscosity, 0.005);
}

TEST(CaseModel, SpansAParabolaOverTheRoundedSideAndPointsItInward) {
  const Case result =
      tunnel({"domain.size=[2.004,1]", "reference.speed=2", "boundary.x_min={type=wall}",
              "boundary.y_max={type=inlet, profile=parabolic, speed=1+t}"});
  const VectorFormula& velocity = result.as<LatticeCase>().model.boundaries[3].velocity;
  EXPECT_EQ(velocity({1, 1}, 0.5), (Vec2{0, -1.5}));
  EXPECT_EQ(velocity({0.5, 1}, 0), (Vec2{0, -0.75}));
  EXPECT_EQ(velocity({2, 1}, 0), (Vec2{0, 0}));
  EXPECT_EQ(result.as<LatticeCase>().model.drag_direction, (Vec3{0, -1, 0}));
  EXPECT_THAT(result.warnings,
              ElementsAre(says("[2.004, 1]", "the size used is [2, 1]"), says("blockage is 10 %")));
}

TEST(CaseModel, TakesDragAlongTheMeanInflow) {
  const lattice::Model slanted = tunnel({"boundary.x_min.velocity=[3,4]"}).as<LatticeCase>().model;
  EXPECT_EQ(slanted.reference_speed, 5);
  EXPECT_NEAR(norm(slanted.drag_direction - Vec3{0.6, 0.8, 0}), 0, 1e-15);
  const Case rocking = tunnel({"reference.speed=2", "boundary.x_min.speed=-sin(6*pi*t)"});
  EXPECT_EQ(rocking.as<LatticeCase>().model.drag_direction, (Vec3{1, 0, 0}));
}

TEST(CaseModel, TakesTheReferenceFromTheLidAndTheHeight) {
  const lattice::Model model =
      tunnel({"body={}", "boundary.*={type=wall}", "boundary.y_max.velocity=[-3,0]"})
          .as<LatticeCase>()
          .model;
  EXPECT_EQ(model.reference_speed, 3);
  EXPECT_EQ(model.reference_length, 1);
  EXPECT_EQ(model.drag_direction, (Vec3{1, 0, 0}));
}

TEST(CaseModel, AveragesOverTheSecondHalfOfARunThatWasCutShort) {
  const Case result = tunnel({"time.average_from=0.75", "time.steps=100"});
  EXPECT_EQ(result.timing.average_from, 50);
  EXPECT_THAT(result.warnings, ElementsAre(says("time.average_from = 0.75", "past the end")));
  EXPECT_EQ(tunnel({"time.steps=0"}).timing.steps, 0);
}

TEST(CaseModel, PlacesPolygonsAndAirfoils) {
  const Case result = tunnel(
      {"reference.length=1", "body.wedge={shape='polygon', points=[[0,0],[0.4,0],[0,0.2]]}",
       "body.wedge.center=[1,0.5]", "body.wedge.angle=90",
       "body.foil={shape=airfoil, naca=0012, chord=0.4, center=[1.5,0.5], angle_of_attack=10}",
       "body.foil.angle=4"});
  const Box2 wedge = result.as<LatticeCase>().model.bodies[1].outline().bounds();
  EXPECT_NEAR(norm(wedge.low - Vec2{0.8, 0.5}) + norm(wedge.high - Vec2{1, 0.9}), 0, 1e-14);
  EXPECT_EQ(result.as<LatticeCase>().model.bodies[2].outline().pose().angle, radians(-6));
}

TEST(CaseModel, KeepsProbesInOrderAndClampsThemToTheEdge) {
  const Case result =
      parse_case(tunnel_text + "[probe.z]\nat = [2.004, -1e-12]\n[probe.a]\nat = [0.4, 0.5]",
                 "tunnel.toml", {"domain.size=[2.004,1]"});
  EXPECT_THAT(result.as<LatticeCase>().model.probes,
              ElementsAre(Field(&lattice::Probe::name, "z"), Field(&lattice::Probe::name, "a")));
  EXPECT_EQ(result.as<LatticeCase>().model.probes[0].at, (Vec3{2, 0, 0}));
  EXPECT_EQ(result.warnings.size(), 1);  // of the size: a probe on a surface is not inside
}

TEST(CaseModel, SpreadsAForceOverTheDomainOrItsRegion) {
  const auto forces = tunnel({"force.all.acceleration=[1,2]",
                              "force.part={acceleration=[0,1], center=[2,1], size=[1,0.5]}"})
                          .as<LatticeCase>()
                          .model.forces;
  EXPECT_EQ(forces[0].acceleration({}, 0), (Vec2{1, 2}));
  EXPECT_EQ(in_plane(forces[0].region.high), (Vec2{2, 1}));
  EXPECT_EQ(in_plane(forces[1].region.low), (Vec2{1.5, 0.75}));
}

TEST(CaseModel, WarnsOfWhatWillRunBadly) {
  const auto warnings = [](const Sets& sets) { return tunnel(sets).warnings; };
  EXPECT_THAT(warnings({"probe.p.at=[0.5,0.5]"}), ElementsAre(says("probe.p", "inside", "post")));
  EXPECT_THAT(warnings({"probe.p.at=[1,0.5]", "body.post.hollow=true"}),
              ElementsAre(says("probe.p", "inside")));
  EXPECT_THAT(warnings({"body.post.diameter=0.05"}), ElementsAre(says("5 cells", "0.005")));
  EXPECT_THAT(warnings({"body.post.angular_velocity=-80"}),
              ElementsAre(says("angular_velocity", "0.2 cells a step", "lattice.speed = 0.0425")));
  EXPECT_THAT(warnings({"initial.velocity=[8*y,0]"}), ElementsAre(says("initial", "Mach")));
  EXPECT_THAT(warnings({"reference.speed=2", "boundary.x_min.speed=8*t"}),
              ElementsAre(says("boundary.x_min.speed", "8 m/s")));
}

const std::string triangle_svg = R"(<svg><path d="M0 0 L4 0 L0 2 Z"/></svg>)";

TEST(CaseInputs, AreReadOnceAndGivenSafeDistinctNames) {
  const TemporaryFolder folder;
  folder.write("a/my fin.svg", triangle_svg);
  folder.write("b/MY FIN.svg", triangle_svg);
  const Case result = read_case(
      folder.write("case.toml", tunnel_text),
      {"reference.length=1", "body.a={shape=svg, path=a/my fin.svg, width=0.2, center=[1,0.2]}",
       "body.b={shape=svg, path=b/../a/my fin.svg, width=0.4, center=[1,0.5]}",
       "body.c={shape=svg, path=b/MY FIN.svg, width=0.2, center=[1,0.8]}"});
  EXPECT_THAT(result.inputs, ElementsAre(Field(&InputFile::name, "my_fin.svg"),
                                         Field(&InputFile::name, "2-MY_FIN.svg")));
  EXPECT_NEAR(result.as<LatticeCase>().model.bodies[2].outline().area(), 0.04, 1e-12);

  const TemporaryFolder results;
  for (const InputFile& input : result.inputs)
    results.write("inputs/" + input.name, input.contents);
  const Case again = read_case(results.write("case.toml", result.resolved));
  EXPECT_EQ(again.resolved, result.resolved);
  EXPECT_EQ(again.as<LatticeCase>().model.bodies[3].outline().outline(),
            result.as<LatticeCase>().model.bodies[3].outline().outline());
}

std::vector<double> numbers_of(const Case& result) {
  const lattice::Model& model = result.as<LatticeCase>().model;
  std::vector<double> numbers{model.grid.spacing,
                              model.viscosity,
                              model.reference_speed,
                              model.reference_length,
                              model.drag_direction.y(),
                              double(result.timing.steps),
                              model.probes[0].at.x(),
                              double(result.timing.average_from),
                              model.bodies[0].outline().area(),
                              double(result.output.fields.every)};
  for (const Boundary& side : model.boundaries) numbers.push_back(side.velocity({0.3, 0.7}, 1).x());
  return numbers;
}

RC_GTEST_PROP(ResolvedCase, ReadsBackToTheSameModel, ()) {
  const auto near_one = [] {
    return std::to_string(*rc::gen::inRange(500'000, 1'500'000)) + "e-6";
  };
  const Case first = tunnel(
      {"domain.cells=" + std::to_string(*rc::gen::inRange(100, 400)), "fluid.reynolds=31.7",
       "boundary.x_min.velocity=[" + near_one() + R"(, "1/3\n"])", "time.end=" + near_one(),
       "output.fields_every=" + near_one(), "probe.'Düse 1.5'.at=[" + near_one() + ", 0.1]"});
  const Case second = parse_case(first.resolved, "case.toml");
  RC_ASSERT(numbers_of(second) == numbers_of(first));
  RC_ASSERT(second.resolved == first.resolved);
  RC_ASSERT(second.as<LatticeCase>().model.probes[0].name == "Düse 1.5");
}

TEST(CaseReference, MatchesTheManual) {
  for (const auto& [name, text] : {std::pair{"case", solvers()[0]->reference_page()},
                                   {"wind", solvers()[1]->reference_page()},
                                   {"water", solvers()[2]->reference_page()}}) {
    const std::string page = WAKELINE_SOURCE_DIR "/docs/" + std::string(name) + "-reference.md";
    if (std::getenv("WAKELINE_UPDATE_DOCS") != nullptr) std::ofstream(page) << text;
    EXPECT_EQ(contents(page), text) << "refresh it with WAKELINE_UPDATE_DOCS=1";
  }
}

}  // namespace
}  // namespace wakeline::test
