#pragma once

#include "wakeline/exec/host_device.hpp"
#ifdef WAKELINE_WITH_CUDA
#include "wakeline/exec/cuda_device.hpp"
#endif

namespace wakeline::exec {

/// Calls `use` with the device as its own kind, which alone can launch kernels.
template <class Use>
auto with_own_type(Device& device, const Use& use) {
#ifdef WAKELINE_WITH_CUDA
  if (auto* gpu = dynamic_cast<CudaDevice*>(&device)) return use(*gpu);
#endif
  return use(dynamic_cast<HostDevice&>(device));
}

}  // namespace wakeline::exec
