#pragma once

#include <string_view>

#include "wakeline/geometry/mesh_builder.hpp"
#include "wakeline/geometry/mesh_file.hpp"

namespace wakeline {

/// Each adds the faces of a file to `mesh`, or throws InputError.
void read_stl(std::string_view bytes, MeshBuilder& mesh);
void read_obj(std::string_view bytes, MeshBuilder& mesh);
void read_ply(std::string_view bytes, MeshBuilder& mesh);
void read_gltf(std::string_view bytes, const MeshLinks& links, MeshBuilder& mesh);

}  // namespace wakeline
