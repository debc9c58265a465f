#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "wakeline/geometry/mesh.hpp"

namespace wakeline {

/// The only way to the files that a glTF file names. Without it they are refused.
struct MeshLinks {
  struct Buffer {
    std::string name;  ///< of its copy, which lies beside the mesh file's
    std::string contents;
  };
  /// Takes a path from the mesh file's folder. It may end the life of the mesh file's bytes.
  std::function<Buffer(const std::string& path)> read;
  /// Receives the mesh file with the copies' names in it, if any name changed.
  std::function<void(std::string contents)> rewrite;
};

/// By its name.
bool is_mesh_file(const std::filesystem::path& file);

/// The mesh in an STL, OBJ, PLY or glTF file. `earlier` triangles of other meshes count towards the
/// limit. Throws InputError.
Mesh parse_mesh(std::string_view bytes, const std::filesystem::path& file,
                const MeshLinks& links = {}, std::int64_t earlier = 0);

}  // namespace wakeline
