#include "wakeline/core/text_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "wakeline/core/error.hpp"

namespace wakeline {

std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes) {
  const auto unreadable = [&](const std::string& reason) {
    return InputError({file}, "cannot read this file: " + reason,
                      "check the path and the file's permissions");
  };
  std::error_code failure;
  const auto size = std::filesystem::file_size(file, failure);
  if (failure) throw unreadable(failure.message());
  if (size > max_bytes) {
    throw InputError({file}, fmt::format("the file has {} bytes; the limit is {}", size, max_bytes),
                     "check that this is the right file, or simplify it");
  }
  std::string text(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw unreadable(std::strerror(errno));
  }
  return text;
}

void write_text_file(const std::filesystem::path& file, std::string_view text) {
  std::ofstream stream(file, std::ios::binary);
  stream.write(text.data(), std::ssize(text));
  stream.close();
  if (!stream) throw Error(fmt::format("cannot write {}: {}", file.string(), std::strerror(errno)));
}

}  // namespace wakeline
