#pragma once

#include "wakeline/lattice/kernels/phases.hpp"

// One time step of the lattice Boltzmann method, in lattice units. Both back ends run it: the CPU
// for one row at a time, and a device by queueing launches over all rows.
//
// A cell at x has a population f_q for each lattice velocity c_q, whose weight is w_q. G is a
// population after its collision, and -q is the direction opposite to q. The flow is in their
// moments, with a the acceleration by body forces:
//
//     rho = Σ f_q        rho u = Σ c_q f_q + rho a / 2        p = (rho - 1) / 3
namespace wakeline::lattice {

/// Takes the fluid from G(t) to G(t + 1). `lists` has the links and cells of the rows that
/// `lattice` covers, and `lattice.for_each` runs a phase for all their items, in any order.
template <class Lattice>
void advance(Lattice& lattice, const StepLists& lists) {
  // f_q(x) = G_q(x - c_q)
  lattice.stream();

  // Where x - c_q is beyond a side or a fixed body's surface, the boundary gives f_q. A wall that
  // lies halfway gives f_q(x) = G_-q(x) + 6 w_q c_q·u_wall; kernels/walls.hpp has the others.
  lattice.for_each(ApplyBoundary{}, lists.side_links, lists.body_links);

  // Where it is on another level, f_q comes from a ghost cell that that level has filled.
  lattice.for_each(ApplyBoundary{}, lists.interface_links);

  // The outermost cells along an inlet get their exact rho u, and along a Zou–He outlet their rho.
  lattice.for_each(ImposeSideValues{}, lists.imposed_cells);

  // The cells from which the other level will fill its ghosts give it their moments.
  lattice.for_each(GiveMoments{}, lists.donors);

  // G_q = f_q - (f_q - f_eq,q) / tau + the force's term, with nu = (tau - 1/2) / 3. That is BGK;
  // kernels/trt.hpp and kernels/central_moments.hpp relax different moments at different rates.
  lattice.collide();

  // Streaming is in place, so the G that the next step's boundaries need are saved now: those
  // of the cells at a boundary, and of the cells behind them that interpolated walls also read.
  lattice.for_each(MeasureAndSave{}, lists.probe_weights, lists.side_cells, lists.body_links,
                   lists.cells_behind);
}

/// The saving with which `advance` ends, alone: for when the host has written the populations.
template <class Lattice>
void save_for_next_step(Lattice& lattice, const StepLists& lists) {
  lattice.for_each(Save{}, lists.side_cells, lists.body_links, lists.cells_behind);
}

/// Comes before `advance` if any body moves. Each body is already at its place for t + 1, with a
/// predicted velocity, and the cells still hold G(t). The formulas are in kernels/moving_cuts.hpp,
/// kernels/moving_boundary.hpp and kernels/structure.hpp.
template <class Bodies>
void move_bodies(Bodies& bodies) {
  // Which cells has each body covered or uncovered, and which links does it now cut?
  bodies.find_changes();

  // A covered cell gives the body its momentum. An uncovered one is refilled from its neighbours.
  bodies.for_each_change(CoverOrUncover{});

  // F = Σ (G_q + f_-q) c_q over the links (momentum exchange), at the predicted velocity.
  bodies.for_each_link(AddTrialLoad{});

  // M dv/dt = F(v) - damping v - stiffness x + weight + buoyancy, which also places the body for t
  // + 2.
  bodies.solve_motion();

  // The links return f_-q from a wall that moves at v, to where streaming will pick it up.
  bodies.for_each_link(BounceBack{});

  // Where a shaft runs through a side, that has saved its G too early.
  bodies.save_at_pierced_sides();
}

}  // namespace wakeline::lattice
