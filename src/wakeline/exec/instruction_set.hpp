#pragma once

#include <string_view>
#include <vector>

namespace wakeline::exec {

/// Kernels are compiled once for each of these. `baseline` is SSE2 or NEON.
enum class InstructionSet { baseline, avx2, avx512 };

std::string_view name(InstructionSet set);

/// The sets that this processor can run, narrowest first.
std::vector<InstructionSet> supported_instruction_sets();

/// The widest supported set, or the one that the environment variable WAKELINE_SIMD names.
InstructionSet default_instruction_set();

}  // namespace wakeline::exec
