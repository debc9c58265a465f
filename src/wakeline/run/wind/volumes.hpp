#pragma once

#include "wakeline/wind/solver.hpp"

namespace wakeline {

/// "vti" for an evenly spaced mesh, and else "vts".
const char* volume_extension(const wind::Mesh& mesh);

/// The flow, its means or both at the centres of `cells`, a level at a time. Every rank must call
/// it; only the root has a `path`.
void write_volume(const wind::Solver& solver, const Block& cells, bool flow, bool means,
                  const std::optional<std::filesystem::path>& path);

}  // namespace wakeline
