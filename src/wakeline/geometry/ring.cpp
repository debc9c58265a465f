#include "wakeline/geometry/ring.hpp"

#include <algorithm>
#include <cstddef>

namespace wakeline {

double signed_area(const Ring& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    twice += cross(ring[i - 1] - ring.front(), ring[i] - ring.front());
  }
  return twice / 2;
}

Box2 bounds_of(const Ring& ring) {
  Box2 box{ring.front(), ring.front()};
  for (const Vec2 point : ring) box = box.joined({point, point});
  return box;
}

Box2 bounds_of(const std::vector<Ring>& rings) {
  Box2 box = bounds_of(rings.front());
  for (const Ring& ring : rings) box = box.joined(bounds_of(ring));
  return box;
}

Ring without_repeats(Ring ring) {
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  if (ring.size() > 1 && ring.back() == ring.front()) ring.pop_back();
  return ring;
}

}  // namespace wakeline
