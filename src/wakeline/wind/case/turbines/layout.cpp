#include "wakeline/wind/case/turbines/layout.hpp"

#include <fmt/format.h>

#include <numeric>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"

namespace wakeline::cases {
namespace {

struct LayoutColumn {
  enum { east, north, hub_height, diameter, yaw };
};

/// Gives `entry` the values of its own that `row` has.
void set_own_values(const ColumnTable& table, std::size_t row, Node& entry) {
  for (const int column : {LayoutColumn::hub_height, LayoutColumn::diameter, LayoutColumn::yaw}) {
    const std::vector<double>& values = table.numbers[column];
    if (values.empty() || std::isnan(values[row])) continue;
    const std::string_view key = layout_form().quantities[column].names[0];
    if (column != LayoutColumn::yaw && values[row] < min_positive) {
      throw InputError(entry.where(), fmt::format("the {} is {} m", key, values[row]),
                       fmt::format("make it positive, or leave it empty to use farm.{}", key));
    }
    entry.set_number(key, values[row]);
  }
}

void check_farm_keys(const Node& farm, const Node& layout, std::vector<std::string>& warnings) {
  for (const std::string_view key : {"hub_height", "diameter", "yaw"}) {
    const auto lacking = std::ranges::find_if(
        layout.children, [&](const Node& entry) { return entry.find(key) == nullptr; });
    const bool is_needed = lacking != layout.children.end();
    if (farm.find(key) != nullptr && !is_needed) {
      warnings.push_back(
          fmt::format("farm.{} is not used, since the layout gives each turbine its own", key));
    }
    if (farm.find(key) == nullptr && is_needed && key != "yaw" && farm.at("model").text == "disk") {
      throw InputError(farm.where(), fmt::format("{} has no {}", shortened(lacking->path), key),
                       fmt::format("set farm.{0}, or give it in the layout under {0}", key));
    }
  }
}

}  // namespace

const TableForm& layout_form() {
  constexpr double as_the_farm = std::numeric_limits<double>::quiet_NaN();
  static const TableForm form{
      .quantities = {{.names = {"east", "easting", "x"},
                      .aliases = {"e", "eastings", "xcoord", "layout_x"}},
                     {.names = {"north", "northing", "y"},
                      .aliases = {"n", "northings", "ycoord", "layout_y", "utm_n"}},
                     {.names = {"hub_height"},
                      .aliases = {"hub", "hh", "hub_h", "h_hub", "z_hub", "hub_ht", "height_agl",
                                  "height_above_ground"},
                      .blank = as_the_farm,
                      .hints = {"height", "h", "hh", "hub", "tower"}},
                     {.names = {"diameter", "rotor_diameter"},
                      .aliases = {"d", "rd", "dia", "diam", "rotor_dia", "rotor_diam", "rotor_d",
                                  "d_rotor"},
                      .blank = as_the_farm,
                      .hints = {"diameter", "diam", "dia", "rotor", "radius"}},
                     {.names = {"yaw"},
                      .aliases = {"yaw_angle", "yaw_offset", "yaw_misalignment"},
                      .measure = Measure::angle,
                      .blank = as_the_farm,
                      .hints = {"yaw", "misalignment", "heading", "orientation"}},
                     {.names = {"name", "turbine_name"},
                      .aliases = {"turbine", "id", "turbine_id", "label", "wtg", "wt", "wtg_id",
                                  "turbine_no", "turbine_number", "site_id", "site_description"},
                      .measure = Measure::text}},
      .unrelated = {"tip", "total", "ground", "terrain", "base"}};
  return form;
}

ColumnTable parse_layout(std::string_view text, const std::string& file,
                         std::vector<std::string>& warnings) {
  std::optional<ColumnTable> table = parse_columns(text, file, layout_form(), warnings);
  if (!table || table->numbers[LayoutColumn::north].empty()) {
    const std::string top = lower_case(text.substr(0, 4096));
    if (!table && top.find("lat") != std::string::npos && top.find("lon") != std::string::npos) {
      throw InputError({file, 1}, "the places seem to be latitudes and longitudes",
                       "project them, for example to UTM, into columns headed east and north");
    }
    throw InputError({file, 1}, "there are no rows under a header with east and north",
                     "put a header such as name,east,north above the turbines");
  }
  if (std::ssize(table->lines) > max_turbines) {
    throw InputError(
        {file, table->lines[max_turbines]},
        fmt::format("there are {} turbines; the limit is {}", table->lines.size(), max_turbines),
        "remove some");
  }
  if (!table->texts.empty() &&
      is_among(lower_case(table->texts.back()), {"total", "totals", "sum", "mean", "average"})) {
    throw InputError({file, table->lines.back()},
                     fmt::format("the row \"{}\" seems to sum up the others", table->texts.back()),
                     "remove it, or rename the turbine");
  }
  return std::move(*table);
}

Node read_layout(Node& farm, InputReader& inputs, std::vector<std::string>& warnings) {
  const InputReader::Input input = inputs.read(farm.at("layout"), max_turbine_table_bytes);
  const ColumnTable table = parse_layout(input.contents, input.file, warnings);
  Node layout{.source = std::make_shared<const Source>(Source{input.file})};
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    layout.position.line = table.lines[row];
    Node entry = layout.derived(Node::Kind::table);
    entry.key = table.texts.empty() ? std::to_string(row + 1) : table.texts[row];
    entry.path = fmt::format("turbine {}", entry.key);
    entry.set_number("east", table.numbers[LayoutColumn::east][row]);
    entry.set_number("north", table.numbers[LayoutColumn::north][row]);
    set_own_values(table, row, entry);
    layout.children.push_back(std::move(entry));
  }
  check_farm_keys(farm, layout, warnings);
  return layout;
}

}  // namespace wakeline::cases
