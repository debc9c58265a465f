#include "wakeline/geometry/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "wakeline/geometry/limits.hpp"

namespace wakeline {
namespace {

/// An edge that is not horizontal.
struct Slope {
  Vec2 bottom, top;
  std::size_t fill = 0;
  int winding = 0;  ///< what crossing it along +x adds to its fill's winding number

  double x_low = 0, x_high = 0;  ///< where it meets the current band's floor and ceiling
  int bounds = 0;                ///< +1 or -1 while the union begins or ends here, along +x
  int bounded = 0;               ///< the same in the band below
  std::size_t piece = 0;         ///< the stretch of outline that it carries meanwhile

  double x_at(double y) const {
    return std::lerp(bottom.x(), top.x(), (y - bottom.y()) / (top.y() - bottom.y()));
  }
  double run_per_rise() const { return std::abs(top.x() - bottom.x()) / (top.y() - bottom.y()); }
};

/// A stretch of the union's outline. A horizontal edge, often of no length, joins it to the next.
struct Piece {
  Vec2 from, to;
  std::size_t next = 0;
};

/// Sweeps upwards in horizontal bands, within which no edges end or cross. Each band is a row of
/// trapezoids whose sides come in pairs, so the outline closes however the arithmetic rounds.
class Merger {
 public:
  Merger(const std::vector<Fill>& fills, Location where)
      : fills_(fills), where_(std::move(where)), windings_(fills.size()) {
    choose_grid();
    for (std::size_t fill = 0; fill < fills.size(); ++fill) {
      for (const Ring& ring : fills[fill].rings) add_slopes(ring, fill);
    }
    std::stable_sort(slopes_.begin(), slopes_.end(),
                     [](const Slope& a, const Slope& b) { return a.bottom.y() < b.bottom.y(); });
  }

  std::vector<Ring> outline() {
    auto waiting = slopes_.begin();
    double floor = slopes_.empty() ? 0 : waiting->bottom.y();
    while (waiting != slopes_.end() || !active_.empty()) {
      for (; waiting != slopes_.end() && waiting->bottom.y() <= floor; ++waiting) {
        active_.push_back(&*waiting);
      }
      retire_below(floor);
      double ceiling = waiting == slopes_.end() ? HUGE_VAL : waiting->bottom.y();
      for (const Slope* slope : active_) ceiling = std::min(ceiling, slope->top.y());
      ceiling = order_band(floor, ceiling);
      find_bounds();
      for (Slope* slope : active_) update_piece(*slope, floor);
      join_pieces();
      floor = ceiling;
    }
    return rings();
  }

 private:
  void choose_grid() {
    double largest = 0;
    for (const Fill& fill : fills_) {
      for (const Ring& ring : fill.rings) {
        for (const Vec2 p : ring) largest = std::max({largest, std::abs(p.x()), std::abs(p.y())});
      }
    }
    if (std::isnormal(largest)) grid_ = std::ldexp(1.0, std::ilogb(largest) - 36);
  }

  double snapped(double value) const { return std::round(value / grid_) * grid_; }

  void add_slopes(const Ring& ring, std::size_t fill) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 next = ring[(i + 1) % ring.size()];
      const Vec2 from{snapped(ring[i].x()), snapped(ring[i].y())};
      const Vec2 to{snapped(next.x()), snapped(next.y())};
      if (from.y() < to.y()) slopes_.push_back({from, to, fill, 1});
      if (from.y() > to.y()) slopes_.push_back({to, from, fill, -1});
    }
  }

  void retire_below(double floor) {
    const auto has_ended = [floor](const Slope* slope) { return slope->top.y() <= floor; };
    for (Slope* slope : active_) {
      slope->bounds = 0;
      if (has_ended(slope)) update_piece(*slope, floor);
    }
    std::erase_if(active_, has_ended);
  }

  /// Sorts the active slopes along x, and returns `ceiling` lowered until none cross beneath it.
  double order_band(double floor, double ceiling) {
    while (true) {
      steps_ += active_.size();
      if (steps_ > max_merge_steps) {
        throw InputError(where_,
                         fmt::format("the outline is too intricate: tracing it takes over {} steps",
                                     max_merge_steps),
                         "simplify it, or divide it among several bodies");
      }
      for (Slope* slope : active_) {
        slope->x_low = slope->x_at(floor);
        slope->x_high = slope->x_at(ceiling);
      }
      std::stable_sort(active_.begin(), active_.end(), [](const Slope* a, const Slope* b) {
        return a->x_low + a->x_high < b->x_low + b->x_high;
      });
      const double crossing = lowest_crossing(floor, ceiling);
      if (crossing == ceiling) return ceiling;
      ceiling = crossing;
    }
  }

