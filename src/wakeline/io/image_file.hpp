#pragma once

#include <filesystem>
#include <string_view>

#include "wakeline/io/color_scale.hpp"

namespace wakeline {

inline constexpr int max_image_side = 8192;

/// The `contents` of a PNG or JPEG `file`, as 0xAARRGGBB. Throws InputError.
Image decode_image(std::string_view contents, const std::filesystem::path& file);

}  // namespace wakeline
