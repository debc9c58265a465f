#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/run/averages.hpp"
#include "wakeline/schema/freedoms.hpp"

namespace wakeline {

class LatticeEngine;

/// Each body, probe and sensor, in that order.
Channels lattice_channels(LatticeEngine& engine);

/// Errors in a smaller load are measured against this.
inline constexpr double least_coefficient = 0.02;

/// The force that a coefficient of one stands for.
inline double unit_force(const lattice::Model& model) {
  return 0.5 * model.density * model.reference_speed * model.reference_speed *
         (model.is_plane() ? model.reference_length : model.reference_area);
}

inline double unit_power(const lattice::Model& model) {
  return unit_force(model) * model.reference_speed;
}

inline std::string displacement_name(int freedom) {
  return (freedom == Dof::angle ? "" : "offset_") + std::string(cases::freedom_names[freedom]);
}

/// What follows from the averages of a body's channel.
struct BodyAverages {
  /// The place of `cd` among its quantities, which the other coefficients follow.
  static int place_of_cd(const lattice::Model& model) { return model.is_plane() ? 3 : 6; }

  /// Those of drag and lift and, in space, of the side force.
  std::span<const Average> coefficients() const {
    return std::span(of).subspan(place_of_cd(model), model.dimensions());
  }
  /// Of those across the stream, the one that swings most.
  const Average& liveliest_lift() const {
    return *std::ranges::max_element(coefficients().subspan(1), {}, &Average::standard_deviation);
  }

  /// Empty unless the lift oscillates.
  std::optional<double> strouhal() const;

  const Average& power() const { return of.end()[moves && model.is_plane() ? -3 : -1]; }
  /// Of a moving body in a plane: the width of the stream that it passes over.
  std::optional<double> swept_height() const;
  /// Of a moving body in a stream. If it takes power, that is over the power of the stream that it
  /// sweeps. If it gives thrust, it is Froude's: the thrust's power over that which it spends.
  std::optional<double> efficiency() const;

  /// These three are of a moving body, by Dof, in metres or degrees.
  const Average& displacement(int freedom) const {
    const std::span listed = cases::listed_freedoms(model.dimensions());
    return of[place_of_cd(model) + model.dimensions() +
              (std::ranges::find(listed, freedom) - listed.begin())];
  }
  double amplitude(int freedom) const {
    return (displacement(freedom).max() - displacement(freedom).min()) / 2;
  }
  /// In Hz. Empty unless it oscillates.
  std::optional<double> frequency(int freedom) const;

  const lattice::Model& model;
  const std::vector<Average>& of;
  bool moves = std::ssize(of) > place_of_cd(model) + 8;  ///< as the length of its channel shows
};

}  // namespace wakeline
