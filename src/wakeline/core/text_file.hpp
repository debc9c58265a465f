#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace wakeline {

/// The whole of a user's file. Throws InputError if it is unreadable or larger than `max_bytes`.
std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes);

/// Creates or replaces `file`. Throws Error if it cannot be written whole.
void write_text_file(const std::filesystem::path& file, std::string_view text);

}  // namespace wakeline
