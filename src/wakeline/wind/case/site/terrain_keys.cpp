#include "wakeline/wind/case/site/terrain_keys.hpp"

#include "wakeline/schema/common_keys.hpp"

namespace wakeline::cases {

// clang-format off
std::vector<Key> terrain_keys() {
  return {
      {.pattern = "terrain", .description = "Ground that the mesh follows, and its roughness."},
      {.pattern = "terrain.height", .type = Type::formula, .unit = "m", .absent = "flat",
       .alternatives = {"path"}, .description = "In `x` and `y`."},
      {.pattern = "terrain.path", .type = Type::text, .absent = "flat", .alternatives = {"height"},
       .description = "A [map](sites.md#terrain) of heights: GeoTIFF, Surfer, ESRI ASCII or a table. The "
                      "lowest ground in the domain becomes z = 0."},
      {.pattern = "terrain.scale", .type = Type::number, .unit = "m", .absent = "the file's, or 1",
       .range = positive, .needs = "path", .description = "The unit of the map's heights."},
      {.pattern = "terrain.roughness", .type = Type::formula, .unit = "m", .absent = "the wall's",
       .alternatives = {"roughness_path"},
       .description = "The [roughness length](sites.md#roughness) z₀, in `x` and `y`."},
      {.pattern = "terrain.roughness_path", .type = Type::text, .absent = "the wall's",
       .alternatives = {"roughness"}, .description = "A map of z₀, in metres."},
      {.pattern = "terrain.crs", .type = Type::text, .absent = "plain metres",
       .description = R"(The [coordinate system](sites.md#coordinates) of maps that name none, such as "EPSG:32612".)"},
      {.pattern = "terrain.origin", .type = Type::vector,
       .absent = "the map's south-west corner, or around a layout that lies on it", .components = 2,
       .description = "The point x = y = 0 of the domain, in the map's coordinates."},
  };
}
// clang-format on

}  // namespace wakeline::cases
