#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "wakeline/validation/validation.hpp"

namespace wakeline {

/// The first body's readings over a run's averaging window.
class History {
 public:
  History(CaseRunner& run, const Case& definition);

  LatticeEngine& engine() const { return *engine_; }

  using Quantity = std::function<double(const lattice::Readings::Load&)>;
  std::vector<double> of(const Quantity& quantity) const;
  /// z, where Re(z exp(2 pi i f t)) is the quantity's part at `frequency`. The window must hold
  /// whole periods.
  std::complex<double> harmonic(const Quantity& quantity, double frequency) const;

 private:
  std::vector<lattice::Readings::Load> loads_;
  std::unique_ptr<LatticeEngine> engine_;
};

double mean_of(const std::vector<double>& values);
/// The root mean square of the change from step to step.
double roughness_of(const std::vector<double>& values);
/// Half of peak to peak, in each whole cycle about the mean.
std::vector<double> cycle_amplitudes(const std::vector<double>& values);

}  // namespace wakeline
