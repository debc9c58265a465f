#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "wakeline/core/descriptor.hpp"

namespace wakeline {

/// The folder into which one run writes, locked against other runs while this object lives. A
/// manifest in it lists what Wakeline wrote; nothing else is ever removed or replaced.
class ResultsFolder {
 public:
  /// What to do with a folder that is not empty.
  enum class Mode { refuse, overwrite, resume };

  static constexpr const char* manifest_name = ".wakeline-files";

  /// Creates and returns the first of results/NAME, results/NAME-2, ... that does not exist.
  static std::filesystem::path fresh_path(const std::string& case_name);

  /// Creates the folder, clears it of earlier results or, to resume, adopts them. `fixed_names` are
  /// the files, relative to it, that the run is sure to claim. Throws InputError, having changed
  /// nothing, if the folder is in use, if `mode` refuses it, or if something of the user's is in
  /// the way of one of them.
  ResultsFolder(std::filesystem::path path, Mode mode,
                const std::vector<std::filesystem::path>& fixed_names = {});

  const std::filesystem::path& path() const { return path_; }

  /// Records a file as Wakeline's, creates the folders above it and returns its full path. A file
  /// may be claimed again. Throws InputError if something of the user's is in the way.
  std::filesystem::path claim(const std::filesystem::path& relative);

 private:
  std::filesystem::path path_;
  Descriptor lock_;
  std::set<std::filesystem::path> claimed_;
};

}  // namespace wakeline
