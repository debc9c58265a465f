#pragma once

#include <optional>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/lattice/model.hpp"
#include "wakeline/lattice/readings.hpp"

namespace wakeline::lattice {

/// Where an external body is to be after the next step, and its wall's velocity in that step.
struct Target {
  Vec3 offset, velocity;

  void persist(Archive& archive) { archive({{"offset", offset}, {"velocity", velocity}}); }
};

/// What `set_body` is given. An offset or a velocity makes a Target. Without an offset the body
/// stays where it is, and without a velocity its wall is at rest.
struct BodyChange {
  std::optional<Vec3> offset, velocity;
  std::optional<double> angular_velocity;
};

/// What `set_body` and `set_jet` have set for one body in place of its model, in SI units.
struct Controls {
  std::optional<Target> pending;
  std::optional<double> angular_velocity;
  std::vector<std::optional<double>> flow_rates;  ///< by jet

  double spin_at(const Body& body, double time) const {
    return angular_velocity ? *angular_velocity : body.angular_velocity({}, time);
  }
  double flow_rate_at(const Body& body, int jet, double time) const {
    const std::optional<double>& set = flow_rates[jet];
    return set ? *set : body.jets[jet].flow_rate({}, time);
  }

  /// Throws InputError, and then changes nothing. `index` is the body's, and `now` is the last
  /// step.
  void change(const Model& model, int index, const Readings& now, const BodyChange& change);

  void persist(Archive& archive) {
    archive(
        {{"pending", pending}, {"angular_velocity", angular_velocity}, {"flow_rates", flow_rates}});
  }
};

}  // namespace wakeline::lattice
