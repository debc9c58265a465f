#include "wakeline/wind/case/turbines/curves.hpp"

#include <fmt/format.h>

#include "wakeline/schema/table/column_table.hpp"

namespace wakeline::cases {
namespace {

/// Of the power coefficient, 16/27, as tables round it.
constexpr double betz_limit = 0.593;

struct CurveColumn {
  enum { speed, thrust_coefficient, power, power_coefficient };
};

void check_coefficients(const ColumnTable& table, int column, Range range,
                        const std::string& file) {
  const std::vector<double>& values = table.numbers[column];
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (values[row] >= range.low && values[row] <= range.high) continue;
    throw InputError(
        {file, table.lines[row]},
        fmt::format("the {} coefficient is {}",
                    column == CurveColumn::thrust_coefficient ? "thrust" : "power", values[row]),
        fmt::format("give it as a fraction, from 0 to {}{}, or put (%) in its heading",
                    range.high == betz_limit ? "Betz's limit of " : "", range.high));
  }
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

TurbineCurves::TurbineCurves(std::string_view text, std::string file,
                             std::vector<std::string>& warnings)
    : file_(std::move(file)) {
  std::optional<ColumnTable> table = parse_columns(text, file_, curves_form(), warnings);
  if (!table || table->numbers[CurveColumn::thrust_coefficient].size() < 2) {
    throw InputError({file_, 1},
                     table && table->lines.size() > 1
                         ? "no column gives the thrust coefficient, which makes the wake"
                         : "there are not two rows under wind_speed and thrust_coefficient",
                     "give columns headed wind_speed, thrust_coefficient and power (kW)");
  }
  check_coefficients(*table, CurveColumn::thrust_coefficient, {0, 2}, file_);
  // An idling turbine draws power.
  check_coefficients(*table, CurveColumn::power_coefficient, {.high = betz_limit}, file_);
  lines_ = table->lines;
  speeds_ = std::move(table->numbers[CurveColumn::speed]);
  thrust_coefficients_ = std::move(table->numbers[CurveColumn::thrust_coefficient]);
  powers_ = std::move(table->numbers[CurveColumn::power]);
  power_coefficients_ = std::move(table->numbers[CurveColumn::power_coefficient]);
  widen_steps();
}

/// Interpolation needs speeds that differ. The row with more thrust keeps its own, so that a
/// turbine runs at exactly its cut-in and cut-out speeds.
void TurbineCurves::widen_steps() {
  constexpr double width = 1e-6;  // m/s
  for (std::size_t row = 1; row < speeds_.size(); ++row) {
    if (speeds_[row] > speeds_[row - 1]) continue;
    if (thrust_coefficients_[row] > thrust_coefficients_[row - 1] &&
        (row == 1 || speeds_[row - 2] < speeds_[row - 1] - width)) {
      speeds_[row - 1] -= width;
    } else {
      speeds_[row] = speeds_[row - 1] + width;
    }
  }
}

void TurbineCurves::give_to(turbine::PrescribedDisk& disk, double diameter) const {
  const double wind_power = disk.table_density * std::numbers::pi / 8 * squared(diameter);
  disk.speeds = speeds_;
  disk.thrust_coefficients = thrust_coefficients_;
  disk.powers = powers_;
  const auto available = [&](std::size_t row) { return wind_power * std::pow(speeds_[row], 3); };
  for (std::size_t row = 0; row < power_coefficients_.size(); ++row)
    disk.powers.push_back(power_coefficients_[row] * available(row));

  double best = 0;  // power coefficient
  std::size_t best_row = 0;
  for (std::size_t row = 0; row < powers_.size(); ++row) {
    if (speeds_[row] <= 0 || powers_[row] <= best * available(row)) continue;
    best = powers_[row] / available(row);
    best_row = row;
  }
  if ((best > 0 && best < 0.005) || best > 5) {
    throw InputError(
        {file_, lines_.front()},
        fmt::format("as they are read, these powers make a power coefficient of {:.2g} at best",
                    best),
        "give their unit in the heading, as in \"power (kW)\"");
  }
  if (best <= betz_limit) return;
  throw InputError(
      {file_, lines_[best_row]},
      fmt::format("for a rotor of {:.4g} m, this is a power coefficient of {:.3g}, over "
                  "Betz's limit of {}",
                  diameter, best, betz_limit),
      "check the turbine's diameter, its table_density, and the table's units");
}

}  // namespace wakeline::cases
