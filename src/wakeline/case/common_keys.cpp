#include "wakeline/case/common_keys.hpp"

namespace wakeline::cases {

// clang-format off
std::vector<Key> top_level_keys() {
  return {
      {.pattern = "format", .type = Type::integer, .required = true, .range = {.low = 1},
       .description = "The version of the case format, which is 1."},
      {.pattern = "solver", .type = Type::choice, .required = true, .choices = {"lattice", "wind"},
       .description = "The method: 2-D lattice Boltzmann, or 3-D large-eddy simulation."},
      {.pattern = "precision", .type = Type::choice, .fallback = R"("float")",
       .choices = {"float", "double"},
       .description = "The floating-point type of the fields."},
  };
}

std::vector<Key> fluid_keys() {
  return {
      {.pattern = "fluid", .required = true, .description = "A Newtonian fluid."},
      {.pattern = "fluid.density", .type = Type::number, .unit = "kg/m³", .required = true,
       .range = positive, .description = "The density at rest."},
      {.pattern = "fluid.dynamic_viscosity", .type = Type::number, .unit = "Pa s", .required = true,
       .range = positive, .alternatives = {"kinematic_viscosity", "reynolds"},
       .description = "The viscosity μ."},
      {.pattern = "fluid.kinematic_viscosity", .type = Type::number, .unit = "m²/s",
       .required = true, .range = positive, .alternatives = {"dynamic_viscosity", "reynolds"},
       .description = "The viscosity over the density."},
      {.pattern = "fluid.reynolds", .type = Type::number, .required = true, .range = positive,
       .alternatives = {"dynamic_viscosity", "kinematic_viscosity"},
       .description = "Reference speed × reference length / kinematic viscosity."},
  };
}

std::vector<Key> time_keys() {
  return {
      {.pattern = "time", .required = true,
       .description = "The length of the run. A duration is rounded to the nearest whole step."},
      {.pattern = "time.end", .type = Type::number, .unit = "s", .required = true,
       .range = not_negative, .alternatives = {"steps"}, .description = "The time to stop at."},
      {.pattern = "time.steps", .type = Type::integer, .required = true, .range = {0, max_steps},
       .alternatives = {"end"}, .description = "The number of steps to take."},
      {.pattern = "time.average_from", .type = Type::number, .unit = "s", .absent = "half the run",
       .range = not_negative,
       .description = "When statistics begin. Past the end, it gives a warning and the default."},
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
       .fallback = "true", .range = positive, .description = "The interval between checkpoints."},
  };
}
// clang-format on

}  // namespace wakeline::cases
