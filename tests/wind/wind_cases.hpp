#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/settings.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/wind_case.hpp"
#include "wakeline/wind/solver.hpp"

namespace wakeline::test {

/// 19 × 10 × 7 cells in double, periodic in all three axes and at rest.
inline Case wind_box(const Settings& settings) {
  return parse_case(R"(format = 1
solver = "wind"
precision = "double"
fluid = { density = 1.2, kinematic_viscosity = 0.01 }
domain = { size = [190, 100, 70], spacing = 10, periodic = ["x", "y", "z"] }
time = { step = 0.25, steps = 1000 }
wind.advection = "upwind5"
)",
                    "box.toml", settings);
}

inline const Settings between_slip_planes{"domain.periodic=[x, y]", "boundary.z_min.type=slip",
                                          "boundary.z_max.type=slip"};
inline const Settings stretched =
    between_slip_planes + Settings{"domain.vertical_spacing=5 + 0.15*z"};
inline const Settings hilly =
    stretched + Settings{"terrain.height=5 + 4*sin(2*pi*x/190) + 3*cos(2*pi*y/100)"};
inline const Settings gusty{"initial.velocity=[5, 1, 0]", "initial.noise=2"};
inline const Settings one_disk{
    "turbine.a={model=disk, hub=[60, 47, 33], diameter=40, local_thrust_coefficient=1.3, yaw=20, "
    "kernel_width=1}"};
/// Everything at once.
inline const Settings weather =
    hilly + gusty + one_disk +
    Settings{"domain.periodic=[y]",
             "boundary.x_min={type=inlet, speed='5 + 0.1*t + z/50', perturbation_height=40}",
             "boundary.x_max.type=outlet",
             "boundary.z_min={type=wall, roughness=0.05, temperature=301}",
             "atmosphere={potential_temperature='300 + z/100', density=hydrostatic, coriolis=0.01}",
             "atmosphere.geostrophic_wind=[5, 0]",
             "atmosphere.damping_depth=20",
             "force.fan={acceleration=[0.1, 0.2, 0.3], center=[100, 50, 30], size=[25, 35, 15]}",
             "probe.p.at=[120, 30, 40]",
             "sensor.s={center=[100, 50, 30], size=[40, 60, 20]}"};

/// 32 × 24 × 14 cells. Two nests lie on level 1, one of them in the air, and one on level 2.
inline const Settings nests{"domain.size=[320, 240, 140]", "time.step=0.05",
                            "refine.a={center=[120, 120, 25], size=[60, 50, 50], level=2}",
                            "refine.b={center=[255, 100, 70], size=[50, 80, 40]}"};
/// Everything at once, on those.
inline const Settings nested_weather =
    weather + nests +
    Settings{"terrain.height=5 + 4*sin(2*pi*x/190) + 3*cos(2*pi*y/120)",
             "turbine.a={model=disk, hub=[115, 118, 20], diameter=20, thrust_coefficient=0.8, "
             "yaw=20, kernel_width=1}",
             "probe.q.at=[130, 120, 30]", "sensor.t={center=[125, 125, 20], size=[10, 10, 10]}"};

/// A solver with the case that it refers to.
class WindRun {
 public:
  explicit WindRun(const Settings& settings, const exec::Execution& execution = {.threads = 1})
      : definition(wind_box(settings)), solver(definition.as<WindCase>().model, execution) {}

  const wind::Mesh& mesh() const { return solver.model().mesh; }
  wind::Backend& backend() const { return solver.subdomain().backend(); }
  WindRun& advance(int steps) {
    for (int n = 0; n < steps; ++n) solver.advance();
    return *this;
  }
  std::vector<double> profile(const wind::Forcing& forcing) const {
    return backend().profiles(forcing, std::array{mesh().cells()}).front().by_level({});
  }
  int patches() const { return int(solver.flow().patches().size()); }
  std::vector<double> values(wind::Field field, int patch = 0) const {
    return solver.subdomain(patch).gather(field, solver.model().mesh_of(patch).cells());
  }
  /// The largest difference from `exact(position)`, on any patch from the `first` on.
  template <class Function>
  double error(wind::Field field, const Function& exact, int first = 0) const {
    double largest = 0;
    for (int patch = first; patch < patches(); ++patch) {
      const wind::Mesh& own = solver.model().mesh_of(patch);
      const std::vector<double> all = values(field, patch);
      own.cells().for_each([&](const Cell3& at) {
        const double wanted = exact(own.view().position(wind::grid_of(field), at));
        largest = exec::larger(largest, std::abs(all[own.cells().place(at)] - wanted));
      });
    }
    return largest;
  }

  Case definition;
  wind::Solver solver;
};

/// The largest, over the patches and the velocity's components. NaN if any is.
inline double difference(const WindRun& a, const WindRun& b) {
  double largest = 0, sum = 0;
  for (int list = 0; list < 3 * a.patches(); ++list) {
    const auto field = wind::Field(list % 3);
    const std::vector<double> first = a.values(field, list / 3), second = b.values(field, list / 3);
    for (std::size_t n = 0; n < first.size(); ++n) {
      largest = larger_or_nan(largest, std::abs(first[n] - second[n]));
      sum += first[n] - second[n];
    }
  }
  return largest + 0 * sum;
}

}  // namespace wakeline::test
