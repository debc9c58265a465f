#pragma once

#include "wakeline/exec/instruction_set.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::wind::cpu {

/// Runs a kernel over a block's cells in plane `j`, a pack at a time. A reduction leaves the terms
/// of each row in `results`. plane_loops.cpp lists the kernels.
template <class Real, class Kernel, exec::InstructionSet Set>
void over_plane(const Kernel& shared, const Block& block, int j, double* results);

}  // namespace wakeline::wind::cpu
