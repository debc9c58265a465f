#include "wakeline/lattice/disturbance.hpp"

#include "wakeline/lattice/kernels/cuts.hpp"
#include "wakeline/lattice/start/initial_state.hpp"

namespace wakeline::lattice {
namespace {

/// The peak of the stream function, over the flow's speed times the eddy's size.
constexpr double beside_a_body = 0.03, in_the_open = 1e-4;
/// In units of the eddy's size: how far it reaches from its core, and over what distance it rises
/// from a surface.
constexpr double eddy_reach = 2, eddy_rise = 0.5;

double smooth_step(double x) {
  x = clamped(x, 0, 1);
  return x * x * (3 - 2 * x);
}

/// A stream that nothing shears is stable, and must stay exactly as it is.
bool is_sheared(const Model& model) {
  return !model.bodies.empty() || !model.forces.empty() ||
         model.initial_velocity.varies_in_space() || model.count_sides(Boundary::Type::wall) > 0 ||
         model.count_sides(Boundary::Type::inlet) > 1 ||
         std::ranges::any_of(model.boundaries, &VectorFormula::varies_in_space,
                             &Boundary::velocity);
}

}  // namespace

Disturbance::Disturbance(const Model& model, const Obstacles& obstacles, double speed)
    : grid_(model.grid), point_(Shape::circle(grid_.spacing)) {
  const auto add = [&](const Obstacle& core, double size, double strength) {
    const double cells = size / grid_.spacing;
    eddies_.push_back(
        {core, cells, strength * speed / model.units().speed(),
         overlapping(obstacles, core.bounds().grown((eddy_reach + eddy_rise) * cells + 1))});
  };
  const auto may_be_unstable = [&](double size) {
    return speed * size / model.viscosity > least_unstable_reynolds;
  };

  for (const Obstacle& obstacle : obstacles) {
    const double length = model.bodies[obstacle.body].length();
    if (!obstacle.hollow && may_be_unstable(length))
      add(obstacle, std::min(length, model.reference_length), beside_a_body);
  }
  const Vec3 domain = grid_.bounds().size();
  const double width = std::min(domain.x(), domain.y());
  if (!eddies_.empty() || model.setting.patch.level > 0 || !model.setting.inner_bodies.empty() ||
      !is_sheared(model) || !may_be_unstable(width))
    return;
  point_ = point_.shifted({0.31 * domain.x(), 0.57 * domain.y(), 0});
  add({point_, grid_.spacing, 0, false}, width / 4, in_the_open);
}

/// At the centres of a row's cells. Empty if no eddy reaches it.
std::vector<double> Disturbance::stream_function(int y) const {
  std::vector<double> psi;
  const Block row = all_cells(grid_).layer(1, y);
  for (const Eddy& eddy : eddies_) {
    const Box3 box = eddy.core.bounds().grown(eddy_reach * eddy.size);
    if (y < box.low.y() - 1 || y > box.high.y()) continue;
    psi.resize(row.count());
    Block cells = row;
    for (const int axis : {0, 2}) {
      const auto index = [&](double at) { return int(clamped(at, 0, grid_.cells[axis])); };
      cells = cells.along(axis, index(box.low[axis]), index(std::ceil(box.high[axis])));
    }
    const int bounded_axes = eddy.core.outline() != nullptr && grid_.periodic[2] ? 2 : 3;
    cells.for_each([&](const Cell3& cell) {
      const Vec3 at = center_of(cell);
      const double fall = smooth_step(1 - eddy.core.clearance(at) / (eddy_reach * eddy.size));
      if (fall == 0) return;
      const Contact closest = nearest(eddy.near, at);
      double room = closest ? closest.distance : INFINITY;
      for (int axis = 0; axis < bounded_axes; ++axis)
        room = std::min({room, at[axis], grid_.cells[axis] - at[axis]});
      psi[row.place(cell)] +=
          eddy.speed * eddy.size * fall * smooth_step((room - 1) / (eddy_rise * eddy.size));
    });
  }
  return psi;
}

/// The potential is the stream function times this. In space it leans off every plane of symmetry,
/// and varies along a span.
Vec3 Disturbance::axis_at(int z) const {
  if (dimensions_of(grid_) == 2) return {0, 0, 1};
  const double lean = std::cos(2 * std::numbers::pi * z / grid_.cells[2] + 2.5);
  return {0.3 * lean, 0.5 * lean, 1};
}

void Disturbance::add_to(Subdomain& subdomain, Rows rows) const {
  const Block cells = all_cells(grid_).layer(1, 0);
  std::vector<Vec3> axes(grid_.cells[2]);
  for (int z = 0; z < grid_.cells[2]; ++z) axes[z] = axis_at(z);
  const auto potential = [&](const std::vector<double>& psi, int x, int z) {
    const Cell3 cell{x, 0, (z + grid_.cells[2]) % grid_.cells[2]};
    return psi.empty() || !cells.contains(cell) ? Vec3{} : psi[cells.place(cell)] * axes[cell[2]];
  };
  std::vector<double> below, middle = stream_function(rows.first - 1),
                             above = stream_function(rows.first);
  Backend::Row row;
  for (int y = rows.first; y < rows.end(); ++y) {
    below = std::exchange(middle, std::exchange(above, stream_function(y + 1)));
    if (below.empty() && middle.empty() && above.empty()) continue;
    subdomain.read_row(y, row);
    for_each_cell(row, dimensions_of(grid_), [&](std::size_t place, auto& f) {
      const Cell3 cell = cells.cell_at(std::ptrdiff_t(place));
      const int x = cell[0], z = cell[2];
      const Vec3 gain = curl({potential(middle, x + 1, z) - potential(middle, x - 1, z),
                              potential(above, x, z) - potential(below, x, z),
                              potential(middle, x, z + 1) - potential(middle, x, z - 1)}) /
                        2;
      if (gain != Vec3{}) f = shifted(f, {0, to_vector(gain / moments(f).density())});
    });
    subdomain.write_row(y, row);
  }
}

}  // namespace wakeline::lattice
