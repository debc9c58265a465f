#include "wakeline/wind/engine/farm_results.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/wind/engine/unwaked.hpp"

namespace wakeline {
namespace {

/// NaN if the channel lacks the quantity, or has no samples. The turbines' channels come first, and
/// then the farm's.
double mean_in_channel(const WindEngine& engine, const Averages& averages, std::size_t channel,
                       std::string_view quantity) {
  const std::vector<Quantity>& all = engine.channels().stepped[channel].quantities;
  const auto found = std::ranges::find(all, quantity, &Quantity::name);
  if (found == all.end()) return NAN;
  const Average& average = averages.channels[channel][found - all.begin()];
  return average.count() > 0 ? average.mean() : NAN;
}

/// Of the disks that have a table. Those with one curve share an entry.
Json power_curves_of(const wind::Model& model) {
  Json curves = Json::array();
  std::map<std::array<std::vector<double>, 2>, std::size_t> places;
  for (const turbine::Turbine& turbine : model.turbines) {
    if (turbine.openfast() != nullptr) continue;
    const turbine::DiskLaw law(turbine);
    const std::vector<double> speeds = law.corners();
    if (speeds.empty()) continue;
    std::vector<double> powers;
    powers.reserve(speeds.size());
    for (const double speed : speeds) powers.push_back(law.electrical_power(speed));
    const std::size_t place =
        places.emplace(std::array{speeds, powers}, places.size()).first->second;
    if (place == curves.size())
      curves.push_back({{"wind_speed", speeds}, {"electrical_power", powers}});
    curves[place]["turbines"].push_back(turbine.name);
  }
  return curves;
}

}  // namespace

std::optional<double> farm_efficiency(const WindEngine& engine, const Averages& averages) {
  const std::size_t farm = engine.model().turbines.size();
  const double unwaked = mean_in_channel(engine, averages, farm, "unwaked_power");
  if (!(unwaked > 0)) return std::nullopt;
  return mean_in_channel(engine, averages, farm, "electrical_power") / unwaked;
}

void describe_farm(const WindEngine& engine, const Averages& averages, Json& summary) {
  const UnwakedFarm unwaked(engine.solver());
  const std::vector<turbine::Turbine>& turbines = engine.model().turbines;
  for (std::size_t n = 0; n < turbines.size(); ++n)
    summary["turbines"][turbines[n].name]["is_shaded"] = unwaked.is_shaded(n);
  Json& farm = summary["farm"];
  const std::optional<double> efficiency = farm_efficiency(engine, averages);
  farm["efficiency"] = efficiency ? Json(*efficiency) : Json();
  if (!unwaked.why_unknown().empty()) {
    farm["efficiency_reason"] = unwaked.why_unknown();
  } else if (!efficiency) {
    farm["efficiency_reason"] =
        std::isnan(mean_in_channel(engine, averages, turbines.size(), "unwaked_power"))
            ? "no electrical power has been recorded"
            : "the turbines would have given no power, even unwaked";
  }
  farm["power_curves"] = power_curves_of(engine.model());
}

FarmMap farm_map_of(const WindEngine& engine, const Averages& averages) {
  const wind::Model& model = engine.model();
  // From the domain, which is turned to have the wind along +x.
  const double turn = radians(270 - engine.definition().as<WindCase>().wind_from);
  FarmMap map{.title = engine.definition().name,
              .wind = rotated(in_plane(wind_direction_at(model.turbines.front(), model)), turn)};
  const double total = mean_in_channel(engine, averages, model.turbines.size(), "electrical_power");
  if (std::isfinite(total)) map.note = fmt::format("{:.4g} MW", total / 1e6);
  if (const std::optional<double> efficiency = farm_efficiency(engine, averages))
    map.note += fmt::format(", efficiency {:.1f} %", 100 * *efficiency);

  for (std::size_t n = 0; n < model.turbines.size(); ++n) {
    const turbine::Turbine& turbine = model.turbines[n];
    const turbine::OpenFastModel* coupled = turbine.openfast();
    const double yaw = mean_in_channel(engine, averages, n, "yaw");
    map.turbines.push_back(
        {.name = turbine.name,
         .place = rotated(in_plane(coupled != nullptr ? coupled->base : turbine.hub), turn),
         .diameter = turbine.diameter,
         .yaw = (std::isfinite(yaw) ? radians(yaw) : turbine.yaw) + turn,
         .power = mean_in_channel(engine, averages, n, "electrical_power")});
  }
  if (!model.mesh.has_terrain()) return map;
  map.ground_spacing = model.mesh.grid().spacing;
  map.ground = [&model, turn, domain = in_plane(model.mesh.bounds())](Vec2 on_map) {
    const Vec2 place = rotated(on_map, -turn);
    return domain.contains(place) ? model.ground_at(place) : double(NAN);
  };
  return map;
}

}  // namespace wakeline
