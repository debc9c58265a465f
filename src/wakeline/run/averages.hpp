#pragma once

#include <optional>
#include <vector>

#include "wakeline/core/frequency.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/run/quantities.hpp"

namespace wakeline {

/// Statistics over the steps of the averaging window.
struct Averages {
  struct Body {
    std::array<Statistics, BodyQuantity::names.size()> quantities;
    FrequencyMeter lift;

    const Statistics& operator[](BodyQuantity::Index index) const { return quantities[index]; }
    /// Empty unless the lift oscillates.
    std::optional<double> strouhal(const lattice::Model& model) const;
  };
  using Probe = std::array<Statistics, ProbeQuantity::names.size()>;

  explicit Averages(const lattice::Model& model)
      : bodies(model.bodies.size()), probes(model.probes.size()) {}

  void add(const lattice::Model& model, const lattice::Readings& readings);

  std::int64_t steps = 0;
  std::vector<Body> bodies;
  std::vector<Probe> probes;
  Statistics kinetic_energy;  ///< sampled at inspections
};

}  // namespace wakeline
