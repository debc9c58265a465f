#include "wakeline/core/shared_library.hpp"

#include <dlfcn.h>

#include "wakeline/core/error.hpp"

namespace wakeline {

SharedLibrary::SharedLibrary(std::span<const std::filesystem::path> candidates) {
  for (const std::filesystem::path& file : candidates) {
    handle_ = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) return;
  }
  throw Error(dlerror());
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) throw Error(dlerror());
  return address;
}

std::filesystem::path SharedLibrary::file_of(const char* name) const {
  Dl_info origin{};
  dladdr(symbol(name), &origin);
  return origin.dli_fname;
}

}  // namespace wakeline