  /// If any slopes cross in the band, then two neighbours do.
  double lowest_crossing(double floor, double ceiling) const {
    double lowest = ceiling;
    for (std::size_t i = 1; i < active_.size(); ++i) {
      const double below = active_[i]->x_low - active_[i - 1]->x_low;
      const double above = active_[i]->x_high - active_[i - 1]->x_high;
      if (std::min(below, above) >= -grid_) continue;
      const double y = snapped(std::lerp(floor, ceiling, below / (below - above)));
      if (y > floor) lowest = std::min(lowest, y);
    }
    return lowest;
  }

  bool covers(std::size_t fill) const {
    const int winding = windings_[fill];
    return (fills_[fill].rule == FillRule::nonzero ? winding : winding % 2) != 0;
  }

  bool coincide(const Slope& a, const Slope& b) const {
    const double gap = std::max(std::abs(a.x_low - b.x_low), std::abs(a.x_high - b.x_high));
    return gap <= 2 * grid_ * (1 + std::min(a.run_per_rise(), b.run_per_rise()));
  }

  /// Marks where the union begins and ends along the band, leaving out gaps and parts of no width.
  void find_bounds() {
    int covering = 0;
    Slope* previous = nullptr;
    for (Slope* slope : active_) {
      const bool was_inside = covering > 0;
      covering -= static_cast<int>(covers(slope->fill));
      windings_[slope->fill] += slope->winding;
      covering += static_cast<int>(covers(slope->fill));
      if (was_inside == (covering > 0)) continue;
      if (previous != nullptr && coincide(*previous, *slope)) {
        std::exchange(previous, nullptr)->bounds = 0;
      } else {
        slope->bounds = was_inside ? -1 : 1;
        previous = slope;
      }
    }
  }

  /// With the inside on its left, the outline runs down where the union begins and up where it
  /// ends.
  void update_piece(Slope& slope, double y) {
    if (slope.bounds == slope.bounded) return;
    const Vec2 point{snapped(slope.x_at(y)), y};
    const auto mark_end = [&](bool is_start) {
      (is_start ? pieces_[slope.piece].from : pieces_[slope.piece].to) = point;
      (is_start ? leaving_ : arriving_).emplace_back(point.x(), slope.piece);
    };
    if (slope.bounded != 0) mark_end(slope.bounded > 0);
    if (slope.bounds != 0) {
      slope.piece = pieces_.size();
      pieces_.emplace_back();
      check_vertex_count(pieces_.size(), where_);
      mark_end(slope.bounds < 0);
    }
    slope.bounded = slope.bounds;
  }

  /// The horizontal edges at one height are disjoint, so their ends pair off in order.
  void join_pieces() {
    std::sort(arriving_.begin(), arriving_.end());
    std::sort(leaving_.begin(), leaving_.end());
    for (std::size_t i = 0; i < arriving_.size(); ++i) {
      pieces_[arriving_[i].second].next = leaving_[i].second;
    }
    arriving_.clear();
    leaving_.clear();
  }

  std::vector<Ring> rings() const {
    std::vector<Ring> found;
    std::vector<bool> used(pieces_.size());
    std::size_t vertices = 0;
    for (std::size_t first = 0; first < pieces_.size(); ++first) {
      Ring ring;
      for (std::size_t i = first; !used[i]; i = pieces_[i].next) {
        used[i] = true;
        ring.insert(ring.end(), {pieces_[i].from, pieces_[i].to});
      }
      if (signed_area(ring) == 0) continue;
      found.push_back(without_repeats(std::move(ring)));
      vertices += found.back().size();
    }
    check_vertex_count(vertices, where_);
    return found;
  }

  const std::vector<Fill>& fills_;
  Location where_;
  double grid_ = 1;
  std::vector<Slope> slopes_;
  std::vector<Slope*> active_;
  std::vector<int> windings_;
  std::vector<Piece> pieces_;
  std::vector<std::pair<double, std::size_t>> arriving_, leaving_;  ///< x and piece, at one height
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<Ring> merged_outline(const std::vector<Fill>& fills, const Location& where) {
  return Merger(fills, where).outline();
}

}  // namespace wakeline
