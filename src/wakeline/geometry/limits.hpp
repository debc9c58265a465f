#pragma once

#include <cstddef>
#include <utility>

#include "wakeline/core/error.hpp"

namespace wakeline {

/// The largest airfoil or SVG file.
inline constexpr std::size_t max_shape_file_bytes = std::size_t{8} << 20;

/// The most vertices in one body, after its curves are divided into edges.
inline constexpr std::size_t max_vertices = 100'000;

/// The most work spent on combining a body's parts. A step is about that of comparing two edges.
inline constexpr std::size_t max_overlay_steps = 30'000'000;

/// The most crossings of edges that may be met on the way.
inline constexpr std::size_t max_crossings = 100'000;

/// How deep an SVG file's elements may nest, through `use` too.
inline constexpr int max_svg_depth = 100;

/// How large an SVG file's markup may grow when each `use` is replaced by what it refers to.
inline constexpr std::size_t max_svg_expanded_bytes = 2 * max_shape_file_bytes;

/// The largest mesh file. Ten million triangles take 0.5 GB as binary STL, and up to 3 GB as text.
inline constexpr std::size_t max_mesh_file_bytes = std::size_t{3} << 30;

/// The most triangles in all the mesh files of a case, and the most corners of one polygon.
inline constexpr std::size_t max_mesh_triangles = 20'000'000, max_face_corners = 10'000;

/// In a mesh file's own units. A float holds it, and a double any product of a few.
inline constexpr double max_mesh_coordinate = 1e30;

/// How deep a glTF file's nodes, or its brackets, may nest.
inline constexpr int max_gltf_depth = 100;

/// Throws InputError at `where` if `count` exceeds `max_vertices`.
void check_vertex_count(std::size_t count, const Location& where);

/// Returns `action()`. An InputError from it is moved to `where`, but keeps any line that it has.
template <class Action>
auto blaming(Location where, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (error.where().line != 0) where.line = error.where().line;
    throw InputError(std::move(where), error.cause(), error.remedy());
  }
}

}  // namespace wakeline
