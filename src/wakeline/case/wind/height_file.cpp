#include "wakeline/case/wind/height_file.hpp"

#include <fmt/format.h>

#include <map>

#include "wakeline/case/limits.hpp"
#include "wakeline/case/schema.hpp"
#include "wakeline/case/wording.hpp"
#include "wakeline/core/error.hpp"
#include "wakeline/core/interpolation.hpp"
#include "wakeline/geometry/words.hpp"

namespace wakeline::cases {
namespace {

constexpr double hole = std::numeric_limits<double>::quiet_NaN();

struct HeightMap {
  std::array<std::vector<double>, 2> coordinates;  ///< of the heights, rising
  std::vector<double> heights;                     ///< by rows along x, from the south
  Vec2 corner;                                     ///< the default origin

  double step(int axis) const { return coordinates[axis][1] - coordinates[axis][0]; }
};

/// Commas separate only where nothing else does; otherwise they are decimal marks.
std::vector<std::string_view> map_fields(std::string_view line) {
  const std::vector<std::string_view> fields = split_words(line, " \t;|\"");
  const bool has_separating_comma =
      fields.size() == 1 || std::ranges::any_of(fields, [](std::string_view field) {
        return field.starts_with(',') || field.ends_with(',');
      });
  return has_separating_comma ? split_words(line, " \t;|\",") : fields;
}

/// Passes each line's fields to `take`, with its place.
template <class Take>
void for_each_map_line(std::string_view text, const std::string& file, const Take& take) {
  for (Location where{file, 1}; !text.empty(); ++where.line) {
    const std::string_view line = take_line(text);
    if (line.starts_with('#') && !starts_with_error_value(line)) continue;
    if (const auto fields = map_fields(line); !fields.empty()) take(fields, where);
  }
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
  for_each_map_line(text, file, [&](const auto& fields, const Location& where) {
    if (values.empty() && (!number_in(fields[0]) || header.empty())) {
      const auto value = fields.size() == 2 ? number_in(fields[1]) : std::nullopt;
      if (value) header[lower_case(fields[0])] = *value;
      return;
    }
    for (const std::string_view field : fields) values.push_back(map_number(field, where));
  });
  return std::pair{std::move(header), std::move(values)};
}

HeightMap read_esri(std::string_view text, const std::string& file) {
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
  HeightMap map;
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
    map.heights.insert(map.heights.end(), end - columns, end);
  }
  return map;
}

/// The columns of x, y and z, if these headings name the first two.
std::optional<Cell3> xyz_order(std::vector<std::string_view> headings) {
  std::erase_if(headings, [](std::string_view word) {
    return word.starts_with('(') || word.starts_with('[');
  });
  const auto column = [&](const Words& names) {
    return int(std::ranges::find_if(headings,
                                    [&](std::string_view heading) {
                                      const std::string word = lower_case(heading);
                                      return is_among(word.substr(0, word.find_first_of("_([")),
                                                      names);
                                    }) -
               headings.begin());
  };
  const int x = column({"x", "east", "easting"}), y = column({"y", "north", "northing"});
  if (headings.size() != 3 || x == 3 || y == 3) return std::nullopt;
  return Cell3{x, y, 3 - x - y};
}

/// Each with its line.
auto xyz_points(std::string_view text, const std::string& file) {
  std::vector<std::pair<Vec3, int>> points;
  Cell3 order{0, 1, 2};
  for_each_map_line(text, file, [&](const auto& fields, const Location& where) {
    const auto is_number = [](std::string_view field) { return number_in(field).has_value(); };
    if (points.empty() && (fields.size() < 3 || !std::ranges::all_of(fields, is_number))) {
      order = xyz_order(fields).value_or(order);
      return;
    }
    const auto at = [&](int axis) {
      return order[axis] < std::ssize(fields) ? map_number(fields[order[axis]], where) : hole;
    };
    if (fields.size() != 3 || std::isnan(at(0) + at(1))) {
      throw InputError(where, fmt::format("this row has {} fields, not x, y and z", fields.size()),
                       "give three numbers; with decimal commas, separate them by semicolons");
    }
    // Exports of a raster keep its marks for missing data.
    points.push_back({{at(0), at(1), at(2) <= -9999 ? hole : at(2)}, where.line});
  });
  return points;
}

HeightMap read_xyz(std::string_view text, const std::string& file) {
  const auto points = xyz_points(text, file);
  HeightMap map;
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<double>& list = map.coordinates[axis];
    for (const auto& point : points) list.push_back(point.first[axis]);
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
    if (list.size() < 2) {
      throw InputError(
          {file, 1}, "this is neither an ESRI ASCII grid nor rows of just x, y and z",
          "export the heights in one of those forms, with at least two rows and columns");
    }
    map.corner[axis] = list.front();
  }
  if (map.coordinates[0].size() * map.coordinates[1].size() > 4 * points.size()) {
    throw InputError({file, 1}, "the points are not on a grid along x and y",
                     "resample them onto one, as gdal_grid does");
  }
  map.heights.assign(map.coordinates[0].size() * map.coordinates[1].size(), hole);
  for (const auto& [point, line] : points) {
    const auto index = [&map](int axis, double value) {
      return std::ranges::lower_bound(map.coordinates[axis], value) - map.coordinates[axis].begin();
    };
    double& height =
        map.heights[index(1, point.y()) * map.coordinates[0].size() + index(0, point.x())];
    if (!std::isnan(height) && height != point.z()) {
      throw InputError({file, line}, "an earlier row gives this point another height",
                       "keep one of them");
    }
    height = point.z();
  }
  return map;
}

