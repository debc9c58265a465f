#include "wakeline/wind/case/stream/stream_keys.hpp"

namespace wakeline::cases {

// clang-format off
std::vector<Key> wind_stream_keys() {
  return {
      {.pattern = "stream",
       .description = "The [wind as a report gives it](inflow.md), along +x. The program lays out the domain, "
                      "its sides and its nests around the turbines, and `time` is optional."},
      {.pattern = "stream.speed", .type = Type::number, .unit = "m/s", .required = true,
       .range = positive, .alternatives = {"path"}, .description = "The mean wind at `height`."},
      {.pattern = "stream.height", .type = Type::number, .unit = "m", .absent = "the mean height of the hubs",
       .range = positive, .alternatives = {"path"}, .description = "Above the ground."},
      {.pattern = "stream.turbulence_intensity", .type = Type::number,
       .absent = "what `shear` or `roughness` brings, or a Mann box has; else 0", .range = not_negative,
       .alternatives = {"path"},
       .description = "The wind's deviation over its mean at `height`, as a fraction."},
      {.pattern = "stream.shear", .type = Type::number, .absent = "the profile that goes with the intensity",
       .range = {-0.2, 0.6}, .alternatives = {"roughness", "path"},
       .description = "The exponent of a power law for the mean wind."},
      {.pattern = "stream.roughness", .type = Type::number, .unit = "m", .absent = "likewise",
       .range = {.low = 1e-8}, .alternatives = {"shear", "path"},
       .description = "The z₀ of a log law for it."},
      {.pattern = "stream.path", .type = Type::text, .required = true,
       .alternatives = {"speed", "height", "turbulence_intensity", "shear", "roughness", "mann"},
       .description = "A [TurbSim file](inflow.md#files), `.bts`, which gives all of the wind."},
      {.pattern = "stream.cells", .type = Type::number, .absent = "8; 32 for actuator lines", .range = {4, 256},
       .description = "The cells across the smallest rotor, on the finest level."},

      {.pattern = "stream.mann", .alternatives = {"path"},
       .description = "A [box of Mann's turbulence](inflow.md#files), in HAWC2's format, with its middle at `stream.height`."},
      {.pattern = "stream.mann.u", .type = Type::text, .required = true, .description = "The file of the gusts along x."},
      {.pattern = "stream.mann.v", .type = Type::text, .required = true, .description = "Along y."},
      {.pattern = "stream.mann.w", .type = Type::text, .required = true, .description = "Along z."},
      {.pattern = "stream.mann.points", .type = Type::vector, .required = true, .range = {2, 1e8},
       .description = "How many points the box has along each axis."},
      {.pattern = "stream.mann.spacing", .type = Type::vector, .unit = "m", .required = true,
       .range = positive, .description = "How far apart they are."},
  };
}
// clang-format on

}  // namespace wakeline::cases
