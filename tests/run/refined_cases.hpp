#pragma once

#include "support/settings.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"

namespace wakeline::test {

/// A periodic square of 32 cells, each a metre wide, unless the settings say otherwise.
inline Case square(const Settings& settings) {
  return parse_case(R"(
    format = 1
    solver = "lattice"
    fluid = { density = 1, kinematic_viscosity = 0.1 }
    domain = { size = [32, 32], spacing = 1, periodic = ["x", "y"] }
    reference = { speed = 1, length = 8 }
    initial.disturbance = false
    time.steps = 100000)",
                    "square.toml", settings);
}

inline const Settings cube{"domain={size=[24, 20, 20], spacing=1, periodic=[x, y, z]}"};

/// Every kind of side, body, probe and force, on several patches of two finer levels.
inline const Settings busy_plane{
    "domain={size=[80, 40], spacing=1, origin=[-20, -10]}",
    ("boundary={x_min={type=inlet, speed=1}, x_max={type=outlet}, y_min={type=wall}, "
     "y_max={type=slip}}"),
    "initial.disturbance=true",
    "reference.length=4",
    "lattice.speed=0.05",
    ("body.swing={shape=circle, center=[0, 10], diameter=3, motion={type=spring, axes=[y], "
     "mass_ratio=3, natural_frequency=0.05, frequency_in=vacuum, initial_offset=[0, 0.2], "
     "max_offset={y=1}}}"),
    "body.hump={shape=circle, center=[35, -10], diameter=5}",
    ("refine={a={center=[0, 10], size=[9, 10], level=2}, b={center=[35, -8], size=[16, 12]}, "
     "c={center=[35, 28], size=[9, 9]}}"),
    "probe={in={at=[3, 10]}, edge={at=[27.1, -7]}, out={at=[50, 0]}}",
    "sensor.across={center=[10, 10], size=[13, 30]}",
    "force.fan={acceleration=[0.02 * cos(t), 0.01], center=[32, 25], size=[7.3, 9]}"};

inline const Settings busy_space{"domain={size=[40, 20, 12], spacing=1, periodic=[y]}",
                                 ("boundary={x_min={type=inlet, velocity=[1, 0.1, 0]}, "
                                  "x_max={type=outlet}, z_min={type=wall}, z_max={type=slip}}"),
                                 "initial.disturbance=true",
                                 "reference.length=3",
                                 "fluid.kinematic_viscosity=0.01",
                                 "body.ball={shape=sphere, center=[14, 10, 3], diameter=2.5}",
                                 ("refine={a={center=[14, 10, 2], size=[6, 6, 8], level=2}, "
                                  "b={center=[31, 10, 10], size=[5, 6, 5]}}"),
                                 "probe.wake.at=[17, 10, 3]",
                                 "sensor.across={center=[20, 10, 4], size=[9, 9, 5]}"};

}  // namespace wakeline::test
