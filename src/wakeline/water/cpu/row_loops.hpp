#pragma once

#include "wakeline/exec/instruction_set.hpp"

namespace wakeline::water::cpu {

/// Runs a kernel from column `first` to `end` of row `j`. If it has sums, they go to `results`.
template <class Real, class Kernel, exec::InstructionSet Set>
void over_row(const Kernel& shared, int first, int end, int j, double* results);

}  // namespace wakeline::water::cpu
