#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "wakeline/geometry/mesh_builder.hpp"
#include "wakeline/geometry/mesh_file.hpp"

namespace wakeline {

/// A glTF or GLB file, cut down to its triangles and the nodes that place them. Assimp trusts
/// counts and nesting, so they have been checked.
struct GltfDocument {
  static constexpr const char* main = "scene.gltf";
  std::map<std::string, std::string> files;  ///< `main`, and its buffers
  std::uint64_t triangles = 0;               ///< in its scene
};

/// Throws InputError through `mesh`.
GltfDocument checked_gltf(std::string_view bytes, const MeshLinks& links, MeshBuilder& mesh);

}  // namespace wakeline
