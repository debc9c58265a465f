#include "wakeline/wind/case/site/text_raster.hpp"

#include <fmt/format.h>

#include <map>

#include "wakeline/core/error.hpp"
#include "wakeline/core/words.hpp"
#include "wakeline/schema/table/column_table.hpp"
#include "wakeline/schema/table/fields.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"

namespace wakeline::cases {
namespace {

constexpr double hole = std::numeric_limits<double>::quiet_NaN();

/// Commas separate only where nothing else does; otherwise they are decimal marks.
std::vector<std::string_view> map_fields(std::string_view line) {
  const std::vector<std::string_view> fields = split_words(line, " \t;|\"");
  const bool has_separating_comma =
      fields.size() == 1 || std::ranges::any_of(fields, [](std::string_view field) {
        return field.starts_with(',') || field.ends_with(',');
      });
  return has_separating_comma ? split_words(line, " \t;|\",") : fields;
}

double map_number(std::string_view field, const Location& where) {
  if (const std::optional<double> number = number_in(field)) {
    return std::abs(*number) <= max_magnitude ? *number : hole;
  }
  throw InputError(where, fmt::format("\"{:.40}\" is not a number", field),
                   "give plain numbers in metres");
}

/// The header's entries, and the heights after it.
auto split_esri(std::string_view text, const std::string& file) {
  std::map<std::string, double> header;
  std::vector<double> values;
  for (Location where{file, 1}; !text.empty(); ++where.line) {
    const std::string_view line = take_line(text);
    const Words fields = is_comment(line) ? Words{} : map_fields(line);
    if (fields.empty()) continue;
    if (values.empty() && (!number_in(fields[0]) || header.empty())) {
      const auto value = fields.size() == 2 ? number_in(fields[1]) : std::nullopt;
      if (value) header[lower_case(fields[0])] = *value;
      continue;
    }
    for (const std::string_view field : fields) values.push_back(map_number(field, where));
  }
  return std::pair{std::move(header), std::move(values)};
}

Raster read_esri(std::string_view text, const std::string& file) {
  std::map<std::string, double> header;
  std::vector<double> values;
  std::tie(header, values) = split_esri(text, file);
  const auto entry = [&](const std::string& name, const std::string& other) {
    const auto found = header.find(header.contains(name) ? name : other);
    if (found != header.end() && std::isfinite(found->second)) return found->second;
    throw InputError({file, 1}, fmt::format("the grid's header has no {}", name),
                     "it needs ncols, nrows, xllcorner, yllcorner and cellsize");
  };
  const Vec2 count{entry("ncols", ""), entry("nrows", "")};
  const Vec2 step{entry("cellsize", "dx"), entry("cellsize", "dy")};
  if (std::min(count.x(), count.y()) < 2 || std::min(step.x(), step.y()) < min_positive ||
      std::floor(count.x()) * std::floor(count.y()) != double(values.size())) {
    throw InputError(
        {file, 1},
        fmt::format("the header announces {} × {} cells of {} m, and the file has {} heights",
                    count.x(), count.y(), step.x(), values.size()),
        "export it again, whole, with at least two rows and columns");
  }
  Raster map{.file = file};
  for (int axis = 0; axis < 2; ++axis) {
    const std::string name = axis == 0 ? "xll" : "yll";
    map.corner[axis] = entry(name + "corner", name + "center");
    const double offset = header.contains(name + "corner") ? 0.5 : 0;
    for (int n = 0; n < int(count[axis]); ++n) {
      map.coordinates[axis].push_back(map.corner[axis] + (n + offset) * step[axis]);
    }
  }
  std::ranges::replace(values, header.try_emplace("nodata_value", -9999).first->second, hole);
  const std::ptrdiff_t columns = std::ssize(map.coordinates[0]);
  for (auto end = values.end(); end != values.begin(); end -= columns) {
    map.values.insert(map.values.end(), end - columns, end);
  }
  return map;
}

Raster read_xyz(std::string_view text, const std::string& file, const TableForm& form,
                std::vector<std::string>& warnings) {
  const std::optional<ColumnTable> table = parse_columns(text, file, form, warnings);
  if (!table || table->numbers[1].empty() || table->numbers[2].empty()) {
    throw InputError({file, 1}, "this is neither an ESRI ASCII grid nor rows of x, y and z",
                     "export it in one of those forms, or name a Surfer grid .grd; more than three "
                     "columns need a header that names x, y and z");
  }
  const std::vector<std::vector<double>>& points = table->numbers;
  Raster map{.file = file};
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<double>& list = map.coordinates[axis];
    list = points[axis];
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
    if (list.size() < 2) {
      throw InputError({file, 1}, fmt::format("all the points have one {}", "xy"[axis]),
                       "export a grid of at least two rows and columns");
    }
    map.corner[axis] = list.front();
  }
  if (map.coordinates[0].size() * map.coordinates[1].size() > 4 * table->lines.size()) {
    throw InputError({file, 1}, "the points are not on a grid along x and y",
                     "resample them onto one, as gdal_grid does");
  }
  map.values.assign(map.coordinates[0].size() * map.coordinates[1].size(), hole);
  for (std::size_t row = 0; row < table->lines.size(); ++row) {
    const auto index = [&](int axis) {
      const std::vector<double>& list = map.coordinates[axis];
      return std::ranges::lower_bound(list, points[axis][row]) - list.begin();
    };
    double& height = map.values[index(1) * map.coordinates[0].size() + index(0)];
    if (!std::isnan(height) && height != points[2][row]) {
      throw InputError({file, table->lines[row]}, "an earlier row gives this point another height",
                       "keep one of them");
    }
    height = points[2][row];
  }
  return map;
}

}  // namespace

const TableForm& heights_form() {
  static const TableForm form{
      .quantities = {{.names = {"x", "east", "easting"}, .aliases = {"e", "eastings", "xcoord"}},
                     {.names = {"y", "north", "northing"},
                      .aliases = {"n", "northings", "ycoord", "utm_n"}},
                     {.names = {"z", "elevation", "height"},
                      .aliases = {"h", "elev", "altitude", "alt", "zcoord", "ground", "terrain",
                                  "ground_level", "ground_elevation", "terrain_height", "dem"},
                      .blank = hole,
                      .is_ground = true,
                      .hints = {"*"}}},
      .unrelated = {"id"},
      .is_positional = true};
  return form;
}

const TableForm& roughness_form() {
  static const TableForm form{.quantities = {heights_form().quantities[0],
                                             heights_form().quantities[1],
                                             {.names = {"roughness", "z0", "roughness_length"},
                                              .aliases = {"z"},
                                              .blank = hole,
                                              .is_ground = true,
                                              .hints = {"*"}}},
                              .unrelated = {"id"},
                              .is_positional = true};
  return form;
}

Raster parse_text_raster(std::string_view text, const std::string& file, const TableForm& form,
                         std::vector<std::string>& warnings) {
  text = plain_text(text, file);
  const bool is_esri = lower_case(text.substr(0, 4096)).find("ncols") != std::string::npos;
  return is_esri ? read_esri(text, file) : read_xyz(text, file, form, warnings);
}

}  // namespace wakeline::cases
