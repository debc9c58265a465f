// Turbines as windIO's plant schema and FLORIS 3 and 4 describe them.
#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/turbines/speed_curve.hpp"
#include "wakeline/wind/case/turbines/turbine_file.hpp"
#include "wakeline/wind/case/turbines/yaml.hpp"

namespace wakeline::cases {
namespace {

std::optional<double> yaml_figure(const Node& mapping, std::string_view key,
                                  Range range = {min_positive}) {
  const Node* entry = yaml_entry(mapping, key);
  if (entry == nullptr) return std::nullopt;
  const double figure = yaml_number(*entry);
  if (figure >= range.low && figure <= range.high) return figure;
  throw InputError(entry->where(), fmt::format("{} is {}", key, figure),
                   range.high == max_magnitude
                       ? "give a number above 0"
                       : fmt::format("give a number from {} to {}", range.low, range.high));
}

std::optional<double> yaml_efficiency(const Node* mapping) {
  return mapping != nullptr ? yaml_figure(*mapping, "generator_efficiency", {0.1, 1})
                            : std::nullopt;
}

InputError no_thrust_in(const Node& mapping, std::string_view key) {
  return {mapping.where(), "this turbine has no thrust curve, which makes the wake",
          fmt::format("add {} under {}", key, mapping.key)};
}

/// Each value is multiplied by `factor` and by its speed to the `exponent`.
SpeedCurve yaml_curve(const Node& speeds, const Node& values, double factor = 1, int exponent = 0) {
  std::vector<double> at = yaml_numbers(speeds), scaled = yaml_numbers(values);
  require_paired(values, speeds);
  for (std::size_t n = 0; n < at.size(); ++n) scaled[n] *= factor * std::pow(at[n], exponent);
  return {std::move(at), std::move(scaled), speeds.where()};
}

/// As in a table, the power is linear between the points, also where coefficients give it. So with
/// `has_coefficients`, `power` is Cp U³. The turbine runs where its thrust is known.
TurbineCurves joined_curves(const SpeedCurve& thrust, const SpeedCurve& power,
                            bool has_coefficients, const Location& where) {
  std::vector<double> speeds = thrust.speeds();
  speeds.insert(speeds.end(), power.speeds().begin(), power.speeds().end());
  speeds.push_back(power.speeds().front() - speed_step_width);
  speeds.push_back(power.speeds().back() + speed_step_width);
  TurbineCurves::Rows rows{
      .file = where.file,
      .speeds = speeds_between(speeds, thrust.speeds().front(), thrust.speeds().back()),
      .is_aerodynamic = has_coefficients};
  for (const double speed : rows.speeds) {
    if (!std::ranges::binary_search(power.speeds(), speed))
      rows.interpolated.insert(rows.lines.size());
    rows.lines.push_back(where.line);
    rows.thrust_coefficients.push_back(thrust.at(speed));
    if (has_coefficients) {
      rows.power_coefficients.push_back(speed > 0 ? power.at(speed) / std::pow(speed, 3) : 0);
    } else {
      rows.powers.push_back(power.at(speed));
    }
  }
  return TurbineCurves(std::move(rows));
}

/// The law of IEA Wind Task 37's case studies: the cube of the speed's excess over cut-in.
SpeedCurve rated_power_curve(const Node& performance) {
  const auto figure = [&](const char* key) {
    return yaml_number(required_yaml_entry(performance, key));
  };
  const double power = figure("rated_power"), cut_in = figure("cutin_wind_speed"),
               rated = figure("rated_wind_speed"), cut_out = figure("cutout_wind_speed");
  if (!(power > 0 && cut_in >= 0 && cut_in < rated && rated <= cut_out &&
        cut_out <= max_curve_speed)) {
    throw InputError(
        performance.where(),
        fmt::format("this turbine cuts in at {}, reaches {} W at {}, and cuts out at {}", cut_in,
                    power, rated, cut_out),
        "give a power above 0, and those speeds in m/s and in that order");
  }
  constexpr double points_per_speed = 20;
  std::vector<double> speeds{cut_in, rated, cut_out}, powers;
  for (int n = 0; n < rated * points_per_speed; ++n) speeds.push_back(n / points_per_speed);
  speeds = speeds_between(speeds, cut_in, cut_out);
  powers.reserve(speeds.size());
  for (const double speed : speeds)
    powers.push_back(power * std::pow(std::min((speed - cut_in) / (rated - cut_in), 1.0), 3));
  return {speeds, powers, performance.where()};
}

TurbineFile windio_turbine(const Node& performance) {
  const auto curve = [&](const std::string& name, int exponent) -> std::optional<SpeedCurve> {
    const Node* lists = yaml_entry(performance, name + "_curve");
    if (lists == nullptr) return std::nullopt;
    return yaml_curve(required_yaml_entry(*lists, name + "_wind_speeds"),
                      required_yaml_entry(*lists, name + "_values"), 1, exponent);
  };
  const std::optional<SpeedCurve> thrust = curve("Ct", 0);
  if (!thrust) throw no_thrust_in(performance, "Ct_curve");
  std::optional<SpeedCurve> power = curve("power", 0);
  const bool has_coefficients = !power && yaml_entry(performance, "Cp_curve") != nullptr;
  if (has_coefficients) power = curve("Cp", 3);
  if (!power && yaml_entry(performance, "rated_power") == nullptr) {
    throw InputError(performance.where(), "this turbine has no power",
                     "add power_curve, Cp_curve or rated_power under performance");
  }
  if (!power) power = rated_power_curve(performance);
  return {.tables = {{joined_curves(*thrust, *power, has_coefficients, performance.where())}},
          .generator_efficiency = yaml_efficiency(&performance)};
}

/// Version 4 lists kilowatts under `power`. Version 3, whose thrust is under `thrust`, lists Cp.
TurbineFile floris_turbine(const Node& turbine, const Node& table) {
  if (const Node* many = yaml_entry(turbine, "multi_dimensional_cp_ct");
      many != nullptr && is_among(lower_case(many->text), {"true", "yes", "on"})) {
    throw InputError(many->where(), "FLORIS's multi-dimensional curves are not read",
                     "give the curves of one condition as a table");
  }
  const Node* thrust = yaml_entry(table, "thrust_coefficient");
  const bool is_version_3 = thrust == nullptr;
  if (is_version_3) thrust = yaml_entry(table, "thrust");
  if (thrust == nullptr) throw no_thrust_in(table, "thrust_coefficient");
  const Node &speeds = required_yaml_entry(table, "wind_speed"),
             &powers = required_yaml_entry(table, "power");
  const SpeedCurve power =
      is_version_3 ? yaml_curve(speeds, powers, 1, 3) : yaml_curve(speeds, powers, 1e3);

  TurbineFile file{
      {{joined_curves(yaml_curve(speeds, *thrust), power, is_version_3, table.where())}}};
  const auto density = is_version_3 ? yaml_figure(turbine, "ref_density_cp_ct")
                                    : yaml_figure(table, "ref_air_density");
  if (density) file.tables.front().density = *density;
  for (const Node* holder :
       {&turbine, &table, yaml_entry(table, "controller_dependent_turbine_parameters")}) {
    if (!file.generator_efficiency) file.generator_efficiency = yaml_efficiency(holder);
  }
  return file;
}

}  // namespace

TurbineFile yaml_turbine(const Node& turbine) {
  const Node *performance = yaml_entry(turbine, "performance"),
             *table = yaml_entry(turbine, "power_thrust_table");
  if (performance == nullptr && table == nullptr) {
    if (const Node* of_a_farm = yaml_entry(turbine, "turbines")) return yaml_turbine(*of_a_farm);
    throw InputError(
        turbine.where(),
        yaml_entry(turbine, "components") != nullptr
            ? "this is windIO's design of a turbine's parts, which has no thrust curve"
            : "this has neither windIO's performance nor FLORIS's power_thrust_table, so no thrust "
              "curve",
        "give a turbine of windIO's plant schema, or of FLORIS's library");
  }
  TurbineFile file =
      table != nullptr ? floris_turbine(turbine, *table) : windio_turbine(*performance);
  file.diameter = yaml_figure(turbine, "rotor_diameter");
  file.hub_height = yaml_figure(turbine, "hub_height");
  return file;
}

}  // namespace wakeline::cases
