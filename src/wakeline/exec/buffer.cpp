#include "wakeline/exec/buffer.hpp"

#include <sys/mman.h>

#include <new>

namespace wakeline::exec {

void Unmap::operator()(void* pages) const { munmap(pages, bytes); }

std::unique_ptr<void, Unmap> map_pages(std::size_t bytes) {
  if (bytes == 0) return {nullptr, {0}};
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return {pages, {bytes}};
}

}  // namespace wakeline::exec
