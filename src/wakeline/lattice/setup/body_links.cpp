#include "wakeline/lattice/setup/body_links.hpp"

#include "wakeline/exec/threads.hpp"
#include "wakeline/lattice/setup/side_links.hpp"

namespace wakeline::lattice {
namespace {

/// Nothing if a side stops the link, or slip walls only turn it back.
std::optional<Arrival> follow_link(const Model& model, const Cell3& cell, const Cell3& c) {
  const std::optional<Exit> exit = find_exit(model, cell, c);
  if (!exit) return Arrival{model.grid.wrapped(offset_by(cell, c)), c};
  if (model.boundaries[exit->side.number()].type != Boundary::Type::slip) return std::nullopt;
  const Arrival arrival = arrival_of(model.grid, cell, c, *exit);
  return arrival.c == offset_by({}, c, -1) ? std::nullopt : std::optional(arrival);
}

Path<3> path_of(const Model& model, const SolidMask& solid, const Cell3& cell, const Cell3& c) {
  using Kind = Path<3>::Kind;
  const std::optional<Arrival> arrival = follow_link(model, cell, c);
  if (!arrival) return {center_of(cell), as_vec(c), as_vec(c), Kind::leaving};
  return {center_of(cell), as_vec(c), as_vec(arrival->c),
          arrival->c == c ? Kind::straight : Kind::turned, solid(arrival->cell)};
}

void add_links_of(const Cell3& cell, const Model& model, std::span<const Obstacle> obstacles,
                  const SolidMask& solid, std::span<const double> max_arms,
                  std::vector<BodyLink>& links) {
  const Directions directions = model.directions();
  const double clearance = nearest(obstacles, center_of(cell)).distance;
  std::array<Path<3>, D3Q27::size> paths{};
  std::array<Contact, D3Q27::size> cuts;
  for (int q = 0; q < directions.size(); ++q) {
    if (directions[q] == Cell3{}) continue;
    paths[q] = path_of(model, solid, cell, directions[q]);
    if (paths[q].ends_in_solid || clearance <= norm(paths[q].first))
      cuts[q] = find_cut(obstacles, paths[q], model.walls);
  }
  for (int q = 0; q < directions.size(); ++q) {
    const Contact& cut = cuts[q];
    if (!cut) continue;
    const int back = directions.opposite(q);
    const bool fluid_behind = paths[back].kind != Path<3>::Kind::leaving && !cuts[back];
    const bool needs_stand_in = !fluid_behind && model.damps_in_gaps();
    const LinkWeights weights = needs_stand_in ? parabolic(cut.distance, 0.5)
                                               : link_weights(model.walls, model.relaxation_time(),
                                                              cut.distance, fluid_behind);
    links.push_back(cut_link(cell, q, directions, paths[q], cut, fluid_behind, weights,
                             {cut.obstacle->pivot, max_arms[cut.obstacle->body]}));
  }
}

}  // namespace

std::vector<BodyLink> find_body_links(const Model& model, const Obstacles& obstacles,
                                      const SolidMask& solid, const Slab& slab, int threads) {
  std::vector<double> max_arms;
  std::ranges::transform(model.bodies, std::back_inserter(max_arms),
                         [&](const Body& body) { return max_arm(model, body); });
  std::vector<std::vector<BodyLink>> by_row(model.grid.cells[1]);
  exec::for_each_in_turn(threads, slab.local_rows(), [&](int row) {
    const int y = slab.global(row);
    const Obstacles in_row =
        overlapping(obstacles, with_links(model.grid, all_cells(model.grid).layer(1, y)));
    for (const Cell3& cell : solid.boundary_cells(y)) {
      const Box3 near = Box3{center_of(cell), center_of(cell)}.grown(link_reach_on(model.grid));
      add_links_of(cell, model, overlapping(in_row, near), solid, max_arms, by_row[y]);
    }
  });
  std::vector<BodyLink> links;
  links.reserve(std::transform_reduce(by_row.begin(), by_row.end(), std::size_t{0}, std::plus(),
                                      std::ranges::size));
  for (std::vector<BodyLink>& row : by_row)
    std::ranges::copy(std::exchange(row, {}), std::back_inserter(links));
  return links;
}

std::vector<CellBehind> find_cells_behind(const Model& model, std::span<BodyLink> links,
                                          const Slab& slab) {
  const Directions directions = model.directions();
  std::vector<CellBehind> cells;
  for (int index = 0; index < std::ssize(links); ++index) {
    LinkWeights& weights = links[index].weights;
    if (const BodyLink& link = links[index]; link.is_in_gap && weights.behind != 0) {
      weights.opposite_behind = std::exchange(weights.behind, 0);
      cells.push_back({link.at, index, link.toward, link.back, true});
      continue;
    }
    const std::optional<Arrival> behind =
        follow_link(model, links[index].at, directions[links[index].back]);
    if (!behind || !slab.holds(behind->cell[1])) continue;
    const auto back = static_cast<std::uint8_t>(directions.of(behind->c));
    CellBehind cell{behind->cell,
                    index,
                    static_cast<std::uint8_t>(directions.opposite(back)),
                    back,
                    false,
                    0,
                    1};
    if (back != links[index].back && weights.behind != 0) {
      cell.toward_weight = std::exchange(weights.behind, 0);
      cell.back_weight = std::exchange(weights.opposite_behind, 1);
    }
    if (weights.opposite_behind != 0) cells.push_back(cell);
  }
  return cells;
}

}  // namespace wakeline::lattice
