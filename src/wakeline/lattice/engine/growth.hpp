#pragma once

#include "wakeline/lattice/hierarchy.hpp"

namespace wakeline {

/// Watches for an instability that is still too weak for the change metrics, or that a fading start
/// hides. It compares the peaks of some signs from one span of inspections to the next: the change,
/// the change of the lift, and the flow's departure from each of its mirror images.
class GrowthWatch {
 public:
  /// Every rank must call it, at each inspection.
  void add(const lattice::Hierarchy& solver, const lattice::Inspection::Change& change,
           int interval);
  /// On the root.
  bool has_faded() const { return fading_spans_ >= 2; }

  void persist(Archive& archive) {
    archive({{"peaks", peaks_},
             {"last_peaks", last_peaks_},
             {"lifts", lifts_},
             {"inspections", inspections_},
             {"fading_spans", fading_spans_}});
  }

 private:
  using Signs = std::array<double, 5>;

  Signs peaks_{};
  std::optional<Signs> last_peaks_;
  std::vector<Vec3> lifts_;
  int inspections_ = 0, fading_spans_ = 0;
};

}  // namespace wakeline
