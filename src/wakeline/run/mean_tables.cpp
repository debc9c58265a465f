#include "wakeline/run/mean_tables.hpp"

namespace wakeline {
namespace {

/// Adds a row's columns to a table, whose headings are those of its first row.
class RowOfTable {
 public:
  RowOfTable(NumberTable& table, int dimensions) : table_(table), dimensions_(dimensions) {
    table.rows.emplace_back();
  }

  void add(const std::string& heading, double value) {
    if (table_.rows.size() == 1) table_.columns.push_back(heading);
    table_.rows.back().push_back(value);
  }
  void add(const std::string& stem, const Vec3& vector) {
    for (int axis = 0; axis < dimensions_; ++axis) add(stem + "xyz"[axis], vector[axis]);
  }

 private:
  NumberTable& table_;
  int dimensions_;
};

NumberTable table_of_line(const OutputOptions::Line& line, std::span<const double> sums,
                          int dimensions) {
  NumberTable table{"lines/" + line.name};
  for (int n = 0; n < line.points; ++n) {
    const std::span own = sums.subspan(n * LineTerms::size);
    const double count = std::max(own[0], 1.0);
    const auto mean = [&](int term) { return own[1 + term] / count; };
    const auto rms = [&](int term) {
      return std::sqrt(std::max(own[5 + term] / count - squared(mean(term)), 0.0));
    };
    RowOfTable row(table, dimensions);
    row.add("", line.point(n));
    row.add("s", norm(line.point(n) - line.from));
    row.add("mean_u", {mean(0), mean(1), mean(2)});
    row.add("mean_pressure", mean(3));
    row.add("rms_u", {rms(0), rms(1), rms(2)});
    row.add("rms_pressure", rms(3));
    row.add("solid", own[0] == 0 ? 1 : 0);
  }
  return table;
}

}  // namespace

void LineTerms::append(std::vector<double>& terms, const Vec3& velocity, double pressure,
                       bool is_solid) {
  if (is_solid) return terms.resize(terms.size() + size);
  const std::array values{velocity.x(), velocity.y(), velocity.z(), pressure};
  terms.push_back(1);
  std::ranges::copy(values, std::back_inserter(terms));
  std::ranges::transform(values, std::back_inserter(terms), squared);
}

std::vector<Vec3> points_of(std::span<const OutputOptions::Line> lines) {
  std::vector<Vec3> points;
  for (const OutputOptions::Line& line : lines) {
    for (int n = 0; n < line.points; ++n) points.push_back(line.point(n));
  }
  return points;
}

std::vector<NumberTable> tables_of(std::span<const OutputOptions::Line> lines,
                                   std::span<const double> sums, int dimensions) {
  std::vector<NumberTable> all;
  for (const OutputOptions::Line& line : lines) {
    all.push_back(table_of_line(line, sums, dimensions));
    sums = sums.subspan(line.points * LineTerms::size);
  }
  return all;
}

NumberTable table_of(const SurfaceMap& map, int dimensions, const std::string& folder) {
  NumberTable table{folder + '/' + map.name};
  std::vector<double> stretches(map.points.size());
  for (std::size_t line = 0; line < map.lines.size(); ++line) {
    for (const std::uint32_t point : map.lines[line]) stretches[point] = double(line);
  }
  const bool is_outline = !map.lines.empty();
  for (std::size_t n = 0; n < map.points.size(); ++n) {
    const SurfaceMap::Point& point = map.points[n];
    RowOfTable row(table, dimensions);
    row.add("", point.at);
    if (is_outline) row.add("s", point.s);
    row.add("pressure", point.pressure);
    row.add("cp", point.cp);
    row.add("wall_shear", point.wall_shear);
    row.add("cf", point.cf);
    row.add("normal_", point.normal);
    row.add(is_outline ? "length" : "area", point.area);
    is_outline ? row.add("stretch", stretches[n]) : row.add("shear_", point.shear);
  }
  return table;
}

}  // namespace wakeline
