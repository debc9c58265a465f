// The lattice in three dimensions.

#include <fmt/format.h>

#include <numeric>

#include "wakeline/examples/examples.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline {
namespace {

using std::numbers::pi;

/// Over the whole domain, with the solids at rest.
double mean_of(const std::vector<double>& field) {
  return std::accumulate(field.begin(), field.end(), 0.0) / double(field.size());
}

/// The unit cube of the sphere array, with a unit viscosity and a unit force.
Case in_the_cube(int cells, double relaxation_time, std::vector<std::string> settings) {
  settings.insert(settings.begin(),
                  {fmt::format("domain.cells={}", cells), "reference.speed=1",
                   fmt::format("lattice.speed={}", (relaxation_time - 0.5) / 3 / cells)});
  return example("sphere-array").read(settings);
}

double diameter_for(double solid_share) { return std::cbrt(6 * solid_share / pi); }

/// The duct runs along z, and the exact mean speed is 0.0351443 times its side squared.
Comparisons square_duct(CaseRunner& run) {
  const auto error = [&](int cells, double side, std::vector<std::string> settings) {
    settings.insert(
        settings.end(),
        {fmt::format("domain.size=[1, 1, {}]", 2.0 / cells), "force.drive.acceleration=[0, 0, 1]",
         "time.end=1", "time.average_from=0.9", "reference.length=1", "reference.area=1"});
    return mean_of(run(in_the_cube(cells, 1, settings)).field("uz")) /
               (0.0351443 * std::pow(side, 4)) -
           1;
  };
  const auto between_walls = [&](int cells) {
    return error(
        cells, 1,
        {"body={}", "domain.periodic=[z]",
         "boundary={x_min={type=wall}, x_max={type=wall}, y_min={type=wall}, y_max={type=wall}}"});
  };
  const auto turned = [&](int cells) {
    return error(cells, 0.7,
                 {"body={duct={shape=rectangle, center=[0.5, 0.5], size=[0.7, 0.7], angle=30, "
                  "hollow=true}}"});
  };
  const double fine = between_walls(64), fine_turned = turned(92);
  return {{"error in the flow, 32 cells", between_walls(32), 0, 0.002, absolute},
          {"order, 16 to 64 cells", std::log2(between_walls(16) / fine) / 2, 2, 0.1},
          {"turned 30°: error, 32 cells", turned(46), 0, 0.002, absolute},
          {"turned 30°: order", std::log2(turned(23) / fine_turned) / 2, 2, 0.2}};
}

Comparison array_drag(CaseRunner& run, double solid_share, double reference,
                      double relaxation_time) {
  const double diameter = diameter_for(solid_share), settling = 1 / (3 * pi * diameter * reference);
  const Outcome outcome = run(in_the_cube(
      32, relaxation_time,
      {fmt::format("body.ball.diameter={}", diameter), "force.drive.acceleration=[0.1, 0, 0]",
       fmt::format("time={{end={}}}", 14 * settling)}));
  return {fmt::format("K, solid share {}, τ = {}", solid_share, relaxation_time),
          0.1 / (3 * pi * diameter * mean_of(outcome.field("ux"))), reference, 0.005};
}

Comparisons sphere_array(CaseRunner& run) {
  return {array_drag(run, 0.125, 4.292, 0.8), array_drag(run, 0.125, 4.292, 2)};
}

Comparisons sphere_arrays(CaseRunner& run) {
  Comparisons comparisons;
  for (const auto& [solid_share, drag] :
       {std::pair{0.027, 2.008}, {0.064, 2.810}, {0.125, 4.292}, {0.216, 7.442}}) {
    for (const double relaxation_time : {0.55, 1.0, 2.0})
      comparisons.push_back(array_drag(run, solid_share, drag, relaxation_time));
  }
  return comparisons;
}

/// About a slanting axis.
Comparisons turning_sphere(CaseRunner& run) {
  constexpr double solid_share = 0.027;
  const double diameter = diameter_for(solid_share);
  const Outcome outcome =
      run(in_the_cube(64, 1,
                      {fmt::format("body.ball.diameter={}", diameter), "force={}", "time={end=0.1}",
                       "body.ball.angular_velocity=1", "body.ball.axis=[1, 2, 2]"}));
  const double torque =
      -pi * std::pow(diameter, 3) / (1 - solid_share - 1.957 * std::pow(solid_share, 10.0 / 3));
  return {{"torque about x", outcome.average("ball", "torque_x").last(), torque / 3, 0.01},
          {"torque about z", outcome.average("ball", "torque_z").last(), 2 * torque / 3, 0.01}};
}

Comparisons extruded_cylinder(CaseRunner& run) {
  const auto loads = [&](std::vector<std::string> settings) {
    settings.insert(settings.begin(), {"domain.cells=660", "probe={}"});
    return run(example("channel-cylinder").read(settings));
  };
  Comparisons comparisons;
  for (const bool sheds : {false, true}) {
    std::vector<std::string> settings;
    if (!sheds)
      settings = {"boundary.x_min.speed=0.3", "reference.speed=0.2",
                  "time={end=16, average_from=15}"};
    const Outcome plane = loads(settings);
    settings.insert(settings.end(),
                    {"domain.size=[2.2, 0.41, 0.0066666667]", "domain.periodic=[z]"});
    const Outcome extruded = loads(settings);
    for (const char* load : {"cd", "cl"}) {
      comparisons.push_back({fmt::format("{} max, Re {}", load, sheds ? 100 : 20),
                             extruded.average("cylinder", load).max(),
                             plane.average("cylinder", load).max(), 0.002});
    }
  }
  return comparisons;
}

Comparisons square_channel(CaseRunner& run) {
  const Outcome outcome = run(example("square-channel").read());
  return {{"Cd", outcome.average("cylinder", "cd").mean(), 6.18533, 0.01},
          {"Cl", outcome.average("cylinder", "cl").mean(), 0.009401, 0.1},
          {"pressure difference", outcome.average("front", "pressure").mean() -
                                      outcome.average("back", "pressure").mean()}};
}

/// The loads peak with the inflow, at t = 4 s.
Comparisons square_channel_pulse(CaseRunner& run) {
  const Outcome outcome = run(example("square-channel")
                                  .read({"boundary.x_min.speed=2.25 * sin(pi * t / 8)",
                                         "reference.speed=1", "time={end=4.5, average_from=0}"}));
  return {{"Cd max", outcome.average("cylinder", "cd").max(), 3.2978, 0.015}};
}

/// The dissipation is the fall of the kinetic energy, over intervals of 0.16 s.
Comparisons lattice_taylor_green(CaseRunner& run) {
  const std::unique_ptr<Engine> engine =
      run.start(example("sphere-array")
                    .read({fmt::format("domain.size=[{0}, {0}, {0}]", 2 * pi), "domain.cells=256",
                           "body={}", "force={}", "fluid.reynolds=1600",
                           "reference={speed=1, length=1}", "time={end=10}",
                           "initial.velocity=[sin(x)*cos(y)*cos(z), -cos(x)*sin(y)*cos(z), 0]"}));
  constexpr int interval = 128;
  const double seconds = interval * engine->definition().time_step();
  const auto& energy = engine->channels().monitor.quantities.front().read;
  double peak = 0, peak_time = 0;
  while (engine->status() == Status::interrupted) {
    const double before = energy();
    engine->run(interval);
    if (const double dissipation = (before - energy()) / seconds; !(dissipation <= peak)) {
      peak = dissipation;
      peak_time = engine->time() - seconds / 2;
    }
  }
  if (const auto& divergence = engine->divergence()) throw DivergenceError(*divergence);
  return {{"peak dissipation", peak, 0.01285, 0.05}, {"its time", peak_time, 8.98}};
}

}  // namespace

std::span<const Validation> space_validations() {
  static constexpr std::array all{
      Validation{"square-duct", "Flow along a square duct, also turned across the grid (exact)",
                 true, square_duct},
      Validation{"sphere-array",
                 "Creeping flow through a cubic array of spheres (Zick & Homsy 1982)", true,
                 sphere_array},
      Validation{"sphere-arrays", "The same at four solid shares, for τ from 0.55 to 2", false,
                 sphere_arrays},
      Validation{"turning-sphere", "The torque on a slowly turning sphere in an array", true,
                 turning_sphere},
      Validation{"extruded-cylinder", "The channel cylinder extruded, against the plane flow",
                 false, extruded_cylinder},
      Validation{"square-channel",
                 "A cylinder across a square channel, Re 20 (Schäfer & Turek 1996, 3D-1Z)", false,
                 square_channel},
      Validation{"square-channel-pulse",
                 "The same in half a sine wave, up to Re 100 (Schäfer & Turek 1996, 3D-3Z)", false,
                 square_channel_pulse},

      Validation{"taylor-green-lattice", "The Taylor–Green vortex at Re 1600, on 256³ cells", false,
                 lattice_taylor_green}};
  return all;
}

}  // namespace wakeline
