#pragma once

#include "wakeline/run/solver_kind.hpp"
#include "wakeline/run/variations.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

namespace wakeline {

/// The wind's part of a Case.
struct WindCase {
  wind::Model model;
  bool is_lined_up_with_terrain = false;  ///< as cases::Site::is_lined_up
  std::optional<wind::Stream> stream;
  double wind_from = 270;  ///< the compass direction that -x points to

  bool profiles = false;
  std::vector<double> wake_distances;  ///< in diameters
  std::int64_t inflow_every = 0;       ///< steps between a precursor's planes; 0 for none
  std::int64_t inflow_from = 0;
};

// These serve the SolverKind's calls of the same purpose.
namespace cases {

KeyGroups wind_keys();
std::string wind_reference(const Schema& schema);
Case compile_wind_case(Node& root, const Folder& folder, double memory);
/// The time step and the levels shrink with the cells.
void refine_wind_case(const Case& given, const Node& root, double factor, Variation& variation);

}  // namespace cases
}  // namespace wakeline
