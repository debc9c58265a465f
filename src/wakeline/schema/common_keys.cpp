#include "wakeline/schema/common_keys.hpp"

namespace wakeline::cases {

// clang-format off
std::vector<Key> fluid_keys() {
  return {
      {.pattern = "fluid", .required = true, .description = "A Newtonian fluid."},
      {.pattern = "fluid.name", .type = Type::choice, .absent = "the keys below are required",
       .choices = {"air", "water", "seawater"},
       .description = "Gives the density and the viscosity that are not set: those of air at 15 °C "
                      "and sea level, or of water or seawater at 20 °C."},
      {.pattern = "fluid.density", .type = Type::number, .unit = "kg/m³", .required = true,
       .given_by = "fluid.name", .range = positive, .description = "The density at rest."},
      {.pattern = "fluid.dynamic_viscosity", .type = Type::number, .unit = "Pa s", .required = true,
       .given_by = "fluid.name", .range = positive, .alternatives = {"kinematic_viscosity", "reynolds"},
       .description = "The viscosity μ."},
      {.pattern = "fluid.kinematic_viscosity", .type = Type::number, .unit = "m²/s",
       .required = true,
       .given_by = "fluid.name", .range = positive, .alternatives = {"dynamic_viscosity", "reynolds"},
       .description = "The viscosity over the density."},
      {.pattern = "fluid.reynolds", .type = Type::number, .required = true,
       .given_by = "fluid.name", .range = positive,
       .alternatives = {"dynamic_viscosity", "kinematic_viscosity"},
       .description = "Reference speed × reference length / kinematic viscosity."},
  };
}

std::vector<Key> rectangle_keys(bool may_be_solid) {
  return {
      {.pattern = "domain", .required = true, .given_by = may_be_solid ? "stream" : "",
       .description = may_be_solid
           ? "A rectangle of square cells or a box of cubic ones. A `stream` makes it."
           : "A rectangle of square cells, with its corner at the origin."},
      {.pattern = "domain.size", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .components = Key::two_or_three,
       .description = may_be_solid
           ? "Its sides, each rounded to whole cells. Three make the case three-dimensional."
           : "The width and height, each rounded to whole cells."},
      {.pattern = "domain.spacing", .type = Type::number, .unit = "m", .required = true,
       .range = positive, .alternatives = {"cells"}, .description = "The side of a cell."},
      {.pattern = "domain.cells", .type = Type::integer, .required = true, .range = {.low = 2},
       .alternatives = {"spacing"}, .description = "The number of cells along x."},
  };
}

std::vector<Key> refinement_keys(const char* description, int most_levels) {
  return {
      {.pattern = "refine", .fallback = "{}"},
      {.pattern = "refine.*", .range = {0, max_refinements}, .description = description},
      {.pattern = "refine.*.center", .type = Type::vector, .unit = "m", .required = true,
       .description = "Its middle."},
      {.pattern = "refine.*.size", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .description = "Its full extent along each axis. It may overhang the domain."},
      {.pattern = "refine.*.level", .type = Type::integer, .fallback = "1",
       .range = {1, double(most_levels)},
       .description = "How many times the spacing is halved. The levels between are added."},
  };
}

std::vector<Key> shape_keys(bool may_be_solid) {
  const Condition circle{"shape", {"circle"}};
  const Condition polygon{"shape", {"polygon"}};
  const Condition svg{"shape", {"svg"}};
  const Condition airfoil{"shape", {"airfoil"}};
  Words shapes{"circle", "ellipse", "rectangle", "polygon", "svg", "airfoil"};
  if (may_be_solid) shapes.insert(shapes.end(), {"sphere", "box", "ellipsoid", "mesh"});
  return {
      {.pattern = "body.*.shape", .type = Type::choice, .required = true,
       .choices = shapes,
       .description = may_be_solid ? "An outline, which in three dimensions is extruded along z, or a solid."
                                   : "The kind of outline."},
      {.pattern = "body.*.center", .type = Type::vector, .unit = "m",
       .when = {"shape", {"circle", "ellipse", "rectangle", "svg", "airfoil"}}, .required = true,
       .given_by = may_be_solid ? "stream" : "", .absent = "the origin", .components = Key::two_or_three,
       .description = "The middle of the shape, or an airfoil's quarter chord. The body turns "
                      "about it, and torque is taken about it."},
      {.pattern = "body.*.center", .type = Type::vector, .unit = "m", .when = polygon,
       .fallback = "[0, 0]", .components = Key::two_or_three,
       .description = "Likewise; the origin of the points."},
      {.pattern = "body.*.diameter", .type = Type::number, .unit = "m", .when = circle,
       .required = true, .range = positive, .description = "The circle's diameter."},
      {.pattern = "body.*.size", .type = Type::vector, .unit = "m",
       .when = {"shape", {"ellipse", "rectangle"}}, .required = true, .range = positive,
       .components = 2,
       .description = "The full width and height."},
      {.pattern = "body.*.points", .type = Type::points, .unit = "m", .when = polygon,
       .required = true, .components = 2, .description = "The corners in order, relative to `center`."},
      {.pattern = "body.*.path", .type = Type::text, .when = svg, .required = true,
       .description = "The SVG file."},
      {.pattern = "body.*.width", .type = Type::number, .unit = "m", .when = svg, .required = true,
       .range = positive, .description = "The width to which the drawing is scaled."},
      {.pattern = "body.*.naca", .type = Type::text, .when = airfoil, .required = true,
       .alternatives = {"path"}, .description = R"(Four digits in quotes, such as "0012".)"},
      {.pattern = "body.*.path", .type = Type::text, .when = airfoil, .required = true,
       .alternatives = {"naca"}, .description = "A coordinate file in Selig or Lednicer form."},
      {.pattern = "body.*.chord", .type = Type::number, .unit = "m", .when = airfoil,
       .required = true, .range = positive, .description = "The length from nose to tail."},
      {.pattern = "body.*.angle_of_attack", .type = Type::number, .unit = "degrees",
       .when = airfoil, .fallback = "0",
       .description = "Nose up in a flow along +x, so clockwise. It adds to the turn of `angle`."},
      {.pattern = "body.*.angle", .type = Type::number, .unit = "degrees", .fallback = "0",
       .description = "An anticlockwise turn."},
  };
}

std::vector<Key> time_keys(double latest_end, std::string_view given_by) {
  return {
      {.pattern = "time", .required = true, .given_by = given_by,
       .description = "The length of the run. A duration is rounded to the nearest whole step."},
      {.pattern = "time.end", .type = Type::number, .unit = "s", .required = true,
       .given_by = given_by, .absent = "a [cap](stream.md#when-it-stops)", .range = {0, latest_end}, .alternatives = {"steps"}, .description = "The time to stop at."},
      {.pattern = "time.steps", .type = Type::integer, .required = true, .given_by = given_by,
       .range = {0, max_steps}, .alternatives = {"end"}, .description = "The number of steps to take."},
      {.pattern = "time.average_from", .type = Type::number, .unit = "s", .absent = "half the run",
       .range = not_negative,
       .description = "When statistics begin. Past the end, it gives a warning and the default."},
  };
}

std::vector<Key> settling_keys() {
  return {
      {.pattern = "time.mean_tolerance", .type = Type::number, .absent = "run to the end",
       .range = positive,
       .description = "Stop once the 95 % interval of every mean load is within this share of the "
                      "load, such as 0.01."},
  };
}

std::vector<Key> schedule_keys() {
  return {
      {.pattern = "output", .fallback = "{}",
       .description = "What is written besides loads and probes. An interval is in simulated "
                      "seconds and lasts at least one step; `true` means at the end only, and "
                      "`false` never."},
      {.pattern = "output.fields_every", .type = Type::interval, .unit = "s", .fallback = "true",
       .range = positive, .description = "The interval between field files."},
      {.pattern = "output.pictures_every", .type = Type::interval, .unit = "s", .fallback = "true",
       .range = positive, .description = "The interval between pictures."},
      {.pattern = "output.checkpoint_every", .type = Type::interval, .unit = "s",
       .fallback = "true", .range = positive,
       .description = "The interval between checkpoints. Here `true` also writes them by the wall "
                      "clock, in under 2 % of the time."},
  };
}
// clang-format on

}  // namespace wakeline::cases
