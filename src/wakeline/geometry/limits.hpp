#pragma once

#include <cstddef>

namespace wakeline {

/// The largest airfoil or SVG file.
inline constexpr std::size_t max_shape_file_bytes = std::size_t{8} << 20;

/// The most vertices in one body, after its curves are divided into edges.
inline constexpr std::size_t max_vertices = 100'000;

}  // namespace wakeline
