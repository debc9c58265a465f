#include "wakeline/wind/case/turbines/layout.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/file_kind.hpp"
#include "wakeline/wind/case/turbines/yaml.hpp"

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

void warn_of_unused_keys(const Node& farm, const Node& rows, std::vector<std::string>& warnings) {
  for (const std::string_view key : {"hub_height", "diameter", "yaw"}) {
    const auto has_it = [&](const Node& table) { return table.find(key) != nullptr; };
    if (!has_it(farm) || !std::ranges::all_of(rows.children, has_it)) continue;
    warnings.push_back(
        fmt::format("farm.{} is not used, since the layout gives each turbine its own", key));
  }
}

TableForm layout_form_with(bool in_degrees, bool has_types) {
  TableForm form = layout_form();
  if (in_degrees) {
    form.quantities[LayoutColumn::east] = {
        .names = {"longitude", "lon"},
        .aliases = {"long", "lng", "xlong", "lon_dd", "long_dd", "lon_wgs84", "longitude_wgs84"},
        .measure = Measure::angle};
    form.quantities[LayoutColumn::north] = {
        .names = {"latitude", "lat"},
        .aliases = {"ylat", "lat_dd", "lat_wgs84", "latitude_wgs84"},
        .measure = Measure::angle};
  }
  if (has_types) {
    form.quantities.push_back(
        {.names = {"type", "turbine_type"},
         .aliases = {"model", "turbine_model", "wtg_type", "wtg_model", "t_model"},
         .measure = Measure::text});
  }
  return form;
}

void check_degrees(const Node& row) {
  const Vec2 place = Layout::place_of(row);
  if (std::abs(place.x()) <= 360 && std::abs(place.y()) <= 90) return;
  throw InputError(
      row.where(), fmt::format("the longitude is {}, and the latitude {}", place.x(), place.y()),
      "give decimal degrees, each under its own heading, or set farm.crs to the projected system");
}

/// What takes a table's metres to the numbers of a projected system. Those that have no unit in
/// their heading, or a foot of either kind in a system of feet, are such numbers as they stand.
double to_unit_of(const CoordinateSystem& crs, std::optional<double> stated) {
  if (!stated) return 1;
  return 1 /
         (crs.is_geographic() || std::abs(*stated / crs.unit() - 1) < 1e-5 ? *stated : crs.unit());
}

Layout table_layout(const InputReader::Input& input, const Node& farm,
                    const std::optional<CoordinateSystem>& crs,
                    std::vector<std::string>& warnings) {
  const bool has_types = farm.find("type") != nullptr && !farm.at("type").children.empty();
  const LayoutTable table =
      parse_layout(input.contents, input.file, warnings, has_types, crs && crs->is_geographic());
  if (has_types && table.labels.empty()) {
    throw InputError({input.file, 1}, "no column gives the turbines' types, which farm.type needs",
                     "add one headed type");
  }
  Layout layout{.rows = {.source = std::make_shared<const Source>(Source{input.file})}, .crs = crs};
  Vec2 scale{1, 1};
  if (table.is_in_degrees && !crs) {
    layout.crs.emplace("EPSG:4326", Location{input.file});
  } else if (table.is_in_degrees && !crs->is_geographic()) {
    throw InputError(farm.at("crs").where(),
                     "farm.crs is a projected system, and the layout has latitudes and longitudes",
                     "remove it; a map's system goes in terrain.crs");
  } else if (!table.is_in_degrees && crs) {
    scale = {to_unit_of(*crs, table.stated_units[LayoutColumn::east]),
             to_unit_of(*crs, table.stated_units[LayoutColumn::north])};
  }
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    layout.rows.position.line = table.lines[row];
    Node& entry = layout.add_row(layout.rows,
                                 table.texts.empty() ? std::to_string(row + 1) : table.texts[row],
                                 {scale.x() * table.numbers[LayoutColumn::east][row],
                                  scale.y() * table.numbers[LayoutColumn::north][row]});
    set_own_values(table, row, entry);
    if (has_types) entry.set_text("type", table.labels[row]);
  }
  return layout;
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

LayoutTable parse_layout(std::string_view text, const std::string& file,
                         std::vector<std::string>& warnings, bool has_types, bool prefers_degrees) {
  std::optional<LayoutTable> table;
  for (const bool in_degrees : {prefers_degrees, !prefers_degrees}) {
    auto found = parse_columns(text, file, layout_form_with(in_degrees, has_types), warnings);
    if (!found || found->numbers[LayoutColumn::north].empty()) continue;
    table = LayoutTable{std::move(*found), in_degrees};
    break;
  }
  if (!table) {
    throw InputError(
        {file, 1},
        "there are no rows under a header with east and north, or latitude and longitude",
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

Vec2 Layout::middle(bool in_degrees) const {
  const double first = place_of(rows.children.front()).x();
  Vec2 sum;
  for (const Node& row : rows.children) {
    Vec2 place = place_of(row);
    if (in_degrees) place[0] = first + std::remainder(place.x() - first, 360);
    sum += place;
  }
  return sum / double(rows.children.size());
}

Node& Layout::add_row(const Node& placed, std::string name, Vec2 place) {
  if (std::ssize(rows.children) == max_turbines) {
    throw InputError(placed.where(), fmt::format("the limit is {} turbines", max_turbines),
                     "remove some");
  }
  Node entry = placed.derived(Node::Kind::table);
  entry.key = std::move(name);
  entry.path = fmt::format("turbine {}", entry.key);
  entry.set_number("east", place.x());
  entry.set_number("north", place.y());
  return rows.children.emplace_back(std::move(entry));
}

Layout read_layout(Node& farm, InputReader& inputs, std::vector<std::string>& warnings) {
  Node& path = farm.at("layout");
  const FileKind kind =
      require_kind(path.text, {FileKind::text, FileKind::yaml}, "a layout", path.where(),
                   "give a CSV table of name, east and north, or a windIO or FLORIS .yaml");
  std::optional<CoordinateSystem> crs;
  if (const Node* given = farm.find("crs")) crs.emplace(given->text, given->where());
  Layout layout = kind == FileKind::yaml ? yaml_layout(read_yaml(path, inputs), crs, warnings)
                                         : table_layout(inputs.read(path, max_turbine_table_bytes),
                                                        farm, crs, warnings);
  if (layout.crs && layout.crs->is_geographic())
    std::ranges::for_each(layout.rows.children, check_degrees);
  warn_of_unused_keys(farm, layout.rows, warnings);
  return layout;
}

}  // namespace wakeline::cases
