#include "wakeline/schema/table/units.hpp"

#include <algorithm>
#include <numbers>

#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

struct SpelledUnit {
  Unit unit;
  std::string_view symbol;
  Words spellings;  ///< squashed
};

const std::vector<SpelledUnit>& spelled_units() {
  using enum Measure;
  // clang-format off
  static const std::vector<SpelledUnit> units{
      {{length, 1}, "m", {"m", "metre", "metres", "meter", "meters"}},
      {{length, 1e3}, "km", {"km", "kilometres", "kilometers"}},
      {{length, 1e-2}, "cm", {"cm", "centimetres", "centimeters"}},
      {{length, 1e-3}, "mm", {"mm", "millimetres", "millimeters"}},
      {{length, 1e-6}, "um", {"um", "µm", "μm", "microns"}},
      {{length, 0.3048}, "ft", {"ft", "foot", "feet"}},
      {{length, 1200.0 / 3937}, "ftUS", {"ftus", "usft", "ussurveyfoot", "ussurveyfeet"}},
      {{length, 0.0254}, "in", {"in", "inch", "inches"}},
      {{length, 0.9144}, "yd", {"yd", "yards"}},
      {{length, 1609.344}, "mi", {"mi", "miles"}},
      {{time, 1}, "s", {"s", "sec", "secs", "second", "seconds"}},
      {{time, 1e-3}, "ms", {"ms", "msec", "millis", "milliseconds"}},
      {{time, 1e-6}, "us", {"us", "µs", "μs", "microseconds"}},
      {{time, 1e-9}, "ns", {"ns", "nanoseconds"}},
      {{time, 60}, "min", {"min", "minutes"}},
      {{time, 3600}, "h", {"h", "hr", "hours"}},
      {{angle, 1}, "deg", {"deg", "degree", "degrees", "°", "º", "decimaldegrees", "°n", "°e",
                           "degreesnorth", "degreeseast"}},
      {{angle, 180 / std::numbers::pi}, "rad", {"rad", "rads", "radian", "radians"}},
      {{angle, 0.18 / std::numbers::pi}, "mrad", {"mrad"}},
      {{angle, 360}, "rev", {"rev", "turns"}},
      {{speed, 1}, "m/s", {"m/s", "ms", "mps", "ms1", "ms⁻¹", "m/sec", "mpers"}},
      {{speed, 1 / 3.6}, "km/h", {"km/h", "kmh", "kph", "kmph", "kmh1", "km/hr"}},
      {{speed, 1852.0 / 3600}, "knots", {"knots", "knot", "kt", "kts", "kn"}},
      {{speed, 0.44704}, "mph", {"mph", "mi/h"}},
      {{speed, 0.3048}, "ft/s", {"ft/s", "fts", "fps"}},
      {{power, 1}, "W", {"w", "watt", "watts"}},
      {{power, 1e3}, "kW", {"kw", "kwe", "kilowatts"}},
      {{power, 1e6}, "MW", {"mw", "mwe", "megawatts"}},
      {{ratio, 1}, "fractions from 0 to 1", {"1", "01", "0to1", "fraction", "dimensionless"}},
      {{ratio, 1e-2}, "%", {"%", "percent", "pct"}},
      // No table needs these, but they tell what a column is not.
      {{other, 1}, "", {"n", "n/m", "nm", "knm", "pa", "kpa", "hpa", "kg", "kg/m3", "kg/m³", "rpm",
                        "hz", "rad/s", "deg/s", "mm/s", "m/s2", "m/s²", "db", "dba", "°c", "px"}},
  };
  // clang-format on
  return units;
}

std::optional<Unit> unit_spelled(std::string_view spelling, Measure expected) {
  std::optional<Unit> found;
  for (const SpelledUnit& each : spelled_units()) {
    if (!is_among(spelling, each.spellings)) continue;
    if (!found || each.unit.measure == expected) found = each.unit;
  }
  return found;
}

/// A length with what it counts from, as in "m a.s.l." or "ft NAVD88". A datum alone is in metres.
std::optional<Unit> length_from_datum(std::string_view spelling) {
  static const Words sea{"amsl", "asl", "msl", "abovesea", "navd", "aod"};
  static const Words land{"agl", "aboveground", "utm"};
  for (const Words* datums : {&sea, &land}) {
    for (const std::string_view datum : *datums) {
      const std::size_t at = spelling.find(datum);
      if (at == std::string_view::npos) continue;
      const std::size_t end = spelling.find_first_not_of("0123456789", at + datum.size());
      if (end < spelling.size() && !is_among(spelling.substr(end), {"n", "s", "level"})) continue;
      const auto unit = unit_spelled(at == 0 ? "m" : spelling.substr(0, at), Measure::length);
      if (unit && unit->measure == Measure::length)
        return Unit{Measure::length, unit->scale, datums == &sea};
    }
  }
  return std::nullopt;
}

}  // namespace

std::string squashed(std::string_view text) {
  std::string letters = lower_case(text);
  std::erase_if(letters, [](char letter) {
    return std::string_view(" \t\r\n_-.,:^*()[]{}").find(letter) != std::string_view::npos;
  });
  return letters;
}

std::optional<Unit> unit_named(std::string_view text, Measure expected) {
  const std::string spelling = squashed(text);
  const std::optional<Unit> unit = unit_spelled(spelling, expected);
  return unit ? unit : length_from_datum(spelling);
}

std::string units_in_words(Measure measure) {
  Words symbols;
  for (const SpelledUnit& each : spelled_units()) {
    if (each.unit.measure == measure) symbols.push_back(each.symbol);
  }
  return listed(symbols, "or");
}

std::string_view usual_unit(Measure measure) {
  for (const SpelledUnit& each : spelled_units()) {
    if (each.unit.measure == measure) return each.symbol;
  }
  return "";
}

}  // namespace wakeline::cases
