#pragma once

#include <span>
#include <vector>

#include "wakeline/exec/device.hpp"

namespace wakeline::exec {

/// A zeroed array in a device's memory.
template <class T>
class DeviceArray {
 public:
  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer
  DeviceArray(MemorySpace& device, std::size_t count)
      : device_(&device), count_(count), memory_(device.allocate(count * sizeof(T))) {}
  // NOLINTEND(bugprone-sizeof-expression)
  DeviceArray(MemorySpace& device, std::span<const T> values) : DeviceArray(device, values.size()) {
    upload(0, values);
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t size() const { return count_; }

  /// Both wait for the device.
  void upload(std::size_t first, std::span<const T> values) const {
    device_->copy(data() + first, values.data(), values.size_bytes());
    device_->finish();
  }
  void download(std::size_t first, std::span<T> values) const {
    device_->copy(values.data(), data() + first, values.size_bytes());
    device_->finish();
  }

  /// Makes room for `count` values, and keeps the buffer if it has that already.
  void reserve(std::size_t count) {
    if (count > count_) *this = DeviceArray(*device_, count + count / 4);
  }
  template <class List>
  void assign(const List& values) {
    reserve(values.size());
    upload(0, {values.data(), values.size()});
  }
  std::vector<T> first(std::size_t count) const {
    std::vector<T> values(count);
    download(0, values);
    return values;
  }

 private:
  MemorySpace* device_;
  std::size_t count_;
  MemorySpace::Memory memory_;
};

/// A device array with a twin on the host, for copies that nobody waits for.
template <class T>
class MirroredArray {
 public:
  MirroredArray(Device& device, std::size_t count)
      : device_(&device),
        array_(device, count),
        host_(device.allocate_staging(count * sizeof(T))) {}

  T* on_device() const { return array_.data(); }
  T* on_host() const { return static_cast<T*>(host_.get()); }

  void queue_upload(std::size_t count) const {
    device_->copy(on_device(), on_host(), count * sizeof(T));
  }
  void queue_download(std::size_t count) const {
    device_->copy(on_host(), on_device(), count * sizeof(T));
  }

 private:
  Device* device_;
  DeviceArray<T> array_;
  Device::Memory host_;
};

}  // namespace wakeline::exec
