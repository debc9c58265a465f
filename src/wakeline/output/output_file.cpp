#include "wakeline/output/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "wakeline/core/error.hpp"

namespace wakeline {

OutputFile::OutputFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)),
      stream_(path_, std::ios::binary | (mode == Mode::append ? std::ios::app : std::ios::trunc)) {
  check();
}

void OutputFile::write(std::string_view bytes) {
  stream_.write(bytes.data(), std::ssize(bytes));
  check();
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
  stream_.seekp(static_cast<std::streamoff>(offset));
  write(bytes);
}

void OutputFile::close() {
  stream_.close();
  check();
}

void OutputFile::check() const {
  if (stream_) return;
  const char* reason = std::strerror(errno);
  throw Error(fmt::format("cannot write {}: {}", path_.string(), reason));
}

void append_to_file(const std::filesystem::path& file, std::string_view text) {
  OutputFile output(file, OutputFile::Mode::append);
  output.write(text);
  output.close();
}

}  // namespace wakeline
