#include <numeric>

#include <fmt/ranges.h>
#include "wind/wind_cases.hpp"

namespace wakeline::test {
namespace {

using std::numbers::pi;
using wind::Field;

/// One of five pairs of sides on each axis.
Settings mix_of_sides(int code) {
  const std::vector<std::array<std::string, 2>> pairs{
      {"", ""},
      {"type=wall", "type=slip"},
      {"type=slip", "type=wall"},
      {"type=inlet, speed='3 + sin(x/30 + y/20 + z/10 + t)'", "type=outlet"},
      {"type=outlet", "type=inlet, speed=2, profile=parabolic, ramp=2"}};
  Settings settings, periodic;
  for (const char axis : {'x', 'y', 'z'}) {
    const auto& [low, high] = pairs[std::exchange(code, code / 5) % 5];
    if (low.empty()) {
      periodic.emplace_back(1, axis);
    } else {
      settings.push_back(fmt::format("boundary.{}_min={{{}}}", axis, low));
      settings.push_back(fmt::format("boundary.{}_max={{{}}}", axis, high));
    }
  }
  return settings + Settings{fmt::format(
                        "domain.periodic={}",
                        periodic.empty() ? "[]" : fmt::format("[{}]", fmt::join(periodic, ",")))};
}

TEST(WindFlow, DivergenceIsAtRoundingAfterEveryStepForEveryMixOfSides) {
  for (int code = 0; code < 125; ++code) {
    for (const auto& [precision, rounding] : {std::pair{"float", 3e-6}, {"double", 1e-14}}) {
      WindRun run(mix_of_sides(code) + gusty + Settings{fmt::format("precision={}", precision)});
      for (int step = 0; step < 3; ++step) {
        const wind::Inspection now = run.advance(1).solver.inspect();
        ASSERT_TRUE(now.is_healthy);
        ASSERT_LT(now.divergence, rounding) << precision << ", mix " << code;
      }
    }
  }
}

TEST(WindFlow, MassIsConservedInAHydrostaticAtmosphereOnAnyMesh) {
  const Settings thin_air{"atmosphere.density=hydrostatic"};
  EXPECT_LT(WindRun(stretched + gusty + thin_air).advance(3).solver.inspect().divergence, 1e-14);
  EXPECT_LT(WindRun(weather).advance(3).solver.inspect().divergence, 3e-9);
}

TEST(WindFlow, TaylorGreenConvergesAtSecondOrderInEveryPlane) {
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    const auto error = [&](int cells, const char* scheme) {
      std::array<std::string, 3> velocity{"0", "0", "0"};
      velocity[a] = fmt::format("'1 + sin({})*cos({})'", "xyz"[a], "xyz"[b]);
      velocity[b] = fmt::format("'-cos({})*sin({})'", "xyz"[a], "xyz"[b]);
      Vec3 size{2 * pi, 2 * pi, 2 * pi};
      size[3 - a - b] /= cells;
      WindRun run({fmt::format("domain.size=[{}]", fmt::join(size.components, ",")),
                   fmt::format("domain.spacing={}", 2 * pi / cells),
                   fmt::format("time.step={}", 1.0 / cells),
                   fmt::format("initial.velocity=[{}]", fmt::join(velocity, ",")),
                   fmt::format("wind.advection={}", scheme), "wind.closure=none",
                   "fluid.kinematic_viscosity=0.05"});
      return run.advance(cells).error(Field(a), [&](const Vec3& at) {
        return 1 + std::sin(at[a] - 1) * std::cos(at[b]) * std::exp(-0.1);
      });
    };
    const double centered = error(64, "centered");
    EXPECT_NEAR(std::log2(error(32, "centered") / centered), 2, 0.05) << a;
    EXPECT_LT(error(64, "upwind3"), centered);
    EXPECT_LT(error(64, "upwind5"), centered);
  }
}

TEST(WindFlow, CentredAdvectionLosesEnergyOnlyAtThirdOrderInTime) {
  for (const Settings& mesh :
       {Settings{}, stretched + Settings{"atmosphere.density=hydrostatic"}}) {
    const auto loss = [&](int steps) {
      WindRun run(mesh + gusty +
                  Settings{"wind={advection=centered, closure=none}",
                           "fluid.kinematic_viscosity=1e-30",
                           fmt::format("time.step={}", 4.0 / steps)});
      const auto energy = [&] {
        const auto weights = wind::side_weights(run.solver.model(), {wind::x, false});
        double sum = 0;
        for (int c = 0; c < 3; ++c) {
          const std::vector<double> values = run.values(Field(c));
          run.mesh().cells().for_each([&](const Cell3& at) {
            const double mass = weights[at[2]] + weights[c == 2 ? std::max(at[2] - 1, 0) : at[2]];
            sum += mass * squared(values[run.mesh().cells().place(at)]);
          });
        }
        return sum;
      };
      const double before = energy();
      run.advance(steps);
      return 1 - energy() / before;
    };
    EXPECT_NEAR(std::log2(loss(16) / loss(32)), 3, 0.1);
  }
}

TEST(WindFlow, APressureGradientAndAMovingWallGiveTheLaminarProfile) {
  WindRun run({"domain={size=[1, 1, 1], spacing=1, vertical_spacing=0.0625, periodic=[x, y]}",
               "boundary.z_min.type=wall", "boundary.z_max={type=wall, velocity=[0, 1, 0]}",
               "force.drive.acceleration=[8, 0, 0]", "fluid.kinematic_viscosity=1",
               "wind.closure=vreman", "time.step=0.002"});
  run.advance(1000);
  // Mirrored ghosts shift the parabola by its curvature times an eighth of a cell squared.
  EXPECT_LT(
      run.error(Field::u, [](const Vec3& at) { return 4 * at.z() * (1 - at.z()) + 1.0 / 256; }),
      1e-7);
  EXPECT_LT(run.error(Field::v, [](const Vec3& at) { return at.z(); }), 1e-7);
}

TEST(WindFlow, SmagorinskysStressInAUniformShearIsExact) {
  WindRun run(between_slip_planes + Settings{"initial.velocity=[0.1*z, 0, 0]",
                                             "wind.closure=smagorinsky",
                                             "wind.closure_constant=0.2"});
  const std::vector<double> sums = run.profile({});
  constexpr int terms = 14, total_uw = 11;
  EXPECT_NEAR(sums[3 * terms + total_uw] / 190, -(0.01 + squared(0.2 * 10) * 0.1) * 0.1, 1e-14);
}

TEST(WindFlow, TheMinimumDissipationOfAStrainedShearIsExactOnTallCells) {
  constexpr double shear = 0.1, width = 10, height = 14;
  for (const double strain : {0.05, 0.0, -0.05}) {
    WindRun run(between_slip_planes +
                Settings{"domain.vertical_spacing=14", "wind.advection=centered"});
    const Block cells{{-2, -2, 0}, {21, 12, 5}};  // with ghosts, as the flow is not periodic
    for (int c = 0; c < 3; ++c) {
      std::vector<double> values;
      cells.for_each([&](const Cell3& face) {
        const Vec3 at = run.mesh().view().position(c, face);
        values.push_back(
            Vec3{strain * at.x() + shear * at.z(), strain * at.y(), -2 * strain * at.z()}[c]);
      });
      run.backend().write(Field(c), cells, values);
    }
    const double production =
        strain *
        (squared(strain) * (8 * squared(height) - 2 * squared(width)) + squared(height * shear));
    const double eddy = 0.3 * std::max(production, 0.0) / (6 * squared(strain) + squared(shear));
    const std::vector<double> sums = run.profile({});
    constexpr int terms = 14, resolved_uw = 8, total_uw = 11;
    EXPECT_NEAR((sums[2 * terms + total_uw] - sums[2 * terms + resolved_uw]) / 190,
                -(0.01 + eddy) * shear, 1e-12);
  }
}

TEST(WindFlow, AVortexLeavesThroughTheOutlet) {
  WindRun run({"domain={size=[400, 200, 5], spacing=5, periodic=[y, z]}",
               "boundary.x_min={type=inlet, speed=8}", "boundary.x_max.type=outlet",
               "wind.closure=none",
               fmt::format("initial.velocity=['8 - (y-100)/10*{0}', '(x-250)/10*{0}', 0]",
                           "exp(-((x-250)^2+(y-100)^2)/600)")});
  const auto still = [](const Vec3&) { return 0.0; };
  const double before = run.error(Field::v, still);
  EXPECT_LT(run.advance(160).error(Field::v, still), 0.01 * before);
}

TEST(WindFlow, AForceInABoxGivesItsWholeImpulse) {
  WindRun run({"force.fan={acceleration=[0.3, 0, 0], center=[8, 52, 33], size=[16, 27, 13]}"});
  const std::vector<double> u = run.advance(4).values(Field::u);
  EXPECT_NEAR(1000 * std::accumulate(u.begin(), u.end(), 0.0), 0.3 * 16 * 27 * 13, 1e-9);
}

TEST(WindFlow, HasTheSameBitsOnAnyThreads) {
  const Settings wide{"domain.size=[190, 400, 70]", "domain.spacing=5"};
  for (const Settings& settings : {weather + wide + Settings{"time.step=0.1"},
                                   gusty + one_disk + wide + Settings{"precision=float"}}) {
    WindRun one(settings);
    one.advance(2);
    for (const int threads : {2, 3, 5}) {
      WindRun several(settings, {.threads = threads});
      ASSERT_EQ(several.solver.execution().threads,
                std::min<int>(threads, one.mesh().grid().cell_count() / 8192));
      EXPECT_EQ(several.advance(2).solver.subdomain().hash(), one.solver.subdomain().hash());
    }
  }
}

TEST(WindFlow, EveryInstructionSetAgrees) {
  WindRun widest(weather);
  widest.advance(5);
  for (const exec::InstructionSet set : exec::supported_instruction_sets()) {
    EXPECT_LT(
        difference(WindRun(weather, {.threads = 1, .instruction_set = set}).advance(5), widest),
        1e-11);
  }
}

}  // namespace
}  // namespace wakeline::test
