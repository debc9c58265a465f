#include "wakeline/exec/host_device.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>

namespace wakeline::exec {

Device::Memory HostDevice::allocate(std::size_t bytes) {
  Memory memory(std::calloc(std::max<std::size_t>(bytes, 1), 1), [this](void* block) {
    finish();  // as cudaFree does
    std::free(block);
  });
  if (!memory) throw std::bad_alloc();
  return memory;
}

void HostDevice::copy(void* to, const void* from, std::size_t bytes) {
  if (bytes > 0) queue_.emplace_back([=] { std::memcpy(to, from, bytes); });
}

void HostDevice::clear(void* memory, std::size_t bytes) {
  queue_.emplace_back([=] { std::memset(memory, 0, bytes); });
}

Device::Recording HostDevice::record(const std::function<void()>& queue_work) {
  decltype(queue_) recorded;
  std::swap(queue_, recorded);
  queue_work();
  std::swap(queue_, recorded);
  return [this, recorded] { queue_.insert(queue_.end(), recorded.begin(), recorded.end()); };
}

Device::Mark HostDevice::mark() {
  return [this, end = done_ + queue_.size()] {
    for (; done_ < end; ++done_, queue_.pop_front()) {
      if (failure_.empty()) queue_.front()();
    }
  };
}

QueuedFft HostDevice::plan_fft(const FftShape& shape, void* data) {
  return [this, data, fft = Fft(shape, data, data)](FftDirection direction) {
    queue_.emplace_back([=] { fft(direction, data, data); });
  };
}

std::vector<int> HostDevice::shuffled(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  std::shuffle(indices.begin(), indices.end(), random_);
  return indices;
}

}  // namespace wakeline::exec
