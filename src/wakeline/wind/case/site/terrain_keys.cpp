#include "wakeline/wind/case/site/terrain_keys.hpp"

namespace wakeline::cases {

// clang-format off
std::vector<Key> terrain_keys() {
  return {
      {.pattern = "terrain", .description = "Ground that the mesh follows."},
      {.pattern = "terrain.height", .type = Type::formula, .unit = "m", .required = true,
       .alternatives = {"path"}, .description = "In `x` and `y`."},
      {.pattern = "terrain.path", .type = Type::text, .required = true, .alternatives = {"height"},
       .description = "An ESRI ASCII grid, or a [table](tables.md#terrain-heights) of x, y and z. The "
                      "lowest ground in the domain becomes z = 0."},
      {.pattern = "terrain.origin", .type = Type::vector, .unit = "m",
       .absent = "the file's south-west corner, or around a layout that lies on it", .needs = "path", .components = 2,
       .description = "The domain's origin, in the file's coordinates and in metres."},
  };
}
// clang-format on

}  // namespace wakeline::cases
