#include "wakeline/geometry/airfoil.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "wakeline/geometry/coordinate_table.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/overlay.hpp"

namespace wakeline {
namespace {

using Rows = std::vector<CoordinateRow>;

constexpr std::size_t min_airfoil_points = 5;
constexpr const char* layout_remedy =
    "list one airfoil, from the tail over the nose and back (Selig), or each surface from nose to "
    "tail (Lednicer)";

Ring points_of(const Rows& rows) {
  Ring ring;
  for (const CoordinateRow& row : rows) ring.push_back(row.point);
  return ring;
}

/// The move along x to row `index` from the one before it, which for the first row is the last.
double step_to(const Rows& rows, std::size_t index) {
  return rows[index].point.x() - rows[(index + rows.size() - 1) % rows.size()].point.x();
}

/// Removes Lednicer's first row, which counts the points on each surface, if the file has one.
std::optional<CoordinateRow> take_counts(Rows& rows, const std::string& file) {
  const CoordinateRow first = rows.front();
  const auto [upper, lower] = first.point.components;
  if (std::min(upper, lower) < 2 || upper != std::floor(upper) || lower != std::floor(lower)) {
    return std::nullopt;
  }
  Rows rest(rows.begin() + 1, rows.end());
  if (upper + lower != static_cast<double>(rest.size())) {
    const Box2 box = bounds_of(points_of(rest));
    if (lower <= box.high.y() + 0.02 * box.size().x()) return std::nullopt;  // a point in mm
    throw InputError(
        {file, first.line},
        fmt::format("this line announces {} + {} points, but {} follow", upper, lower, rest.size()),
        "correct the counts, or restore the missing points");
  }
  rows = std::move(rest);
  return first;
}

/// Where the second surface starts, if the file runs along both in the same direction.
std::optional<std::size_t> second_surface(const Rows& rows, double chord) {
  const double closing = step_to(rows, 0) / chord;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (closing * step_to(rows, i) / chord > 0.75) return i;  // two long steps the same way
  }
  return std::nullopt;
}

/// An outline that goes round once travels the chord twice, and ends near its start.
void check_goes_round_once(const Rows& rows, double chord, const std::string& file) {
  double travelled = 0;
  double longest = 0;
  double direction = 0;
  std::optional<int> first_stray_turn;
  const Box2 box = bounds_of(points_of(rows));
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const double step = step_to(rows, i) / chord;
    const double place = (rows[i - 1].point.x() - box.low.x()) / chord;
    if (!first_stray_turn && step * direction < 0 && place > 0.01 && place < 0.99) {
      first_stray_turn = rows[i - 1].line;
    }
    if (step != 0) direction = step;
    travelled += std::abs(step);
    longest = std::max(longest, std::abs(step));
  }
  const double gap = std::abs(step_to(rows, 0)) / chord;
  if (travelled + gap > 2.05) {
    throw InputError({file, first_stray_turn.value_or(rows.back().line)},
                     "the points do not go round the airfoil once: they turn back along the chord",
                     layout_remedy);
  }
  if (gap > std::max(0.1, 1.5 * longest)) {
    throw InputError(
        {file, rows.back().line},
        fmt::format("the points end {:.0f} % of the chord from where they began", 100 * gap),
        "check that the file is whole and has both surfaces; for a straight side, repeat the first "
        "point at the end");
  }
}

/// Rounding makes the surfaces of many a thin tail touch or cross. More than that is a mistake.
std::vector<Ring> untangled(const Ring& ring, const std::string& file) {
  std::vector<Ring> rings = blaming({file}, [&] {
    Overlay overlay;
    return overlay.outline(overlay.fill({ring}, FillRule::nonzero));
  });
  if (rings.empty()) {
    throw InputError({file}, "the airfoil has no thickness", "give both of its surfaces");
  }
  double filled = 0;
  for (const Ring& part : rings) filled += signed_area(part);
  if (std::abs(signed_area(ring)) < 0.99 * filled) {
    throw InputError({file}, "the airfoil's upper and lower surfaces cross",
                     "check the signs of y, and the order of the points");
  }
  return rings;
}

}  // namespace

Shape parse_airfoil(std::string_view text, const std::string& file, double chord) {
  Rows rows = parse_coordinate_table(text, file);
  if (rows.size() < min_airfoil_points) {
    throw InputError({file, rows.empty() ? 1 : rows.back().line},
                     fmt::format("an airfoil needs at least {} points, but this file has {}",
                                 min_airfoil_points, rows.size()),
                     "give one point a line, as x and y, in Selig or Lednicer order");
  }
  const std::optional<CoordinateRow> counts = take_counts(rows, file);
  const Box2 box = bounds_of(points_of(rows));
  const double length = box.size().x();
  if (!std::isnormal(length) || box.size().y() > length) {
    throw InputError({file},
                     fmt::format("the points span {:g} in x and {:g} in y, which is no airfoil",
                                 length, box.size().y()),
                     "give x along the chord in the first column, and y in the same unit");
  }

  if (const std::optional<std::size_t> second = second_surface(rows, length)) {
    if (counts && counts->point.x() != static_cast<double>(*second)) {
      throw InputError(
          {file, counts->line},
          fmt::format("this line announces {} points on the first surface, but it has {}",
                      counts->point.x(), *second),
          "correct the counts");
    }
    std::reverse(rows.begin() + static_cast<std::ptrdiff_t>(*second), rows.end());
  }
  check_goes_round_once(rows, length, file);

  Ring ring = points_of(rows);
  const Vec2 nose =
      *std::min_element(ring.begin(), ring.end(), [](Vec2 a, Vec2 b) { return a.x() < b.x(); });
  const bool straddles_axis = box.low.y() <= 0 && box.high.y() >= 0;
  const Vec2 quarter_chord{nose.x() + length / 4, straddles_axis ? 0 : nose.y()};
  for (Vec2& point : ring) point = (point - quarter_chord) / length;

  std::vector<Ring> rings = untangled(ring, file);
  for (Ring& part : rings) {
    for (Vec2& point : part) point *= chord;
  }
  return Shape::polygon(std::move(rings));
}

}  // namespace wakeline
