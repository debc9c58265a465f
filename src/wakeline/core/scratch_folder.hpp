#pragma once

#include <cstdlib>
#include <filesystem>

#include "wakeline/core/error.hpp"

namespace wakeline {

/// A new folder under TMPDIR, which is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string name =
        std::filesystem::absolute(std::filesystem::temp_directory_path()) / "wakeline-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw InputError({name}, "cannot make a scratch folder",
                       "set TMPDIR to one that can be written to");
    }
    path_ = name;
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace wakeline