double height_at(const HeightMap& map, Vec2 point, const std::string& file) {
  const Interval east = Interval::around(point.x(), map.coordinates[0]);
  const Interval north = Interval::around(point.y(), map.coordinates[1]);
  double sum = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const std::size_t i = east.first + corner % 2, j = north.first + corner / 2;
    const double weight = (corner % 2 == 1 ? east.share : 1 - east.share) *
                          (corner / 2 == 1 ? north.share : 1 - north.share);
    if (weight == 0) continue;
    const double height = map.heights[j * map.coordinates[0].size() + i];
    if (std::isnan(height)) {
      throw InputError({file},
                       fmt::format("there is a hole at x = {:.10g}, y = {:.10g}, under the domain",
                                   map.coordinates[0][i], map.coordinates[1][j]),
                       "fill it, as gdal_fillnodata does, or move terrain.origin");
    }
    sum += weight * height;
  }
  return sum;
}

}  // namespace

std::vector<double> ground_from_file(std::string_view text, const std::string& file,
                                     const Grid3& grid, std::optional<Vec2> origin) {
  text = plain_text(text, file);
  const bool is_esri = lower_case(text.substr(0, 4096)).find("ncols") != std::string::npos;
  const HeightMap map = is_esri ? read_esri(text, file) : read_xyz(text, file);
  const Vec2 low = origin.value_or(map.corner);
  for (int axis = 0; axis < 2; ++axis) {
    const double first = map.coordinates[axis].front() - map.step(axis) / 2;
    const double last = map.coordinates[axis].back() + map.step(axis) / 2;
    const double high = low[axis] + grid.bounds().high[axis], slack = 1e-3 * map.step(axis);
    if (low[axis] >= first - slack && high <= last + slack) continue;
    throw InputError(
        {file},
        fmt::format("the heights cover {} from {:.10g} to {:.10g}, and the domain "
                    "needs {:.10g} to {:.10g}",
                    "xy"[axis], first, last, low[axis], high),
        "use a larger file, in metres and not degrees, or change terrain.origin or domain.size");
  }

  const int samples =
      int(clamped(std::ceil(grid.spacing / std::min(map.step(0), map.step(1))), 1, 16));
  std::vector<double> ground;
  Block{{}, grid.cells}.layer(2, 0).for_each([&](const Cell3& cell) {
    double sum = 0;
    Block{{}, {samples, samples, 1}}.for_each([&](const Cell3& part) {
      const Vec2 place{cell[0] + (part[0] + 0.5) / samples, cell[1] + (part[1] + 0.5) / samples};
      sum += height_at(map, low + grid.spacing * place, file);
    });
    ground.push_back(sum / squared(samples));
  });
  const double lowest = std::ranges::min(ground);
  for (double& height : ground) height -= lowest;
  return ground;
}

}  // namespace wakeline::cases
