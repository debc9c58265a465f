#include "wakeline/geometry/shadow.hpp"

#include <algorithm>
#include <cmath>

namespace wakeline {

Shadow::Shadow(const Box2& frame, int lines)
    : frame_(frame), spacing_(frame.size().y() / lines), lines_(lines) {}

double Shadow::level(std::size_t line) const {
  return frame_.low.y() + (static_cast<double>(line) + 0.5) * spacing_;
}

void Shadow::add(std::span<const Vec2> polygon) {
  const auto [bottom, top] = std::ranges::minmax(polygon, {}, &Vec2::y);
  const double first = std::floor((bottom.y() - frame_.low.y()) / spacing_ - 0.5);
  for (auto line = static_cast<std::size_t>(std::max(first, 0.0));
       line < lines_.size() && level(line) <= top.y(); ++line) {
    const double y = level(line);
    Interval covered{frame_.high.x(), frame_.low.x()};
    Vec2 a = polygon.back();
    for (const Vec2 b : polygon) {
      if ((a.y() > y) != (b.y() > y)) {
        const double x = a.x() + (y - a.y()) / (b.y() - a.y()) * (b.x() - a.x());
        covered = {std::min(covered.low, x), std::max(covered.high, x)};
      }
      a = b;
    }
    if (covered.low <= covered.high) add(line, covered);
  }
}

void Shadow::add(std::size_t line, Interval interval) {
  const double seam = 1e-12 * frame_.size().x();  // what rounding leaves between neighbours
  std::vector<Interval>& known = lines_[line];
  const auto first = std::ranges::lower_bound(known, interval.low - seam, {}, &Interval::high);
  auto last = first;
  for (; last != known.end() && last->low <= interval.high + seam; ++last) {
    interval = {std::min(interval.low, last->low), std::max(interval.high, last->high)};
  }
  if (first == last) {
    known.insert(first, interval);
  } else {
    *first = interval;
    known.erase(first + 1, last);
  }
}

void Shadow::fill_gaps(const Shadow& within, const std::function<bool(Vec2)>& is_dark) {
  for (std::size_t line = 0; line < lines_.size(); ++line) {
    for (const Interval whole : within.lines_[line]) {
      std::vector<Interval> known = lines_[line];
      known.push_back({whole.high, whole.high});
      double from = whole.low;
      for (const Interval next : known) {
        if (next.low > from && is_dark({(from + next.low) / 2, level(line)})) {
          add(line, {from, next.low});
        }
        from = next.high;
      }
    }
  }
}

double Shadow::area() const {
  double length = 0;
  for (const auto& line : lines_) {
    for (const auto [low, high] : line) length += high - low;
  }
  return length * spacing_;
}

}  // namespace wakeline
