#pragma once

#include <filesystem>

#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"
#include "wakeline/run/simulation.hpp"

// An engine's fields as files and arrays. Every rank must make these calls.
namespace wakeline {

struct FieldRequest {
  Block box;
  bool flow = true, means = false;
  const FieldSet* fields = nullptr;               ///< in place of the engine's own
  bool as_cells = false;                          ///< as VtkWriter takes it
  std::optional<std::filesystem::path> vtk, csv;  ///< on the root
};

/// One pass over the flow serves both formats.
void write_fields(const Engine& engine, const FieldRequest& request);

/// As Simulation::field. Throws InputError for a name that the case does not have.
FlowField read_field(const FieldSet& all, std::string_view name, int patch = 0);

}  // namespace wakeline
