#include "wakeline/lattice/setup/moving_bodies.hpp"

#include <fmt/format.h>

#include "wakeline/geometry/solid_form.hpp"
#include "wakeline/lattice/setup/neighbourhood.hpp"

namespace wakeline::lattice {
namespace {

/// In cells. A smaller ellipse, or the tip of a longer one, may pass a cell between two steps.
constexpr double least_thick_radius = 2;

/// A cell's worth of a wall cuts up to 2.4 links in a plane and 9.9 in space, from each side.
int max_links_of(const Model& model, const Body& body) {
  const double size = model.grid.spacing;
  const double area = wetted_area(model, body) / (model.is_plane() ? size : size * size);
  // A wire has more links than its area says.
  const double edges = 8 * norm(body.shape.bounds().within(model.grid.bounds()).size()) / size;
  return static_cast<int>((model.is_plane() ? 16 : 32) * (area + edges + 8));
}

Box3 in_cells(const Box3& box, double spacing) { return {box.low / spacing, box.high / spacing}; }

bool holds_any(const Slab& slab, Rows rows) {
  return slab.holds(rows.first) || rows.contains(slab.global(0));
}

}  // namespace

Structure structure_of(const Model& model, const Body& body) {
  const Units units = model.units();
  const Motion& motion = body.motion.value();
  const Bulk bulk = model.bulk_of(body);
  const double mass = motion.mass / units.mass(),
               displaced = model.density * bulk.volume / units.mass();
  Structure structure{
      .frame = body.frame(),
      .mass = mass,
      .imbalance = mass / units.length * (motion.center_of_mass - motion.pivot),
      .gravity = model.gravity / units.acceleration(),
      .displaced_mass = displaced,
      .displaced_imbalance = displaced / units.length * (bulk.centroid - motion.pivot)};
  for (const int axis : {0, 1, 2})
    structure.inertia[axis] = motion.inertia[axis] / (units.mass() * units.length * units.length);
  for (int i = 0; i < Dof::count; ++i) {
    const bool follows_spin = i == Dof::angle && !motion.paths[i];
    structure.rules[i] = follows_spin ? Structure::Rule::driven : Structure::Rule::given;
    const std::optional<Motion::Spring>& spring = motion.springs[i];
    if (!spring) continue;
    const double load = Dof::is_turn(i) ? units.torque() : units.force();
    structure.rules[i] = Structure::Rule::sprung;
    structure.stiffness[i] = spring->stiffness * units.displacement(i) / load;
    structure.damping[i] = spring->damping * units.displacement(i) / units.time / load;
  }
  return structure;
}

Kinematics initial_state_of(const Model& model, const Body& body) {
  const Motion& motion = body.motion.value();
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
  if (motion.tumbles()) state.attitude = attitude_of(body.axis, state.displacement[Dof::angle]);
  return state;
}

double path_at(const Model& model, const Motion& motion, int freedom, std::int64_t steps) {
  const Units units = model.units();
  return motion.paths[freedom](double(steps) * units.time) / units.displacement(freedom);
}

Placement placement_of(const Model& model, const Body& body, const Kinematics& state) {
  return {body.pivot(), model.grid.spacing * linear_part(state.displacement),
          state.turn(body.axis, body.motion->tumbles())};
}

MovingBodies::MovingBodies(const Model& model, const AccumulatorLayout& accumulators,
                           const exec::Execution& execution, int max_halo)
    : extent{model.grid.cells, model.grid.periodic, {}}, model_(model) {
  for (int side = 0; side < model.sides(); ++side)
    extent.slips[side] = model.boundaries[side].type == Boundary::Type::slip;
  for (int index = 0; index < std::ssize(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    if (!body.motion) continue;
    const int accumulator = accumulators.motion(static_cast<int>(bodies.size()));
    bodies.emplace_back(lay_on_lattice(index, execution.threads)).accumulator = accumulator;
    initial_states.push_back(initial_state_of(model, body));
    for (int side = 0; side < model.sides(); ++side)
      pierce_sides = pierce_sides || pierces(model, body, Side::numbered(side));
  }
  if (!bodies.empty()) find_carriers(execution.ranks, max_halo);
}

MovingBody MovingBodies::lay_on_lattice(int index, int threads) {
  const Body& body = model_.bodies[index];
  const Solid::Form& form = body.shape.form();
  const double spacing = model_.grid.spacing;
  Hull hull{.outline = {{}, spacing, index, false}, .bounds = in_cells(form.bounds, spacing)};
  bool is_thick = false;
  if (body.shape.is_endless()) {
    hull.kind = Hull::Kind::outline;
    const ShapeView& view = hull.outline.shape = body.outline().view();
    is_thick = view.is_ellipse() &&
               std::ranges::min(view.ellipse.radii.components) >= least_thick_radius * spacing;
  } else if (form.kind == Solid::Form::Kind::ellipsoid) {
    hull.kind = Hull::Kind::ellipsoid;
    hull.ellipsoid = {form.half / spacing};
    hull.origin = form.center / spacing;
    hull.axes = {form.axes};
    is_thick = hull.ellipsoid.least_radius() >= least_thick_radius;
  } else {
    hull.kind = Hull::Kind::facets;
    hull.facets = stores_.emplace_back(body.shape, spacing, threads).view();
  }
  MovingBody moving{.at_rest = hull,
                    .pivot = body.pivot() / spacing,
                    .max_arm = max_arm(model_, body),
                    .radius = body.radius() / spacing,
                    .turns = body.turns(),
                    .has_thin_parts = !is_thick && model_.walls != Walls::stair_stepped,
                    .walls = model_.walls,
                    .damps_in_gaps = model_.damps_in_gaps(),
                    .relaxation_time = model_.relaxation_time(),
                    .structure = structure_of(model_, body),
                    .sweep = in_cells(body.sweep(body.motion->range), spacing).grown(0.25),
                    .max_links = max_links_of(model_, body)};
  for (int i = 0; i < Dof::count; ++i) {
    moving.range.low[i] = body.motion->range.low[i] / model_.units().displacement(i);
    moving.range.high[i] = body.motion->range.high[i] / model_.units().displacement(i);
  }
  return moving;
}

Rows MovingBodies::band_of(int mover) const {
  const Box3 box = bodies[mover].sweep.grown(link_reach_on(model_.grid) + 2);
  const int rows = extent.cells[1];
  if (extent.periodic[1] && (box.low.y() < 0 || box.high.y() > rows)) return {0, rows};
  const int first = int(clamped(box.low.y(), 0, rows));
  return {first, int(clamped(box.high.y() + 1, 0, rows)) - first};
}

void MovingBodies::find_carriers(const exec::Ranks& ranks, int max_halo) {
  const int rows = extent.cells[1];
  std::vector<int> carriers, holders(bodies.size());
  for (int rank = 0; rank < ranks.count(); ++rank) {
    const Slab slab(rows, extent.periodic[1], rank, ranks.count(), max_halo);
    bool carries = false;
    for (int mover = 0; mover < std::ssize(bodies); ++mover) {
      if (!holds_any(slab, band_of(mover))) continue;
      carries = true;
      if (++holders[mover] > 1) straddle_ranks = true;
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

std::vector<BodyStep> MovingBodies::steps_at_rest(std::span<const MovingBody> bodies) {
  std::vector<BodyStep> steps;
  steps.reserve(2 * bodies.size());
  for (std::size_t n = 0; n < 2 * bodies.size(); ++n)
    steps.push_back({bodies[n % bodies.size()].at_rest, bodies[n % bodies.size()].at_rest});
  return steps;
}

Obstacles MovingBodies::at(std::span<const Kinematics> states) const {
  Obstacles obstacles;
  const double spacing = model_.grid.spacing;
  for (std::size_t mover = 0; mover < bodies.size(); ++mover) {
    const MovingBody& body = bodies[mover];
    const Body& owner = model_.bodies[body.index()];
    const Placement home = body.placement(
        states[mover], extent.periods_in(body.pivot + linear_part(states[mover].displacement)));
    Hull hull = body.at_rest;
    hull.place(body.at_rest, home);
    const Box3 box{spacing * hull.bounds.low, spacing * hull.bounds.high};
    for (const Vec3& shift : periodic_shifts(box, model_.grid)) {
      const Placement image{home.pivot, home.offset + shift / spacing, home.turn};
      hull.place(body.at_rest, image);
      if (hull.is_outline()) {
        obstacles.emplace_back(hull.outline);
      } else {
        obstacles.emplace_back(
            owner.shape.moved({owner.pivot(), spacing * image.offset, image.turn}), hull);
      }
      obstacles.back().pivot = image.pivot + image.offset;
    }
  }
  return obstacles;
}

void MovingBodies::for_each_covered(std::span<const Kinematics> states, int y,
                                    const std::function<void(const Cell3&)>& visit) const {
  for (std::size_t mover = 0; mover < bodies.size(); ++mover) {
    const MovingBody& body = bodies[mover];
    const Vec3 periods = extent.periods_in(body.pivot + linear_part(states[mover].displacement));
    Hull hull = body.at_rest;
    hull.place(body.at_rest, body.placement(states[mover], periods));
    const Block cells = extent.cells_in(hull.bounds.within(body.sweep.shifted(-periods)).grown(1));
    for (int row = cells.low[1]; row < cells.high[1]; ++row) {
      if (extent.wrapped({0, row, 0})[1] != y) continue;
      cells.layer(1, row).for_each([&](const Cell3& cell) {
        if (is_solid(hull.clearance(center_of(cell)))) visit(extent.wrapped(cell));
      });
    }
  }
}

bool MovingBodies::can_enter(const Box3& region) const {
  return std::ranges::any_of(bodies, [&](const MovingBody& body) {
    Box3 sweep = body.sweep;
    for (const int axis : {0, 1, 2}) {
      const bool wraps = sweep.low[axis] < 4 || sweep.high[axis] > extent.cells[axis] - 4;
      if (!extent.periodic[axis] || !wraps) continue;
      sweep.low[axis] = -INFINITY;
      sweep.high[axis] = INFINITY;
    }
    return sweep.overlaps(region);
  });
}

}  // namespace wakeline::lattice
