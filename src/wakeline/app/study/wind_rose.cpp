#include "wakeline/app/study/wind_rose.hpp"

#include <fmt/format.h>

#include "wakeline/core/text_file.hpp"
#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/table/column_table.hpp"

namespace wakeline::study {
namespace {

struct RoseColumn {
  enum { direction, frequency, speed, weibull_scale, weibull_shape };
};

constexpr double fastest_wind = 100;  // m/s

const cases::TableForm& rose_form() {
  using cases::Measure;
  static const cases::TableForm form{
      .quantities = {{.names = {"wind_direction", "direction", "wd", "wind_from"},
                      .aliases = {"dir", "wind_dir", "wdir", "wind_directions", "sector_center",
                                  "sector_centre"},
                      .measure = Measure::angle},
                     {.names = {"frequency", "freq", "freq_val", "probability"},
                      .aliases = {"f", "p", "prob", "share", "weight", "freq_table",
                                  "sector_frequency", "sector_probability"},
                      .measure = Measure::ratio},
                     {.names = {"wind_speed", "speed", "ws"},
                      .aliases = {"u", "v", "velocity", "wsp", "wind_speeds"},
                      .measure = Measure::speed},
                     {.names = {"weibull_a", "a"},
                      .aliases = {"weibull_scale", "scale", "weibull_c"},
                      .measure = Measure::speed},
                     {.names = {"weibull_k", "k"},
                      .aliases = {"weibull_shape", "shape"},
                      .measure = Measure::ratio}}};
  return form;
}

void require_within(const cases::ColumnTable& table, int column, double low, double high,
                    const std::string& file) {
  const std::vector<double>& values = table.numbers[column];
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (values[row] >= low && values[row] <= high) continue;
    throw InputError(
        {file, table.lines[row]},
        fmt::format("the {} is {:g}", rose_form().quantities[column].names[0], values[row]),
        std::isfinite(high) ? fmt::format("give a value from {:g} to {:g}", low, high)
                            : fmt::format("give {:g} or more", low));
  }
}

/// What turns the frequencies into shares of the year.
double frequency_scale(std::span<const double> frequencies, const std::string& file,
                       std::vector<std::string>& warnings) {
  constexpr double rounded_by = 0.01;
  double sum = 0;
  for (const double frequency : frequencies) sum += frequency;
  if (sum == 0) throw InputError({file}, "all the frequencies are zero", "give each wind's share");
  if (sum < 1 - rounded_by) {
    cases::warn_of_table(
        file,
        fmt::format(
            "the frequencies add up to {:.4g}, and the rest of the year is taken to be calm", sum),
        warnings);
    return 1;
  }
  if (sum > 1 + rounded_by) {
    cases::warn_of_table(
        file,
        fmt::format("the frequencies add up to {:.6g}, which is taken to be the whole year", sum),
        warnings);
  }
  return 1 / sum;
}

/// The bins' edges lie on the round speeds at which turbines cut in and out.
void add_weibull_bins(double share, double scale, double shape, std::vector<WindRose::Bin>& bins) {
  constexpr double width = 0.25;
  const auto exceeded = [&](double speed) { return std::exp(-std::pow(speed / scale, shape)); };
  for (int n = 0; n * width < fastest_wind; ++n)
    bins.push_back({(n + 0.5) * width, share * (exceeded(n * width) - exceeded((n + 1) * width))});
}

}  // namespace

double compass_degrees(double degrees) { return degrees - 360 * std::floor(degrees / 360); }

double WindRose::sector_width() const {
  double width = 45, last = sectors.rbegin()->first - 360;
  for (const auto& sector : sectors)
    width = std::min(width, sector.first - std::exchange(last, sector.first));
  return width;
}

WindRose read_wind_rose(const std::filesystem::path& file) {
  WindRose rose{.name = file.filename()};
  const std::optional<cases::ColumnTable> table = cases::parse_columns(
      read_text_file(file, 16 * cases::mebibyte), file, rose_form(), rose.warnings);
  const auto has = [&](int column) { return table && !table->numbers[column].empty(); };
  const bool is_weibull = has(RoseColumn::weibull_scale) && has(RoseColumn::weibull_shape);
  if (!table || !has(RoseColumn::frequency) || !(is_weibull || has(RoseColumn::speed))) {
    throw InputError({file, 1}, "there are no rows with a direction, a speed and a frequency",
                     "give columns headed wind_direction, wind_speed and frequency, with a row for "
                     "each pair; or weibull_a and weibull_k in place of the speed");
  }
  require_within(*table, RoseColumn::direction, -180, 360, file);
  require_within(*table, RoseColumn::frequency, 0, INFINITY, file);
  require_within(*table, RoseColumn::speed, 0, fastest_wind, file);
  require_within(*table, RoseColumn::weibull_scale, 0.1, 30, file);
  require_within(*table, RoseColumn::weibull_shape, 0.5, 20, file);
  if (is_weibull && has(RoseColumn::speed))
    cases::warn_of_table(file, "the speeds are not read, since Weibull's A and k give them",
                         rose.warnings);

  const std::vector<std::vector<double>>& columns = table->numbers;
  const double scale = frequency_scale(columns[RoseColumn::frequency], file, rose.warnings);
  std::map<std::pair<double, double>, int> lines;
  for (std::size_t row = 0; row < table->lines.size(); ++row) {
    const double direction = compass_degrees(columns[RoseColumn::direction][row]);
    const double speed = is_weibull ? 0 : columns[RoseColumn::speed][row];
    const int line = table->lines[row];
    if (const int first = lines.emplace(std::pair(direction, speed), line).first->second;
        first != line) {
      throw InputError({file, line}, fmt::format("this row has the same wind as line {}", first),
                       "give each wind once; 0 and 360 degrees are one direction");
    }
    const double share = scale * columns[RoseColumn::frequency][row];
    if (is_weibull) {
      add_weibull_bins(share, columns[RoseColumn::weibull_scale][row],
                       columns[RoseColumn::weibull_shape][row], rose.sectors[direction]);
    } else {
      rose.sectors[direction].push_back({speed, share});
    }
  }
  return rose;
}

}  // namespace wakeline::study
