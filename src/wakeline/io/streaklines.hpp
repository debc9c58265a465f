#pragma once

#include <span>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/io/nested_velocity.hpp"

namespace wakeline {

/// Massless particles that some points release in turn. The same flows always give the same ones.
class Streaklines {
 public:
  /// In seconds.
  struct Pace {
    double release;   ///< between the particles of a source
    double lifetime;  ///< of a particle
    double sub_step;  ///< at most
  };

  explicit Streaklines(double time = 0) : time_(time) {}

  /// Releases and carries them until `time` through `flow`, held still, by midpoint (RK2)
  /// sub-steps. They wrap on periodic axes. One that leaves the fluid is gone.
  void advance(const NestedVelocity& flow, std::span<const Vec3> sources, const Pace& pace,
               double time, int threads);

  /// At a `time` near that of the last advance, each at the velocity that it had.
  std::vector<Vec3> positions(double time) const;

  void persist(Archive& archive) { archive({{"particles", particles_}, {"time", time_}}); }

 private:
  struct Particle {
    Vec3 at, velocity;
    double birth = 0;

    void persist(Archive& archive) {
      archive({{"at", at}, {"velocity", velocity}, {"birth", birth}});
    }
  };

  /// Whether it is still in the fluid.
  static bool carry(Particle& particle, const NestedVelocity& flow, double seconds,
                    double sub_step);

  std::vector<Particle> particles_;
  double time_;
};

}  // namespace wakeline
