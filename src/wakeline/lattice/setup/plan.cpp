#include "wakeline/lattice/setup/plan.hpp"

#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/lattice/setup/body_links.hpp"
#include "wakeline/lattice/setup/regions.hpp"
#include "wakeline/lattice/setup/side_links.hpp"

namespace wakeline::lattice {
namespace {

/// Where a body is in the way of a side, its link takes the place of the side's.
void remove_cut_links(std::vector<SideLink>& links, const RowLists<BodyLink>& body_links) {
  std::erase_if(links, [&](const SideLink& link) {
    return std::ranges::count(links_of(body_links, link.at), link.q, &BodyLink::back) > 0;
  });
}

/// A bounce-back inlet imposes nothing on the cells that it shares with a body or a Zou–He side.
bool is_imposed(const Model& model, const Plan& plan, const SideCell& cell) {
  if (model.boundaries[cell.side].zou_he) return true;
  const auto zou_he_here = [&](const SideCell& other) {
    return model.boundaries[other.side].zou_he && other.at == cell.at;
  };
  if (!plan.sides[cell.side].is_inlet()) return false;
  const bool has_zou_he = std::ranges::any_of(model.boundaries, &Boundary::zou_he);
  return !(has_zou_he &&
           std::ranges::any_of(plan.side_cells.line(cell.at[1], cell.at[2]), zou_he_here)) &&
         links_of(plan.body_links, cell.at).empty();
}

bool is_damped(const Model& model, int side) {
  return model.damps_at_walls() && model.boundaries[side].type == Boundary::Type::wall;
}

/// A wall does not damp where a body has taken the normal link, which is needed to keep the mass.
void mark_used_slots(const Model& model, std::span<const SideLink> links, Plan& plan) {
  const int count = model.directions().crossing();
  std::vector<std::uint16_t> used(plan.perimeter);
  for (const SideLink& link : links) {
    if (is_damped(model, link.side)) used[link.slot / count] |= 1U << link.slot % count;
  }
  for (SideCell& cell : plan.side_cells.to_change()) {
    if ((used[cell.index] >> count / 2 & 1U) != 0) cell.used_slots = used[cell.index];
  }
}

bool is_near_moving_body(const ProbeSite& site, const MovingBodies& moving) {
  return std::ranges::any_of(site.shares, [&](const ProbeSite::Share& share) {
    const Vec3 center = center_of(share.cell);
    return moving.can_enter(Box3{center, center}.grown(ProbeSite::fit_radius + 1));
  });
}

std::vector<WettedSurface> find_wetted_surfaces(const Model& model, const Obstacles& obstacles,
                                                const RowLists<BodyLink>& links, Rows owned,
                                                const exec::Ranks& ranks) {
  std::vector<std::vector<BodyLink>> by_body(model.bodies.size());
  for (const BodyLink& link : links.rows(owned)) by_body[link.body].push_back(link);
  std::vector<WettedSurface> surfaces;
  surfaces.reserve(by_body.size());
  for (int body = 0; body < std::ssize(by_body); ++body)
    surfaces.emplace_back(model, obstacles, body, by_body[body], links, ranks);
  return surfaces;
}

/// A deeper halo is exchanged less often, but its rows are stepped twice. Levels meet after two
/// steps, in which a moving body uses up four rows.
int max_halo(const Model& model) {
  if (model.has_interfaces()) return model.is_plane() || model.has_moving_bodies() ? 4 : 2;
  return model.is_plane() ? outlet::delay : 8;
}

Rows with_neighbours(const Slab& slab) { return {slab.global(0) - 1, slab.local_rows() + 2}; }

/// By body. For a moving one, it sums over the links that it starts with.
std::vector<double> sum_link_weights(const Model& model, const Plan& plan,
                                     const exec::Ranks& ranks) {
  std::vector<std::uint64_t> sums(plan.accumulators.bodies);  // in 216ths, which add up exactly
  const auto add = [&](const BodyLink& link) {
    if (plan.slab.owned().contains(link.at[1]))
      sums[link.body] += std::lround(216 * link.lattice_weight);
  };
  std::ranges::for_each(plan.body_links.all(), add);
  if (plan.moving.carried_here) {
    const Obstacles moving = plan.moving.at(plan.moving.initial_states);
    const SolidMask solid(plan.grid, moving, with_neighbours(plan.slab));
    std::ranges::for_each(find_body_links(model, moving, solid, plan.slab), add);
  }
  ranks.sum(sums);
  std::vector<double> weights(sums.size());
  std::ranges::transform(sums, weights.begin(), [](auto sum) { return double(sum) / 216; });
  return weights;
}

/// Between stair-stepped walls, a thin body may start with few of the links that it will have, or
/// none. Those of a straight wall weigh 1/6 for each cell of it.
double correction_weight(const Model& model, const Body& body, double link_weight) {
  if (!body.motion) return link_weight;
  const double typical = wetted_area(model, body) / model.units().area() / 6;
  return link_weight < typical / 4 ? typical : link_weight;
}

}  // namespace

Plan::Plan(const Model& model, const exec::Execution& execution)
    : source(model),
      grid(model.grid),
      slab(grid.cells[1], grid.periodic[1], execution.ranks.index(), execution.ranks.count(),
           max_halo(model)),
      relaxation{model.collision, model.relaxation_time(), model.smagorinsky},
      change_metrics(model.change_metrics),
      accumulators{int(model.bodies.size()), int(model.probes.size()), int(model.sensors.size()),
                   int(std::ranges::count_if(
                       model.bodies, [](const Body& body) { return body.motion.has_value(); }))},
      moving(model, accumulators, execution, max_halo(model)),
      sides(describe_sides(model)),
      perimeter(Perimeter(grid).size()),
      accelerations(model, accelerations_at(model, 0)),
      obstacles(fixed_obstacles(model, grid, execution.threads)),
      solid(grid, obstacles, with_neighbours(slab), execution.threads) {
  const exec::Ranks& ranks = execution.ranks;
  accumulators.scale = sum_scale_for(grid);
  body_links = {find_body_links(model, obstacles, solid, slab, execution.threads), grid.cells};
  cells_behind = {find_cells_behind(model, body_links.to_change(), slab), grid.cells};

  for (int number = 0; number < model.sides(); ++number) {
    const int axis = Side::numbered(number).axis;
    is_listed[number] =
        !grid.periodic[axis] && sides[number].rule != SideCondition::Rule::interface &&
        (execution.device || axis == 0 || !sides[number].is_plain() || is_damped(model, number));
    if (is_listed[number])
      slots = std::size_t(Perimeter(grid).start(number + 1)) * model.directions().crossing();
  }
  side_cells = {find_side_cells(model, solid, slab, is_listed), grid.cells};

  std::vector<SideLink> links = find_side_links(model, solid, side_cells.all());
  remove_cut_links(links, body_links);
  mark_used_slots(model, links, *this);
  side_links = {std::move(links), grid.cells};
  std::vector<SideCell> imposed;
  std::ranges::copy_if(side_cells.all(), std::back_inserter(imposed),
                       [&](const SideCell& cell) { return is_imposed(model, *this, cell); });
  imposed_cells = {std::move(imposed), grid.cells};

  interfaces = Interfaces(model, solid, slab, execution.device != nullptr);
  interfaces.set_accelerations(model, accelerations);

  std::vector<ProbeWeight> owned_weights;
  const auto add_weights = [&](const std::vector<ProbeSite::Share>& shares, int accumulator) {
    for (const auto& [cell, weight] : shares) {
      if (!slab.owned().contains(cell[1])) continue;
      owned_weights.push_back({cell, accumulator, weight, accelerations(cell)});
    }
  };
  for (int i = 0; i < accumulators.probes; ++i) {
    ProbeSite& site = probes.emplace_back(locate_probe(model, obstacles, model.probes[i]));
    if (!is_near_moving_body(site, moving)) {
      add_weights(site.shares, accumulators.probe(i));
      continue;
    }
    site.first_share = accumulators.shares;
    for (const ProbeSite::Share& share : site.shares)
      add_weights({share}, accumulators.share(accumulators.shares++));
  }
  for (int i = 0; i < accumulators.sensors; ++i) {
    const SensorSite site = locate_sensor(model, solid, slab.owned(), model.sensors[i], ranks);
    add_weights(site.shares, accumulators.sensor(i));
    sensor_centroids.push_back(centroid_of(site.shares, grid, ranks));
    sensor_cells.push_back(site.cells);
  }
  wetted_surfaces = find_wetted_surfaces(model, obstacles, body_links, slab.owned(), ranks);
  for (WettedSurface& surface : wetted_surfaces) {
    if (!surface.contact) continue;
    surface.contact->index = accumulators.contacts++;
    add_weights(surface.contact->shares, accumulators.contact(surface.contact->index));
  }
  probe_weights = {std::move(owned_weights), grid.cells};

  fluid_cells = static_cast<std::int64_t>(ranks.sum(solid.fluid_cells(slab.owned())));
  for (const Block& covered : model.setting.covered) fluid_cells -= covered.count();
  const auto count_side_cells = [&](auto is_wanted) {
    return static_cast<int>(
        ranks.sum(std::ranges::count_if(side_cells.rows(slab.owned()), is_wanted,
                                        [&](const SideCell& at) { return sides[at.side]; })));
  };
  inlet_cells = count_side_cells(&SideCondition::is_inlet);
  outlet_cells = count_side_cells(
      [](const SideCondition& side) { return side.rule == SideCondition::Rule::outlet; });
  link_weights = sum_link_weights(model, *this, ranks);
  for (int i = 0; i < accumulators.bodies; ++i) {
    correction_weights.push_back(correction_weight(model, model.bodies[i], link_weights[i]));
    max_arms.push_back(max_arm(model, model.bodies[i]));
  }
}

std::uint8_t Plan::kind_of(const Cell3& cell) const {
  for (const Block& covered : source.setting.covered) {
    if (covered.contains(cell))
      return hole_in(grid, covered).contains(cell) ? CellKind::solid : CellKind::overlapped;
  }
  return solid(cell) ? CellKind::solid : CellKind::fluid;
}

}  // namespace wakeline::lattice
