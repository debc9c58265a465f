#include <fmt/format.h>
#include <gmock/gmock.h>

#include "run/refined_cases.hpp"
#include "support/verdict.hpp"
#include "wakeline/io/memory_state.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/field_files.hpp"

namespace wakeline::test {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using Exact = std::function<double(double x, double y)>;

/// The largest difference from `exact`, over the cells of all patches.
double worst_error(const LatticeEngine& engine, const char* name, const Exact& exact) {
  double worst = 0;
  for (int patch = 0; patch < engine.solver().patch_count(); ++patch) {
    const auto read = [&](const char* field) {
      return read_field(engine.fields(), field, patch).values;
    };
    const std::vector<double> values = read(name), x = read("x"), y = read("y");
    for (std::size_t n = 0; n < values.size(); ++n) {
      const double error = std::abs(values[n] - exact(x[n % x.size()], y[n / x.size() % y.size()]));
      if (std::isnan(error)) return INFINITY;
      worst = std::max(worst, error);
    }
  }
  return worst;
}

Exact constant(double value) {
  return [value](double, double) { return value; };
}

std::string refusal_of_square(const Settings& settings) {
  return verdict_on([&] { square(settings); });
}

TEST(Refinement, AUniformStreamCrossesAnyBoxUnchanged) {
  const Settings oblique{
      "initial.velocity=[1, -0.6]",
      "refine={a={center=[11, 17], size=[5, 7], level=2}, b={center=[27, 31], size=[4, 4]}}"};
  const Settings in_space =
      cube + Settings{"initial.velocity=[1, -0.6, 0.3]",
                      "refine.a={center=[12, 10, 10], size=[3, 2, 3], level=2}"};
  const Settings over_a_belt{
      "domain.periodic=[x]", "boundary={y_min={type=wall, velocity=[1, 0]}, y_max={type=slip}}",
      "initial.velocity=[1, 0]",
      "refine={a={center=[16, 0], size=[6, 6], level=2}, b={center=[16, 32], size=[6, 6]}}"};
  for (const Settings& flow : {oblique, in_space, over_a_belt}) {
    for (const double viscosity : {2.0, 0.3, 0.1, 1e-3}) {  // from TRT on all levels to none
      LatticeEngine engine(
          square(flow +
                 Settings{"precision=double", "lattice.speed=0.04", "initial.quiet=false",
                          "lattice.collision=" + std::string(viscosity > 0.2    ? "trt"
                                                             : viscosity > 0.01 ? "auto"
                                                                                : "cumulant"),
                          fmt::format("fluid.kinematic_viscosity={}", viscosity)}),
          {});
      engine.run(30);
      EXPECT_LT(worst_error(engine, "ux", constant(1)), 1e-12) << flow.back() << viscosity;
      EXPECT_LT(worst_error(engine, "pressure", constant(0)), 1e-10) << flow.back() << viscosity;
    }
  }
}

TEST(Refinement, AForceSpeedsUpAllLevelsAlike) {
  LatticeEngine engine(
      square({"force.all.acceleration=[0.01, 0]", "lattice.speed=0.05", "precision=double",
              "refine.a={center=[16, 16], size=[6, 6], level=2}"}),
      {});
  engine.run(400);
  EXPECT_LT(worst_error(engine, "ux", constant(0.01 * engine.time())), 1e-5);
}

TEST(Refinement, ConvergesAtSecondOrder) {
  const auto error_at = [](int cells) {
    LatticeEngine engine(
        square({fmt::format("domain.spacing={}", 32.0 / cells),
                fmt::format("lattice={{speed={}, collision=central-moment}}", 0.8 / cells),
                "precision=double",
                "initial.velocity=[sin(pi*x/16) * cos(pi*y/16), -cos(pi*x/16) * sin(pi*y/16)]",
                "refine.a={center=[14, 16], size=[12, 16]}"}),
        {});
    engine.run(std::llround(10 / engine.definition().time_step()));
    const double left = std::exp(-2 * 0.1 * squared(pi / 16) * engine.time());
    return worst_error(engine, "ux", [&](double x, double y) {
      return left * std::sin(pi * x / 16) * std::cos(pi * y / 16);
    });
  };
  EXPECT_GT(std::log2(error_at(32) / error_at(64)), 1.8);
}

TEST(Refinement, ChannelFlowConvergesWithABoxOnAWallOrAcrossIt) {
  for (const char* box : {"center=[16, 0], size=[10, 14]", "center=[16, 8], size=[10, 16]",
                          "center=[0, 8], size=[10, 6]"}) {
    const auto error_at = [&](double spacing) {
      LatticeEngine engine(
          square({fmt::format("domain={{size=[32, 16], spacing={}, periodic=[x]}}", spacing),
                  "boundary={y_min={type=wall}, y_max={type=wall}}", "fluid.kinematic_viscosity=1",
                  "force.all.acceleration=[0.03125, 0]",
                  fmt::format("lattice.speed={}", 0.05 * spacing),
                  fmt::format("refine.a={{{}}}", box)}),
          {});
      engine.run(std::llround(300 / engine.definition().time_step()));
      const Exact parabola = [](double, double y) { return y * (16 - y) / 64; };
      EXPECT_LT(worst_error(engine, "ux", parabola), 0.005);
      // Where an interface meets the wall, a few cells converge more slowly.
      const std::vector<double> ux = read_field(engine.fields(), "ux", 1).values,
                                y = read_field(engine.fields(), "y", 1).values;
      double sum = 0;
      for (std::size_t n = 0; n < ux.size(); ++n)
        sum += std::abs(ux[n] - parabola(0, y[n * y.size() / ux.size()]));
      return sum / double(ux.size());
    };
    EXPECT_GT(std::log2(error_at(1) / error_at(0.5)), 1.7) << box;
  }
}

TEST(Refinement, AVortexLeavesABoxQuietly) {
  // Its radius is three coarse cells. Its peak speed u is half the stream's, as in a wake, and its
  // suction is e u² / 2.
  const std::string swirl = "0.5 * exp(0.5 - ((x - 40)^2 + (y - 60)^2) / 18) / 3";
  LatticeEngine engine(
      square({"refine.a={center=[70, 60], size=[100, 36]}", "domain={size=[200, 120], spacing=1}",
              ("boundary={x_min={type=inlet, speed=1}, x_max={type=outlet}, y_min={type=outlet}, "
               "y_max={type=outlet}}"),
              "fluid.kinematic_viscosity=5e-5", "lattice.collision=central-moment",
              "precision=double", "lattice.speed=0.05",
              fmt::format("initial.velocity=[1 - (y - 60) * {0}, (x - 40) * {0}]", swirl),
              "probe={a={at=[120, 95]}, b={at=[60, 60]}, c={at=[145, 30]}}"}),
      {});
  engine.run(1200);  // in which the sound of the start leaves
  double loudest = 0;
  engine.run(800, {[&] {
               for (const auto& probe : engine.solver().readings().probes)
                 loudest = std::max(loudest, std::abs(probe.pressure));
             }});
  EXPECT_LT(loudest / (std::numbers::e * 0.25 / 2), 1e-3);
}

TEST(Refinement, AClosedDomainKeepsItsMass) {
  for (const Settings& flow :
       {Settings{"domain.periodic=[]",
                 ("boundary={x_min={type=wall}, x_max={type=wall}, y_min={type=wall}, "
                  "y_max={type=wall, velocity=[1, 0]}}"),
                 "refine.a={center=[28, 28], size=[10, 10], level=2}"},
        Settings{"initial.velocity=[sin(pi*y/16), 0.3 * sin(pi*x/8)]",
                 "fluid.kinematic_viscosity=0.01", "lattice.collision=central-moment",
                 "refine.a={center=[13, 15], size=[7, 9]}"}}) {
    LatticeEngine engine(square(flow), {});
    engine.run(2000);
    for (int look = 0; look < 20; ++look) {
      engine.run(251);
      EXPECT_NEAR(engine.inspection().mean_density, 1, 1e-5) << flow.back() << engine.step();
    }
  }
}

TEST(Refinement, ProbesAndSensorsSeeOneFlow) {
  LatticeEngine engine(
      square({"domain={size=[32, 32], spacing=1, origin=[-7, 100], periodic=[x]}",
              "boundary={y_min={type=wall}, y_max={type=wall, velocity=[1, 0]}}",
              "initial.velocity=[(y - 100) / 32, 0]", "fluid.gravity=[0, -2]",
              "refine.a={center=[9, 112], size=[6, 6], level=2}",
              "probe={fine={at=[9, 112.1]}, edge={at=[9, 115.05]}, coarse={at=[20, 128]}}",
              "sensor.across={center=[10, 117], size=[20, 12]}"}),
      {});
  engine.run(200);
  const lattice::Readings& now = engine.solver().readings();
  for (const auto& [point, y] : {std::pair(now.probes[0], 112.1),
                                 {now.probes[1], 115.05},
                                 {now.probes[2], 128},
                                 {now.sensors[0], 117}}) {
    EXPECT_NEAR(point.velocity.x(), (y - 100) / 32, 2e-4) << y;
    EXPECT_NEAR(point.pressure, -2 * (y - 116), 2e-3) << y;
  }
  EXPECT_THAT(read_field(engine.fields(), "vorticity", 1).values,
              testing::Each(testing::DoubleNear(-1.0 / 32, 1e-3)));
}

TEST(Refinement, TheOriginMovesNothingButThePlaces) {
  const auto drag = [](double x, double y) {
    LatticeEngine engine(
        square({fmt::format("domain={{size=[48, 24], spacing=1, origin=[{}, {}]}}", x, y),
                ("boundary={x_min={type=inlet, speed=1, profile=parabolic}, x_max={type=outlet}, "
                 "y_min={type=wall}, y_max={type=wall}}"),
                fmt::format("body.a={{shape=circle, diameter=8, center=[{}, {}], "
                            "surface_velocity=[0, 0.01 * (x - ({}))]}}",
                            x + 16, y + 11, x)}),
        {});
    engine.run(300);
    return engine.solver().readings().bodies[0].force;
  };
  EXPECT_LT(norm(drag(-100.25, 7) - drag(0, 0)), 1e-4);
}

TEST(Refinement, ATargetIsReachedInOneStepOfTheCoarsestLevel) {
  LatticeEngine engine(
      square({("body.a={shape=circle, diameter=4, center=[16, 16], motion={type=external, "
               "max_speed=1, max_offset={x=1}}}"),
              "refine.a={center=[16, 16], size=[12, 10], level=2}", "lattice.speed=0.05"}),
      {});
  engine.set_body(0, {Vec3{0.05, 0}, Vec3{1, 0}});
  EXPECT_THROW(engine.run(2), InputError);
  engine.run(1);
  EXPECT_DOUBLE_EQ(engine.solver().readings().bodies[0].displacement.x(), 0.05);
  EXPECT_LT(engine.solver().readings().bodies[0].force.x(), 0);
  EXPECT_FALSE(engine.solver().pending(0));
}

TEST(Refinement, ASprungBodyStopsWithAllLevelsAtOneTime) {
  LatticeEngine engine(square(busy_plane + Settings{"body.swing.motion.initial_velocity=[0, 1]"}),
                       {});
  engine.run(400);
  ASSERT_TRUE(engine.limit_reached());
  for (int patch = 0; patch < engine.solver().patch_count(); ++patch)
    EXPECT_DOUBLE_EQ(engine.solver().patch(patch).time(), engine.time());
}

TEST(Refinement, RefusesABodyAtAnInterfaceWithTheBoxThatWorks) {
  const Settings body{"body.a={shape=circle, diameter=6, center=[16, 16]}"};
  EXPECT_THAT(refusal_of_square(body + Settings{"refine.a={center=[19, 16], size=[6, 12]}"}),
              HasSubstr("center = [16, 16] and size = [12, 12]"));
  EXPECT_EQ(refusal_of_square(body + Settings{"refine.a={center=[16, 16], size=[12, 12]}"}),
            "accepted");
  EXPECT_THAT(
      refusal_of_square(body + Settings{"refine.a={center=[16, 16], size=[12, 12]}",
                                        "body.a.motion={type=prescribed, offset=[sin(t), 0]}"}),
      HasSubstr("can come near"));
  EXPECT_THAT(refusal_of_square({"refine.a={center=[60, 16], size=[4, 4]}"}),
              HasSubstr("outside the domain"));
  EXPECT_THAT(refusal_of_square({"refine.a={center=[16, 16], size=[20, 20], level=16}"}),
              HasSubstr("of memory"));
  EXPECT_THAT(refusal_of_square(busy_plane + Settings{"refine.d={center=[59, 0], size=[2, 2]}"}),
              HasSubstr("too near an inlet or an outlet"));
}

TEST(Refinement, ThreadsAndRestartsChangeNoBit) {
  for (const Settings& flow : {busy_plane, busy_space}) {
    LatticeEngine whole(square(flow), {}), first(square(flow), {.threads = 3}),
        second(square(flow), {.threads = 2});
    whole.run(70);
    first.run(33);
    MemoryState state;
    save_state(first, state);
    restore_state(second, state);
    second.run(37);
    EXPECT_EQ(second.state_hash(), whole.state_hash());
    EXPECT_EQ(second.readings(), whole.readings());
  }
}

}  // namespace
}  // namespace wakeline::test
