#include "wakeline/geometry/polygon_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "wakeline/geometry/edge_tree.hpp"
#include "wakeline/geometry/limits.hpp"

namespace wakeline {
namespace {

constexpr const char* order_remedy =
    "list the points in order around the outline, going round once";

bool precedes(Vec2 a, Vec2 b) { return a.components < b.components; }

bool reaches_line(const Edge& edge, const Edge& line) {
  const auto [least, most] = std::minmax({line.side(edge.from), line.side(edge.to)});
  return least <= 0 && most >= 0;
}

/// Shamos and Hoey's sweep along x: the first edges to meet are neighbours on the sweep line first.
/// Edge i joins point i to the next.
class CrossingSweep {
 public:
  CrossingSweep(const Ring& ring, const Location& where) : ring_(ring), where_(where) {}

  void check() const {
    const auto lower = [this](std::size_t a, std::size_t b) { return is_below(a, b); };
    std::multiset<std::size_t, decltype(lower)> line(lower);
    std::vector<decltype(line.begin())> places(ring_.size());
    for (const std::size_t point : sweep_order()) {
      const auto edges = {(point + ring_.size() - 1) % ring_.size(), point};
      for (const std::size_t edge : edges) {
        if (rightwards(edge).to != ring_[point]) continue;
        const auto above = line.erase(places[edge]);
        if (above != line.begin() && above != line.end()) check_apart(*std::prev(above), *above);
      }
      for (const std::size_t edge : edges) {
        if (rightwards(edge).from != ring_[point]) continue;
        const auto place = places[edge] = line.insert(edge);
        if (place != line.begin()) check_apart(*std::prev(place), edge);
        if (std::next(place) != line.end()) check_apart(edge, *std::next(place));
      }
    }
  }

 private:
  std::vector<std::size_t> sweep_order() const {
    std::vector<std::size_t> order(ring_.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [this](std::size_t a, std::size_t b) { return precedes(ring_[a], ring_[b]); });
    const auto twice =
        std::adjacent_find(order.begin(), order.end(),
                           [this](std::size_t a, std::size_t b) { return ring_[a] == ring_[b]; });
    if (twice != order.end()) {
      throw InputError(where_,
                       fmt::format("the outline touches itself: it passes twice through [{}, {}]",
                                   ring_[*twice].x(), ring_[*twice].y()),
                       order_remedy);
    }
    return order;
  }

  std::size_t after(std::size_t index) const { return (index + 1) % ring_.size(); }

  Edge rightwards(std::size_t edge) const {
    const auto [from, to] = std::minmax(ring_[edge], ring_[after(edge)], precedes);
    return {from, to};
  }

  bool is_below(std::size_t first, std::size_t second) const {
    const Edge a = rightwards(first);
    const Edge b = rightwards(second);
    if (a.from == b.from) return a.side(b.to) > 0;
    return precedes(a.from, b.from) ? a.side(b.from) > 0 : b.side(a.from) < 0;
  }

  bool meet(std::size_t first, std::size_t second) const {
    const Edge a = rightwards(first);
    const Edge b = rightwards(second);
    if (after(first) == second || after(second) == first) {  // only by doubling back
      return (a.from == b.from || a.to == b.to) && cross(a.to - a.from, b.to - b.from) == 0;
    }
    return a.bounds().overlaps(b.bounds()) && reaches_line(a, b) && reaches_line(b, a);
  }

  void check_apart(std::size_t first, std::size_t second) const {
    if (!meet(first, second)) return;
    const auto name = [this](std::size_t edge) {
      return fmt::format("the edge from [{}, {}] to [{}, {}]", ring_[edge].x(), ring_[edge].y(),
                         ring_[after(edge)].x(), ring_[after(edge)].y());
    };
    throw InputError(where_,
                     fmt::format("the outline crosses itself: {} meets {}",
                                 name(std::min(first, second)), name(std::max(first, second))),
                     order_remedy);
  }

  const Ring& ring_;
  const Location& where_;
};

bool is_straight(const Ring& ring) {
  const auto [first, last] = std::minmax_element(ring.begin(), ring.end(), precedes);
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
  CrossingSweep(ring, where).check();
}

}  // namespace wakeline
