#pragma once

#include <optional>
#include <vector>

#include "wakeline/core/frequency.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/run/lattice/quantities.hpp"

namespace wakeline {

/// Statistics over the steps of the averaging window.
struct Averages {
  struct Body {
    struct Motion {
      Statistics angle;
      std::array<FrequencyMeter, Freedom::count> meters;

      void persist(Archive& archive) { archive(angle, meters); }
    };

    std::array<Statistics, BodyQuantity::names.size()> quantities;
    FrequencyMeter lift;
    std::optional<Motion> motion;  ///< of a moving body

    const Statistics& operator[](BodyQuantity::Index index) const { return quantities[index]; }
    /// Empty unless the lift oscillates.
    std::optional<double> strouhal(const lattice::Model& model) const;

    /// These three are of a moving body, by Freedom, in metres or degrees.
    const Statistics& displacement(int freedom) const;
    double amplitude(int freedom) const;
    /// In Hz. Empty unless it oscillates.
    std::optional<double> frequency(int freedom, const lattice::Model& model) const;

    void add(const BodyQuantity::Values& values, double angle);
    void persist(Archive& archive) { archive(quantities, lift, motion); }
  };
  struct Probe {
    std::array<Statistics, ProbeQuantity::names.size()> quantities;

    const Statistics& operator[](ProbeQuantity::Index index) const { return quantities[index]; }

    void add(const ProbeQuantity::Values& values);
    void persist(Archive& archive) { archive(quantities); }
  };

  Averages() = default;
  explicit Averages(const lattice::Model& model);

  void add(const lattice::Model& model, const lattice::Readings& readings);
  void persist(Archive& archive) { archive(bodies, probes, sensors, kinetic_energy); }

  std::vector<Body> bodies;
  std::vector<Probe> probes, sensors;
  Statistics kinetic_energy;  ///< sampled at inspections
};

}  // namespace wakeline
