#pragma once

#include "wakeline/lattice/engine/sampling_window.hpp"
#include "wakeline/lattice/hierarchy.hpp"

namespace wakeline {

/// Which samples the back ends' mean fields hold. There is no room for a set for each start that a
/// stream tries for its window, so a stream has two, which start in turns. The older one that lies
/// within the window counts.
class MeanFields {
 public:
  struct Bank {
    std::int64_t first_sample = 0, samples = 0;
    std::int64_t serves_until = 0;  ///< the latest start of a window that it stands for
    /// The sums of the hydrostatic pressure, which is not on the lattice.
    double pressure = 0;
    Vec3 gradient;

    void persist(Archive& archive) {
      archive({{"first_sample", first_sample},
               {"samples", samples},
               {"serves_until", serves_until},
               {"pressure", pressure},
               {"gradient", gradient}});
    }
  };

  explicit MeanFields(int count) : banks(count) {}

  void add_sample(lattice::Hierarchy& flow, const SamplingWindow& window);
  /// For a resumed run whose window now starts later. A bank goes on if it would lose more steps of
  /// that window than it has from before it.
  void carry_into(const SamplingWindow& window);
  /// Empty if the present flow must stand for the mean.
  std::optional<int> bank_for(const SamplingWindow& window) const;
  /// What a bank's pressures lack.
  lattice::HydrostaticPressure hydrostatic(const lattice::Hierarchy& flow, int bank) const;

  void persist(Archive& archive) { archive({{"banks", banks}}); }

  std::vector<Bank> banks;
};

}  // namespace wakeline
