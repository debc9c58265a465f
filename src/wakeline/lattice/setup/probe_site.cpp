#include "wakeline/lattice/setup/probe_site.hpp"

#include "wakeline/lattice/setup/least_squares.hpp"

namespace wakeline::lattice {
namespace {

constexpr int fit_radius = ProbeSite::fit_radius;
constexpr double fit_width = 1.5;
constexpr std::array<Monomial, 10> quadratic_terms{{{0, 0, 0},
                                                    {1, 0, 0},
                                                    {0, 1, 0},
                                                    {0, 0, 1},
                                                    {2, 0, 0},
                                                    {0, 2, 0},
                                                    {0, 0, 2},
                                                    {1, 1, 0},
                                                    {1, 0, 1},
                                                    {0, 1, 1}}};

class Surroundings {
 public:
  Surroundings(const Grid3& grid, const Obstacles& obstacles, const Obstacles& near,
               const Vec3& point)
      : grid_(grid),
        obstacles_(obstacles),
        near_(near),
        point_(point),
        corner_{int(std::floor(point.x() - 0.5)), int(std::floor(point.y() - 0.5)),
                int(std::floor(point.z() - 0.5))} {}

  /// Empty unless all the cells around the point can be read.
  std::vector<ProbeSite::Share> linear() const {
    std::vector<ProbeSite::Share> shares;
    for (const Cell3& cell : cells_within(1)) {
      const Vec3 offset = center_of(cell) - point_;
      if (!readable(cell)) return {};
      shares.push_back(
          {grid_.wrapped(cell),
           (1 - std::abs(offset.x())) * (1 - std::abs(offset.y())) * (1 - std::abs(offset.z()))});
    }
    return shares;
  }

  std::vector<ProbeSite::Share> fitted() const {
    std::vector<ProbeSite::Share> shares;
    std::vector<Vec3> offsets;
    std::vector<double> emphasis;
    for (const Cell3& cell : cells_within(fit_radius)) {
      const Vec3 offset = center_of(cell) - point_;
      if (norm(offset) > fit_radius || !readable(cell)) continue;
      shares.push_back({grid_.wrapped(cell), 0});
      offsets.push_back(offset);
      emphasis.push_back(std::exp(-dot(offset, offset) / (fit_width * fit_width)));
    }
    const std::vector<double> weights = fit_weights(offsets, emphasis, quadratic_terms);
    for (std::size_t i = 0; i < shares.size(); ++i) shares[i].weight = weights[i];
    return shares;
  }

 private:
  std::vector<Cell3> cells_within(int radius) const {
    Block block = Block{offset_by(corner_, {1, 1, 1}), offset_by(corner_, {1, 1, 1})}.grown(radius);
    if (dimensions_of(grid_) == 2) block = block.layer(2, 0);
    std::vector<Cell3> cells;
    block.for_each([&](const Cell3& cell) { cells.push_back(cell); });
    return cells;
  }

  bool readable(const Cell3& cell) const {
    const Cell3 own = grid_.wrapped(cell);
    if (!grid_.contains(own)) return false;
    const Contact closest = nearest(own == cell ? near_ : obstacles_, center_of(own));
    return !(closest && is_solid(closest.distance)) && !is_hidden(near_, center_of(cell), point_);
  }

  const Grid3& grid_;
  const Obstacles& obstacles_;
  const Obstacles& near_;
  Vec3 point_;
  Cell3 corner_;
};

std::optional<Side> wall_at(const Model& model, const Vec3& point) {
  for (int number = 0; number < model.sides(); ++number) {
    const Side side = Side::numbered(number);
    const double edge = side.high ? model.grid.cells[side.axis] : 0;
    if (model.boundaries[number].type == Boundary::Type::wall &&
        std::abs(point[side.axis] - edge) <= limits::probe_tolerance) {
      return side;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_hidden(std::span<const Obstacle> obstacles, const Vec3& center, const Vec3& point) {
  const Contact hit = first_hit(obstacles, center, point);
  return hit && (1 - hit.distance) * norm(center - point) >= 100 * limits::surface_tolerance;
}

/// It iterates, since an ellipse's clearance is less than the distance to it.
Vec3 snapped(std::span<const Obstacle> obstacles, const Vec3& point) {
  const Contact closest = nearest(obstacles, point);
  if (!closest || std::abs(closest.distance) > limits::probe_tolerance) return point;
  Vec3 moved = point;
  for (int step = 0; step < 1000 && norm(moved - point) <= limits::probe_tolerance; ++step) {
    const double clearance = closest.obstacle->clearance(moved);
    if (std::abs(clearance) <= limits::surface_tolerance / 16) return moved;
    moved += -clearance * closest.obstacle->normal(moved);
  }
  return point;
}

ProbeSite locate_probe(const Model& model, const Obstacles& obstacles, const Probe& probe) {
  const Vec3 given = in_cells(model.grid, probe.at);
  const Obstacles near = overlapping(obstacles, Box3{given, given}.grown(fit_radius + 1));
  const Vec3& point = snapped(near, given);
  const auto closest = nearest(near, point);

  ProbeSite site;
  if (!closest || closest.distance >= -limits::surface_tolerance) {
    const Surroundings surroundings(model.grid, obstacles, near, point);
    site.shares = surroundings.linear();
    if (site.shares.empty()) site.shares = surroundings.fitted();
  }
  if (!site.shares.empty()) site.wall = wall_at(model, point);
  if (!closest) return site;

  const Obstacle& obstacle = *closest.obstacle;
  if (site.shares.empty()) {
    site.buried_in = obstacle.body;
  } else if (closest.distance <= limits::surface_tolerance) {
    site.surface = {obstacle.body, point - obstacle.pivot};
  }
  return site;
}

}  // namespace wakeline::lattice
