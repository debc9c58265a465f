#include <assimp/MemoryIOWrapper.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>

#include "wakeline/geometry/gltf_document.hpp"
#include "wakeline/geometry/mesh_formats.hpp"

namespace wakeline {
namespace {

/// All the files that Assimp can see.
class GltfFiles : public Assimp::IOSystem {
 public:
  explicit GltfFiles(const GltfDocument& document) : document_(document) {}

  bool Exists(const char* name) const override { return document_.files.contains(name); }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    const std::string& bytes = document_.files.at(name);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  const GltfDocument& document_;
};

/// Returns how many faces it added.
std::uint64_t add_gltf_node(const aiScene& scene, const aiNode& node,
                            const aiMatrix4x4t<double>& outer, MeshBuilder& mesh) {
  const aiMatrix4x4t<double> to_world = outer * aiMatrix4x4t<double>(node.mTransformation);
  std::uint64_t faces = 0;
  for (const unsigned number : std::span(node.mMeshes, node.mNumMeshes)) {
    const aiMesh& part = *scene.mMeshes[number];
    std::vector<std::uint32_t> vertices;
    for (const aiVector3D& own : std::span(part.mVertices, part.mNumVertices)) {
      const auto point = to_world * aiVector3t<double>(own.x, own.y, own.z);
      vertices.push_back(mesh.vertex({point.x, -point.z, point.y}));  // glTF has y up
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      const std::span corners(face.mIndices, face.mNumIndices);
      if (corners.size() != 3 || std::ranges::max(corners) >= vertices.size()) continue;
      mesh.face(Face{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]});
      ++faces;
    }
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    faces += add_gltf_node(scene, *child, to_world, mesh);
  }
  return faces;
}

}  // namespace

void read_gltf(std::string_view bytes, const MeshLinks& links, MeshBuilder& mesh) {
  const GltfDocument document = checked_gltf(bytes, links, mesh);
  if (document.triangles == 0) return;
  Assimp::Importer importer;
  importer.SetIOHandler(new GltfFiles(document));  // which it deletes
  const aiScene* scene = importer.ReadFile(GltfDocument::main, 0);
  if (scene == nullptr) {
    mesh.refuse(fmt::format("this is not valid glTF: {}", importer.GetErrorString()));
  }
  // Assimp drops such faces without an error.
  if (add_gltf_node(*scene, *scene->mRootNode, {}, mesh) != document.triangles) {
    mesh.refuse("a face names a vertex that the file does not have");
  }
}

}  // namespace wakeline
