#include "wakeline/geometry/mesh_file.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "wakeline/geometry/mesh_formats.hpp"
#include "wakeline/geometry/mesh_text.hpp"

namespace wakeline {
namespace {

bool has_extension(const std::filesystem::path& file, std::initializer_list<const char*> any) {
  const std::string own = file.extension();
  return std::ranges::any_of(any, [&](const char* other) { return is_keyword(own, other); });
}

InputError cad_refusal(const std::filesystem::path& file) {
  return {{file},
          "this is a CAD model, not a mesh of triangles",
          "export it as STL from the CAD program, or convert it: gmsh -2 part.step -o part.stl"};
}

void require_mesh_format(const std::filesystem::path& file) {
  if (is_mesh_file(file)) return;
  if (has_extension(file, {".step", ".stp", ".iges", ".igs", ".brep"})) throw cad_refusal(file);
  throw InputError({file}, "the name does not end in .stl, .obj, .ply, .gltf or .glb",
                   has_extension(file, {".gz", ".zip"})
                       ? "unpack the file"
                       : "export the mesh in one of those formats");
}

}  // namespace

bool is_mesh_file(const std::filesystem::path& file) {
  return has_extension(file, {".stl", ".obj", ".ply", ".gltf", ".glb"});
}

Mesh parse_mesh(std::string_view bytes, const std::filesystem::path& file, const MeshLinks& links,
                std::int64_t earlier) {
  require_mesh_format(file);
  MeshBuilder mesh(file, earlier);
  if (bytes.empty()) mesh.refuse("the file is empty", "copy or export it again");
  if (bytes.starts_with("ISO-10303-21")) throw cad_refusal(file);
  if (bytes.starts_with("version https://git-lfs")) {
    mesh.refuse("this is a Git LFS pointer, not the mesh", "fetch the file with git lfs pull");
  }
  if (has_extension(file, {".stl"})) {
    read_stl(bytes, mesh);
  } else if (has_extension(file, {".obj"})) {
    read_obj(bytes, mesh);
  } else if (has_extension(file, {".ply"})) {
    read_ply(bytes, mesh);
  } else {
    read_gltf(bytes, links, mesh);
  }
  return std::move(mesh).finish();
}

}  // namespace wakeline
