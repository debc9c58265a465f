#include "wakeline/geometry/polygon_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "wakeline/geometry/edge_tree.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/overlay.hpp"

namespace wakeline {
namespace {

bool is_straight(const Ring& ring) {
  const auto [first, last] = std::ranges::minmax_element(ring, {}, &Vec2::components);
  const Edge span{*first, *last};
  const double size = norm(bounds_of(ring).size());
  const double tolerance = 1e-12 * size * norm(span.to - span.from);
  return std::all_of(ring.begin(), ring.end(),
                     [&](Vec2 point) { return std::abs(span.side(point)) <= tolerance; });
}

}  // namespace

void check_polygon(const Ring& points, const Location& where) {
  const Ring ring = without_repeats(points);
  check_vertex_count(ring.size(), where);
  if (ring.size() < 3) {
    throw InputError(where,
                     fmt::format("a polygon needs 3 distinct points, but this has {}", ring.size()),
                     "list its corners in order, such as [[0, 0], [1, 0], [0, 1]]");
  }
  const double size = norm(bounds_of(ring).size());
  if (!std::isfinite(size + signed_area(ring))) {
    throw InputError(where, "the polygon's coordinates are too large or not numbers",
                     "give them in metres");
  }
  if (is_straight(ring)) {
    throw InputError(where, "the polygon has no area: its points lie on one line",
                     "give it a thickness; a thin rectangle makes a plate");
  }
  const std::optional<Vec2> flaw = blaming(where, [&] {
    Overlay().charge({ring});
    return geos::flaw_in(geos::polygon(ring));
  });
  if (flaw) {
    throw InputError(
        where,
        fmt::format("the outline crosses or touches itself at [{:g}, {:g}]", flaw->x(), flaw->y()),
        "list the points in order around the outline, going round once");
  }
}

}  // namespace wakeline
