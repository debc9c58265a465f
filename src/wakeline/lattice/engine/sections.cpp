#include "wakeline/lattice/engine/sections.hpp"
#include "wakeline/lattice/setup/obstacles.hpp"

namespace wakeline {
namespace {

/// The planes that are tried across a body, besides the one through its middle.
constexpr int trial_planes = 16;

std::vector<Edge> section_of(const lattice::Body& body, const Grid3& grid, const Cut& cut) {
  std::vector<Edge> edges;
  for (const Vec3& shift : lattice::periodic_shifts(body, grid))
    std::ranges::copy(body.shape.shifted(shift).cut(cut.normal, cut.position, grid.bounds()),
                      std::back_inserter(edges));
  return edges;
}

Cut nearest_layer(const Grid3& grid, int normal, double position) {
  const double period = grid.bounds().size()[normal];
  if (grid.periodic[normal])
    position -= period * std::floor((position - grid.origin[normal]) / period);
  return {normal, grid.origin[normal] + (layer_of(grid, {normal, position}) + 0.5) * grid.spacing};
}

/// Its box, as far as the domain has it. Along a periodic axis, that is up to one period.
Box3 reach_of(const lattice::Body& body, const Grid3& grid) {
  Box3 box = body.shape.bounds();
  for (const int axis : {0, 1, 2}) {
    const Box3 domain = grid.bounds();
    if (grid.periodic[axis] && box.size()[axis] < domain.size()[axis]) continue;
    box.low[axis] = clamped(box.low[axis], domain.low[axis], domain.high[axis]);
    box.high[axis] = clamped(box.high[axis], domain.low[axis], domain.high[axis]);
  }
  return box;
}

}  // namespace

Cut cut_through_bodies(const lattice::Model& model, int normal) {
  const Grid3 grid = refined(model.grid, model.finest_level());
  if (model.bodies.empty()) return nearest_layer(grid, normal, grid.bounds().center()[normal]);
  // A plane through a body within a hollow one shows both.
  const lattice::Body& body =
      *std::ranges::max_element(model.bodies, {}, [&](const lattice::Body& each) {
        return std::pair(!each.hollow, norm(reach_of(each, grid).size()));
      });
  const Box3 reach = reach_of(body, grid);
  const Vec3 middle =
      body.shape.is_endless() && normal == 2 ? body.shape.center() : body.shape.bounds().center();
  std::vector positions{middle[normal]};
  for (int n = 0; n < trial_planes; ++n)
    positions.push_back(reach.low[normal] + (n + 0.5) / trial_planes * reach.size()[normal]);
  std::ranges::stable_sort(positions, {}, [&](double at) { return std::abs(at - middle[normal]); });

  // The middle may fall between two parts, or only graze one.
  std::vector<double> lengths;
  for (const double position : positions) {
    double& length = lengths.emplace_back();
    for (const auto& [from, to] : section_of(body, grid, nearest_layer(grid, normal, position)))
      length += norm(to - from);
  }
  const double enough = std::ranges::max(lengths) / 3;
  const auto first = std::ranges::find_if(lengths, [&](double length) { return length >= enough; });
  return nearest_layer(grid, normal, positions[first - lengths.begin()]);
}

std::vector<Edge> section_of_bodies(const lattice::Model& model, std::span<const Solid> shapes,
                                    const Cut& cut) {
  std::vector<Edge> edges;
  for (const Solid* shape = shapes.data(); lattice::Body body : model.bodies) {
    body.shape = *shape++;
    std::ranges::copy(section_of(body, model.grid, cut), std::back_inserter(edges));
  }
  return edges;
}

}  // namespace wakeline
