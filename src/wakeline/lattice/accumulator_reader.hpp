#pragma once

#include <array>
#include <functional>
#include <span>

#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/lattice/readings.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Turns one step's accumulators into SI readings.
class AccumulatorReader {
 public:
  AccumulatorReader(const Model& model, const Plan& plan, std::span<const exec::Fixed> accumulators,
                    const HydrostaticPressure& hydrostatic)
      : model_(model),
        plan_(plan),
        units_(model.units()),
        accumulators_(accumulators),
        hydrostatic_(hydrostatic) {}

  /// These are in lattice units.
  double scalar(int at, double scale = exec::fixed_scale) const {
    return exec::from_fixed(accumulators_[at], scale);
  }
  /// Of a flow through the sides, or of BodySums.
  double large_sum(int at) const { return scalar(at, plan_.accumulators.scale); }
  int count(int at) const { return static_cast<int>(accumulators_[at]); }
  Kinematics state_of(const MovingBody& body) const;
  /// The sum of rho - 1 over the cells that a body uncovered, minus that over those it covered.
  double excess_mass_uncovered(const MovingBody& body) const;

  Readings::Load load_on(int body, const Rotation& turn) const;
  Ledger ledger_of(const MovingBody& body) const;
  /// `states` are the moving bodies', and `spin_of` gives a fixed one's angular velocity.
  Readings::Point probe(int index, double time, std::span<const Kinematics> states,
                        const std::function<double(int body)>& spin_of) const;
  Readings::Point sensor(int index) const;

 private:
  Vec3 vector(int at, double scale = exec::fixed_scale) const {
    return {scalar(at, scale), scalar(at + 1, scale), scalar(at + 2, scale)};
  }
  Readings::Point point(const exec::Fixed* sums) const;
  std::array<exec::Fixed, PointSums::size> sum_of_shares(const ProbeSite& site, const Vec3& at,
                                                         const Obstacles& moving) const;
  Readings::Point near_moving_body(int index, std::span<const Kinematics> states) const;

  const Model& model_;
  const Plan& plan_;
  Units units_;
  std::span<const exec::Fixed> accumulators_;
  HydrostaticPressure hydrostatic_;
};

}  // namespace wakeline::lattice
