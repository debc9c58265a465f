#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/run/solver_kind.hpp"
#include "wakeline/run/variations.hpp"

namespace wakeline {

/// What is known of a body's motion before the run.
struct MotionFigures {
  /// Of its surface, in m/s. A spring counts with the speed that its release alone gives.
  double top_speed = 0;
  /// In Hz, or 0: of an oscillating path, or of a spring with the added mass.
  DofVector frequency;
  DofVector frequency_in_vacuum;  ///< of a spring
};

/// The lattice's part of a Case.
struct LatticeCase {
  lattice::Model model;
  std::vector<MotionFigures> motions;  ///< by body
  std::string speed_reason;            ///< for the lattice speed, if that was chosen
};

// These serve the SolverKind's calls of the same purpose.
namespace cases {

KeyGroups lattice_keys();
std::string lattice_reference(const Schema& schema);
Case compile_lattice_case(Node& root, const Schema& schema, const Folder& folder, double memory,
                          Faults& faults);
Facts lattice_facts(const Case& given);
/// At half the lattice speed or, if the case does not allow that, another.
std::optional<Variation> other_mach_number(const Case& given);
std::vector<Variation> widenings(const Case& given, int count);

}  // namespace cases
}  // namespace wakeline
