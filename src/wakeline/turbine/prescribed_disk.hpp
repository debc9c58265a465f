#pragma once

#include "wakeline/turbine/rings.hpp"
#include "wakeline/turbine/rotor.hpp"

namespace wakeline::turbine {

/// A uniformly loaded disk whose thrust follows from a coefficient.
class DiskRotor final : public Rotor {
 public:
  DiskRotor(const Turbine& turbine, double spacing);

  std::span<const Vec3> nodes() override { return samples_.positions; }
  void sense(std::span<const Vec3> wind) override;
  Loads act(std::vector<ForcePoint>& points) override;

 private:
  Loads by_local_speed() const;
  Loads by_upstream_speed() const;
  double thrust(double coefficient, double speed) const;

  Turbine turbine_;
  PrescribedDisk disk_;
  DiskPoints samples_, forces_;
  double speed_ = 0;
};

}  // namespace wakeline::turbine
