#include "wakeline/schema/meshes.hpp"

#include <utility>

#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/mesh_file.hpp"

namespace wakeline::cases {

std::shared_ptr<const Mesh> MeshReader::read(Node& path) {
  const InputReader::Input input = inputs_.read(path, max_mesh_file_bytes);
  if (const auto known = parsed_.find(input.number); known != parsed_.end()) return known->second;

  const auto read_buffer = [&](const std::string& name) {
    Node named{.text = absolute(input.file).parent_path() / name,
               .source = std::make_shared<const Source>(Source{input.file})};
    const InputFile& copy = inputs_.copy_of(inputs_.read(named, max_mesh_file_bytes).number);
    return MeshLinks::Buffer{copy.name, copy.contents};
  };
  const auto rewrite = [&](std::string contents) {
    inputs_.copy_of(input.number).contents = std::move(contents);
  };
  auto mesh = std::make_shared<const Mesh>(
      parse_mesh(input.contents, input.file, {read_buffer, rewrite}, triangles_));
  triangles_ += mesh->triangles();
  return parsed_.emplace(input.number, std::move(mesh)).first->second;
}

}  // namespace wakeline::cases
