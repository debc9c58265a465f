// Turbines as WAsP's .wtg files describe them.
#include <fmt/format.h>

#include <pugixml.hpp>

#include "wakeline/core/words.hpp"
#include "wakeline/schema/table/fields.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/turbines/speed_curve.hpp"
#include "wakeline/wind/case/turbines/turbine_file.hpp"

namespace wakeline::cases {
namespace {

class WtgReader {
 public:
  WtgReader(std::string_view text, std::string file) : file_(std::move(file)) {
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
      line_ends_.push_back(std::ptrdiff_t(at));
    const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
    if (result) return;
    throw InputError({file_, line_at(result.offset)},
                     fmt::format("this is not the XML of a WAsP turbine: {}", result.description()),
                     "save it again as a .wtg, or give it the extension of its format");
  }

  TurbineFile turbine() const {
    const pugi::xml_node root = document_.child("WindTurbineGenerator");
    TurbineFile file;
    for (const pugi::xml_node table : root.children("PerformanceTable")) {
      file.tables.push_back({curves(table)});
      if (const auto density = size(table, "AirDensity")) file.tables.back().density = *density;
    }
    if (file.tables.empty()) {
      throw InputError({file_, 1}, "there is no PerformanceTable in a WindTurbineGenerator",
                       "save the turbine from WAsP's turbine editor");
    }
    file.diameter = size(root, "RotorDiameter");
    file.hub_height = size(root.child("SuggestedHeights").child("Height"), nullptr);
    return file;
  }

 private:
  int line_at(std::ptrdiff_t offset) const {
    return 1 + int(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
  }
  Location where(pugi::xml_node element) const { return {file_, line_at(element.offset_debug())}; }

  /// Of an attribute or, with no name, of the element's text.
  std::optional<double> number(pugi::xml_node element, const char* name) const {
    const std::string_view text = unpadded(
        name != nullptr ? element.attribute(name).value() : element.child_value(), " \t\r\n");
    if (text.empty()) return std::nullopt;
    if (const auto value = number_in(text); value && std::abs(*value) <= max_magnitude)
      return value;
    throw InputError(
        where(element),
        fmt::format("{} is {:?}", name != nullptr ? name : element.name(), shortened(text)),
        "give a plain number");
  }

  /// WAsP writes 0 for one that is not known.
  std::optional<double> size(pugi::xml_node element, const char* name) const {
    const std::optional<double> value = number(element, name);
    return value.value_or(0) >= min_positive ? value : std::nullopt;
  }

  SpeedCurve curve(pugi::xml_node table, const char* name, std::string_view in_words) const {
    std::vector<double> speeds, values;
    for (const pugi::xml_node point : table.child("DataTable").children("DataPoint")) {
      const auto speed = number(point, "WindSpeed"), value = number(point, name);
      if (!speed || !value) {
        throw InputError(where(point),
                         fmt::format("this DataPoint has no {}", speed ? in_words : "wind speed"),
                         fmt::format("give each its {}", speed ? name : "WindSpeed"));
      }
      speeds.push_back(*speed);
      values.push_back(*value);
    }
    return {std::move(speeds), std::move(values), where(table)};
  }

  /// Outside its cut-in and cut-out speeds, the rotor stands still with a thrust of its own.
  TurbineCurves curves(pugi::xml_node table) const {
    const SpeedCurve thrust = curve(table, "ThrustCoEfficient", "thrust, which makes the wake"),
                     power = curve(table, "PowerOutput", "power");
    const pugi::xml_node strategy = table.child("StartStopStrategy");
    std::vector<double> speeds = thrust.speeds();
    const double cut_in = std::max(speeds.front(), size(strategy, "LowSpeedCutIn").value_or(0));
    const double cut_out =
        std::min(speeds.back(), size(strategy, "HighSpeedCutOut").value_or(max_curve_speed));
    if (cut_in >= cut_out) {
      throw InputError(where(table),
                       fmt::format("this turbine cuts in at {} and out at {}", cut_in, cut_out),
                       "correct its StartStopStrategy");
    }
    const double stationary = number(table, "StationaryThrustCoEfficient").value_or(0);
    speeds = speeds_between(speeds, cut_in, cut_out);
    speeds.insert(speeds.end(), {0, cut_in - speed_step_width, cut_in, cut_out,
                                 cut_out + speed_step_width, max_curve_speed});

    TurbineCurves::Rows rows{.file = file_, .speeds = speeds_between(speeds, 0, max_curve_speed)};
    rows.lines.assign(rows.speeds.size(), where(table).line);
    bool has_thrust = false;
    for (const double speed : rows.speeds) {
      if (!std::ranges::binary_search(power.speeds(), speed))
        rows.interpolated.insert(rows.powers.size());
      const bool runs = speed >= cut_in && speed <= cut_out;
      rows.thrust_coefficients.push_back(runs ? thrust.at(speed) : stationary);
      rows.powers.push_back(runs ? power.at(speed) : 0);
      has_thrust = has_thrust || thrust.at(speed) != 0;
    }
    if (has_thrust) return TurbineCurves(std::move(rows));
    throw InputError(where(table), "this turbine has no thrust curve, which makes the wake",
                     "fill in its ThrustCoEfficient, which is 0 at every speed");
  }

  std::string file_;
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

}  // namespace

TurbineFile parse_wtg(std::string_view text, const std::string& file) {
  return WtgReader(text, file).turbine();
}

}  // namespace wakeline::cases
