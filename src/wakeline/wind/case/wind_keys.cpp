// The schema of wind cases.

#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/cuts.hpp"
#include "wakeline/schema/picture_options.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/terrain_keys.hpp"
#include "wakeline/wind/case/stream/stream_keys.hpp"
#include "wakeline/wind/case/turbines/turbine_keys.hpp"
#include "wakeline/wind/case/wind_case.hpp"

namespace wakeline::cases {
namespace {

// clang-format off
std::vector<Key> mesh_keys() {
  return {
      {.pattern = "domain", .required = true, .given_by = "stream",
       .description = "A box of square columns of cells. A `stream` makes it."},
      {.pattern = "domain.size", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .description = "The length, width and height, rounded to whole cells."},
      {.pattern = "domain.spacing", .type = Type::number, .unit = "m", .required = true,
       .range = positive, .alternatives = {"cells"}, .description = "The side of a column."},
      {.pattern = "domain.cells", .type = Type::integer, .required = true, .range = {.low = 1},
       .alternatives = {"spacing"}, .description = "The number of cells along x."},
      {.pattern = "domain.origin", .type = Type::vector, .unit = "m", .absent = "`[0, 0]`", .components = 2,
       .description = "Its low corner."},
      {.pattern = "domain.vertical_spacing", .type = Type::formula, .unit = "m",
       .absent = "cubic cells",
       .description = "The height of a cell, in `z`: `\"min(5 + 0.05*z, 40)\"`. All are scaled a "
                      "little to fill the domain's height."},
      {.pattern = "domain.periodic", .type = Type::choice_list, .fallback = "[]",
       .choices = {"x", "y", "z"}, .description = "The axes along which the domain repeats."},
  };
}

std::vector<Key> reference_keys() {
  return {
      {.pattern = "reference", .fallback = "{}",
       .description = "The scales of `fluid.reynolds` and of the projection's tolerance."},
      {.pattern = "reference.speed", .type = Type::number, .unit = "m/s",
       .absent = "the highest speed that the case gives, or 1", .range = positive,
       .description = "Also bounds the default time step."},
      {.pattern = "reference.length", .type = Type::number, .unit = "m",
       .absent = "the domain's height", .range = positive, .description = "For `fluid.reynolds`."},
  };
}

std::vector<Key> side_keys() {
  const Condition wall{"type", {"wall"}};
  const Condition inlet{"type", {"inlet"}};
  return {
      {.pattern = "boundary", .fallback = "{}"},
      {.pattern = "boundary.*", .choices = {"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"},
       .description = "Both sides of every axis that is not periodic. Inlets need an outlet unless "
                      "their net flow is zero."},
      {.pattern = "boundary.*.type", .type = Type::choice, .required = true,
       .choices = {"wall", "slip", "inlet", "outlet"},
       .description = "The fluid sticks to a wall and slides along a slip side."},
      {.pattern = "boundary.*.speed", .type = Type::formula, .unit = "m/s", .when = inlet,
       .required = true, .alternatives = {"velocity", "planes"},
       .description = "The inward speed, at the peak of the profile."},
      {.pattern = "boundary.*.profile", .type = Type::choice, .when = inlet,
       .fallback = R"("uniform")", .choices = {"uniform", "parabolic"},
       .alternatives = {"velocity", "planes"},
       .description = "A parabola spans each of the side's axes that is not periodic."},
      {.pattern = "boundary.*.velocity", .type = Type::vector_formula, .unit = "m/s", .when = inlet,
       .required = true, .alternatives = {"speed", "profile", "planes"},
       .description = "The velocity of the inflow."},
      {.pattern = "boundary.*.velocity", .type = Type::vector_formula, .unit = "m/s", .when = wall,
       .absent = "at rest", .alternatives = {"roughness"},
       .description = "The wall's velocity, which must lie along it."},
      {.pattern = "boundary.*.planes", .type = Type::text, .when = inlet, .required = true,
       .alternatives = {"speed", "profile", "velocity"},
       .description = "On `x_min`: the results folder of a precursor with `output.inflow_every`. Its "
                      "first plane is this run's t = 0. It is read in place, not copied."},
      {.pattern = "boundary.*.ramp", .type = Type::number, .unit = "s",
       .when = {"type", {"inlet", "wall"}}, .absent = "no ramp", .range = not_negative,
       .alternatives = {"planes"},
       .description = "The time over which the velocity rises from rest, as half a cosine."},
      {.pattern = "boundary.*.perturbation_height", .type = Type::number, .unit = "m", .when = inlet,
       .absent = "a smooth inflow", .range = not_negative, .alternatives = {"planes"},
       .description = "On `x_min`: sets off turbulence by cell perturbations up to this height."},
      {.pattern = "boundary.*.roughness", .type = Type::number, .unit = "m", .when = wall,
       .absent = "a smooth wall that the mesh must resolve", .range = positive,
       .alternatives = {"velocity"},
       .description = "On `z_min`: the roughness length z₀ of a Monin–Obukhov wall."},
      {.pattern = "boundary.*.heat_flux", .type = Type::formula, .unit = "K m/s", .when = wall,
       .absent = "0", .in_time_alone = true, .alternatives = {"temperature"}, .needs = "roughness",
       .description = "The upward flux of potential temperature."},
      {.pattern = "boundary.*.temperature", .type = Type::formula, .unit = "K", .when = wall,
       .absent = "`heat_flux` applies", .range = positive, .in_time_alone = true,
       .alternatives = {"heat_flux"}, .needs = "roughness",
       .description = "The ground's potential temperature."},
  };
}

std::vector<Key> flow_keys() {
  return {
      {.pattern = "initial", .fallback = "{}",
       .description = "The flow at t = 0, which is then made to conserve mass."},
      {.pattern = "initial.velocity", .type = Type::vector_formula, .unit = "m/s",
       .fallback = "[0, 0, 0]", .alternatives = {"checkpoint"},
       .description = "The velocity of the fluid."},
      {.pattern = "initial.noise", .type = Type::formula, .unit = "m/s", .fallback = "0",
       .alternatives = {"checkpoint"},
       .description = "The largest random addition to each component, in cubes of four cells."},
      {.pattern = "initial.warming", .type = Type::formula, .unit = "K", .fallback = "0",
       .alternatives = {"checkpoint"},
       .description = "The potential temperature's excess over the base state's."},
      {.pattern = "initial.checkpoint", .type = Type::text, .absent = "the formulas apply",
       .alternatives = {"velocity", "noise", "warming"},
       .description = "The results folder or checkpoint of a run of the same size, whose last "
                      "flow this case starts from. Cells, turbines, sides and the time step may differ."},

      {.pattern = "wind", .fallback = "{}", .description = "The numerical method."},
      {.pattern = "wind.advection", .type = Type::choice, .fallback = R"("centered")",
       .choices = {"centered", "upwind3", "upwind5"},
       .description = "Centred advection conserves energy. Upwinding, of third or fifth order, "
                      "damps the shortest waves, but also weakens turbulence and so lengthens wakes."},
      {.pattern = "wind.closure", .type = Type::choice, .absent = R"(`"amd"`)",
       .choices = {"amd", "smagorinsky", "vreman", "none"},
       .description = "The eddy viscosity. Only anisotropic minimum dissipation allows for buoyancy. "
                      "It and Vreman's vanish at a resolved wall."},
      {.pattern = "wind.closure_constant", .type = Type::number,
       .absent = "C = 0.3; Cs = 0.1, or its equivalent c = 2.5 Cs² = 0.025", .range = {0, 1},
       .needs = "closure",
       .description = "AMD's C, Smagorinsky's Cs or Vreman's c."},
      {.pattern = "wind.streak_drift", .type = Type::boolean, .fallback = "true",
       .description = "Whether the streaks of a periodic boundary layer are "
                      "[kept moving](wind.md#periodic-boxes)."},
      {.pattern = "wind.anchor_level", .type = Type::integer, .absent = "the finest",
       .range = {0, max_nest_levels},
       .description = "The [level of refinement](nests.md#the-anchor-level) on which the turbines stand. Its "
                      "spacing sets their kernels' widths."},
      {.pattern = "wind.seed", .type = Type::integer, .fallback = "0", .range = {0, 1e15},
       .description = "Of the noise, the cell perturbations and a stream's gusts."},
      {.pattern = "wind.prescribed_velocity", .type = Type::vector_formula, .unit = "m/s",
       .absent = "the flow", .description = "What the turbines see instead, for testing a deck."},

      {.pattern = "atmosphere", .fallback = "{}",
       .description = "The base state, and the forces on a boundary layer."},
      {.pattern = "atmosphere.potential_temperature", .type = Type::formula, .unit = "K",
       .fallback = "300", .range = positive, .description = "Of the base state, in `z`."},
      {.pattern = "atmosphere.density", .type = Type::choice, .fallback = R"("constant")",
       .choices = {"constant", "hydrostatic"},
       .description = "`fluid.density` everywhere, or at z = 0 in dry air at rest."},
      {.pattern = "atmosphere.coriolis", .type = Type::number, .unit = "1/s", .fallback = "0",
       .description = "f = 2Ω sin(latitude)."},
      {.pattern = "atmosphere.geostrophic_wind", .type = Type::vector, .unit = "m/s",
       .absent = "none", .components = 2,
       .description = "The wind whose Coriolis force the large-scale pressure gradient balances."},
      {.pattern = "atmosphere.held_wind", .type = Type::vector, .unit = "m/s", .absent = "none",
       .needs = "held_height", .components = 2,
       .description = "A uniform force keeps the mean wind at this. x and y must be periodic."},
      {.pattern = "atmosphere.held_height", .type = Type::number, .unit = "m", .absent = "none",
       .range = positive, .needs = "held_wind", .description = "Where it is held."},
      {.pattern = "atmosphere.damping_depth", .type = Type::number, .unit = "m", .fallback = "0",
       .range = not_negative,
       .description = "Of a layer under the top that damps vertical motion, warming, and any "
                      "departure from a geostrophic wind."},
      {.pattern = "atmosphere.damping_rate", .type = Type::number, .unit = "1/s", .fallback = "0.02",
       .range = not_negative, .description = "At the top; it falls to 0 as a squared sine."},
  };
}

std::vector<Key> step_keys() {
  return {
      {.pattern = "time.step", .type = Type::number, .unit = "s",
       .absent = "a Courant number of about 0.5, in whole OpenFAST steps", .range = positive,
       .description = "The time step, which `--resume` cannot change."},
  };
}

std::vector<Key> place_keys() {
  return {
      {.pattern = "force", .fallback = "{}"},
      {.pattern = "force.*", .range = {0, max_forces},
       .description = "A uniform body force: a driving pressure gradient, or a force in a box. Over "
                      "terrain, the boxes of forces and sensors follow the levels."},
      {.pattern = "force.*.acceleration", .type = Type::vector, .unit = "m/s²", .required = true,
       .description = "The force on a unit mass of fluid, −∇p/ρ."},
      {.pattern = "force.*.center", .type = Type::vector, .unit = "m", .absent = "the whole domain",
       .needs = "size", .description = "The middle of the box."},
      {.pattern = "force.*.size", .type = Type::vector, .unit = "m", .absent = "the whole domain",
       .range = positive, .needs = "center", .description = "Its full extent."},

      {.pattern = "probe", .fallback = "{}"},
      {.pattern = "probe.*", .range = {0, max_probes},
       .description = "A point at which the flow is recorded."},
      {.pattern = "probe.*.at", .type = Type::vector, .unit = "m", .required = true,
       .description = "The point."},
      {.pattern = "probe.*.above_ground", .type = Type::boolean, .absent = "true with a `stream`",
       .description = "Whether its z counts from the ground under it, and not from 0."},

      {.pattern = "sensor", .fallback = "{}"},
      {.pattern = "sensor.*", .range = {0, max_sensors},
       .description = "A box over whose cells the flow is averaged and recorded."},
      {.pattern = "sensor.*.center", .type = Type::vector, .unit = "m", .required = true,
       .description = "The middle of the box."},
      {.pattern = "sensor.*.size", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .description = "Its full extent."},
  };
}

std::vector<Key> record_keys() {
  return {
      {.pattern = "output.planes_every", .type = Type::interval, .unit = "s", .fallback = "true",
       .range = positive, .description = "The interval between the files of each `plane`."},
      {.pattern = "output.pictures", .type = Type::choice_list, .fallback = R"(["speed"])",
       .choices = {"speed", "mean_speed", "ux", "uy", "pressure", "vorticity"}, .range = {.low = 1},
       .description = "What to draw, at hub height and from the side. The first is also `wake.png`."},
      {.pattern = "output.streamlines", .type = Type::boolean, .fallback = "false",
       .description = "Whether pictures show streamlines."},
      {.pattern = "output.mean_fields", .type = Type::boolean, .fallback = "true",
       .description = "Whether to keep the mean and rms velocity, at six numbers a cell."},
      {.pattern = "output.profiles", .type = Type::boolean,
       .absent = "if just x and y are periodic",
       .description = "Whether to keep each level's means, variances and fluxes."},
      {.pattern = "output.wake_distances", .type = Type::numbers, .unit = "diameters",
       .fallback = "[1, 2, 3, 5, 7, 10]", .range = {-1000, 1000},
       .description = "How far behind each hub its wake lines cross."},
      {.pattern = "output.inflow_every", .type = Type::number, .unit = "s", .absent = "never",
       .range = positive,
       .description = "Makes the run a precursor: the interval between its planes at x = 0."},
      {.pattern = "output.inflow_from", .type = Type::number, .unit = "s", .absent = "0",
       .range = not_negative, .needs = "inflow_every", .description = "When they begin."},
  };
}
// clang-format on

}  // namespace

KeyGroups wind_keys() {
  constexpr const char* nests =
      "A box of [finer cells](nests.md). Over terrain it follows the levels, so its z is "
      "about the height over the ground.";
  return {fluid_keys(),
          wind_stream_keys(),
          mesh_keys(),
          terrain_keys(),
          reference_keys(),
          refinement_keys(nests, max_nest_levels),
          side_keys(),
          flow_keys(),
          time_keys(max_magnitude, "stream"),
          step_keys(),
          settling_keys(),
          turbine_keys(),
          place_keys(),
          cut_keys("Where on that axis. Over terrain, a layer across z follows the ground."),
          schedule_keys(),
          record_keys(),
          picture_keys({"speed", "ux", "uy", "pressure", "vorticity"})};
}

}  // namespace wakeline::cases
