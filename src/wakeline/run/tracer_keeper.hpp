#pragma once

#include "wakeline/io/streaklines.hpp"
#include "wakeline/io/tracers.hpp"
#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// Carries a run's tracers: those that are spread over its main view, and those that its sources
/// release. Every rank makes the same calls, and the root has the particles.
class TracerKeeper {
 public:
  explicit TracerKeeper(const Engine& engine);

  /// The first step after the present one at which carry() has something to do.
  std::int64_t next_due() const;
  void carry();

  bool has_spread() const { return spread_moves_.enabled; }
  /// Brought to the present through the main view's `flow`, and measured from its corner.
  std::vector<Vec2> spread(const Snapshot& flow) const;
  std::vector<Vec3> released() const;

  void persist(Archive& archive) {
    archive({{"tracers", spread_}, {"tracer_time", spread_time_}, {"streaklines", streaklines_}});
  }

 private:
  Tracers spread_through(const Snapshot& flow) const;
  void carry_spread();
  void carry_released();

  const Engine& engine_;
  const OutputOptions& options_;
  Schedule spread_moves_{false}, release_moves_{false};
  std::optional<Tracers> spread_;
  double spread_time_ = 0;
  std::optional<Streaklines> streaklines_;
};

}  // namespace wakeline
