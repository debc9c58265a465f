#include <fmt/format.h>
#include <gtest/gtest.h>

#include "case/cases.hpp"
#include "support/files.hpp"
#include "support/meshes.hpp"
#include "wakeline/run/engine.hpp"

// Lattice cases in three dimensions.
namespace wakeline::test {
namespace {

/// 48 × 24 × 32 cells, each with a Reynolds number of 0.5.
const std::string duct_text = R"(format = 1
solver = "lattice"
[fluid]
density = 2.0
kinematic_viscosity = 0.05
[domain]
size = [1.2, 0.6, 0.8]
spacing = 0.025
[boundary]
x_min = { type = "inlet", speed = 1.0 }
x_max = { type = "outlet" }
y_min = { type = "wall" }
y_max = { type = "wall" }
z_min = { type = "slip" }
z_max = { type = "slip" }
[time]
end = 1.0
[body.ball]
shape = "sphere"
center = [0.4, 0.3, 0.4]
diameter = 0.2
)";

lattice::Model duct(const Sets& sets = {}) {
  return parse_case(duct_text, "duct.toml", sets).as<LatticeCase>().model;
}

std::string duct_refusal(const Sets& sets) { return refusal(duct_text, sets); }

double distance_between(const Box3& a, const Box3& b) {
  return norm(a.low - b.low) + norm(a.high - b.high);
}

TEST(CaseInSpace, HasTheDocumentedDefaults) {
  const lattice::Model model = duct();
  EXPECT_EQ(model.grid.cells, (Cell3{48, 24, 32}));
  EXPECT_EQ(model.boundaries[5].type, lattice::Boundary::Type::slip);
  EXPECT_EQ(model.reference_speed, 1);
  EXPECT_DOUBLE_EQ(model.reference_length, 0.2);
  EXPECT_NEAR(model.reference_area, std::numbers::pi * 0.01, 1e-15);
  EXPECT_EQ(model.drag_direction, (Vec3{1, 0, 0}));
  EXPECT_EQ(model.lift_direction, (Vec3{0, 0, 1}));
  EXPECT_EQ(model.bodies[0].axis, (Vec3{0, 0, 1}));
}

TEST(CaseInSpace, ChoosesItsMethodByTheCellsReynoldsNumber) {
  using lattice::Collision, lattice::Walls;
  const auto method = [](const Sets& sets) {
    const lattice::Model model = duct(sets);
    return std::pair(model.collision, model.walls);
  };
  EXPECT_EQ(method({}), std::pair(Collision::trt, Walls::central_linear));
  EXPECT_EQ(method({"fluid.reynolds=100"}), std::pair(Collision::cumulant, Walls::quadratic));
  EXPECT_EQ(method({"fluid.reynolds=1e4"}),
            std::pair(Collision::parametrised_cumulant, Walls::quadratic));
  EXPECT_EQ(method({"lattice={collision=cumulant, smagorinsky=0.1, walls=central-linear}"}),
            std::pair(Collision::cumulant, Walls::central_linear));
}

TEST(CaseInSpace, PlacesSolidsAndExtrusions) {
  const auto bounds = [](const std::string& keys) {
    return duct({"reference.length=0.2", "body.ball={center=[0.4,0.3,0.4], " + keys + "}"})
        .bodies[0]
        .shape.bounds();
  };
  const auto about_center = [](const Vec3& size) {
    return Box3{Vec3{0.4, 0.3, 0.4} - 0.5 * size, Vec3{0.4, 0.3, 0.4} + 0.5 * size};
  };
  for (const auto& [keys, size] :
       {std::pair{"shape=box, size=[0.1,0.2,0.3]", Vec3{0.1, 0.2, 0.3}},
        {"shape=box, size=[0.1,0.2,0.3], angle=90", {0.2, 0.1, 0.3}},
        {"shape=ellipsoid, size=[0.1,0.2,0.3], angle=90, axis=[5,0,0]", {0.1, 0.3, 0.2}},
        {"shape=circle, diameter=0.2, span=0.4", {0.2, 0.2, 0.4}},
        {"shape=rectangle, size=[0.1,0.2], span=0.4, angle=90, axis=[0,1,0]", {0.4, 0.2, 0.1}}}) {
    EXPECT_LT(distance_between(bounds(keys), about_center(size)), 1e-12) << keys;
  }
}

TEST(CaseInSpace, AnOutlineSpansTheDomainAndLiftsAlongY) {
  const lattice::Model model = duct({"body.ball={shape=circle, center=[0.4,0.3], diameter=0.2}"});
  EXPECT_TRUE(model.bodies[0].shape.is_endless());
  EXPECT_LT(norm(model.bodies[0].pivot() - Vec3{0.4, 0.3, 0.4}), 1e-15);
  EXPECT_NEAR(model.reference_area, 0.2 * 0.8, 1e-12);
  EXPECT_EQ(model.lift_direction, (Vec3{0, 1, 0}));
}

TEST(CaseInSpace, TakesItsAxesAndAreaFromTheStreamOrTheReference) {
  const lattice::Model falling =
      duct({"boundary.x_min={type=wall}", "boundary.x_max={type=wall}",
            "boundary.z_max={type=inlet, speed=1}", "boundary.z_min={type=outlet}",
            "body.ball={shape=box, center=[0.4,0.3,0.4], size=[0.3,0.2,0.1]}"});
  EXPECT_EQ(falling.drag_direction, (Vec3{0, 0, -1}));
  EXPECT_EQ(falling.lift_direction, (Vec3{0, 1, 0}));
  EXPECT_NEAR(falling.reference_area, 0.06, 1e-15);
  EXPECT_DOUBLE_EQ(falling.reference_length, 0.3);

  const lattice::Model given = duct({"reference={area=0.5, lift_direction=[7,3,4]}"});
  EXPECT_EQ(given.reference_area, 0.5);
  EXPECT_LT(norm(given.lift_direction - Vec3{0, 0.6, 0.8}), 1e-15);
  EXPECT_THAT(duct_refusal({"reference.lift_direction=[-2,0,0]"}),
              says("lift_direction", "along the drag"));
  EXPECT_THAT(duct_refusal({"reference.length=1",
                            "body.other={shape=sphere, center=[0.8,0.3,0.4], diameter=0.3}"}),
              says("reference.area is required", "differ"));
}

TEST(CaseInSpace, SpansAParabolaAlongEachAxisThatEndsInAWall) {
  Sets sets{"reference.speed=1", "boundary.x_min.profile=parabolic"};
  const auto inflow = [&] { return duct(sets).boundaries[0].velocity.at({0, 0.15, 0.2}, 0).x(); };
  EXPECT_NEAR(inflow(), 0.75, 1e-12);
  sets.insert(sets.end(), {"boundary.z_min.type=wall", "boundary.z_max.type=wall"});
  EXPECT_NEAR(inflow(), 0.75 * 0.75, 1e-12);
  for (const char* side : {"y_min", "y_max", "z_min", "z_max"})
    sets.push_back(fmt::format("boundary.{}.type=slip", side));
  EXPECT_THAT(duct_refusal(sets), says("parabolic", "meets no wall"));
}

const Sets furnished{"fluid.gravity=[0,0,-1]",
                     "initial.velocity=[1,0,0.1*z]",
                     "probe.p.at=[1,0.2,0.7]",
                     "sensor.s={center=[1,0.3,0.8], size=[0.2,0.2,0.2]}",
                     "force.f={acceleration=[0,0,t], center=[0.8,0.3,0.2], size=[0.2,0.2,0.1]}",
                     "body.ball.angular_velocity=2",
                     "body.ball.axis=[0,3,4]",
                     "output.pictures=[uz]"};

TEST(CaseInSpace, ReadsThreeComponentsEverywhere) {
  const lattice::Model model = duct(furnished);
  EXPECT_EQ(model.gravity, (Vec3{0, 0, -1}));
  EXPECT_EQ(model.initial_velocity.at({0, 0, 0.5}, 0), (Vec3{1, 0, 0.05}));
  EXPECT_EQ(model.probes[0].at, (Vec3{1, 0.2, 0.7}));
  EXPECT_LT(distance_between(model.sensors[0].region, {{0.9, 0.2, 0.7}, {1.1, 0.4, 0.8}}), 1e-14);
  EXPECT_LT(distance_between(model.forces[0].region, {{0.7, 0.2, 0.15}, {0.9, 0.4, 0.25}}), 1e-14);
  EXPECT_EQ(model.forces[0].acceleration.at({}, 2), (Vec3{0, 0, 2}));
  EXPECT_EQ(model.bodies[0].axis, (Vec3{0, 0.6, 0.8}));
}

TEST(CaseInSpace, ReadsBackFromItsResolvedText) {
  for (const Sets& sets :
       {furnished, Sets{"body.ball={shape=circle, center=[0.4,0.3], diameter=0.2}"},
        Sets{"fluid.reynolds=1e4"}}) {
    const Case first = parse_case(duct_text, "duct.toml", sets);
    const Case second = parse_case(first.resolved, "case.toml");
    EXPECT_EQ(second.resolved, first.resolved);
    EXPECT_EQ(second.as<LatticeCase>().model.reference_area,
              first.as<LatticeCase>().model.reference_area);
  }
}

TEST(CaseInSpace, ItsKeysAreRefusedInAPlane) {
  for (const char* set :
       {"boundary.z_min={type=wall}", "body.post.span=0.5", "body.post.axis=[0,0,1]",
        "reference.area=1", "reference.lift_direction=[0,1]",
        "lattice.collision=parametrised-cumulant",
        "body.post={shape=sphere, center=[0.5,0.5], diameter=0.2}",

        "body.post={shape=mesh, path=part.stl}"}) {
    EXPECT_THAT(refusal_with({set}), says("three dimensions")) << set;
  }
  EXPECT_THAT(refusal_with({"domain.periodic=[z]"}), says("no axis z"));
  EXPECT_THAT(refusal_with({"output.pictures=[uz]"}), says("no uz"));
  EXPECT_THAT(refusal_with({"initial.velocity=[z,0]"}), says("initial.velocity", "uses z"));
}

TEST(CaseInSpace, VectorsOfTheWrongLengthAreRefused) {
  for (const std::string key :
       {"fluid.gravity", "initial.velocity", "probe.p.at", "force.f.acceleration",
        "boundary.y_max.velocity", "reference.drag_direction"}) {
    EXPECT_THAT(duct_refusal({key + "=[0.1,0]"}), says(key, "three numbers"));
    EXPECT_THAT(duct_refusal({key + "=[0.1,0,0,0]"}), says(key, "three numbers"));
    EXPECT_THAT(refusal_with({key + "=[0.1,0,0]"}), says(key, "two numbers"));
  }
  EXPECT_THAT(duct_refusal({"body.ball.center=[0.4,0.3]"}),
              says("body.ball.center", "three numbers"));
  EXPECT_THAT(refusal_with({"body.post.center=[0.5,0.5,0.5]"}),
              says("body.post.center", "two numbers"));
  EXPECT_THAT(duct_refusal({"body.ball.axis=[0,0,0]"}), says("body.ball.axis", "no length"));
}

TEST(CaseInSpace, NeedsADepthAndBothSidesOfIt) {
  EXPECT_THAT(duct_refusal({"domain.size=[1.2,0.6,0.025]"}), says("2 cells deep"));
  std::string open_ended = duct_text;
  open_ended.erase(open_ended.find("z_max"), open_ended.find("[time]") - open_ended.find("z_max"));
  EXPECT_THAT(refusal(open_ended), says("z_max"));
  EXPECT_THAT(
      duct_refusal({"boundary.x_max.scheme=zou-he", "boundary.z_max={type=outlet, scheme=zou-he}"}),
      says("x_max and z_max", "zou-he"));
}

TEST(CaseInSpace, BodiesMoveWithinTheFreedomsOfTheirShape) {
  const std::string post = "body.ball={shape=circle, center=[0.4,0.3], diameter=0.2}";
  EXPECT_EQ(duct_refusal({"body.ball.motion={type=prescribed, offset=[0,0,0.01*t]}"}), "accepted");
  EXPECT_EQ(duct_refusal({post, "body.ball.motion={type=free, density=2}"}), "accepted");
  EXPECT_THAT(duct_refusal({post, "body.ball.motion={type=free, density=2, axes=[z]}"}),
              says("along z", "give the body a span"));
  EXPECT_THAT(duct_refusal({post, "body.ball.motion={type=free, mass=2, axes=[angle, tilt]}"}),
              says("only x, y and angle"));
  EXPECT_THAT(duct_refusal({"body.ball.motion={type=free, mass=2, axes=[tilt]}"}),
              says("add \"angle\""));
  EXPECT_THAT(duct_refusal({"body.ball.motion={type=free}"}), says("density", "mass"));
  EXPECT_THAT(duct_refusal({"body.ball.jet.j={angle=0, arc=60, flow_rate=0.01}"}),
              says("body.ball.jet", "spans the domain"));
  EXPECT_THAT(duct_refusal({"body.ball.center=[0.4,0.3,2]"}),
              says("body.ball", "no surface in the domain"));
}

/// A box of 200 × 100 × 300 about (400, 300, 400), as an OBJ file.
std::string part_in_millimetres() {
  std::string text;
  for (const Triangle& facet : box_facets({{300, 250, 250}, {500, 350, 550}})) {
    for (const Vec3& corner : facet)
      text += fmt::format("v {} {} {}\n", corner.x(), corner.y(), corner.z());
    text += "f -3 -2 -1\n";
  }
  return text;
}

TEST(CaseInSpace, AMeshInMillimetresIsGivenItsScale) {
  const TemporaryFolder folder;
  folder.write("part.obj", part_in_millimetres());
  const std::filesystem::path file = folder.write("case.toml", duct_text);
  Sets sets{"body.ball={shape=mesh, path=part.obj}"};
  EXPECT_THAT(verdict_on([&] { read_case(file, sets); }),
              says("body.ball", "millimetres", "scale = 0.001"));
  sets.emplace_back("body.ball.scale=0.001");
  const lattice::Model model = read_case(file, sets).as<LatticeCase>().model;
  EXPECT_LT(
      distance_between(model.bodies[0].shape.bounds(), {{0.3, 0.25, 0.25}, {0.5, 0.35, 0.55}}),
      1e-12);
  EXPECT_NEAR(model.reference_length, 0.3, 1e-12);
  EXPECT_NEAR(model.reference_area, 0.03, 3e-5);
  sets.emplace_back("body.ball.scale=1e-6");
  EXPECT_THAT(verdict_on([&] { read_case(file, sets); }),
              says("body.ball", "millimetres", "scale = 0.001"));
}

TEST(CaseInSpace, ABodyThatNoLinkMeetsIsRefused) {
  const auto verdict = [](const std::string& center) {
    const Sets sets{"reference={length=0.2, area=0.03}", "initial.quiet=false",
                    "body.core={shape=sphere, diameter=0.1, center=" + center + "}"};
    return verdict_on([&] { make_engine(parse_case(duct_text, "duct.toml", sets), {}); });
  };
  EXPECT_THAT(verdict("[0.4,0.3,0.4]"), says("duct.toml", "no link", "\"core\""));
  EXPECT_EQ(verdict("[0.8,0.3,0.4]"), "accepted");
}

}  // namespace
}  // namespace wakeline::test
