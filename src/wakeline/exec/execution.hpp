#pragma once

#include <memory>
#include <string>

#include "wakeline/exec/device.hpp"
#include "wakeline/exec/instruction_set.hpp"
#include "wakeline/exec/machine.hpp"
#include "wakeline/exec/ranks.hpp"
#include "wakeline/exec/threads.hpp"

namespace wakeline::exec {

/// How a solver uses the machines. Only the instruction set and the kind of device can change a
/// result's last bits.
struct Execution {
  int threads = available_threads();  ///< of each rank, at most; small grids take fewer
  int wavefront_depth = 16;           ///< at most
  InstructionSet instruction_set = default_instruction_set();
  std::shared_ptr<Device> device;  ///< none for the CPU
  Ranks ranks;
  bool insists_on_device = false;  ///< or else a case that it cannot run goes to the CPU
  bool spares_device = false;      ///< so does one that is too small to gain from it
  double memory = memory_limit();  ///< the bytes that a grid may take, over all ranks
};

/// As "avx512, 2 threads" or "4 ranks, each with NVIDIA H100".
std::string describe(const Execution& execution);

enum class DeviceChoice { automatic, cpu, cuda };

struct ChosenExecution {
  Execution execution;
  std::string why_no_gpu;  ///< if the choice was automatic and fell on the CPU
};

/// What all ranks can do alike: their narrowest instruction set, and GPUs only if each has one.
/// `threads` is 0 to share a machine's cores among its ranks. Throws InputError if CUDA is asked
/// for and cannot be had.
ChosenExecution choose_execution(const Ranks& ranks, DeviceChoice choice, int threads);

}  // namespace wakeline::exec
