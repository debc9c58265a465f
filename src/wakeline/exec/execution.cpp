#include "wakeline/exec/execution.hpp"

#include <fmt/format.h>

#include <algorithm>

#ifdef WAKELINE_WITH_CUDA
#include "wakeline/exec/cuda_device.hpp"
#endif

namespace wakeline::exec {
namespace {

/// The ranks of a machine take its GPUs in turn.
std::shared_ptr<Device> open_gpu([[maybe_unused]] const Ranks& ranks) {
#ifdef WAKELINE_WITH_CUDA
  int driver = 0, count = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw Error("no NVIDIA driver is installed");
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    throw Error(cudaGetErrorString(status));
  }
  const int ordinal = ranks.local_index() % count;
  return std::make_shared<CudaDevice>(ordinal, (ranks.local_count() - ordinal + count - 1) / count);
#else
  throw Error("this Wakeline was built without CUDA; `make WAKELINE_CUDA=ON` adds it");
#endif
}

InstructionSet narrowest_instruction_set(const Ranks& ranks) {
  std::vector<std::uint64_t> sets(ranks.count());
  sets[ranks.index()] = static_cast<std::uint64_t>(default_instruction_set());
  ranks.combine(sets);
  return static_cast<InstructionSet>(*std::ranges::min_element(sets));
}

}  // namespace

std::string describe(const Execution& execution) {
  std::string one_rank = execution.device
                             ? execution.device->model()
                             : fmt::format("{}, {} thread{}", name(execution.instruction_set),
                                           execution.threads, execution.threads == 1 ? "" : "s");
  if (execution.ranks.count() == 1) return one_rank;
  return fmt::format("{} ranks, each with {}", execution.ranks.count(), one_rank);
}

ChosenExecution choose_execution(const Ranks& ranks, DeviceChoice choice, int threads) {
  if (threads == 0) threads = ranks.count() > 1 ? ranks.threads() : available_threads();
  ChosenExecution chosen{{.threads = threads,
                          .instruction_set = narrowest_instruction_set(ranks),
                          .ranks = ranks,
                          .insists_on_device = choice == DeviceChoice::cuda,
                          .spares_device = choice == DeviceChoice::automatic,
                          .memory = ranks.machines() * memory_limit()}};
  if (choice == DeviceChoice::cpu) return chosen;

  try {
    chosen.execution.device = open_gpu(ranks);
  } catch (const Error& error) {
    chosen.why_no_gpu = error.what();
  }
  chosen.why_no_gpu = ranks.first_text(chosen.why_no_gpu);
  if (chosen.why_no_gpu.empty()) {
    Execution& execution = chosen.execution;
    const auto on_gpus = double(ranks.sum(std::uint64_t(execution.device->capacity())));
    execution.memory = execution.insists_on_device ? on_gpus : std::max(on_gpus, execution.memory);
    return chosen;
  }
  if (choice == DeviceChoice::cuda) {
    throw InputError({"--device cuda"}, "no GPU can be used: " + chosen.why_no_gpu,
                     "use --device cpu or auto, or a machine with an NVIDIA GPU and its driver");
  }
  chosen.execution.device.reset();
  return chosen;
}

}  // namespace wakeline::exec
