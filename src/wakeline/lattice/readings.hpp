#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/geometry/rigid.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// The mass and momentum that a moving body exchanged with the fluid in one step, unfiltered.
/// Forces are impulses over the time step. In a periodic box, the fluid gains
///
///     momentum  (-link_cme - node_cover + node_uncover) dt
///     mass      link_dm - mass_cover + mass_uncover
struct Ledger {
  Vec3 link_cme;                  ///< the momentum exchanged along the links
  Vec3 link_wen_correction;       ///< the wall's velocity times link_dm
  Vec3 node_cover, node_uncover;  ///< the momentum of the cells that it covered and uncovered
  double link_dm = 0, mass_cover = 0, mass_uncover = 0;
  int covered = 0, uncovered = 0;  ///< cells
  /// Uncovered cells refilled with equilibrium alone, and those with no neighbour to refill from.
  int eq_only = 0, no_donor = 0;

  void persist(Archive& archive) {
    archive({{"link_cme", link_cme},
             {"link_wen_correction", link_wen_correction},
             {"node_cover", node_cover},
             {"node_uncover", node_uncover},
             {"link_dm", link_dm},
             {"mass_cover", mass_cover},
             {"mass_uncover", mass_uncover},
             {"covered", covered},
             {"uncovered", uncovered},
             {"eq_only", eq_only},
             {"no_donor", no_donor}});
  }
};

/// A force, and a torque about a body's pivot.
struct Wrench {
  Vec3 force, torque;

  static Wrench of(const Vec3& force, const Vec3& arm) { return {force, cross3(arm, force)}; }

  friend Wrench operator+(const Wrench& a, const Wrench& b) {
    return {a.force + b.force, a.torque + b.torque};
  }
  friend Wrench operator-(const Wrench& a, const Wrench& b) {
    return {a.force - b.force, a.torque - b.torque};
  }
  Wrench& operator+=(const Wrench& other) { return *this = *this + other; }
  friend Wrench operator*(double factor, const Wrench& a) {
    return {factor * a.force, factor * a.torque};
  }
};

/// What one step measures, in SI units. In a plane flow it is per metre of span.
struct Readings {
  struct Load {
    Vec3 force, torque;
    /// These stay zero for a fixed body. The velocity is its wall's during the step.
    DofVector displacement, velocity;
    Attitude attitude = upright;  ///< of a body that tumbles
    Ledger ledger;

    void persist(Archive& archive) {
      archive({{"force", force},
               {"torque", torque},
               {"displacement", displacement},
               {"velocity", velocity},
               {"attitude", attitude},
               {"ledger", ledger}});
    }
  };
  struct Point {
    Vec3 velocity;
    double pressure = 0;

    void persist(Archive& archive) { archive({{"velocity", velocity}, {"pressure", pressure}}); }
  };

  std::int64_t step = 0;
  std::vector<Load> bodies;
  std::vector<Point> probes, sensors;
  double inflow = 0, outflow = 0;  ///< kg/s through the outermost cells of inlets and outlets

  void persist(Archive& archive) {
    archive({{"step", step},
             {"bodies", bodies},
             {"probes", probes},
             {"sensors", sensors},
             {"inflow", inflow},
             {"outflow", outflow}});
  }
};

/// The whole fluid at one step.
struct Inspection {
  /// Root mean square change a step; that of velocity is over the reference speed.
  struct Change {
    double ux, uy, uz, density;

    void persist(Archive& archive) {
      archive({{"ux", ux}, {"uy", uy}, {"uz", uz}, {"density", density}});
    }
  };

  double fluid_cells = 0;
  double kinetic_energy = 0;  ///< the mean of |u|²/2
  double mean_density = 0;
  double compression = 0;  ///< the rms of the density's departure from the fluid's, over that
  double max_mach = 0;
  std::optional<Change> change;
  /// The middle one of the cells outside the health guard's limits.
  std::optional<Cell3> unhealthy_cell;
  int unhealthy_patch = 0;
};

}  // namespace wakeline::lattice
