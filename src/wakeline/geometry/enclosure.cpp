#include "wakeline/geometry/enclosure.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "wakeline/geometry/edge_tree.hpp"

namespace wakeline {
namespace {

using geos::Line;

/// Ends this near meet, but for the rounding of the file's numbers.
constexpr double rounding_gap = 1e-3;
/// A thin line that stops this far short of another's end is carried on to it.
constexpr double short_gap = 0.02;
/// A thin line whose own ends are this share of its extent apart is closed, as at a blunt tail.
constexpr double blunt_gap = 0.05;
/// Up to this share it is closed only if it tapers as an airfoil does.
constexpr double tapered_gap = 0.15;
/// Beyond this share it is plainly open, as a cup is.
constexpr double ajar_gap = 1.0 / 3;

/// Whether `line` is slender, and narrows to a mouth at one end without curling in.
bool tapers_to_mouth(const Line& line) {
  const Vec2 mouth = 0.5 * (line.front() + line.back());
  const Vec2 nose = std::ranges::max(line, {}, [&](Vec2 point) { return norm(point - mouth); });
  const double length = norm(mouth - nose);
  const Vec2 aft = (mouth - nose) / length;
  const auto across = [&](Vec2 point) { return dot(point, Vec2{-aft.y(), aft.x()}); };
  const auto [low, high] = std::ranges::minmax(line, {}, across);
  const double width = across(high) - across(low);
  const auto runs_aft = [&](Vec2 step) { return dot(step, aft) > 0.7 * norm(step); };
  return width < length / 2 && norm(line.back() - line.front()) < 0.6 * width &&
         runs_aft(line.front() - line[1]) && runs_aft(line.back() - line[line.size() - 2]);
}

/// Where a chain of lines stops and meets no other.
struct LooseEnd {
  Vec2 place;
  Vec2 heading;    ///< a unit vector, onwards
  Vec2 other_end;  ///< of its chain
  double extent;   ///< of its chain
  bool is_thin;
};

class Joiner {
 public:
  Joiner(const LineWork& work, Overlay& overlay)
      : thin_(work.thin), reach_(std::max(rounding_gap, work.thin_width)), overlay_(overlay) {
    for (const Line& line : work.wide) {
      wide_ends_.insert({line.front().components, line.back().components});
    }
    add(work.thin, work.wide);
  }

  geos::Geometry joined() {
    add(bridges(), chains_);
    add(closures(), chains_);
    add(overshoots(), chains_);
    return geos::lines(chains_);
  }

  const std::vector<Line>& ajar() const { return ajar_; }

 private:
  /// Makes the chains, which run from one junction or loose end to the next.
  void add(std::vector<Line> lines, const std::vector<Line>& more) {
    if (lines.empty() && !chains_.empty()) return;
    lines.insert(lines.end(), more.begin(), more.end());
    const geos::Geometry merged =
        geos::owned(GEOSLineMerge_r(geos::context(), overlay_.network(lines).get()));
    chains_.clear();
    degrees_.clear();
    for (const geos::Geometry& part : geos::parts_of(merged)) {
      const Line& chain = chains_.emplace_back(geos::points_of(part));
      ++degrees_[chain.front().components];
      ++degrees_[chain.back().components];
    }
  }

  std::vector<LooseEnd> loose_ends() const {
    std::vector<LooseEnd> ends;
    for (const Line& chain : chains_) {
      const double extent = norm(bounds_of(chain).size());
      const auto consider = [&](Vec2 end, Vec2 before, Vec2 other_end) {
        if (degrees_.at(end.components) > 1) return;
        ends.push_back({end, (end - before) / norm(end - before), other_end, extent,
                        !wide_ends_.contains(end.components)});
      };
      consider(chain.front(), chain[1], chain.back());
      consider(chain.back(), chain[chain.size() - 2], chain.front());
    }
    return ends;
  }

  bool can_bridge(const LooseEnd& end, Vec2 to) const {
    const double gap = norm(to - end.place);
    if (gap == 0 || (to == end.other_end && 2 * gap > end.extent)) return false;
    if (!end.is_thin) return gap <= rounding_gap;
    return gap <= reach_ || (gap <= short_gap && 2 * dot(to - end.place, end.heading) > gap);
  }

