#pragma once

#include "wakeline/lattice/control_volume.hpp"
#include "wakeline/lattice/hierarchy.hpp"

namespace wakeline {

/// What a lattice run checks of itself during the averaging window. It compares each body's force
/// with a control volume's in short sampling windows, which come ever more rarely.
class Audit {
 public:
  /// Over the windows so far.
  struct Balance {
    int windows = 0;
    lattice::Wrench surface, volume;  ///< sums of the two loads
    double squared_forces = 0, squared_differences = 0;

    /// The rms difference, over the rms force or `least_force` if that is more.
    double mismatch(double least_force) const;
    void persist(Archive& archive) {
      archive({{"windows", windows},
               {"surface", surface.force},
               {"volume", volume.force},
               {"surface_torque", surface.torque},
               {"volume_torque", volume.torque},
               {"squared_forces", squared_forces},
               {"squared_differences", squared_differences}});
    }
  };

  Audit(const lattice::Model& model, std::int64_t average_from);

  /// The first step after `step` at which sample() has work.
  std::int64_t next_due(std::int64_t step) const;
  /// After every step.
  void add(const lattice::Readings& readings);
  /// Every rank must call it.
  void sample(const lattice::Hierarchy& solver);

  /// On the root.
  const Balance& balance(std::size_t body) const { return balances_[body]; }
  std::int64_t from() const { return from_; }

  void persist(Archive& archive) {
    archive({{"from", from_}, {"windows", windows_}, {"balances", balances_}});
  }

 private:
  struct SamplingWindow {
    std::optional<ControlVolume> box;
    std::optional<ControlVolume::Sample> last;  ///< empty once it is spoilt
    lattice::Wrench recent;                     ///< the sum of the surface load since then
    lattice::Wrench surface, volume;
    Vec3 first_offset;  ///< of the body, when the box was laid

    void add_interval(const ControlVolume::Sample& now, double weight, int steps, double seconds);
    void persist(Archive& archive) {
      archive({{"box", box},
               {"last", last},
               {"recent", recent.force},
               {"surface", surface.force},
               {"volume", volume.force},
               {"recent_torque", recent.torque},
               {"surface_torque", surface.torque},
               {"volume_torque", volume.torque},
               {"first_offset", first_offset}});
    }
  };

  /// Of the window that is under way at `step`, or else of the next.
  std::int64_t window_start(std::int64_t step) const;

  std::int64_t from_;
  int interval_;                         ///< steps between two samples
  std::vector<SamplingWindow> windows_;  ///< by body, during a window
  std::vector<Balance> balances_;
};

}  // namespace wakeline
