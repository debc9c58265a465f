#pragma once

#include "wakeline/exec/instruction_set.hpp"
#include "wakeline/exec/threads.hpp"

namespace wakeline::exec {

/// How a solver uses the machine. Only the instruction set can change a result's last bits.
struct Execution {
  int threads = available_threads();  ///< at most; small grids take fewer
  int wavefront_depth = 16;           ///< at most
  InstructionSet instruction_set = default_instruction_set();
};

}  // namespace wakeline::exec
