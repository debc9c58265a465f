#include "wakeline/lattice/setup/moving_bodies.hpp"

#include <fmt/format.h>

#include "wakeline/geometry/moments.hpp"

namespace wakeline::lattice {
namespace {

Structure structure_of(const Model& model, const Body& body, const Motion& motion) {
  const Units units = model.units();
  const double mass = motion.mass / units.mass();
  const double displaced = body.outline().area() / squared(units.length);
  Structure structure{
      .mass = mass,
      .moment_of_inertia = motion.moment_of_inertia / (units.mass() * units.length * units.length),
      .imbalance = mass / units.length * (motion.center_of_mass - motion.pivot),
      .gravity = in_plane(model.gravity) / units.acceleration(),
      .displaced_mass = displaced,
      .displaced_imbalance =
          displaced / units.length * (moments_of(body.outline()).centroid - motion.pivot)};
  for (int i = 0; i < Dof::count; ++i) {
    const bool follows_spin = i == Dof::angle && !motion.paths[i];
    structure.rules[i] = follows_spin ? Structure::Rule::driven : Structure::Rule::given;
    const std::optional<Motion::Spring>& spring = motion.springs[i];
    if (!spring) continue;
    const double load = i == Dof::angle ? units.torque() : units.force();
    structure.rules[i] = Structure::Rule::sprung;
    structure.stiffness[i] = spring->stiffness * units.displacement(i) / load;
    structure.damping[i] = spring->damping * units.displacement(i) / units.time / load;
  }
  return structure;
}

Kinematics initial_state_of(const Model& model, const Motion& motion) {
  Kinematics state;
  for (int i = 0; i < Dof::count; ++i) {
    if (const std::optional<Motion::Spring>& spring = motion.springs[i]) {
      const double unit = model.units().displacement(i);
      state.displacement[i] = spring->initial_offset / unit;
      state.velocity[i] = spring->initial_velocity * model.units().time / unit;
    } else if (motion.paths[i]) {
      state.displacement[i] = path_at(model, motion, i, 0);
      state.velocity[i] = path_at(model, motion, i, 1) - state.displacement[i];
    }
  }
  return state;
}

/// Only cells near the outline have links. It lies within half a cell of points a cell apart, and
/// at most 16 cells lie that much farther than a link reaches from each of those.
int max_links_of(const Shape& shape, double spacing) {
  double points = 0;
  for (const Ring& ring : shape.outline()) {
    points += 1;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      points += norm(ring[i] - ring[(i + 1) % ring.size()]) / spacing;
    }
  }
  return static_cast<int>(16 * (D2Q9::size - 1) * points);
}

/// A box that contains the body wherever its range lets it go.
Box2 sweep_of(const MovingBody& body) {
  const Box2 box =
      body.turns ? Box2{body.pivot, body.pivot}.grown(body.radius) : body.at_rest.bounds();
  return {box.low + linear_part(body.range.low), box.high + linear_part(body.range.high)};
}

Rows band_of(const MovingBody& body, const Grid3& grid) {
  const Box2 box = sweep_of(body);
  const auto row = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, 0, grid.cells[1]));
  };
  const int first = row(box.low.y() - limits::band_margin - 1);
  return {first, row(box.high.y() + limits::band_margin + 2) - first};
}

MovingBody lay_on_lattice(const Model& model, int index, const Motion& motion) {
  const Body& body = model.bodies[index];
  const double spacing = model.grid.spacing;
  MovingBody moving{.at_rest = {body.outline().view(), spacing, index, false},
                    .pivot = motion.pivot / spacing,
                    .max_arm = max_arm(model, body),
                    .radius = body.radius() / spacing,
                    .turns = body.turns(),
                    .walls = model.walls,
                    .relaxation_time = model.relaxation_time(),
                    .structure = structure_of(model, body, motion)};
  for (int i = 0; i < Dof::count; ++i) {
    moving.range.low[i] = motion.range.low[i] / model.units().displacement(i);
    moving.range.high[i] = motion.range.high[i] / model.units().displacement(i);
  }
  moving.max_links = max_links_of(body.outline(), spacing);
  moving.band = band_of(moving, model.grid);
  return moving;
}

bool holds_any(const Slab& slab, Rows rows) {
  return slab.holds(rows.first) || rows.contains(slab.global(0));
}

}  // namespace

MovingBodies::MovingBodies(const Model& model, const AccumulatorLayout& accumulators,
                           const exec::Ranks& ranks, int max_halo) {
  for (int index = 0; index < std::ssize(model.bodies); ++index) {
    const std::optional<Motion>& motion = model.bodies[index].motion;
    if (!motion) continue;
    const int accumulator = accumulators.motion(static_cast<int>(bodies.size()));
    bodies.emplace_back(lay_on_lattice(model, index, *motion)).accumulator = accumulator;
    initial_states.push_back(initial_state_of(model, *motion));
  }

  const int rows = model.grid.cells[1];
  std::vector<int> carriers, holders(bodies.size());
  for (int rank = 0; rank < ranks.count() && !bodies.empty(); ++rank) {
    const Slab slab(rows, model.grid.periodic[1], rank, ranks.count(), max_halo);
    bool carries = false;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (!holds_any(slab, bodies[i].band)) continue;
      carries = true;
      if (++holders[i] > 1) straddle_ranks = true;
    }
    if (carries) carriers.push_back(rank);
    if (straddle_ranks && slab.halo_depth() < 2) {
      throw InputError(
          {},
          fmt::format("{} ranks are too many for {} rows with a moving body", ranks.count(), rows),
          fmt::format("use at most {}, with more threads in each", rows / 4));
    }
  }
  reported_here = !carriers.empty() && carriers.front() == ranks.index();
  carried_here = std::erase(carriers, ranks.index()) > 0;
  const auto is_sprung = [](const MovingBody& body) { return body.structure.is_sprung(); };
  if (carried_here && std::ranges::any_of(bodies, is_sprung)) partners = carriers;
}

Obstacles MovingBodies::at(std::span<const Kinematics> states) const {
  Obstacles obstacles;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    obstacles.emplace_back(bodies[i].at(states[i].displacement));
  }
  return obstacles;
}

bool MovingBodies::can_enter(const Box2& region) const {
  return std::ranges::any_of(
      bodies, [&](const MovingBody& body) { return sweep_of(body).overlaps(region); });
}

double path_at(const Model& model, const Motion& motion, int freedom, std::int64_t steps) {
  const Units units = model.units();
  return motion.paths[freedom](double(steps) * units.time) / units.displacement(freedom);
}

}  // namespace wakeline::lattice
