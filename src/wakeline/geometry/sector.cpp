#include "wakeline/geometry/sector.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wakeline {

double length_in_sector(const Shape& shape, double angle, double arc) {
  double length = 0;
  for (const Ring& ring : shape.placed({{}, shape.pose().angle - angle}).outline()) {
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
      const Vec2 edge = to - from;
      const auto cut_by = [&](double side) {
        const Vec2 ray = rotated({1, 0}, side);
        return cross(ray, edge) == 0 ? 0
                                     : std::clamp(cross(from, ray) / cross(ray, edge), 0.0, 1.0);
      };
      std::array cuts{0.0, cut_by(-arc / 2), cut_by(arc / 2), 1.0};
      std::ranges::sort(cuts);
      for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Vec2 middle = from + (cuts[i - 1] + cuts[i]) / 2 * edge;
        if (std::abs(std::atan2(middle.y(), middle.x())) > arc / 2) continue;
        length += (cuts[i] - cuts[i - 1]) * norm(edge);
      }
      from = to;
    }
  }
  return length;
}

}  // namespace wakeline
