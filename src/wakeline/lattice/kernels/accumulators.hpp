#pragma once

#include "wakeline/exec/fixed_point.hpp"
// All that a step measures is a sum over links or cells. The kernels add to an array of fixed-point
// accumulators, one array for each step, and AccumulatorReader turns it into readings.
namespace wakeline::lattice {

/// The sums over a probe's or a sensor's cells, each times the cell's weight, in lattice units.
/// `measure` of probes.hpp adds to them, and AccumulatorReader::point converts them.
struct PointSums {
  /// `covered` is the weight of the cells that are inside a moving body.
  enum : int { ux, uy, uz, excess_density, covered, size };
};

/// The sums over a body's links. A plane flow has the first four, which start as Dof does. Torques
/// are over Pivot::max_arm.
struct BodySums {
  enum : int { fx, fy, torque_z, created_mass, fz, torque_x, torque_y, size };
};

/// The sums of a moving body; Ledger says what they mean. Momenta and masses are in
/// exec::fine_scale, and counts are whole numbers.
struct MotionAccumulators {
  /// Counted from `cover` for the cells that it covers, and from `uncover` for those it uncovers.
  struct Cells {
    static constexpr int momentum = 0, excess_mass = 3, count = 4;
  };

  static constexpr int link_cme = 0, link_wen = 3, link_dm = 6;
  static constexpr int cover = 7, uncover = 12;
  static constexpr int eq_only = 17, no_donor = 18, too_fast = 19;
  /// Not sums but the bits of doubles, which one rank sets and the others leave at zero.
  static constexpr int displacement = 20, velocity = 26, attitude = 32;
  static constexpr int size = 36;
};

/// Where each sum, or group of sums, starts among one step's accumulators.
struct AccumulatorLayout {
  static constexpr int inflow = 0, outflow = 1, outflow_trend = 2, unhealthy_cells = 3;
  int bodies = 0, probes = 0, sensors = 0, moving_bodies = 0, shares = 0, contacts = 0;

  /// The unit of the flows through the sides and of BodySums. It leaves room for a grid's largest.
  double scale = exec::fixed_scale;

  static constexpr int body(int index) { return 4 + BodySums::size * index; }
  constexpr int probe(int index) const { return body(bodies) + PointSums::size * index; }
  constexpr int sensor(int index) const { return probe(probes + index); }
  constexpr int motion(int mover) const {
    return sensor(sensors) + MotionAccumulators::size * mover;
  }
  /// PointSums for one cell of a probe that a moving body can come near.
  constexpr int share(int index) const { return motion(moving_bodies) + PointSums::size * index; }
  /// PointSums for the pressure where a body touches a side or another body.
  constexpr int contact(int index) const { return share(shares + index); }
  constexpr int size() const { return contact(contacts); }
};

}  // namespace wakeline::lattice
