#pragma once

#include <deque>

#include "wakeline/wind/sides.hpp"
#include "wakeline/wind/turbine/rotor.hpp"

namespace wakeline::wind {

/// The root and its nests, as one flow. Every rank must make the same calls.
class Hierarchy {
 public:
  /// One mesh, with the flow on it.
  struct Member {
    Member(const Model& model, const exec::Execution& execution, InflowSource inflow)
        : subdomain(model, execution), sides(subdomain, std::move(inflow)) {}

    const Model& model() const { return subdomain.part().model; }
    Backend& backend() const { return subdomain.backend(); }

    Subdomain subdomain;
    Sides sides;
  };

  /// `model` must outlive it. `inflow` serves a recorded inlet. Throws InputError.
  Hierarchy(const Model& model, const exec::Execution& execution, InflowSource inflow);

  const Model& model() const { return model_; }
  /// With the threads that the largest patch can use.
  const exec::Execution& execution() const { return execution_; }
  /// In the order of Model::patches(), so parents come before their nests.
  std::deque<Member>& patches() { return patches_; }
  const std::deque<Member>& patches() const { return patches_; }
  const Subdomain& root() const { return patches_.front().subdomain; }

  /// From the finest level up, each patch takes the mean of its nests.
  void restrict_to_parents(bool follows_a_step) const;

  /// Each of `fields` at this rank's `points`, from the finest patch there, as [field][point].
  std::vector<std::vector<double>> sample(std::span<const Field> fields,
                                          std::span<const Vec3> points) const;
  /// A projection leaves each patch's pressure a constant of its own. Adding this joins it to the
  /// root's.
  double pressure_offset(int patch) const;
  /// The blocks of a patch whose means that takes.
  std::vector<Block> pressure_blocks(int patch) const;
  /// Before means and variances are sampled.
  void fill_ghosts_of_means() const;

  /// Makes `points` the sources of the patches that they lie in, which must be on the anchor level,
  /// and returns the integral of those. The levels above get them too: their flow there is
  /// replaced, but the pressure of the forces reaches beyond the nests. Throws Breakdown.
  Vec3 spread(std::span<const turbine::ForcePoint> points) const;

  /// Of the velocity and temperature, whatever their layout.
  std::uint64_t hash() const;

 private:
  const Model& model_;
  exec::Execution execution_;
  std::vector<Model> nests_;
  std::deque<Member> patches_;
};

}  // namespace wakeline::wind
