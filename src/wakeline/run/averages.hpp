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

    void add(const BodyQuantity::Values& values);
    void persist(Archive& archive) { archive(quantities, lift); }
  };
  struct Probe {
    std::array<Statistics, ProbeQuantity::names.size()> quantities;

    const Statistics& operator[](ProbeQuantity::Index index) const { return quantities[index]; }

    void add(const ProbeQuantity::Values& values);
    void persist(Archive& archive) { archive(quantities); }
  };

  Averages() = default;
  explicit Averages(const lattice::Model& model)
      : bodies(model.bodies.size()), probes(model.probes.size()) {}

  void add(const lattice::Model& model, const lattice::Readings& readings);
  void persist(Archive& archive) { archive(bodies, probes, kinetic_energy); }

  std::vector<Body> bodies;
  std::vector<Probe> probes;
  Statistics kinetic_energy;  ///< sampled at inspections
};

}  // namespace wakeline