  /// The nearest of `nodes`, within `gap`, that `end` may be meant to meet.
  std::optional<Vec2> partner_of(const LooseEnd& end, const EdgeTree& nodes, double gap) const {
    std::optional<Vec2> nearest;
    nodes.search([&](const Box2& box) { return box.grown(gap).contains(end.place); },
                 [&](const Edge& node) {
                   overlay_.spend(1);
                   if (norm(node.to - end.place) > gap || !can_bridge(end, node.to)) return;
                   nearest = node.to;
                   gap = norm(node.to - end.place);
                 });
    return nearest;
  }

  std::vector<Line> bridges() const {
    std::vector<Ring> points;
    points.reserve(degrees_.size());
    for (const auto& node : degrees_) points.push_back({Vec2{node.first}});
    const EdgeStore nodes(points);
    std::vector<Line> lines;
    for (const LooseEnd& end : loose_ends()) {
      // Most gaps are tiny, and a narrow search is quick.
      std::optional<Vec2> partner = partner_of(end, nodes.tree(), rounding_gap / 10);
      if (!partner) partner = partner_of(end, nodes.tree(), std::max(reach_, short_gap));
      if (partner) lines.push_back({end.place, *partner});
    }
    return lines;
  }

  bool is_loose_and_thin(Vec2 end) const {
    const auto node = degrees_.find(end.components);
    return node != degrees_.end() && node->second == 1 && !wide_ends_.contains(end.components);
  }

  /// Also notes the lines that are left ajar.
  std::vector<Line> closures() {
    std::vector<Line> lines;
    const auto consider = [&](const Line& line) {
      const double gap = norm(line.back() - line.front()) / norm(bounds_of(line).size());
      if (gap <= blunt_gap || (gap <= tapered_gap && tapers_to_mouth(line))) {
        lines.push_back({line.front(), line.back()});
      } else if (gap <= ajar_gap) {
        ajar_.push_back(line);
      }
    };
    for (const Line& chain : chains_) {
      if (is_loose_and_thin(chain.front()) || is_loose_and_thin(chain.back())) consider(chain);
    }
    // A line that another crosses, as a chord does an airfoil, is in several chains.
    for (const Line& line : thin_) {
      if (is_loose_and_thin(line.front()) && is_loose_and_thin(line.back())) consider(line);
    }
    return lines;
  }

  /// These carry an end across a line that it was meant to meet part way along.
  std::vector<Line> overshoots() const {
    std::vector<Line> lines;
    for (const LooseEnd& end : loose_ends()) {
      lines.push_back({end.place, end.place + (end.is_thin ? reach_ : rounding_gap) * end.heading});
    }
    return lines;
  }

  const std::vector<Line>& thin_;
  std::vector<Line> ajar_;
  double reach_;
  Overlay& overlay_;
  std::set<std::array<double, 2>> wide_ends_;
  std::vector<Line> chains_;
  std::map<std::array<double, 2>, int> degrees_;  ///< how many chains end at each point
};

}  // namespace

// Each connected set of lines has one outer ring: a hole in the face around it, if there is one.
Enclosure enclosed_by(const LineWork& work, Overlay& overlay) {
  if (work.thin.empty() && work.wide.empty()) return {};
  std::vector<Area> faces;
  std::vector<Ring> outer_rings;
  Joiner joiner(work, overlay);
  for (const geos::Geometry& face : geos::faces_of(joiner.joined())) {
    const std::vector<Ring> rings = geos::rings_of(face);
    outer_rings.insert(outer_rings.end(), rings.begin() + 1, rings.end());
    faces.push_back({{face, bounds_of(rings.front())}});
  }
  Area enclosed = overlay.united(std::move(faces));
  if (outer_rings.empty()) return {std::move(enclosed), joiner.ajar()};
  for (Ring& ring : rings_of(enclosed)) outer_rings.push_back(std::move(ring));
  return {overlay.fill(std::move(outer_rings), FillRule::even_odd), joiner.ajar()};
}

}  // namespace wakeline
