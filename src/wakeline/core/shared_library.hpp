#pragma once

#include <filesystem>
#include <span>

namespace wakeline {

/// A library that is opened at run time, so that the program runs without it. It stays loaded.
class SharedLibrary {
 public:
  /// The first that opens. A bare name is looked for on the loader's path. Throws Error.
  explicit SharedLibrary(std::span<const std::filesystem::path> candidates);

  /// Throws Error if it has no such function.
  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }
  /// Where the function was loaded from.
  std::filesystem::path file_of(const char* name) const;

  /// Converts to a pointer to any function, and throws as `function` does.
  struct Symbol {
    const SharedLibrary& library;
    const char* name;

    template <class Function>
    operator Function*() const {
      return library.function<Function>(name);
    }
  };

 private:
  void* symbol(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace wakeline
