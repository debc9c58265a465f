#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "wakeline/run/case.hpp"

namespace wakeline {

/// A case's text with each `KEY=VALUE` put into it, and its comments kept. Throws InputError.
std::string with_settings(const std::string& text, std::span<const std::string> settings);

/// Whether its name is that of a mesh, an airfoil's coordinates or an SVG drawing.
bool is_shape_file(const std::filesystem::path& file);

/// The file's stem, with `_` for what a dotted key would need in quotes.
std::string name_of_body(const std::filesystem::path& file);

/// A case in the working folder, named after the file, that holds its shape in a stream of air. The
/// `overrides` become part of its text. A solid's grid takes at most `share` of the usual memory.
/// Throws InputError.
Case case_around(const std::filesystem::path& file, std::span<const std::string> overrides,
                 double share = 1);

}  // namespace wakeline
