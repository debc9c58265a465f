// The schema of lattice cases. A new key is an entry here and a line where its table is compiled.

#include <limits>

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/cuts.hpp"
#include "wakeline/schema/picture_options.hpp"

namespace wakeline::cases {
namespace {

// clang-format off
std::vector<Key> stream_keys() {
  return {
      {.pattern = "stream",
       .description = "An unbounded flow along +x. The program [lays out](stream.md) the domain, "
                      "its sides and its levels around the bodies, and `time` is optional."},
      {.pattern = "stream.speed", .type = Type::number, .unit = "m/s", .required = true,
       .range = positive, .description = "The speed far from the bodies."},
      {.pattern = "stream.cells", .type = Type::number,
       .absent = "enough for the boundary layer, if memory allows", .range = {4, 1e5},
       .description = "The cells across `reference.length`, on the finest level."},
      {.pattern = "stream.ground", .type = Type::choice, .fallback = R"("none")",
       .choices = {"none", "fixed", "moving"},
       .description = "A wall at z = 0, or at y = 0 in a plane. A moving one goes with the stream, "
                      "as a road does under a car."},
      {.pattern = "stream.span", .type = Type::number, .unit = "m", .absent = "unbounded",
       .range = positive,
       .description = "The flow repeats over this length along z, and outlines run through it."},
  };
}

std::vector<Key> domain_keys() {
  return {
      {.pattern = "domain.origin", .type = Type::vector, .unit = "m", .absent = "zero",
       .description = "Its lowest corner."},
      {.pattern = "domain.periodic", .type = Type::choice_list, .fallback = "[]",
       .choices = {"x", "y", "z"}, .description = "The axes along which the domain repeats."},
  };
}

std::vector<Key> reference_keys() {
  return {
      {.pattern = "reference", .fallback = "{}",
       .description = "The scales of the Reynolds number, the coefficients and the Strouhal "
                      "number. Each is required where its default is missing or ambiguous."},
      {.pattern = "reference.speed", .type = Type::number, .unit = "m/s",
       .absent = "the stream's, or the common speed of the inlets and moving walls, if uniform and constant; "
                 "with none, the fastest rotor's tip speed or an estimate of a free body's fall",
       .range = positive, .description = "Also sets the time step, with `lattice.speed`."},
      {.pattern = "reference.length", .type = Type::number, .unit = "m",
       .absent = "the bodies' common diameter or chord or, in three dimensions, largest extent; "
                 "with no body, the domain's height",
       .range = positive, .description = "The length in the coefficients."},
      {.pattern = "reference.area", .type = Type::number, .unit = "m²",
       .absent = "the bodies' common frontal area within the domain", .range = positive,
       .description = "The area in the coefficients, in three dimensions."},
      {.pattern = "reference.drag_direction", .type = Type::vector,
       .absent = "that of the main inflow, or of the pressures or force that drive the flow; "
                 "otherwise +x",
       .description = "The axis of `cd`. In a plane, that of `cl` is a quarter turn anticlockwise "
                      "from it."},
      {.pattern = "reference.lift_direction", .type = Type::vector,
       .absent = "+z, or +y if all bodies are outlines extruded along z",
       .description = "The axis of `cl` in three dimensions, less its part along the drag. That of "
                      "`cs` is the lift's crossed with the drag's."},
      {.pattern = "fluid.gravity", .type = Type::vector, .unit = "m/s²", .absent = "none",
       .description = "Acts on the fluid, and on sprung and free bodies."},
  };
}

std::vector<Key> boundary_keys() {
  const Condition wall{"type", {"wall"}};
  const Condition inlet{"type", {"inlet"}};
  const Condition outlet{"type", {"outlet"}};
  return {
      {.pattern = "boundary", .fallback = "{}"},
      {.pattern = "boundary.*", .choices = {"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"},
       .description = "Both sides of every axis that is not periodic. Inlets need an outlet unless "
                      "their net flow is zero. Two `zou-he` sides may not meet."},
      {.pattern = "boundary.*.type", .type = Type::choice, .required = true,
       .choices = {"wall", "slip", "inlet", "outlet"},
       .description = "The fluid sticks to a wall and slides along a slip side."},
      {.pattern = "boundary.*.speed", .type = Type::formula, .unit = "m/s", .when = inlet,
       .required = true, .alternatives = {"velocity"},
       .description = "The inward speed, at the peak of the profile."},
      {.pattern = "boundary.*.profile", .type = Type::choice, .when = inlet,
       .fallback = R"("uniform")", .choices = {"uniform", "parabolic"},
       .alternatives = {"velocity"}, 
       .description = "A parabola spans the whole side. In three dimensions there is one along each "
                      "axis that ends in a wall."},
      {.pattern = "boundary.*.velocity", .type = Type::vector_formula, .unit = "m/s", .when = inlet,
       .required = true, .alternatives = {"speed", "profile"},
       .description = "The velocity of the inflow."},
      {.pattern = "boundary.*.velocity", .type = Type::vector_formula, .unit = "m/s", .when = wall,
       .absent = "at rest", .description = "The wall's velocity, which must lie along it."},
      {.pattern = "boundary.*.ramp", .type = Type::number, .unit = "s", .when = inlet,
       .fallback = "0", .range = not_negative,
       .description = "The time over which the velocity rises from rest, as half a cosine."},
      {.pattern = "boundary.*.ramp", .type = Type::number, .unit = "s", .when = wall,
       .absent = "no ramp", .range = not_negative, .needs = "velocity",
       .description = "Likewise, for a moving wall."},
      {.pattern = "boundary.*.scheme", .type = Type::choice, .when = inlet,
       .fallback = R"("bounce-back")", .choices = {"bounce-back", "zou-he"},
       .description = "The mass flow is imposed exactly, or the velocity at the local density."},
      {.pattern = "boundary.*.scheme", .type = Type::choice, .when = outlet,
       .fallback = R"("non-reflecting")", .choices = {"non-reflecting", "zou-he"},
       .description = "Sound leaves, or the pressure is fixed and sound is reflected."},
      {.pattern = "boundary.*.pressure", .type = Type::formula, .unit = "Pa", .when = outlet,
       .fallback = "0", .in_time_alone = true,
       .description = "The pressure, apart from its [hydrostatic part](method.md#pressure). Fluid "
                      "flows in where it is the higher."},
  };
}

std::vector<Key> stepping_keys() {
  return {
      {.pattern = "initial", .fallback = "{}", .description = "The flow at t = 0."},
      {.pattern = "initial.velocity", .type = Type::vector_formula, .unit = "m/s",
       .fallback = "[0, 0]", .alternatives = {"checkpoint"},
       .description = "The velocity of the fluid."},
      {.pattern = "initial.checkpoint", .type = Type::text, .absent = "`velocity` applies",
       .alternatives = {"velocity"},
       .description = "The results folder or checkpoint of a run on the same grid, whose last flow "
                      "this case starts from. Bodies, sides, fluid and speeds may differ."},
      {.pattern = "initial.quiet", .type = Type::boolean,
       .absent = "`true`, unless the case names its `lattice.speed`, `collision` and `walls`",
       .description = "Whether the flow [starts](method.md#the-start) as an incompressible one "
                      "would, or from equilibrium at `velocity` and zero pressure.",
       .resume = Resume::may_change},
      {.pattern = "initial.disturbance", .type = Type::boolean, .absent = "likewise",
       .description = "Whether a weak swirl breaks the flow's symmetry. With `false`, a symmetric "
                      "flow stays symmetric.",
       .resume = Resume::may_change},

      {.pattern = "lattice", .when = {"solver", {"lattice"}}, .fallback = "{}",
       .description = "The numerical method. The time step is `lattice.speed` × spacing / "
                      "`reference.speed`."},
      {.pattern = "lattice.speed", .type = Type::number, .unit = "cells a step",
       .absent = "0.05, or [lower](method.md#what-is-chosen) if the case needs it",
       .range = {lattice::limits::min_lattice_speed, lattice::limits::max_lattice_speed},
       .description = "The reference speed on the lattice. Lower is less compressible and takes "
                      "more steps."},
      {.pattern = "lattice.collision", .type = Type::choice, .fallback = R"("auto")",
       .choices = {"auto", "trt", "bgk", "central-moment", "cumulant", "parametrised-cumulant"},
       .description = "Chosen for the case; two relaxation times; one; central moments or "
                      "cumulants, which stand for each other, for high Reynolds numbers; or, in three "
                      "dimensions, cumulants for turbulence. It is the finest level's."},
      {.pattern = "lattice.smagorinsky", .type = Type::number,
       .when = {"collision", {"central-moment", "cumulant"}}, .fallback = "0", .range = {0, 0.5},
       .description = "The constant of an eddy viscosity. 0.1 is usual, and 0 is none."},
      {.pattern = "lattice.walls", .type = Type::choice, .fallback = R"("auto")",
       .choices = {"auto", "quadratic", "interpolated", "central-linear", "stair-stepped"},
       .description = "Chosen for the case; a body's surface lies on its outline, by quadratic "
                      "interpolation (with central moments or cumulants), linear or central linear; or "
                      "it lies halfway between cells."},
  };
}

std::vector<Key> steady_keys() {
  return {
      {.pattern = "time.steady_tolerance", .type = Type::number, .absent = "run to the end",
       .range = positive,
       .description = "Stop once the rms change of each velocity component in a step, over the "
                      "reference speed, stays below this. Switches the change metrics on."},
  };
}

std::vector<Key> body_keys() {
  return {
      {.pattern = "body", .fallback = "{}"},
      {.pattern = "body.*", .range = {0, max_bodies},
       .description = "A solid whose loads are recorded. A fixed one may touch others, and cross a "
                      "wall or a periodic edge."},
  };
}

std::vector<Key> solid_keys() {
  const Condition mesh{"shape", {"mesh"}};
  return {
      {.pattern = "body.*.center", .type = Type::vector, .unit = "m",
       .when = {"shape", {"sphere", "box", "ellipsoid"}}, .required = true,
       .given_by = "stream", .absent = "the origin", .description = "The middle of the solid."},
      {.pattern = "body.*.center", .type = Type::vector, .unit = "m", .when = mesh,
       .absent = "where the file puts it", .description = "The middle of the mesh's box."},
      {.pattern = "body.*.diameter", .type = Type::number, .unit = "m",
       .when = {"shape", {"sphere"}}, .required = true, .range = positive,
       .description = "The sphere's diameter."},
      {.pattern = "body.*.size", .type = Type::vector, .unit = "m",
       .when = {"shape", {"box", "ellipsoid"}}, .required = true, .range = positive,
       .description = "The full extent along each of its axes."},
      {.pattern = "body.*.path", .type = Type::text, .when = mesh, .required = true,
       .description = "An STL, OBJ, PLY or glTF file. It [needs no repair](shapes.md)."},
      {.pattern = "body.*.scale", .type = Type::number, .unit = "m", .when = mesh, .absent = "1",
       .range = positive, .description = "The length of the file's unit: 0.001 for millimetres."},
      {.pattern = "body.*.span", .type = Type::number, .unit = "m",
       .when = {"shape", {"circle", "ellipse", "rectangle", "polygon", "svg", "airfoil"}},
       .absent = "the whole domain", .range = positive,
       .description = "The length of the extrusion, about `center`. If that has no z, it is at "
                      "half the domain's depth."},
      {.pattern = "body.*.axis", .type = Type::vector, .absent = "+z", .components = 3,
       .description = "The direction about which `angle` and `angular_velocity` turn the body."},
      {.pattern = "body.*.spin_axis", .type = Type::vector, .absent = "`axis`", .components = 3,
       .description = "Takes the place of `axis` for the body's spin and motion, where `angle` has "
                      "first turned a rotor into place."},
  };
}

std::vector<Key> surface_keys() {
  return {
      {.pattern = "body.*.angular_velocity", .type = Type::formula, .unit = "rad/s",
       .fallback = "0", .in_time_alone = true,
       .description = "The anticlockwise spin about `axis`. A round surface slides. Any other "
                      "body, or one with its pivot elsewhere, turns and is then a moving body."},
      {.pattern = "body.*.surface_velocity", .type = Type::vector_formula, .unit = "m/s",
       .absent = "none",
       .description = "The velocity of a fixed body's surface, along it or through it."},
      {.pattern = "body.*.hollow", .type = Type::boolean, .fallback = "false",
       .description = "Whether the fluid is inside it."},
  };
}

std::vector<Key> motion_keys() {
  const Condition with_a_path{"type", {"prescribed", "spring"}};
  return {
      {.pattern = "body.*.motion",
       .description = "Makes a body [move](moving-bodies.md). "
                      "Its freedoms are the offsets `x`, `y` and `z` of its pivot, "
                      "and an `angle` about its axis through the pivot that adds to the body's own. A value by axis "
                      "is a table such as `{ y = 4, angle = 6 }`, or one number for all the axes if "
                      "they share its unit. In a plane there is no `z`, and masses and springs are per metre of span."},
      {.pattern = "body.*.motion.type", .type = Type::choice, .required = true,
       .choices = {"prescribed", "spring", "free", "external"},
       .description = "The body follows a path, the flow moves it on springs or freely, or a program does with "
                      "`Simulation::set_body`."},
      {.pattern = "body.*.motion.pivot", .type = Type::vector, .unit = "m",
       .absent = "the body's `center`, moved across the axis to the centroid of a mesh's surface; "
                 "a free body's centre of mass", .components = Key::two_or_three,
       .description = "The point of the domain, at zero offset, about which the body turns and its "
                      "torque is taken."},
      {.pattern = "body.*.motion.offset", .type = Type::vector_formula, .unit = "m",
       .when = with_a_path, .fallback = "[0, 0]", .in_time_alone = true, .alternatives = {"path"},
       .description = "The displacement, which must be 0 along an axis that has a spring."},
      {.pattern = "body.*.motion.angle", .type = Type::formula, .unit = "degrees",
       .when = with_a_path, .fallback = "0", .in_time_alone = true, .alternatives = {"path"},
       .description = "The turn, unless a spring or `angular_velocity` gives it."},
      {.pattern = "body.*.motion.path", .type = Type::text, .when = {"type", {"prescribed"}},
       .absent = "the formulas apply", .alternatives = {"offset", "angle"},
       .description = "A [time table](tables.md#time-tables) of the offsets and the angle.",
       .resume = Resume::may_extend},
      {.pattern = "body.*.motion.max_speed", .type = Type::number, .unit = "m/s",
       .when = {"type", {"external"}}, .required = true, .range = positive,
       .description = "The greatest speed that the program may give the pivot."},
  };
}

std::vector<Key> spring_keys() {
  const Condition spring{"type", {"spring"}};
  const Condition with_mass{"type", {"spring", "free"}};
  return {
      {.pattern = "body.*.motion.axes", .type = Type::choice_list, .when = spring, .required = true,
       .choices = {"x", "y", "z", "angle"}, .range = {.low = 1},
       .description = "The freedoms that the flow moves."},
      {.pattern = "body.*.motion.axes", .type = Type::choice_list, .when = {"type", {"free"}},
       .absent = "all", .choices = {"x", "y", "z", "angle", "tilt"}, .range = {.low = 1},
       .description = "Likewise. With `tilt` it also turns about the directions across its axis."},
      {.pattern = "body.*.motion.density", .type = Type::number, .unit = "kg/m³", .when = with_mass,
       .required = true, .range = positive, .alternatives = {"mass_ratio", "mass"},
       .description = "The body's own density."},
      {.pattern = "body.*.motion.mass_ratio", .type = Type::number, .when = with_mass,
       .required = true, .range = positive, .alternatives = {"density", "mass"},
       .description = "The body's mass over that of the fluid it displaces."},
      {.pattern = "body.*.motion.mass", .type = Type::number, .unit = "kg", .when = with_mass,
       .required = true, .range = positive, .alternatives = {"density", "mass_ratio"},
       .description = "The body's mass."},
      {.pattern = "body.*.motion.center_of_mass", .type = Type::vector, .unit = "m", .when = with_mass,
       .absent = "the centroid", .components = Key::two_or_three,
       .description = "A point of the domain, at zero offset and angle."},
      {.pattern = "body.*.motion.moment_of_inertia", .type = Type::number, .unit = "kg m²",
       .when = with_mass, .absent = "a uniform body's, moved to `center_of_mass`", .range = positive,
       .description = "About the axis through the pivot. The moments about other axes keep their proportions."},
      {.pattern = "body.*.motion.reduced_velocity", .type = Type::by_axis, .when = spring,
       .required = true, .range = positive, .alternatives = {"natural_frequency", "stiffness"},
       .description = "`reference.speed` / (natural frequency × length). The length is this body's "
                      "diameter or chord or, if it has neither, `reference.length`."},
      {.pattern = "body.*.motion.natural_frequency", .type = Type::by_axis, .unit = "Hz",
       .when = spring, .required = true, .range = not_negative,
       .alternatives = {"reduced_velocity", "stiffness"},
       .description = "Of each freedom, undamped and with the others held. 0 leaves it free."},
      {.pattern = "body.*.motion.stiffness", .type = Type::by_axis, .unit = "N/m or N m/rad",
       .when = spring, .required = true, .range = not_negative,
       .alternatives = {"reduced_velocity", "natural_frequency"},
       .description = "Force over offset, or torque over angle. 0 leaves the freedom free."},
      {.pattern = "body.*.motion.damping_ratio", .type = Type::by_axis, .when = spring,
       .fallback = "0", .range = not_negative, .alternatives = {"damping"},
       .description = "The damping over 2√(km), with the mass of `frequency_in`."},
      {.pattern = "body.*.motion.damping", .type = Type::by_axis, .unit = "N s/m or N m s/rad",
       .when = spring, .absent = "`damping_ratio` applies", .range = not_negative,
       .alternatives = {"damping_ratio"},
       .description = "Force over velocity, or torque over angular velocity."},
      {.pattern = "body.*.motion.frequency_in", .type = Type::choice, .when = spring,
       .absent = "required with a reduced velocity, frequency or damping ratio above 0",
       .choices = {"vacuum", "fluid"},
       .description = "Whether these refer to the body's mass alone, or to that and `added_mass`."},
      {.pattern = "body.*.motion.added_mass", .type = Type::by_axis, .unit = "kg or kg m²",
       .when = spring, .absent = "inviscid, in unbounded fluid", .range = not_negative,
       .description = "Serves only to convert frequencies. The default is that of the ellipse or ellipsoid with "
                      "the body's centroid and radii of gyration: exact for circles and ellipses, "
                      "12 % low for a square and 33 % high across a flat plate."},
      {.pattern = "body.*.motion.initial_offset", .type = Type::vector, .unit = "m", .when = with_mass,
       .fallback = "[0, 0]",
       .description = "The displacement at t = 0."},
      {.pattern = "body.*.motion.initial_velocity", .type = Type::vector, .unit = "m/s",
       .when = with_mass, .fallback = "[0, 0]",
       .description = "The pivot's velocity at t = 0."},
      {.pattern = "body.*.motion.initial_angle", .type = Type::number, .unit = "degrees",
       .when = with_mass, .fallback = "0", .description = "The turn at t = 0."},
      {.pattern = "body.*.motion.initial_angular_velocity", .type = Type::number, .unit = "rad/s",
       .when = with_mass, .fallback = "0", .description = "The spin at t = 0."},

      {.pattern = "body.*.motion.max_offset", .when = {"type", {"spring", "free", "external"}},
       .fallback = "{}",
       .description = "How far the body may go either way from zero. A sprung or free one "
                      "that gets there stops the run, and `--resume` may change these values.",
       .resume = Resume::may_change},
      {.pattern = "body.*.motion.max_offset.x", .type = Type::number, .unit = "m",
       .absent = "0 if external; otherwise no limit, but a `stream` needs one", .range = not_negative,
       .description = "Along x."},
      {.pattern = "body.*.motion.max_offset.y", .type = Type::number, .unit = "m",
       .absent = "likewise", .range = not_negative, .description = "Along y."},
      {.pattern = "body.*.motion.max_offset.z", .type = Type::number, .unit = "m",
       .absent = "likewise", .range = not_negative, .description = "Along z."},
      {.pattern = "body.*.motion.max_offset.angle", .type = Type::number, .unit = "degrees",
       .absent = "0 if external; otherwise `inf`",
       .range = {0, std::numeric_limits<double>::infinity()},
       .description = "An external round body may always spin about its centre."},
  };
}

std::vector<Key> jet_keys() {
  return {
      {.pattern = "body.*.jet", .fallback = "{}"},
      {.pattern = "body.*.jet.*", .range = {0, max_jets_on_a_body},
       .description = "A slot in a fixed outline with no `span`, "
                      "which blows along the surface's normal with half a "
                      "cosine as its profile. It is the part of the outline in a sector about the "
                      "body's `center`."},
      {.pattern = "body.*.jet.*.angle", .type = Type::number, .unit = "degrees", .required = true,
       .description = "The middle of the sector, from the body's own x axis."},
      {.pattern = "body.*.jet.*.arc", .type = Type::number, .unit = "degrees", .required = true,
       .range = {min_positive, 360}, .description = "The full width of the sector."},
      {.pattern = "body.*.jet.*.flow_rate", .type = Type::formula, .unit = "m²/s", .required = true,
       .in_time_alone = true, .description = "Positive when blowing, negative for suction."},
  };
}

std::vector<Key> probe_sensor_and_force_keys() {
  return {
      {.pattern = "probe", .fallback = "{}"},
      {.pattern = "probe.*", .range = {0, max_probes},
       .description = "A point at which velocity and pressure are recorded."},
      {.pattern = "probe.*.at", .type = Type::vector, .unit = "m", .required = true,
       .description = "The point, which may lie on a surface or on the domain's edge."},

      {.pattern = "sensor", .fallback = "{}"},
      {.pattern = "sensor.*", .range = {0, max_sensors},
       .description = "A rectangle or box over whose fluid cells the flow is averaged and recorded. The "
                      "domain's edge may cut it, and a moving body may pass through it."},
      {.pattern = "sensor.*.center", .type = Type::vector, .unit = "m", .required = true,
       .description = "Its middle."},
      {.pattern = "sensor.*.size", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .description = "Its full extent along each axis."},

      {.pattern = "force", .fallback = "{}"},
      {.pattern = "force.*", .range = {0, max_forces},
       .description = "A uniform body force in a rectangle or box, which may overhang the domain."},
      {.pattern = "force.*.acceleration", .type = Type::vector_formula, .unit = "m/s²",
       .required = true, .in_time_alone = true, .description = "The force on a unit mass of fluid."},
      {.pattern = "force.*.center", .type = Type::vector, .unit = "m", .absent = "the whole domain",
       .needs = "size", .description = "Its middle."},
      {.pattern = "force.*.size", .type = Type::vector, .unit = "m", .absent = "the whole domain",
       .range = positive, .needs = "center", .description = "Its full extent along each axis."},
  };
}

std::vector<Key> output_keys() {
  return {
      {.pattern = "output.field_formats", .type = Type::choice_list, .fallback = R"(["vtk"])",
       .choices = {"vtk", "csv"}, .range = {.low = 1}, .description = "The formats of the fields."},
      {.pattern = "output.pictures", .type = Type::choice_list, .fallback = R"(["vorticity"])",
       .choices = {"speed", "mean_speed", "ux", "uy", "uz", "pressure", "vorticity"}, .range = {.low = 1},
       .description = "The quantities to draw. The first is also `wake.png`."},
      {.pattern = "output.streamlines", .type = Type::boolean, .fallback = "false",
       .description = "Whether pictures show streamlines."},
      {.pattern = "output.tracers", .type = Type::integer, .fallback = "0",
       .range = {0, max_tracers}, .description = "The number of passive particles in pictures."},
      {.pattern = "output.surfaces", .type = Type::boolean, .fallback = "true",
       .description = "Whether to keep the mean [pressure and shear](means.md#surfaces) on each body."},
      {.pattern = "output.mean_fields", .type = Type::boolean,
       .absent = "if there is a `plane`, or a picture of `mean_speed`",
       .description = "Whether to keep the [mean flow](means.md#fields), which takes more memory."},
      {.pattern = "output.planes_every", .type = Type::interval, .unit = "s", .fallback = "true",
       .range = positive, .description = "The interval between the files of each `plane`."},
      {.pattern = "output.change_metrics", .type = Type::boolean, .fallback = "false",
       .description = "Whether to measure the change in a step, which takes more memory."},
  };
}
// clang-format on

}  // namespace

KeyGroups lattice_keys() {
  return {
      fluid_keys(),
      stream_keys(),
      rectangle_keys(true),
      domain_keys(),
      refinement_keys("A rectangle or box of [finer cells](refinement.md). The domain's spacing "
                      "and the time step are those of level 0.",
                      max_levels),
      reference_keys(),
      boundary_keys(),
      stepping_keys(),
      time_keys(max_magnitude, "stream"),
      steady_keys(),
      settling_keys(),
      body_keys(),
      shape_keys(true),
      solid_keys(),
      surface_keys(),
      motion_keys(),
      spring_keys(),
      jet_keys(),
      probe_sensor_and_force_keys(),
      cut_keys("Where on that axis."),
      schedule_keys(),
      output_keys(),
      picture_keys({"speed", "ux", "uy", "uz", "pressure", "vorticity"})};
}

}  // namespace wakeline::cases
