#pragma once

#include <array>

#include "wakeline/lattice/solver.hpp"

// What is recorded of bodies, probes and sensors at every step. Series and summary share these
// names.
namespace wakeline {

struct BodyQuantity {
  enum Index { fx, fy, torque, cd, cl, offset_x, offset_y };
  static constexpr std::array names{"fx", "fy", "torque", "cd", "cl", "offset_x", "offset_y"};
  static constexpr std::size_t loads = offset_x;
  using Values = std::array<double, names.size()>;

  /// Errors in a smaller load are measured against this.
  static constexpr double least_coefficient = 0.02;

  /// That a coefficient of one stands for.
  static double unit_force(const lattice::Model& model) {
    return 0.5 * model.density * model.reference_speed * model.reference_speed *
           model.reference_length;
  }

  static Values of(const lattice::Model& model, const lattice::Readings::Load& load) {
    const double scale = unit_force(model);
    return {load.force.x(),
            load.force.y(),
            load.torque,
            dot(model.drag_direction, load.force) / scale,
            cross(model.drag_direction, load.force) / scale,
            load.displacement.x(),
            load.displacement.y()};
  }
};

/// What a moving body's series has besides.
struct MotionQuantity {
  // clang-format off
  static constexpr std::array names{
      "angle", "velocity_x", "velocity_y", "angular_velocity",
      "link_cme_x", "link_cme_y", "link_wen_correction_x", "link_wen_correction_y",
      "node_cover_x", "node_cover_y", "node_uncover_x", "node_uncover_y",
      "link_dm", "mass_cover", "mass_uncover",
      "covered", "uncovered", "eq_only", "no_donor"};
  using Values = std::array<double, names.size()>;

  static Values of(const lattice::Readings::Load& load) {
    const lattice::Ledger& ledger = load.ledger;
    return {angle_of(load), load.velocity.x(), load.velocity.y(), load.velocity[Freedom::angle],
            ledger.link_cme.x(), ledger.link_cme.y(),
            ledger.link_wen_correction.x(), ledger.link_wen_correction.y(),
            ledger.node_cover.x(), ledger.node_cover.y(),
            ledger.node_uncover.x(), ledger.node_uncover.y(),
            ledger.link_dm, ledger.mass_cover, ledger.mass_uncover,
            double(ledger.covered), double(ledger.uncovered),
            double(ledger.eq_only), double(ledger.no_donor)};
  }
  // clang-format on

  /// In degrees, from where the case places the body.
  static double angle_of(const lattice::Readings::Load& load) {
    return load.displacement[Freedom::angle] / radians(1);
  }
};

/// Of a probe or a sensor.
struct ProbeQuantity {
  enum Index { ux, uy, pressure };
  static constexpr std::array names{"ux", "uy", "pressure"};
  using Values = std::array<double, names.size()>;

  static Values of(const lattice::Readings::Point& point) {
    return {point.velocity.x(), point.velocity.y(), point.pressure};
  }
};

}  // namespace wakeline
