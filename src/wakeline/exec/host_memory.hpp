#pragma once

#include <cstring>

#include "wakeline/exec/buffer.hpp"
#include "wakeline/exec/device.hpp"

namespace wakeline::exec {

/// The CPU's own memory, for a launcher that queues its work.
class HostMemory : public MemorySpace {
 public:
  Memory allocate(std::size_t bytes) final { return map_pages(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) final {
    finish();
    if (bytes > 0) std::memcpy(to, from, bytes);
  }
};

}  // namespace wakeline::exec
