#include "wakeline/studio/scene_frame.hpp"

namespace wakeline::studio {

PackedScene PackedScene::of(const Scene& scene) {
  const auto corners = [](const Box3& box) {
    return Json{box.low.components, box.high.components};
  };
  Json header{{"domain", corners(scene.domain)}, {"framed", corners(scene.framed)},
              {"upward", scene.upward},          {"vortex_level", scene.vortex_level},
              {"refinements", Json::array()},    {"meshes", Json::array()}};
  for (const Box3& box : scene.refinements) header["refinements"].push_back(corners(box));

  constexpr std::array kinds{"body", "turbine", "disk", "ground", "vortices"};
  std::string bytes;
  for (const SceneMesh& mesh : scene.meshes) {
    header["meshes"].push_back({{"kind", kinds.at(int(mesh.kind))},
                                {"start", bytes.size()},
                                {"points", mesh.points.size()},
                                {"values", mesh.values.size()},
                                {"triangles", mesh.triangles.size()}});
    append_bytes(bytes, std::span(mesh.points));
    append_bytes(bytes, std::span(mesh.values));
    append_bytes(bytes, std::span(mesh.triangles));
    std::size_t next = bytes.size();
    bytes.resize((next + 3 * mesh.points.size() + 7) / 8 * 8);
    for (const SceneMesh::Point& normal : mesh.normals) {
      for (const float part : normal)
        bytes.at(next++) = char(std::abs(part) < 1.004F ? int(127 * part) : 0);
    }
  }
  header["bytes"] = bytes.size();
  return {std::move(header), std::move(bytes)};
}

}  // namespace wakeline::studio
