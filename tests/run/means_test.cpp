// Surfaces, lines and mean fields, against exact flows.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "host_launcher/host_device.hpp"
#include "run/refined_cases.hpp"
#include "support/verdict.hpp"
#include "wakeline/run/field_files.hpp"
#include "wakeline/run/mean_tables.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline::test {
namespace {

std::unique_ptr<Engine> run_square(const Settings& settings, int steps,
                                   const exec::Execution& execution = {}) {
  auto engine = make_engine(square(settings), execution);
  engine->run(steps);
  return engine;
}

NumberTable table_named(const Engine& engine, const std::string& name) {
  const std::vector<NumberTable> tables = engine.tables();
  return *std::ranges::find(tables, name, &NumberTable::name);
}

Json body_in_summary(Engine& engine, const char* body) {
  return Json::parse(summarise(engine)).at("bodies").at(body);
}

/// A cylinder of radius 8 m inside one of 15 m, in a fluid of viscosity 1.
const Settings annulus{"fluid.kinematic_viscosity=1", "lattice.speed=0.09",
                       "body.shell={shape=circle, center=[16, 16], diameter=30, hollow=true}"};

/// The walls' shear is 2 μ B / r², with B = Ω a² b² / (b² - a²), and the power Ω times the torque.
TEST(Surfaces, HaveCouettesShearHoweverTheWallIsDriven) {
  const double spin = 0.05, shear = 2 * spin * 64 * 225 / (225 - 64);
  for (
      const std::string drive :
      {"angular_velocity=0.05",
       // The wall's speed along a surface velocity that is no rigid turn, and has strain.
       R"-(surface_velocity=["-3.2*(y-16)/((x-16)^2+(y-16)^2)", "3.2*(x-16)/((x-16)^2+(y-16)^2)"])-"}) {
    const auto engine = run_square(
        annulus + Settings{"body.rod={shape=circle, center=[16, 16], diameter=16, " + drive + "}",
                           "time.average_from=50"},
        1000);
    const std::vector<SurfaceMap> maps = engine->fields().surfaces(true);
    // Along both, the fluid is on the left: clockwise around the rod, and anticlockwise in the
    // shell.
    for (const SurfaceMap::Point& point : maps[0].points)
      EXPECT_NEAR(point.wall_shear / (shear / 225), 1, 0.04) << drive;
    for (const SurfaceMap::Point& point : maps[1].points)
      EXPECT_NEAR(point.wall_shear / (shear / 64), 1, 0.04) << drive;
    const Json rod = body_in_summary(*engine, "rod");
    EXPECT_TRUE(rod.at("separation").empty());
    const double torque = 2 * std::numbers::pi * shear;
    EXPECT_NEAR(rod.at("cm").at("mean").get<double>() / (torque / 32), 1, 0.01);
    if (drive.starts_with("angular")) {
      EXPECT_NEAR(rod.at("power").at("mean").get<double>() / (spin * torque), -1, 0.01);
    }
  }
}

TEST(Surfaces, BearTheFluidsWeightInPressureButNotInCp) {
  const auto engine =
      run_square({"domain={size=[20, 20, 20], spacing=1}",
                  ("boundary={x_min.type=wall, x_max.type=wall, y_min.type=wall, y_max.type=wall, "
                   "z_min.type=wall, z_max.type=wall}"),
                  "fluid.gravity=[0, 0, -2]", "reference.area=2",
                  "body.egg={shape=ellipsoid, center=[10, 10, 10], size=[12, 9, 8]}"},
                 3);
  const SurfaceMap map = engine->fields().surfaces(true).front();
  for (const SurfaceMap::Point& point : map.points) {
    EXPECT_NEAR(point.pressure, 2 * (10 - point.at.z()), 0.6);
    EXPECT_NEAR(point.cp, 0, 1e-4);
  }
  EXPECT_NEAR(body_in_summary(*engine, "egg").at("surface_cl").get<double>() /
                  (2 * std::numbers::pi * 12 * 9 * 8 / 6),
              1, 0.01);
}

/// In a periodic box the drag is the force on the fluid, wherever the body lies.
TEST(Surfaces, AddUpToTheLoadAcrossPeriodicSidesAndOnAnEllipse) {
  const Settings driven{"fluid.kinematic_viscosity=2", "lattice.speed=0.05", "time.average_from=95",
                        "force.push.acceleration=[0.005, 0]"};
  for (const char* body : {"body.b={shape=circle, center=[16, 16], diameter=16}",
                           "body.b={shape=circle, center=[1.3, 31], diameter=16}",
                           "body.b={shape=ellipse, center=[16, 16], size=[24, 12], angle=30}"}) {
    const Json entry = body_in_summary(*run_square(driven + Settings{body}, 2200), "b");
    EXPECT_NEAR(entry.at("surface_mismatch").get<double>(), 0, 0.02) << body;
    EXPECT_NEAR(std::abs(entry.at("attachment").at(0).at("angle").get<double>()), 0,
                std::string(body).ends_with("30}") ? 45 : 3)
        << body;
  }
}

/// The load and the map take the pressure of the dry parts from different cells.
TEST(Surfaces, AddUpToTheLoadsOfBodiesThatTouch) {
  const auto engine = run_square(
      {"domain={size=[96, 40], spacing=1}", "fluid.kinematic_viscosity=1", "lattice.speed=0.03",
       ("boundary={x_min={type=inlet, speed=1}, x_max.type=outlet, y_min.type=wall, "
        "y_max.type=slip}"),
       "body.front={shape=circle, center=[36, 0], diameter=30}", "reference.length=15",
       "body.rear={shape=circle, center=[56, 0], diameter=30}", "time.average_from=90"},
      3500);
  for (const char* name : {"front", "rear"}) {
    const Json body = body_in_summary(*engine, name);
    const double size = body_in_summary(*engine, "front").at("cd").at("mean");
    for (const std::string load : {"cd", "cl"}) {
      EXPECT_NEAR(body.at("surface_" + load).get<double>(), body.at(load).at("mean").get<double>(),
                  0.08 * size)
          << name << ' ' << load;
    }
  }
}

/// The fluid between two walls is driven along them, and each bears half of its weight. The
/// lattice's walls slip a little, here in opposite senses.
TEST(Surfaces, OfASolidThatRunsThroughTheDomainHavePoiseuillesShear) {
  const auto engine = run_square(
      {"domain={size=[8, 8, 28], spacing=1, periodic=[x, y, z]}", "fluid.kinematic_viscosity=2",
       "lattice.speed=0.05", "force.push.acceleration=[0.02, 0, 0]", "reference.area=64",
       "body.slab={shape=box, center=[4, 4, 7.2], size=[20, 20, 4]}"},
      4500);
  double area = 0, pull = 0;
  for (const SurfaceMap& map : engine->fields().surfaces(true)) {
    for (const SurfaceMap::Point& point : map.points) {
      EXPECT_NEAR(point.shear.x() / (0.02 * 24 / 2), 1, 0.025);
      pull += point.area * point.shear.x();
      area += point.area;
    }
  }
  EXPECT_NEAR(area, 128, 2);
  EXPECT_NEAR(pull / (0.02 * 24 * 64), 1, 0.005);
}

TEST(Surfaces, ShowWhereTheShearReversesButNotItsNoise) {
  SurfaceMap outline{.lines = {{0, 1, 2, 3, 4, 5, 6, 0}}};
  for (const double shear : {1.0, 3.0, -1.0, -0.001, 0.001, -2.0, -3.0})
    outline.points.push_back(
        {.area = 1, .s = 0.5 + double(outline.points.size()), .wall_shear = shear});
  const auto [separations, attachments] = shear_reversals(outline);
  ASSERT_EQ(separations.size(), 1);
  ASSERT_EQ(attachments.size(), 1);
  EXPECT_DOUBLE_EQ(separations[0].s, 2.25);
  EXPECT_DOUBLE_EQ(attachments[0].s, 7.25);
}

TEST(Surfaces, ASheetsSectionGoesAlongOneSideAndBackAlongTheOther) {
  // Two squares in a row, which share no points.
  SurfaceMap sheet;
  for (const double way : {1, -1}) {
    for (const double x : {0, 1}) {
      const auto first = std::uint32_t(sheet.points.size()), turn = way > 0 ? 0U : 2U;
      for (const Vec2 corner : {Vec2{0, -1}, {1, -1}, {1, 1}, {0, 1}})
        sheet.points.push_back({{x + corner.x(), corner.y(), 0}, {0, 0, way}});
      sheet.triangles.push_back({first + turn, first + 1, first + 2 - turn});
      sheet.triangles.push_back({first + turn, first + 2 - turn, first + 3});
    }
  }
  const SurfaceMap section = section_of(sheet, {}, {1, 0, 0}, {0, 0, 1});
  ASSERT_EQ(section.lines.size(), 1);
  EXPECT_EQ(section.lines[0].size(), 9);
  EXPECT_DOUBLE_EQ(section.points.back().s, 3.75);
}

/// The whole fluid swings as ux = 0.3 + 0.5 sin(2πt / 200), and its pressure is hydrostatic.
TEST(Means, OfAnOscillationAreExactInFieldsAndOnLinesOnAnyLevel) {
  const Settings swing{
      "domain={size=[24, 24], spacing=1, periodic=[x]}",
      "boundary={y_min.type=slip, y_max.type=slip}",
      "lattice.speed=0.05",
      "initial.velocity=[0.3, 0]",
      "fluid.gravity=[0, -2]",
      R"-(force.push.acceleration=["0.5 * 2 * pi / 200 * cos(2 * pi * t / 200)", 0])-",
      "time.average_from=100",
      "output.mean_fields=true",
      "line.up={from=[7.3, 0], to=[13, 24], points=7}"};
  for (const Settings& levels :
       {Settings{}, Settings{"refine.box={center=[12, 12], size=[8, 8]}"}}) {
    const auto engine = run_square(swing + levels, 10000);
    const NumberTable line = table_named(*engine, "lines/up");
    const int patch = int(levels.size());
    const auto near = [](double value) { return testing::Each(testing::DoubleNear(value, 0.004)); };
    for (const auto& [name, value] :
         {std::pair{"mean_ux", 0.3}, {"rms_ux", 0.5 / std::numbers::sqrt2}, {"rms_uy", 0}}) {
      EXPECT_THAT(line.column(name), near(value)) << name;
      EXPECT_THAT(read_field(engine->fields(), name, patch).values, near(value)) << name;
    }
    EXPECT_NEAR(line.column("mean_pressure").front(), 24, 0.02);
    EXPECT_NEAR(read_field(engine->fields(), "mean_pressure", patch).values.front(),
                2 * (12 - read_field(engine->fields(), "y", patch).values.front()), 0.02);
  }
}

TEST(Means, AreThoseOfTheCpuOnADevice) {
  const Settings kept{"time.average_from=0", "output.mean_fields=true"};
  for (const Settings& settings : {busy_plane + kept, busy_space + kept}) {
    const auto cpu = run_square(settings, 52),
               device = run_square(settings, 52, {.device = std::make_shared<exec::HostDevice>()});
    const auto close = testing::DoubleNear(1e-4);
    for (const char* name : {"mean_ux", "rms_uy"}) {
      const std::vector<double> expected = read_field(cpu->fields(), name, 1).values;
      EXPECT_GT(std::ranges::max(expected), 1e-3);
      EXPECT_THAT(read_field(device->fields(), name, 1).values,
                  testing::Pointwise(close, expected));
    }
    EXPECT_THAT(device->tables().front().column("cp"),
                testing::Pointwise(close, cpu->tables().front().column("cp")));
  }
}

TEST(Means, FollowAWindowThatMovesOn) {
  WindowSums sums;
  for (const auto& [step, latest] : {std::pair{5, 0}, {15, 10}, {18, 10}, {25, 20}})
    sums.add(std::array{1.0, double(step)}, step, 0, latest);
  EXPECT_EQ(sums.since(0, 2), (std::vector{4.0, 63.0}));
  EXPECT_EQ(sums.since(10, 2), (std::vector{3.0, 58.0}));
  EXPECT_TRUE(sums.since(26, 2).empty());

  WindowSums extended;
  for (int step = 1000; step < 2000; step += 10) extended.add(std::array{1.0}, step, 1000, 1000);
  EXPECT_EQ(extended.since(1000, 1).at(0), 100);
  EXPECT_THAT(extended.since(1100, 1).at(0), testing::AllOf(testing::Gt(80), testing::Le(90)));

  // However far a stream's window moves, one bank of fields lies within it, and spans much of it.
  LatticeEngine engine(square({}), {});
  lattice::Model model = engine.model();
  model.mean_banks = 2;
  lattice::Hierarchy flow(model, {});
  MeanFields fields(2);
  for (std::int64_t step = 10; step < 3000; step += 10) {
    const std::int64_t least = std::max<std::int64_t>(200, step / 3);
    const SamplingWindow window{step, std::max<std::int64_t>(step - least, 0), step, least, false};
    fields.add_sample(flow, window);
    const std::int64_t first = fields.banks[fields.bank_for(window).value_or(0)].first_sample;
    EXPECT_GE(first, window.from);
    EXPECT_GE(3 * (step - first + 10), step - window.from) << step;
  }
}

TEST(Means, RefuseLinesAndPlanesThatCannotBeKept) {
  const auto refusal = [](const char* setting) { return verdict_on([&] { square({setting}); }); };
  EXPECT_THAT(refusal("line.a={from=[0, 0], to=[40, 3]}"),
              testing::HasSubstr("outside the domain"));
  EXPECT_THAT(refusal("line.a={from=[3, 3], to=[3, 3]}"),
              testing::HasSubstr("ends where it starts"));
  EXPECT_THAT(refusal("plane.a={normal=y, at=33}"), testing::HasSubstr("from 0 to 32 m"));
  EXPECT_THAT(refusal("output={pictures=[mean_speed], mean_fields=false}"),
              testing::HasSubstr("needs the mean fields"));
}

}  // namespace
}  // namespace wakeline::test
