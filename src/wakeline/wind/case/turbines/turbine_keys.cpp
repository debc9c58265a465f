#include "wakeline/wind/case/turbines/turbine_keys.hpp"

#include <fmt/format.h>

#include <deque>
#include <functional>

#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"

namespace wakeline::cases {
namespace {

// clang-format off
/// Their patterns lack the table's part. `model` comes before them.
std::vector<Key> rotor_keys() {
  const Condition disk{"model", {"disk"}};
  const Condition openfast{"model", {"openfast"}};
  constexpr Range width{min_positive, max_kernel_width};
  return {
      {.pattern = "yaw", .type = Type::formula, .unit = "degrees", .absent = "a disk faces the wind, and OpenFAST takes the deck's",
       .in_time_alone = true,
       .description = "The direction from +x in which the shaft points downwind. It may follow a [schedule](turbines.md#yaw)."},
      {.pattern = "kernel_width", .type = Type::number, .unit = "cells",
       .absent = "2; for lines, 0.035 diameters and at least 0.75", .range = width,
       .description = "ε of the Gaussian exp(−r²/ε²) that spreads the rotor's forces."},

      {.pattern = "diameter", .type = Type::number, .unit = "m", .when = disk, .required = true,
       .given_by = "path", .absent = "the file's", .range = positive, .description = "The rotor's diameter."},
      {.pattern = "thrust_coefficient", .type = Type::number, .when = disk, .required = true,
       .range = {0, 2}, .alternatives = {"local_thrust_coefficient", "path"},
       .description = "C_T, on the free wind."},
      {.pattern = "local_thrust_coefficient", .type = Type::number, .when = disk, .required = true,
       .range = {0, 8}, .alternatives = {"thrust_coefficient", "path"},
       .description = "C_T′, on the disk's own velocity."},
      {.pattern = "path", .type = Type::text, .when = disk, .required = true,
       .alternatives = {"thrust_coefficient", "local_thrust_coefficient"},
       .description = "A [turbine file](sites.md#turbine-files), with the thrust coefficient and the power by wind speed: a table, windIO or FLORIS YAML, or WAsP's `.wtg`."},
      {.pattern = "upstream_distance", .type = Type::number, .unit = "diameters", .when = disk,
       .absent = "0", .range = {0, 100}, .alternatives = {"local_thrust_coefficient"},
       .description = "Where the wind is sampled, at the rotor's height over the ground. The rotor's "
                      "own induction there is undone."},
      {.pattern = "table_density", .type = Type::number, .unit = "kg/m³", .when = disk,
       .absent = "the file's, or 1.225", .range = positive, .needs = "path",
       .description = "Of the air for which the table holds."},
      {.pattern = "generator_efficiency", .type = Type::number, .when = disk, .absent = "the file's, or 1",
       .range = {0.1, 1}, .description = "Electrical power over aerodynamic power. A table's power is electrical."},

      {.pattern = "deck", .type = Type::text, .when = openfast, .required = true,
       .description = "OpenFAST's [main input file](turbines.md#bringing-your-own-deck)."},
      {.pattern = "actuator", .type = Type::choice, .when = openfast, .fallback = R"("disk")",
       .choices = {"disk", "line"}, .description = "The blades' loads are spread as rings, or as they are."},
      {.pattern = "sampling", .type = Type::choice, .when = openfast,
       .absent = R"(`"disk_corrected"`; lines take `"disk"`)",
       .choices = {"disk_corrected", "upstream", "disk"},
       .description = "Where OpenFAST's wind comes from. With the last the flow supplies the induction, and with the others AeroDyn."},
      {.pattern = "lifting_line", .type = Type::boolean, .when = openfast, .fallback = "true",
       .description = "Whether lines get the filtered lifting-line correction."},
      {.pattern = "blade_points", .type = Type::integer, .when = openfast,
       .absent = "half a kernel width apart; at least 10, or 50 for lines", .range = {2, 1000},
       .description = "The force points on a blade."},
      {.pattern = "tower", .type = Type::boolean, .when = openfast, .fallback = "false",
       .description = "Whether the tower's drag acts on the flow."},
      {.pattern = "tower_width", .type = Type::number, .unit = "cells", .when = openfast,
       .absent = "2.8 × drag coefficient × diameter, and at least 1", .range = width,
       .description = "ε for the tower."},
      {.pattern = "nacelle_area", .type = Type::number, .unit = "m²", .when = openfast,
       .fallback = "0", .range = not_negative,
       .description = "The frontal area of a nacelle whose drag acts on the flow."},
      {.pattern = "nacelle_drag_coefficient", .type = Type::number, .when = openfast,
       .fallback = "1", .range = not_negative, .description = "On that area."},
      {.pattern = "nacelle_width", .type = Type::number, .unit = "cells", .when = openfast,
       .absent = "wide enough to leave 0.8 of the wind, and at least 1", .range = width,
       .description = "ε for the nacelle."},
  };
}

std::vector<Key> own_keys() {
  return {
      {.pattern = "turbine", .fallback = "{}"},
      {.pattern = "turbine.*", .range = {0, max_turbines},
       .description = "A turbine. Its heights are above the ground under it."},
      {.pattern = "turbine.*.model", .type = Type::choice, .required = true,
       .choices = {"disk", "openfast"},
       .description = "A disk with a given thrust coefficient, or a turbine that OpenFAST runs."},
      {.pattern = "turbine.*.hub", .type = Type::vector, .unit = "m", .when = {"model", {"disk"}},
       .required = true, .components = Key::two_or_three,
       .description = "The middle of the disk. With two numbers, it is at the hub height of its `path`."},
      {.pattern = "turbine.*.base", .type = Type::vector, .unit = "m",
       .when = {"model", {"openfast"}}, .required = true, .description = "The foot of the tower."},
  };
}

std::vector<Key> farm_keys() {
  const Condition disk{"model", {"disk"}};
  return {
      {.pattern = "farm",
       .description = "Turbines placed from a file. The layout turns, with any [terrain that it lies on](sites.md#placing); the flow stays along +x."},
      {.pattern = "farm.layout", .type = Type::text, .required = true,
       .description = "A [layout](sites.md#layouts), as a table or windIO or FLORIS YAML: each turbine's name and place, and any hub height, diameter, yaw and type of its own."},
      {.pattern = "farm.crs", .type = Type::text, .absent = "the file's; WGS 84 for degrees; the terrain's for metres",
       .description = R"(The layout's [coordinate system](sites.md#coordinates), such as "EPSG:27700".)"},
      {.pattern = "farm.center", .type = Type::vector, .unit = "m",
       .absent = "the middle of the domain", .components = 2,
       .description = "Where the mean of the turbines' positions lies."},
      {.pattern = "farm.wind_from", .type = Type::number, .unit = "degrees", .fallback = "270",
       .description = "The compass direction that the wind comes from."},
      {.pattern = "farm.model", .type = Type::choice, .required = true,
       .choices = {"disk", "openfast"}, .description = "This and the rest are as for a turbine."},
      {.pattern = "farm.hub_height", .type = Type::number, .unit = "m", .when = disk,
       .absent = "the layout's, or the file's", .range = positive, .description = "Above the ground."},
  };
}

std::vector<Key> type_keys() {
  return {
      {.pattern = "farm.type"},
      {.pattern = "farm.type.*", .range = {0, max_turbines},
       .description = "The turbines that have this name in the layout's `type` column, in a [mixed farm](sites.md#mixed-farms). The keys are those of the farm's `model`."},
      {.pattern = "farm.type.*.hub_height", .type = Type::number, .unit = "m",
       .absent = "its file's, or the farm's", .range = positive, .description = "Above the ground."},
  };
}
// clang-format on

/// A farm's rotors may also be described by its layout or its types, so it requires nothing.
Key as_of_a_farm(Key key) {
  if (key.required)
    key.absent =
        key.name() == "diameter" ? "the layout's, or the file's" : "each type's, or the layout's";
  key.required = false;
  key.given_by = {};
  return key;
}

Key as_of_a_type(const Key& key) {
  return {.pattern = key.pattern,
          .type = key.type,
          .unit = key.unit,
          .absent = "the farm's",
          .choices = key.choices,
          .range = key.range,
          .in_time_alone = key.in_time_alone,
          .alternatives = key.alternatives,
          .description = "As for a turbine."};
}

}  // namespace

std::vector<Key> turbine_keys() {
  static std::deque<std::string> patterns;
  std::vector<Key> keys;
  const auto add = [&](const std::string& table, const std::vector<Key>& first, const auto& adapt) {
    keys.insert(keys.end(), first.begin(), first.end());
    for (Key key : rotor_keys()) {
      key.pattern = patterns.emplace_back(table + std::string(key.pattern));
      keys.push_back(adapt(key));
    }
  };
  add("turbine.*.", own_keys(), std::identity());
  add("farm.", farm_keys(), as_of_a_farm);
  add("farm.type.*.", type_keys(), as_of_a_type);
  return keys;
}

void check_keys_of_type(const Node& table, std::string_view model) {
  std::vector<Key> keys = rotor_keys();
  keys.push_back({.pattern = "hub_height", .when = {"model", {"disk"}}});
  for (const Key& key : keys) {
    const Node* entry = table.find(key.pattern);
    if (entry == nullptr || key.when.key.empty() || is_among(model, key.when.values)) continue;
    throw InputError(entry->where_key(),
                     fmt::format(R"({} is for model = "{}", and the farm's is "{}")", entry->path,
                                 key.when.values.front(), model),
                     "remove it, or give these turbines a [turbine.NAME] each");
  }
}

}  // namespace wakeline::cases
