#pragma once

#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline {

/// A neutral boundary layer, grown on cells of 40 m and 20 m and recorded on cells of 10 m.
class Precursor {
 public:
  static constexpr double hub_height = 70, diameter = 80;

  struct Setting {
    Vec3 size;
    double roughness, speed;  ///< the latter at hub height
    double duration;          ///< of the record
  };

  Precursor(CaseRunner& run, const Setting& setting);

  const Setting& setting() const { return setting_; }
  /// Against the log law, and against channel flow (Lee & Moser 2015), which also has a lid.
  Comparisons surface_layer() const;
  double time_step(double spacing) const;
  /// A run in its inflow, averaged from when the wind has passed through it. The `overrides` place
  /// its turbines.
  Outcome feed(double length, double spacing, std::vector<std::string> overrides,
               const StepObserver& observe = {}) const;

 private:
  std::vector<std::string> on_cells(double spacing, double length) const;
  double profile(const char* quantity, double height) const;

  CaseRunner& run_;
  Setting setting_;
  ScratchFolder folder_;
  NumberTable profiles_;
};

}  // namespace wakeline
