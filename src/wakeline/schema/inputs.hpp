#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "wakeline/schema/folder.hpp"

namespace wakeline {

/// A file that the case names, as it was read.
struct InputFile {
  std::string name;  ///< unique, and safe as a file name
  std::string contents;
  std::filesystem::path source;  ///< empty if it comes from a checkpoint
};

}  // namespace wakeline

namespace wakeline::cases {

/// Reads the files that a case names, each once.
class InputReader {
 public:
  struct Input {
    std::filesystem::path file;  ///< for messages
    std::size_t number;          ///< the same for every path to one file
    std::string_view contents;   ///< valid until the next read
  };

  /// Paths are relative to `folder`. Each file read is added to `inputs`.
  InputReader(Folder folder, std::vector<InputFile>& inputs);

  /// The file that `path` names. Points `path` at the copy under inputs/. Throws InputError.
  Input read(Node& path, std::size_t max_bytes);
  /// For a file that names others, whose names must then be changed too.
  InputFile& copy_of(std::size_t number) { return inputs_[number]; }
  /// Changes the copy, while read() goes on giving what the file holds.
  void rewrite(std::size_t number, std::string contents);

 private:
  Folder folder_;
  std::vector<InputFile>& inputs_;
  std::map<std::filesystem::path, std::size_t> loaded_;
  std::map<std::size_t, std::string> originals_;
};

}  // namespace wakeline::cases
