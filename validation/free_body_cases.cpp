// Bodies that fall, tumble and turn, against measurements and theory.
#include <fmt/format.h>

#include <fstream>

#include "wakeline/app/solvers.hpp"
#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/geometry/solid.hpp"
#include "wakeline/validation/history.hpp"

namespace wakeline {
namespace {

/// Each run ends before the sphere lands.
Comparisons settling_spheres(CaseRunner& run) {
  struct Oil {
    double reynolds, density, viscosity, seconds, peak_speed, tolerance;
  };
  Comparisons comparisons;
  for (const Oil& oil : {Oil{1.5, 970, 0.373, 2.0, 0.0360, 0.05},
                         {4.1, 965, 0.212, 1.6, 0.0572, 0.03},
                         {11.6, 962, 0.113, 1.3, 0.0873, 0.03},
                         {31.9, 960, 0.058, 1.1, 0.1222, 0.03}}) {
    const Outcome outcome =
        run(example("settling-sphere")
                .read({fmt::format("fluid.density={}", oil.density),
                       fmt::format("fluid.dynamic_viscosity={}", oil.viscosity),
                       fmt::format("time={{end={}, average_from=0}}", oil.seconds)}));
    comparisons.push_back({fmt::format("peak speed, Re {}", oil.reynolds),
                           -outcome.average("ball", "velocity_z").min(), oil.peak_speed,
                           oil.tolerance});
  }
  return comparisons;
}

/// A sphere's terminal speed depends on its weight in the fluid, and not on its mass.
Comparisons rising_sphere(CaseRunner& run) {
  const auto speeds = [&](double density, double gravity) {
    return History(run,
                   example("settling-sphere")
                       .read({"fluid.dynamic_viscosity=0.373", "time={end=0.75, average_from=0.65}",
                              "body.ball.center=[0.05, 0.05, 0.03]",
                              fmt::format("fluid.gravity=[0, 0, {}]", gravity),
                              fmt::format("body.ball.motion.density={}", density)}),
                   {"velocity_z"})
        .of("velocity_z");
  };
  const std::vector<double> light = speeds(480, -9.81), heavy = speeds(1440, 9.81);
  return {
      {"speed, against a heavy one's", mean_of(light), mean_of(heavy), 0.01},
      {"its change in a step, over it", roughness_of(light) / mean_of(light), 0, 0.005, absolute}};
}

/// Between walls that slide at ±G H / 2, the period is 2π (r + 1/r) / G for an aspect ratio r.
Comparisons jeffery_orbit(CaseRunner& run) {
  constexpr std::string_view text = R"(
    format = 1
    solver = "lattice"
    fluid = { density = 1, kinematic_viscosity = 8 }
    domain = { size = [24, 20], origin = [-12, -10], spacing = 0.1, periodic = ["x"] }
    boundary.y_min = { type = "wall", velocity = [-10, 0] }
    boundary.y_max = { type = "wall", velocity = [10, 0] }
    initial.velocity = ["y", 0]
    reference.length = 2
    time = { end = 17, average_from = 0 }
    [body.grain]
    shape = "ellipse"
    center = [0, 0]
    size = [2, 1]
    motion = { type = "free", density = 1 }
  )";
  const Case definition = parse_case(text, "jeffery.toml");
  const History history(run, definition, {"angle"});
  const std::vector<double>& angles = history.of("angle");
  const auto step_at = [&](double degrees) {
    return std::ranges::find_if(angles, [&](double angle) { return angle < -degrees; });
  };
  return {{"period", 2 * double(step_at(270) - step_at(90)) * definition.time_step(),
           5 * std::numbers::pi, 0.03}};
}

/// A sphere of unit radius, with an edge at every degree.
void write_sphere(const std::filesystem::path& file) {
  std::ofstream mesh(file);
  mesh << "solid ball\n";
  Solid::ellipsoid({2, 2, 2}).for_each_facet(Box3{}.grown(2), [&](const Triangle& corners) {
    mesh << "facet normal 0 0 0\nouter loop\n";
    for (const Vec3& at : corners)
      mesh << fmt::format("vertex {:.7f} {:.7f} {:.7f}\n", at.x(), at.y(), at.z());
    mesh << "endloop\nendfacet\n";
  });
  mesh << "endsolid ball\n";
}

/// It has 32 cells across, and walls 8 diameters away. Torques are over 8π μ R³ Ω.
Comparisons turning_mesh(CaseRunner& run) {
  constexpr std::string_view text = R"(
    format = 1
    solver = "lattice"
    fluid.density = 1
    domain = { size = [32, 32, 32], origin = [-16, -16, -16], spacing = 1 }
    refine.ball = { center = [0, 0, 0], size = [3.5, 3.5, 3.5], level = 4 }
    refine.jet = { center = [0, 0, 0], size = [6, 6, 6], level = 3 }
    time = { end = 30, average_from = 27 }
    body.ball = { shape = "mesh", axis = [1, 2, 2], angular_velocity = 1 }
    [boundary]
    x_min.type = "wall"
    x_max.type = "wall"
    y_min.type = "wall"
    y_max.type = "wall"
    z_min.type = "wall"
    z_max.type = "wall"
  )";
  const ScratchFolder scratch;
  const std::filesystem::path file = scratch.path() / "ball.stl";
  write_sphere(file);
  Comparisons comparisons;
  for (const auto& [reynolds, torque] : {std::pair{10.0, 1.074}, {20.0, 1.213}, {100.0, 1.922}}) {
    const Outcome outcome =
        run(parse_case(text, "turning-mesh.toml",
                       {fmt::format("body.ball.path='{}'", file.string()),
                        fmt::format("fluid.kinematic_viscosity={}", 1 / reynolds)}));
    comparisons.push_back(
        {fmt::format("torque, Re {}", reynolds),
         -outcome.average("ball", "torque").mean() * reynolds / (8 * std::numbers::pi), torque,
         0.02});
  }
  return comparisons;
}

/// The towed one sees the same tunnel, with its sides far enough away to make no difference.
Comparisons towed_sphere(CaseRunner& run) {
  const auto drag = [&](std::vector<std::string> settings) {
    settings.insert(settings.end(), {"stream.cells=20", "time={end=16, average_from=14}"});
    return run(example("sphere").read(settings)).average("ball", "fx").mean();
  };
  return {{"drag, towed at 0.8 against 0.2",
           drag({"stream.speed=0.2", "reference.speed=1",
                 "body.ball.motion={type=prescribed, offset=[-0.8*t, 0, 0]}"}),
           drag({}), 0.015}};
}

}  // namespace

std::span<const Validation> free_body_validations() {
  static constexpr std::array all{
      Validation{"jeffery-orbit", "A free ellipse tumbling in shear (Jeffery 1922)", false,
                 jeffery_orbit},
      Validation{"settling-spheres", "Four spheres sinking in a tank (ten Cate et al. 2002)", false,
                 settling_spheres},
      Validation{"rising-sphere",
                 "A sphere of half the fluid's density, against a heavy one (exact)", false,
                 rising_sphere},
      Validation{"turning-mesh",
                 "The torque on a mesh of a sphere that really turns (Dennis, Singh & Ingham 1980)",
                 false, turning_mesh},
      Validation{"towed-sphere", "A towed sphere against one held in a stream, Re 100 (exact)",
                 false, towed_sphere}};
  return all;
}

}  // namespace wakeline
