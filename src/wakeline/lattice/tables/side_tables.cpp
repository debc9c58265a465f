#include "wakeline/lattice/tables/side_tables.hpp"

#include <algorithm>

#include "wakeline/lattice/hydrostatics.hpp"

namespace wakeline::lattice {
namespace {

/// Steps over which a body's mass error is corrected. Far more than outlet::delay, to be stable.
constexpr double correction_steps = 256;

bool is_open_outlet(const Boundary& boundary) {
  return boundary.type == Boundary::Type::outlet && !boundary.zou_he;
}

bool changes_in_time(const Boundary& boundary) { return boundary.velocity.uses('t'); }

}  // namespace

SideTables::SideTables(const Model& model, const Plan& plan, Batch& batch)
    : model_(model), plan_(plan), perimeter_(model.grid), batch_(batch) {
  batch_.mass_corrections.resize(Batch::max_steps * model.bodies.size());
  batch_.side_terms.shape(plan.slots, std::ranges::any_of(model.boundaries, changes_in_time));
  for (int k = 0; k < batch_.side_terms.rows(); ++k) {
    for (int number = 0; number < model_.sides(); ++number) {
      if (changes_in_time(model.boundaries[number])) continue;
      tabulate_terms(Side::numbered(number), 0, batch_.side_terms.row(k));
    }
  }
}

void SideTables::tabulate(const Feedback& feedback) {
  if (batch_.side_terms.stride != 0) ++batch_.side_terms.revision;
  tabulate_mass_corrections(feedback);
  for (int number = 0; number < model_.sides(); ++number) {
    const Boundary& boundary = model_.boundaries[number];
    for (int k = 0; k < batch_.steps; ++k) {
      const std::int64_t step = batch_.done + k + 1;
      const double time =
          (boundary.zou_he ? double(step) : batch_.halfway(k)) * model_.units().time;
      batch_.side_amplitudes[k][number] =
          boundary.type == Boundary::Type::outlet
              ? outlet_density(number, feedback.net_outflow.seen_by(step), time)
              : boundary.ramp_factor(time);
      if (changes_in_time(boundary)) {
        tabulate_terms(Side::numbered(number), time, batch_.side_terms.row(k));
      }
    }
  }
}

/// rho - 1, in lattice units.
double SideTables::outlet_density(int side, double net_outflow, double time) const {
  const double given = outlet_overpressure(model_, side, time) / model_.units().gauge_pressure(1);
  if (model_.boundaries[side].zou_he) return given;
  return given + plan_.sides[side].impedance * net_outflow / std::max(plan_.outlet_cells, 1);
}

/// An outlet lets out the little that an outline makes.
void SideTables::tabulate_mass_corrections(const Feedback& feedback) {
  const bool has_outlet = model_.whole().count_sides(Boundary::Type::outlet) > 0;
  auto mass_correction = batch_.mass_corrections.begin();
  for (std::int64_t step = batch_.done + 1; step <= batch_.done + batch_.steps; ++step) {
    for (std::size_t body = 0; body < model_.bodies.size(); ++body) {
      const bool is_left = has_outlet && !model_.is_leaky(model_.bodies[body]);
      const double error = is_left ? 0 : feedback.mass_error[body].seen_by(step);
      *mass_correction++ =
          error == 0 ? 0 : -error / (correction_steps * plan_.correction_weights[body]);
    }
  }
}

void SideTables::tabulate_terms(Side side, double time, double* side_terms) {
  if (!plan_.is_listed[side.number()]) return;
  const Boundary& boundary = model_.boundaries[side.number()];
  const Directions directions = model_.directions();
  sample_velocity(side, time);
  struct Slot {
    Vec3 leaving;
    double weight;
    std::ptrdiff_t beside;  // how far on its point is among the halves
  };
  std::vector<Slot> slots;
  for (int t = 0; t < directions.crossing(); ++t) {
    const Cell3 leaving = slot_direction(model_.dimensions(), side, t, -side.inward());
    slots.push_back(
        {as_vec(leaving), directions.weight(directions.of(leaving)),
         halves_.place(offset_by(halves_.low, slot_direction(model_.dimensions(), side, t, 0)))});
  }
  double* term = side_terms + std::size_t(perimeter_.start(side.number())) * slots.size();
  perimeter_.cells(side).for_each([&](const Cell3& cell) {
    const Vec3* velocity = &velocities_[middle_of(cell)];
    // The wall term uses the reference density: the local one would leak mass.
    for (const Slot& slot : slots)
      *term++ = is_open_outlet(boundary)
                    ? 2 * slot.weight
                    : -6 * slot.weight * dot(slot.leaving, velocity[slot.beside]);
    if (!boundary.zou_he) return;
    double* own = term - slots.size();
    *own++ = side.inward() * (*velocity)[side.axis];
    for (const int axis : axes_across(side.axis)) *own++ = (*velocity)[axis];
  });
  if (model_.damps_at_walls() && boundary.type == Boundary::Type::wall)
    add_damping_terms(side, side_terms);
}

/// `damp_at_wall` takes the cell's momentum, and this makes that relative to the wall's.
void SideTables::add_damping_terms(Side side, double* side_terms) const {
  using Slot = Slots<D3Q27>;
  const std::array axes = axes_across(side.axis);
  for (const SideCell& cell : plan_.side_cells.all()) {
    if (cell.side != side.number() || cell.used_slots == 0) continue;
    const Vec3& velocity = velocities_[middle_of(cell.at)];
    add_along_wall<Slot>(cell, 2 * Vec2{velocity[axes[0]], velocity[axes[1]]},
                         {side_terms + std::size_t(Slot::count) * cell.index, Slot::count});
  }
}

/// Of a cell's face, among the halves.
std::ptrdiff_t SideTables::middle_of(const Cell3& cell) const {
  Cell3 middle = halves_.low;
  for (const int axis : {0, 1, 2}) middle[axis] += halves_.size(axis) > 1 ? 2 * cell[axis] + 1 : 0;
  return halves_.place(middle);
}

void SideTables::sample_velocity(Side side, double time) {
  const VectorFormula& velocity = model_.boundaries[side.number()].velocity;
  halves_ = {{}, {1, 1, 1}};
  for (int axis = 0; axis < model_.dimensions(); ++axis)
    halves_.high[axis] = 2 * model_.grid.cells[axis] + 1;
  halves_ = halves_.layer(side.axis, side.high ? halves_.high[side.axis] - 1 : 0);
  const std::array varies{velocity.uses('x'), velocity.uses('y'), velocity.uses('z')};
  const double speed = model_.units().speed();
  velocities_.clear();
  halves_.for_each([&](const Cell3& half) {
    Cell3 alike = half;
    for (const int axis : {0, 1, 2}) alike[axis] = varies[axis] ? half[axis] : halves_.low[axis];
    velocities_.push_back(alike == half
                              ? velocity.at(0.5 * model_.grid.spacing * as_vec(half), time) / speed
                              : velocities_[halves_.place(alike)]);
  });
  if (model_.boundaries[side.number()].type == Boundary::Type::wall) hold_edges_still(side);
}

/// Where a wall meets another, the edge stands still. Nor does it move through a slip side.
void SideTables::hold_edges_still(Side side) {
  for (int number = 0; number < model_.sides(); ++number) {
    const Side met = Side::numbered(number);
    const Boundary& other = model_.boundaries[number];
    if (met.axis == side.axis || !other.is_closed()) continue;
    halves_.layer(met.axis, met.high ? halves_.high[met.axis] - 1 : 0)
        .for_each([&](const Cell3& half) {
          Vec3& velocity = velocities_[halves_.place(half)];
          velocity[met.axis] = 0;
          if (other.type == Boundary::Type::wall) velocity = {};
        });
  }
}

}  // namespace wakeline::lattice
