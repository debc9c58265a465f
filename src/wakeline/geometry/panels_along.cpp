// An outline's panels.
#include <algorithm>
#include <utility>

#include "wakeline/geometry/panels.hpp"

namespace wakeline {
namespace {

/// A panel turns by no more than the first, unless it would be under the second share of its size.
/// A sharper vertex than the third always ends one.
constexpr double turn_of_a_panel = radians(12), least_panel_share = 0.25, corner_turn = radians(30);

/// A ring with the fluid on its left.
class PanelledRing {
 public:
  PanelledRing(Ring ring, double size, double standoff)
      : ring_(std::move(ring)), size_(size), standoff_(standoff) {}

  /// Returns the distance along the outline at its end.
  double add_to(std::vector<Panel>& panels, double s) {
    for (std::size_t n = 0; n < ring_.size(); ++n) {
      const double length = norm(edge(n)), bend = (smooth_turn(n) + smooth_turn(n + 1)) / 2;
      distances_.push_back(s);
      s += length;
      measures_.push_back(measures_.back() + std::clamp(bend / turn_of_a_panel, length / size_,
                                                        length / size_ / least_panel_share));
    }
    distances_.push_back(s);
    for (std::size_t first = 0, n = 1; n <= ring_.size(); ++n) {
      const bool is_corner =
          turn(n) > corner_turn && distances_[n] - distances_[first] > least_panel_share * size_;
      if (is_corner || n == ring_.size())
        divide(measures_[std::exchange(first, n)], measures_[n], panels);
    }
    return s;
  }

 private:
  struct Place {
    Vec2 at, normal;
    double s;
  };

  Vec2 edge(std::size_t n) const { return ring_[(n + 1) % ring_.size()] - ring_[n % ring_.size()]; }
  double turn(std::size_t vertex) const {
    const Vec2 before = edge(vertex + ring_.size() - 1), after = edge(vertex);
    return std::abs(std::atan2(cross(before, after), dot(before, after)));
  }
  double smooth_turn(std::size_t vertex) const {
    return turn(vertex) > corner_turn ? 0 : turn(vertex);
  }

  Place place_at(double measure) const {
    const std::size_t n =
        std::upper_bound(measures_.begin(), measures_.end() - 1, measure) - measures_.begin() - 1;
    const double span = measures_[n + 1] - measures_[n];
    const double share = span > 0 ? (measure - measures_[n]) / span : 0;
    return {ring_[n] + share * edge(n), perpendicular(edge(n)) / norm(edge(n)),
            std::lerp(distances_[n], distances_[n + 1], share)};
  }

  void divide(double from, double to, std::vector<Panel>& panels) const {
    const int count = std::max(int(std::ceil(to - from - 1e-9)), 2);
    const auto part = [&](double n) { return place_at(std::lerp(from, to, n / count)); };
    for (int n = 0; n < count; ++n) {
      const Place middle = part(n + 0.5);
      const Vec2 area = perpendicular(part(n + 1).at - part(n).at);
      if (area == Vec2{}) continue;
      panels.push_back({in_space(middle.at), in_space(area),
                        in_space(middle.at + standoff_ * middle.normal), in_space(middle.at),
                        middle.s});
    }
  }

  Ring ring_;
  double size_, standoff_;
  /// At each vertex, and at the first again: the panels that it takes to get there, and the length.
  std::vector<double> measures_{0}, distances_;
};

bool has_solid_on_its_left(const Shape& outline, const Ring& ring, double standoff) {
  double rise = 0;
  for (std::size_t n = 0; n < ring.size(); n += 1 + ring.size() / 16) {
    const Vec2 edge = ring[(n + 1) % ring.size()] - ring[n], middle = ring[n] + edge / 2;
    const Vec2 left = standoff / norm(edge) * perpendicular(edge);
    rise += outline.signed_distance(middle + left) - outline.signed_distance(middle - left);
  }
  return rise < 0;
}

}  // namespace

Panelling panels_along(const Shape& outline, bool is_hollow, double size, Vec2 downstream) {
  // The chords of a curve lie a little inside it.
  const double standoff = 1e-3 * size + 5e-5 * norm(outline.bounds().size());
  const auto depth = [&](Vec2 point) { return dot(point, downstream); };
  std::vector<Ring> rings = outline.outline();
  for (Ring& ring : rings) {
    ring = without_repeats(std::move(ring));
    if (has_solid_on_its_left(outline, ring, standoff) != is_hollow) std::ranges::reverse(ring);
    std::rotate(ring.begin(), std::ranges::min_element(ring, {}, depth), ring.end());
  }
  std::ranges::stable_sort(rings, {}, [&](const Ring& ring) { return depth(ring.front()); });
  Panelling all;
  double s = 0;
  for (Ring& ring : rings) {
    s = PanelledRing(std::move(ring), size, standoff).add_to(all.panels, s);
    all.ring_ends.push_back(all.panels.size());
  }
  return all;
}

}  // namespace wakeline
