#include "wakeline/lattice/gauges/wall_fits.hpp"

#include <unordered_map>

#include "wakeline/exec/threads.hpp"
#include "wakeline/lattice/setup/least_squares.hpp"

namespace wakeline::lattice {
namespace {

/// Of the Gaussian emphasis, in cells. It is deep, since the pressure beside a wall wiggles from
/// cell to cell, and narrow, to keep a suction peak.
constexpr double emphasis_depth = 2.5, emphasis_width = 1.2, least_emphasis_exponent = -4;
constexpr std::array<Monomial, 10> wall_terms{{{0, 0, 0},
                                               {1, 0, 0},
                                               {0, 1, 0},
                                               {2, 0, 0},
                                               {1, 1, 0},
                                               {0, 2, 0},
                                               {0, 0, 1},
                                               {1, 0, 1},
                                               {0, 0, 2},
                                               {0, 1, 1}}};
/// Points are fitted this many at a time, which bounds the lists of their candidates.
constexpr std::size_t points_a_batch = 4096;

double emphasis_exponent(const WallPoint& point, const Vec3& offset) {
  const double depth = dot(offset, point.normal), distance = dot(offset, offset);
  if (depth < 0 || distance > squared(WallFits::reach)) return -INFINITY;
  return -squared(depth / emphasis_depth) - (distance - depth * depth) / squared(emphasis_width);
}

class WallFitter {
 public:
  WallFitter(const Model& model, const Obstacles& obstacles, int body)
      : model_(model), grid_(model.grid), obstacles_(obstacles), body_(body) {}

  void add(std::span<const WallPoint> points, int threads) {
    const std::size_t first_point = fits_.shares.size(), first_cell = fits_.cells.size();
    for (const WallPoint& point : points) fits_.shares.push_back(candidates(point));
    distances_.resize(fits_.cells.size());
    exec::for_each_band(threads, int(distances_.size() - first_cell), [&](int first, int last) {
      for (std::size_t n = first_cell + first; n < first_cell + last; ++n)
        distances_[n] = wall_distance(fits_.cells[n]);
    });
    exec::for_each_band(threads, int(points.size()), [&](int first, int last) {
      for (int n = first; n < last; ++n) weigh(points[n], fits_.shares[first_point + n]);
    });
  }

  /// With only the cells that are read.
  WallFits finish() {
    WallFits used{.shares = std::move(fits_.shares)};
    std::vector<int> numbers(fits_.cells.size(), -1);
    for (std::vector<WallFits::Share>& shares : used.shares) {
      for (WallFits::Share& share : shares) {
        if (numbers[share.cell] < 0) {
          numbers[share.cell] = int(used.cells.size());
          used.cells.push_back(fits_.cells[share.cell]);
          used.places.push_back(fits_.places[share.cell]);
        }
        share.cell = numbers[share.cell];
      }
    }
    return used;
  }

 private:
  std::vector<WallFits::Share> candidates(const WallPoint& point) {
    std::vector<WallFits::Share> shares;
    if (point.is_left_out || !is_in_domain(point.at)) return shares;
    // The emphasis has no reach behind the wall.
    const Vec3 middle = point.at + 1.5 * point.normal;
    const Cell3 nearest{int(std::round(middle.x())), int(std::round(middle.y())),
                        int(std::round(middle.z()))};
    const Block block = Block{nearest, nearest}.grown(3);
    (model_.is_plane() ? block.layer(2, 0) : block).for_each([&](const Cell3& cell) {
      if (emphasis_exponent(point, center_of(cell) - point.at) < least_emphasis_exponent) return;
      const Cell3 own = grid_.wrapped(cell);
      if (!grid_.contains(own) || model_.is_covered(own)) return;
      const std::int64_t key = ((std::int64_t{cell[2]} << 21) + cell[1]) * (1 << 21) + cell[0];
      const auto [entry, is_new] = numbers_.try_emplace(key, fits_.cells.size());
      if (is_new) {
        fits_.cells.push_back(own);
        fits_.places.push_back(center_of(cell));
      }
      shares.push_back({entry->second, 0, 0});
    });
    return shares;
  }

