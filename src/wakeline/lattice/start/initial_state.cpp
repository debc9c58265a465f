#include "wakeline/lattice/start/initial_state.hpp"

namespace wakeline::lattice {

namespace {

/// The change of velocity over a cell, from those on its two sides that hold fluid.
Vec3 slope_between(const Flow<double>* low, const Flow<double>& own, const Flow<double>* high) {
  int cells = 0;
  for (const Flow<double>** side : {&low, &high}) {
    if (*side == nullptr || std::isnan((*side)->excess_density)) *side = &own;
    cells += *side == &own ? 0 : 1;
  }
  return (to_vec(high->velocity) - to_vec(low->velocity)) / std::max(cells, 1);
}

/// What a collision leaves of the viscous stress: 3 w (1 - τ) cc : S, with S the strain's shear.
template <std::size_t Size, class Stencil = StencilOf<Size>>
void add_stress(std::array<double, Size>& f, const std::array<Vec3, 3>& along,
                double relaxation_time) {
  const double expansion = (along[0].x() + along[1].y() + along[2].z()) / Stencil::dimensions;
  const Vec3 stretch =
      Vec3{along[0].x(), along[1].y(), along[2].z()} - Vec3{expansion, expansion, expansion};
  const Vec3 shear{along[1].z() + along[2].y(), along[2].x() + along[0].z(),
                   along[0].y() + along[1].x()};
  unroll<Stencil::size>([&](auto q) {
    constexpr double cx = Stencil::cx(q), cy = Stencil::cy(q), cz = Stencil::cz(q);
    f[q] += 3 * Stencil::weight(q) * (1 - relaxation_time) *
            (dot({cx * cx, cy * cy, cz * cz}, stretch) + dot({cy * cz, cz * cx, cx * cy}, shear));
  });
}

/// The equilibrium of central moments or cumulants, which a collision at tau = 1 reaches at once.
template <std::size_t Size>
std::array<double, Size> maxwellian_of(const std::array<double, Size>& f) {
  const std::variant_alternative_t<1, AnyCollision<StencilOf<Size>, double>> collision(1, 0);
  return collision.relax(collision.prepare(f));
}

}  // namespace

InitialState::InitialState(const Model& model, const Plan& plan, const QuietStart* quiet)
    : plan_(plan),
      cells_(all_cells(plan.grid).layer(1, 0)),
      quiet_(quiet),
      takes_maxwellian_(model.has_interfaces() && is_central(model.collision)),
      formula_(model.initial_velocity),
      unit_speed_(model.units().speed()),
      row_(cells_.count() * model.directions().size()) {}

std::vector<Flow<double>> InitialState::flows_in(int y) {
  y = plan_.grid.wrapped({0, y, 0})[1];
  if (!plan_.grid.contains({0, y, 0})) return {};
  std::vector<Flow<double>> flows(cells_.count(), {NAN, {}});
  const bool varies = formula_.uses('x');
  for (int z = 0; z < plan_.grid.cells[2]; ++z) {
    std::optional<Vec3> u;
    for (int x = 0; x < plan_.grid.cells[0]; ++x) {
      const Cell3 cell{x, y, z};
      if (plan_.solid(cell) || (quiet_ != nullptr && quiet_->is_covered(cell))) continue;
      if (varies || !u) u = formula_.at(plan_.grid.center(cell), 0) / unit_speed_;
      const Flow<double> added = quiet_ != nullptr ? quiet_->at(cell) : Flow<double>{};
      flows[cells_.place({x, 0, z})] = {added.excess_density,
                                        to_vector(*u + to_vec(added.velocity))};
    }
  }
  return flows;
}

/// Of the velocity in the middle row.
std::array<Vec3, 3> InitialState::gradient_at(const Cell3& cell) const {
  const auto in = [&](const std::vector<Flow<double>>& flows, int axis,
                      int step) -> const Flow<double>* {
    Cell3 next = cell;
    next[axis] += step;
    if (next[axis] < 0 || next[axis] == plan_.grid.cells[axis]) {
      if (!plan_.grid.periodic[axis]) return nullptr;
      next[axis] -= step * plan_.grid.cells[axis];
    }
    return flows.empty() ? nullptr : &flows[cells_.place(next)];
  };
  const Flow<double>& own = middle_[cells_.place(cell)];
  return {slope_between(in(middle_, 0, -1), own, in(middle_, 0, 1)),
          slope_between(in(below_, 0, 0), own, in(above_, 0, 0)),
          slope_between(in(middle_, 2, -1), own, in(middle_, 2, 1))};
}

[[gnu::flatten]] const Backend::Row& InitialState::row(int y) {
  if (std::exchange(next_row_, y + 1) != y) {
    middle_ = flows_in(y - 1);
    above_ = flows_in(y);
  }
  below_ = std::exchange(middle_, std::exchange(above_, flows_in(y + 1)));
  for_each_cell(row_, dimensions_of(plan_.grid),
                [&]<std::size_t Size>(std::size_t place, std::array<double, Size>& f) {
                  const Flow<double>& flow = middle_[place];
                  if (std::isnan(flow.excess_density)) return f.fill(0);
                  const Cell3 cell = cells_.cell_at(std::ptrdiff_t(place));
                  // Populations are stored after collision, half a step's impulse ahead of the
                  // velocity.
                  const Vec3 pull = to_vec(plan_.accelerations({cell[0], y, cell[2]}));
                  f = equilibrium<StencilOf<Size>>(
                      {flow.excess_density, to_vector(to_vec(flow.velocity) + pull / 2)});
                  if (takes_maxwellian_) f = maxwellian_of(f);
                  if (quiet_ != nullptr) add_stress(f, gradient_at(cell), plan_.relaxation.time);
                });
  return row_;
}

}  // namespace wakeline::lattice
