#include "wakeline/wind/case/turbines/curves.hpp"

#include <fmt/format.h>

#include "wakeline/schema/table/column_table.hpp"
#include "wakeline/wind/case/turbines/speed_curve.hpp"

namespace wakeline::cases {
namespace {

/// Of the power coefficient, 16/27, as tables round it.
constexpr double betz_limit = 0.593;

struct CurveColumn {
  enum { speed, thrust_coefficient, power, power_coefficient };
};

void check_coefficients(const TurbineCurves::Rows& rows, const std::vector<double>& values,
                        std::string_view of, Range range,
                        const std::set<std::size_t>& exempt = {}) {
  for (std::size_t row = 0; row < values.size(); ++row) {
    if ((values[row] >= range.low && values[row] <= range.high) || exempt.contains(row)) continue;
    throw InputError(
        {rows.file, rows.lines[row]}, fmt::format("the {} coefficient is {}", of, values[row]),
        fmt::format("give it as a fraction, from 0 to {}{}, or put (%) in a table's heading",
                    range.high == betz_limit ? "Betz's limit of " : "", range.high));
  }
}

TurbineCurves::Rows rows_of_table(std::string_view text, const std::string& file,
                                  std::vector<std::string>& warnings) {
  std::optional<ColumnTable> table = parse_columns(text, file, curves_form(), warnings);
  if (!table || table->numbers[CurveColumn::thrust_coefficient].size() < 2) {
    throw InputError({file, 1},
                     table && table->lines.size() > 1
                         ? "no column gives the thrust coefficient, which makes the wake"
                         : "there are not two rows under wind_speed and thrust_coefficient",
                     "give columns headed wind_speed, thrust_coefficient and power (kW)");
  }
  return {file,
          std::move(table->lines),
          std::move(table->numbers[CurveColumn::speed]),
          std::move(table->numbers[CurveColumn::thrust_coefficient]),
          std::move(table->numbers[CurveColumn::power]),
          std::move(table->numbers[CurveColumn::power_coefficient])};
}

}  // namespace

const TableForm& curves_form() {
  static const TableForm form{
      .quantities = {{.names = {"wind_speed", "speed", "wind", "ws", "u"},
                      .aliases = {"v", "velocity", "wind_velocity", "wsp", "v_wind", "v_hub",
                                  "u_hub", "u_inf", "wind_speeds", "hub_wind_speed",
                                  "hub_height_wind_speed"},
                      .measure = Measure::speed,
                      .order = Quantity::Order::rising_with_steps},
                     {.names = {"thrust_coefficient", "ct"},
                      .aliases = {"thrust_coeff", "thrust_coef", "thrust_coefficients", "ct_curve"},
                      .measure = Measure::ratio},
                     {.names = {"power", "p", "power_output", "rotor_power", "electrical_power"},
                      .aliases = {"active_power", "electric_power", "elec_power", "generator_power",
                                  "gen_pwr", "net_power", "output_power", "power_out",
                                  "power_curve", "output", "pwr", "p_el"},
                      .measure = Measure::power,
                      .hints = {"*"},
                      .alternative = CurveColumn::power_coefficient},
                     {.names = {"power_coefficient", "cp"},
                      .aliases = {"power_coeff", "power_coef", "cp_curve"},
                      .measure = Measure::ratio,
                      .alternative = CurveColumn::power}},
      .unrelated = {"thrust", "torque", "pitch", "rpm", "tsr", "density", "sound", "noise"}};
  return form;
}

TurbineCurves::TurbineCurves(Rows rows) : rows_(std::move(rows)) {
  check_coefficients(rows_, rows_.thrust_coefficients, "thrust", {0, 2});
  // An idling turbine draws power.
  check_coefficients(rows_, rows_.power_coefficients, "power", {.high = betz_limit},
                     rows_.interpolated);
  widen_steps(rows_.speeds, rows_.thrust_coefficients);
}

TurbineCurves::TurbineCurves(std::string_view text, const std::string& file,
                             std::vector<std::string>& warnings)
    : TurbineCurves(rows_of_table(text, file, warnings)) {}

void TurbineCurves::give_to(turbine::PrescribedDisk& disk, double diameter) const {
  const double wind_power = disk.table_density * std::numbers::pi / 8 * squared(diameter);
  disk.speeds = rows_.speeds;
  disk.thrust_coefficients = rows_.thrust_coefficients;
  disk.powers = rows_.powers;
  const auto available = [&](std::size_t row) {
    return wind_power * std::pow(rows_.speeds[row], 3);
  };
  const double efficiency = rows_.is_aerodynamic ? disk.generator_efficiency : 1;
  for (std::size_t row = 0; row < rows_.power_coefficients.size(); ++row)
    disk.powers.push_back(efficiency * rows_.power_coefficients[row] * available(row));

  double best = 0;  // power coefficient
  std::size_t best_row = 0;
  for (std::size_t row = 0; row < rows_.powers.size(); ++row) {
    if (rows_.interpolated.contains(row)) continue;
    if (rows_.speeds[row] <= 0 || rows_.powers[row] <= best * available(row)) continue;
    best = rows_.powers[row] / available(row);
    best_row = row;
  }
  if ((best > 0 && best < 0.005) || best > 5) {
    throw InputError(
        {rows_.file, rows_.lines.front()},
        fmt::format("as they are read, these powers make a power coefficient of {:.2g} at best",
                    best),
        "give their unit in a table's heading, as in \"power (kW)\"; windIO and WAsP take W, and "
        "FLORIS kW");
  }
  if (best <= betz_limit) return;
  throw InputError(
      {rows_.file, rows_.lines[best_row]},
      fmt::format("for a rotor of {:.4g} m, this is a power coefficient of {:.3g}, over "
                  "Betz's limit of {}",
                  diameter, best, betz_limit),
      "check the turbine's diameter, its table_density, and the table's units");
}

}  // namespace wakeline::cases
