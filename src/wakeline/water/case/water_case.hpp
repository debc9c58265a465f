#pragma once

#include "wakeline/run/solver_kind.hpp"
#include "wakeline/water/model.hpp"

namespace wakeline {

/// Where water listens for live events.
struct OscPort {
  std::string key, address;
  int number;
  Location where;
};

/// The water's part of a Case.
struct WaterCase {
  water::Model model;
  std::vector<std::string> hull_names;
  std::vector<OscPort> ports;
  double tuio_timeout = 0;
  std::int64_t unread_events = 0;  ///< the rows of a recording that were dropped
  bool records_events = false;
};

// These serve the SolverKind's calls of the same purpose.
namespace cases {

KeyGroups water_keys();
std::string water_reference(const Schema& schema);
Case compile_water_case(Node& root, const Folder& folder, double memory);

}  // namespace cases
}  // namespace wakeline
