#pragma once

#include "wakeline/wind/solver.hpp"

namespace wakeline {

/// At the centres of one level's cells. A variance is given as its root.
std::vector<double> level_in_si(const wind::Solver& solver, wind::Field field, const Block& level);

/// "vti" for an evenly spaced mesh, and else "vts".
const char* volume_extension(const wind::Mesh& mesh);

/// The flow, its means or both at the centres of `cells`, a level at a time. Every rank must call
/// it; only the root has a `path`.
void write_volume(const wind::Solver& solver, const Block& cells, bool flow, bool means,
                  const std::optional<std::filesystem::path>& path);

}  // namespace wakeline
