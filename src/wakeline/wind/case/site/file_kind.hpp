#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

#include "wakeline/core/error.hpp"

namespace wakeline::cases {

/// What a file's extension says that it is. One that says nothing makes it `text`.
enum class FileKind { text, yaml, wtg, geotiff, grd, unread };

FileKind kind_of_file(const std::filesystem::path& file);

/// The same, or InputError at `where` if it is not among the kinds that are `read` for `purpose`,
/// such as "a layout".
FileKind require_kind(const std::filesystem::path& file, std::initializer_list<FileKind> read,
                      std::string_view purpose, const Location& where, std::string_view remedy);

}  // namespace wakeline::cases
