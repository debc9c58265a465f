#include "wakeline/wind/case/air.hpp"

#include <fmt/format.h>

#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/wind_mesh.hpp"
#include "wakeline/wind/sides.hpp"

namespace wakeline::cases {
namespace {

using SideType = wind::Boundary::Type;

constexpr double coldest = 100;
constexpr const char* in_kelvin = "give it in kelvin; it is usually near 300";

Formula inflow_across(const Node& inlet, Side side, const wind::Mesh& mesh) {
  const Node& speed = inlet.at("speed");
  std::string text = fmt::format("{}({})", side.high ? "-" : "", speed.formula().text());
  for (int axis = 0; axis < 3 && inlet.at("profile").text == "parabolic"; ++axis) {
    if (axis == side.axis || mesh.grid().periodic[axis]) continue;
    const std::string share = axis == wind::z
                                  ? fmt::format("(z - h)/({} - h)", mesh.size().z())
                                  : fmt::format("({} - ({}))/{}", "xy"[axis],
                                                mesh.grid().origin[axis], mesh.size()[axis]);
    text += fmt::format(" * 4 * {0} * (1 - {0})", share);
  }
  return {text, speed.where()};
}

wind::Boundary read_wind_side(const Node& table, Side side, const wind::Mesh& mesh) {
  for (const auto& [key, home] :
       {std::pair{"planes", "x_min"}, {"perturbation_height", "x_min"}, {"roughness", "z_min"}}) {
    if (table.find(key) == nullptr || table.key == home) continue;
    throw InputError(table.at(key).where_key(), fmt::format("only {} can have {}", home, key),
                     "remove it from " + table.path);
  }
  const std::map<std::string, SideType> types{{"wall", SideType::wall},
                                              {"slip", SideType::slip},
                                              {"inlet", SideType::inlet},
                                              {"outlet", SideType::outlet}};
  wind::Boundary boundary{.type = types.at(table.at("type").text),
                          .ramp = table.number_or("ramp", 0),
                          .is_recorded = table.find("planes") != nullptr,
                          .perturbation_height = table.number_or("perturbation_height", 0),
                          .roughness = table.number_or("roughness", 0)};
  if (const Node* velocity = table.find("velocity"))
    boundary.velocity = velocity_formula(*velocity);
  if (table.find("speed") != nullptr)
    boundary.velocity[side.axis] = inflow_across(table, side, mesh);
  if (const Node* flux = table.find("heat_flux")) boundary.heat_flux = flux->formula();
  if (const Node* given = table.find("temperature")) boundary.temperature = given->formula();

  const bool is_open = boundary.type == SideType::inlet || boundary.type == SideType::outlet;
  if (side.axis == wind::z && mesh.has_terrain() && (is_open || drive_of(table) != nullptr)) {
    throw InputError(table.where(),
                     fmt::format("over terrain, {} must be closed and at rest", table.path),
                     R"(use type = "wall" or "slip", with no velocity)");
  }
  return boundary;
}

void check_roughness(const Node& roughness, const wind::Mesh& mesh) {
  const double lowest_center = mesh.least_jacobian() * mesh.tier(0).center;
  if (roughness.number <= lowest_center / 2) return;
  throw InputError(roughness.where(),
                   fmt::format("the lowest cells' centres, {:.4g} m up, are within the roughness",
                               lowest_center),
                   fmt::format("use taller cells, or {} = {} or less", roughness.path,
                               rounded_down(lowest_center / 2)));
}

/// Catches degrees Celsius and W/m².
void check_heating(const Node& table, const wind::Boundary& ground,
                   std::vector<std::string>& warnings) {
  if (ground.temperature && ground.temperature->at({}, 0, 0) < coldest) {
    throw InputError(table.at("temperature").where(),
                     fmt::format("the ground is at {:g} K", ground.temperature->at({}, 0, 0)),
                     in_kelvin);
  }
  if (ground.heat_flux && std::abs(ground.heat_flux->at({}, 0, 0)) > 2) {
    warnings.emplace_back(
        "boundary.z_min.heat_flux is very large; it is in K m/s, of which 0.1 is about 120 W/m²");
  }
}

void check_ground_at_inlet(const wind::Mesh& mesh, std::vector<std::string>& warnings) {
  double highest = 0;
  for (int j = 0; j < mesh.grid().cells[wind::y]; ++j) {
    highest = std::max(highest, std::abs(mesh.view().ground_under(wind::centers, 0, j)));
  }
  if (highest < mesh.tier(0).thickness) return;
  warnings.push_back(
      fmt::format("the ground at the inlet reaches {:.4g} m; the planes go in level by level, so "
                  "any from flat ground are squeezed",
                  highest));
}

void check_base_state(const Node& table, const wind::Model& model) {
  const Node& temperature = table.at("potential_temperature");
  for (int k = 0; k <= model.mesh.grid().cells[wind::z]; ++k) {
    const double height = model.mesh.tier(k).face,
                 value = model.atmosphere.base_temperature(height);
    if (value < coldest) {
      throw InputError(temperature.where(),
                       fmt::format("{} is {:g} K at z = {:g} m", temperature.path, value, height),
                       in_kelvin);
    }
    if (model.relative_density(height) > 0) continue;
    throw InputError(table.at("density").where(),
                     fmt::format("the hydrostatic atmosphere ends below z = {:g} m", height),
                     "use a lower domain, and check fluid.density");
  }
}

}  // namespace

wind::VelocityFormula velocity_formula(const Node& list) {
  return {list.children[0].formula(), list.children[1].formula(), list.children[2].formula()};
}

bool carries_heat(const Node& root) {
  const auto is_set = [](const Node& table, const char* key) {
    return table.find(key) != nullptr && !table.at(key).formula().is_zero();
  };
  const auto heats = [&](const Node& side) {
    return is_set(side, "heat_flux") || is_set(side, "temperature") ||
           is_set(side, "perturbation_height");
  };
  return !root.at("atmosphere").at("potential_temperature").formula().is_constant() ||
         is_set(root.at("initial"), "warming") ||
         std::ranges::any_of(root.at("boundary").children, heats);
}

void read_sides(Node& table, const Folder& folder, wind::Model& model, Case& result) {
  for (int number = 0; number < std::ssize(model.boundaries); ++number) {
    const Side side = Side::numbered(number);
    if (const Node* given = table_of_side(table, side, model.mesh.grid().periodic[side.axis])) {
      model.boundaries[number] = read_wind_side(*given, side, model.mesh);
    }
  }
  if (model.ground().roughness > 0) {
    for (int patch = int(model.nests.size()); patch >= 0; --patch)
      check_roughness(table.at("z_min").at("roughness"), model.mesh_of(patch));
    check_heating(table.at("z_min"), model.ground(), result.warnings);
  }
  if (!model.boundaries[0].is_recorded) return;
  check_ground_at_inlet(model.mesh, result.warnings);
  Node& planes = table.at("x_min").at("planes");
  planes.text = absolute(folder.base / planes.text).lexically_normal();
  result.inflow_planes = {folder.locate(planes), planes.where()};
}

void read_atmosphere(const Node& root, wind::Model& model, std::vector<std::string>& warnings) {
  const Node& table = root.at("atmosphere");
  const Grid3& grid = model.mesh.grid();
  wind::Atmosphere& air = model.atmosphere;
  model.density = root.at("fluid").at("density").number;
  air.potential_temperature = formula_in(table.at("potential_temperature"), "z");
  air.is_hydrostatic = table.at("density").text == "hydrostatic";
  air.coriolis = table.at("coriolis").number;
  air.damping_depth = table.at("damping_depth").number;
  air.damping_rate = table.at("damping_rate").number;
  if (grid.periodic[wind::z] && (air.is_hydrostatic || !air.potential_temperature.is_constant())) {
    throw InputError(root.at("domain").at("periodic").where(),
                     "z cannot be periodic in a base state that changes with height",
                     "take \"z\" out of domain.periodic");
  }
  check_base_state(table, model);
  if (std::abs(air.coriolis) > 1) {
    warnings.emplace_back(
        "atmosphere.coriolis is very large; it is 1e-4 at a latitude of 43 degrees");
  }
  if (const Node* geostrophic = table.find("geostrophic_wind")) {
    air.geostrophic_wind = geostrophic->vector();
    if (air.coriolis == 0 && air.damping_depth == 0) {
      warnings.emplace_back("atmosphere.geostrophic_wind does nothing without atmosphere.coriolis");
    }
  }
  const Node* held = table.find("held_wind");
  if (held == nullptr) return;
  const Node& height = table.at("held_height");
  if (!grid.periodic[wind::x] || !grid.periodic[wind::y] ||
      height.number >= model.mesh.size().z()) {
    throw InputError(held->where(),
                     "a wind can be held only inside a domain that is periodic in x and y",
                     "list both in domain.periodic, and keep held_height under the top");
  }
  air.held_wind = {held->vector(), height.number};
}

void check_flows(const Node& table, const wind::Model& model, double duration) {
  const bool is_steady = std::ranges::none_of(model.boundaries, &wind::Boundary::changes_in_time);
  const int intervals = is_steady ? 0 : 13;
  for (int n = 0; n <= intervals; ++n) {
    const double time = is_steady ? 0 : duration * n / intervals;
    double net = 0, gross = 0;
    for (int number = 0; number < 6; ++number) {
      const Side side = Side::numbered(number);
      const wind::Boundary& boundary = model.boundaries[number];
      if (boundary.is_recorded) net = gross = 1;
      if (boundary.velocity[side.axis].is_zero()) continue;
      if (boundary.type == SideType::wall) {
        throw InputError(
            table.at(side.name()).at("velocity").where(),
            fmt::format("the wall {} moves across itself", side.name()),
            fmt::format("set its {} velocity to 0, or make it an inlet", "xyz"[side.axis]));
      }
      const std::vector<double> weights = wind::side_weights(model, side);
      const std::vector<double> speeds = wind::side_velocity(model, side, side.axis, time);
      for (std::size_t face = 0; face < speeds.size(); ++face) {
        net += weights[face] * speeds[face];
        gross += std::abs(weights[face] * speeds[face]);
      }
    }
    if (model.has(SideType::outlet) || std::abs(net) <= 0.01 * gross) continue;
    throw InputError(table.where(), "the inlets' net flow has no way out",
                     "make one side an outlet");
  }
}

}  // namespace wakeline::cases