  bool is_in_domain(const Vec3& point) const {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
      return grid_.periodic[axis] || (point[axis] >= 0 && point[axis] <= grid_.cells[axis]);
    });
  }

  /// From the body, or 0 if the cell is solid.
  double wall_distance(const Cell3& cell) const {
    const Vec3 center = center_of(cell);
    double distance = INFINITY;
    for (const Obstacle& obstacle : obstacles_) {
      const bool is_own = obstacle.body == body_;
      if (!obstacle.bounds().grown(is_own ? 2 * WallFits::reach : 1).contains(center)) continue;
      const double clearance = obstacle.clearance(center);
      if (is_solid(clearance)) return 0;
      if (is_own) distance = std::min(distance, clearance);
    }
    return std::isfinite(distance) ? distance : 0;
  }

  /// The clearance of an ellipse or an ellipsoid grows more slowly than the distance.
  double clearance_slope(const Obstacles& near, const Vec3& point, const Vec3& normal) const {
    constexpr double step = 1e-3;
    const Contact closest = nearest(near, point);
    if (model_.bodies[body_].shape.mesh() != nullptr || !closest) return 1;
    const Vec3 steepest = closest.obstacle->normal(point);
    if (closest.obstacle->body != body_ || dot(steepest, normal) <= 0) return 1;
    return (closest.obstacle->clearance(point + step * steepest) - closest.distance) / step;
  }

  void weigh(const WallPoint& point, std::vector<WallFits::Share>& shares) const {
    // The obstacles are those of the domain.
    const Vec3 period = periods_in(point.at, {grid_.cells, 1, grid_.periodic});
    const Vec3 lookout = point.lookout - period;
    const Obstacles near =
        overlapping(obstacles_, Box3{lookout, lookout}.grown(WallFits::reach + 1));
    std::erase_if(shares, [&](const WallFits::Share& share) {
      return distances_[share.cell] == 0 ||
             first_hit(near, lookout, fits_.places[share.cell] - period);
    });
    shares.shrink_to_fit();
    if (shares.empty()) return;

    const Vec3 skew = std::abs(point.normal.z()) < 0.7 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
    const Vec3 along = cross3(point.normal, skew) / norm(cross3(point.normal, skew));
    const Vec3 across = cross3(point.normal, along);
    const double slope = clearance_slope(near, lookout, point.normal);
    std::vector<Vec3> offsets(shares.size());
    std::vector<double> emphasis(shares.size());
    for (std::size_t n = 0; n < shares.size(); ++n) {
      const Vec3 offset = fits_.places[shares[n].cell] - point.at;
      offsets[n] = {distances_[shares[n].cell] / slope, dot(offset, along), dot(offset, across)};
      emphasis[n] = std::exp(emphasis_exponent(point, offset));
    }
    const std::span terms = std::span(wall_terms).first(model_.is_plane() ? 6 : 10);
    const std::vector<double> of_pressure = fit_weights(offsets, emphasis, terms);
    for (std::size_t n = 0; n < shares.size(); ++n) emphasis[n] *= squared(offsets[n].x());
    const std::vector<double> of_gradient = fit_weights(offsets, emphasis, terms);
    for (std::size_t n = 0; n < shares.size(); ++n) {
      shares[n].pressure = float(of_pressure[n]);
      shares[n].gradient = float(of_gradient[n] / offsets[n].x());
    }
  }

  const Model& model_;
  const Grid3& grid_;
  const Obstacles& obstacles_;
  int body_;
  WallFits fits_;
  std::unordered_map<std::int64_t, int> numbers_;  ///< of the cells, by their unwrapped indices
  std::vector<double> distances_;                  ///< by cell
};

}  // namespace

WallFits fit_walls(const Model& model, const Obstacles& obstacles, int body,
                   std::span<const WallPoint> points, int threads) {
  WallFitter fitter(model, obstacles, body);
  for (std::size_t first = 0; first < points.size(); first += points_a_batch)
    fitter.add(points.subspan(first, std::min(points_a_batch, points.size() - first)), threads);
  return fitter.finish();
}

}  // namespace wakeline::lattice
