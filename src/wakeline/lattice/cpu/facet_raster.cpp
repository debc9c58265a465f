#include "wakeline/lattice/cpu/facet_raster.hpp"

namespace wakeline::lattice::cpu {
namespace {

/// In cells. It is more than a Facet counts as larger by.
constexpr double slack = 2e-4;

/// Of numbers within ±2^20. The library's are calls on the baseline instruction set.
int rounded_down(double value) { return int(value + 0x1p20) - (1 << 20); }
int rounded_up(double value) { return -rounded_down(-value); }

struct Interval {
  double low, high;

  static Interval of(double a, double b, double c) {
    return {std::min(std::min(a, b), c) - slack, std::max(std::max(a, b), c) + slack};
  }
};

/// A triangle in a plane, as a range of u for each v.
class Scanlines {
 public:
  Scanlines(const std::array<Vec2, 3>& corners, Interval u) : u_(u) {
    const double way = std::copysign(1.0, cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (const int n : {0, 1, 2}) {
      // Inside, inward · (point - corner) is over -slack.
      const Vec2 inward = way * perpendicular(corners[(n + 1) % 3] - corners[n]);
      const double per_u = 1 / (inward.x() + std::copysign(1e-30, inward.x()));
      const double level =
          dot(inward, corners[n]) - slack * (std::abs(inward.x()) + std::abs(inward.y()));
      edges_[n] = {level * per_u, -inward.y() * per_u, std::copysign(1e300, per_u)};
    }
  }

  Interval at(double v) const {
    Interval u = u_;
    for (const Edge& edge : edges_) {
      const double crossing = edge.at_zero + edge.slope * v;
      u = {std::max(u.low, std::min(crossing, edge.inside)),
           std::min(u.high, std::max(crossing, edge.inside))};
    }
    return {std::min(u.low, u_.high + 1), std::max(u.high, u_.low - 1)};
  }

 private:
  struct Edge {
    double at_zero, slope;
    double inside;  ///< a u that is far to its inner side
  };

  Interval u_;
  std::array<Edge, 3> edges_{};
};

}  // namespace

void FacetRaster::propose(const Cell3& cell, int direction, std::uint32_t facet) {
  if (unsigned(cell[1]) < unsigned(cells_.size(1)) &&
      unsigned(cell[0]) < unsigned(cells_.size(0)) && unsigned(cell[2]) < unsigned(cells_.size(2)))
    rows_[cell[1]].push_back({cell[0], cell[2], facet, direction});
}

/// Sheared along the direction, the lattice's lines are points with whole coordinates u and v.
template <int Direction>
void FacetRaster::draw_along(const Triangle& corners, const Vec3& normal, std::uint32_t facet) {
  constexpr Cell3 c{D3Q27::cx(Direction), D3Q27::cy(Direction), D3Q27::cz(Direction)};
  constexpr int along = c[2] != 0 ? 2 : c[1] != 0 ? 1 : 0;
  constexpr int first = axes_across(along)[0], second = axes_across(along)[1];
  std::array<Vec2, 3> seen;
  for (const int n : {0, 1, 2}) {
    seen[n] = {corners[n][first] - c[first] * corners[n][along],
               corners[n][second] - c[second] * corners[n][along]};
  }
  const Interval u = Interval::of(seen[0].x(), seen[1].x(), seen[2].x()),
                 v = Interval::of(seen[0].y(), seen[1].y(), seen[2].y());
  const int lowest = rounded_up(v.low), highest = rounded_down(v.high);
  if (std::min(highest - lowest, rounded_down(u.high) - rounded_up(u.low)) < 0) return;

  const Scanlines scanlines(seen, u);
  const Interval depth = Interval::of(corners[0][along], corners[1][along], corners[2][along]);
  const double facing = dot(normal, as_vec(c)),
               per_depth = 1 / (facing + std::copysign(1e-12, facing)),
               level = dot(normal, corners[0]), doubt = slack / 10 * std::abs(per_depth);
  for (int j = lowest; j <= highest; ++j) {
    const Interval row = scanlines.at(j);
    for (int i = rounded_up(row.low), last = rounded_down(row.high); i <= last; ++i) {
      const double at = (level - normal[first] * i - normal[second] * j) * per_depth;
      Cell3 base{};
      base[first] = i;
      base[second] = j;
      const int end = rounded_down(clamped(at + doubt, depth.low, depth.high));
      for (int k = rounded_down(clamped(at - doubt, depth.low, depth.high)); k <= end; ++k) {
        propose(offset_by(base, c, k), Direction, facet);
        propose(offset_by(base, c, k + 1), D3Q27::opposite(Direction), facet);
      }
    }
  }
}

/// It counts cells from the first of `cells`, with their centres at whole numbers.
[[gnu::flatten]] void FacetRaster::draw(const Hull& hull, const Block& cells) {
  cells_ = cells;
  rows_.resize(std::max<std::size_t>(rows_.size(), cells.size(1)));
  for (std::vector<Crossing>& row : rows_) row.clear();
  const Vec3 origin = hull.origin - as_vec(cells.low) - Vec3{0.5, 0.5, 0.5};
  for (std::uint32_t facet = 0; facet < hull.facets.triangles.size(); ++facet) {
    Triangle corners = hull.facets.triangles[facet];
    for (Vec3& corner : corners) corner = origin + hull.axes(corner);
    const Interval y = Interval::of(corners[0].y(), corners[1].y(), corners[2].y());
    if (y.high < -1 || y.low > cells.size(1)) continue;
    const Vec3 normal = hull.axes(hull.facets.facets[facet].height.slope);
    unroll<D3Q27::pairs>(
        [&](auto pair) { draw_along<D3Q27::forward(pair)>(corners, normal, facet); });
  }
}

}  // namespace wakeline::lattice::cpu
