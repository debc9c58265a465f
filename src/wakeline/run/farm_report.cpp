#include "wakeline/run/farm_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/core/text_file.hpp"

namespace wakeline {
namespace {

struct TurbineColumn {
  const char *heading, *place;  ///< the latter is a JSON pointer into a turbine's summary
  double scale;
  int decimals;  ///< or, if negative, so many digits for the column's largest number
};

constexpr std::array<TurbineColumn, 12> turbine_columns{{
    {"electrical power, kW", "/electrical_power/mean", 1e-3, -4},
    {"unwaked, kW", "/unwaked_power/mean", 1e-3, -4},
    {"aerodynamic power, kW", "/power/mean", 1e-3, -4},
    {"thrust, kN", "/thrust/mean", 1e-3, -4},
    {"free wind, m/s", "/free_speed/mean", 1, 2},
    {"inflow intensity, %", "/turbulence_intensity", 100, 1},
    {"yaw, degrees", "/yaw/mean", 1, 1},
    {"rotor speed, rpm", "/rotor_speed/mean", 1, 2},
    {"pitch, degrees", "/pitch/mean", 1, 1},
    {"root flapwise moment, kN m", "/root_flap_moment/mean", 1e-3, -4},
    {"its std", "/root_flap_moment/std", 1e-3, -3},
    {"std of the edgewise moment", "/root_edge_moment/std", 1e-3, -3},
}};

/// A column that has nothing but zeros and blanks is left out.
void add_turbine_column(TextTable& table, const Json& turbines, const TurbineColumn& column) {
  const Json::json_pointer place(column.place);
  std::vector<double> values;
  double largest = 0;
  for (const Json& turbine : turbines) {
    const bool is_known = turbine.contains(place) && turbine.at(place).is_number();
    values.push_back(is_known ? column.scale * turbine.at(place).get<double>() : double(NAN));
    largest = std::max(largest, std::abs(values.back()));
  }
  if (largest == 0) return;
  const int decimals =
      column.decimals >= 0
          ? column.decimals
          : int(clamped(-column.decimals - 1 - std::floor(std::log10(largest)), 0, 9));
  auto row = table.begin();
  row->emplace_back(column.heading);
  for (const double value : values) {
    const double shown = std::abs(value) < 0.5 * std::pow(10, -decimals) ? 0 : value;  // no -0.0
    (++row)->push_back(std::isnan(value) ? "" : fmt::format("{:.{}f}", shown, decimals));
  }
}

}  // namespace

void report_farm_map(Page& page, const std::filesystem::path& folder) {
  if (!is_regular_file(folder / farm_picture)) return;
  page.picture(read_text_file(folder / farm_picture, std::size_t{64} << 20),
               "A map of the turbines, coloured by their power");
}

void report_farm(Page& page, const Json& summary) {
  if (!summary.contains("farm") || summary.at("steps") == 0) return;
  page.heading("Turbines");
  const Json &farm = summary.at("farm"), &turbines = summary.at("turbines");
  page.paragraph(
      farm.at("efficiency").is_number()
          ? fmt::format("The farm's efficiency is {:.1f} %: its mean electrical power, over what "
                        "its turbines would give if each stood alone and faced the wind. That is "
                        "found from the turbines that no other shades.",
                        100 * farm.at("efficiency").get<double>())
          : fmt::format("The farm has no efficiency, since {}.",
                        farm.value("efficiency_reason", "its power is unknown")));
  TextTable table{{"means", "shaded"}};
  for (const auto& turbine : turbines.items())
    table.push_back({turbine.key(), turbine.value().at("is_shaded").get<bool>() ? "yes" : "no"});
  for (const TurbineColumn& column : turbine_columns) add_turbine_column(table, turbines, column);
  page.table(table, 2);
}

}  // namespace wakeline
