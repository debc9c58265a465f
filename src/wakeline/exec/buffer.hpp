#pragma once

#include <cstddef>
#include <memory>

namespace wakeline::exec {

struct Unmap {
  std::size_t bytes;
  void operator()(void* pages) const;
};

/// Zeroed pages, huge where the system has them. Throws std::bad_alloc.
std::unique_ptr<void, Unmap> map_pages(std::size_t bytes);

/// A large array of zeros, aligned for any SIMD pack. A page becomes resident when it is first
/// written, and so lies near the thread that uses it.
template <class T>
class Buffer {
 public:
  explicit Buffer(std::size_t count) : pages_(map_pages(count * sizeof(T))) {}

  T* data() const { return static_cast<T*>(pages_.get()); }

 private:
  std::unique_ptr<void, Unmap> pages_;
};

}  // namespace wakeline::exec
