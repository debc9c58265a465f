#include <fmt/format.h>

#include "wakeline/core/words.hpp"
#include "wakeline/geometry/mesh_formats.hpp"
#include "wakeline/geometry/mesh_text.hpp"

namespace wakeline {

void read_obj(std::string_view bytes, MeshBuilder& mesh) {
  MeshText text(plain_text(bytes, mesh.where().file), mesh);
  std::vector<std::uint32_t> vertices, corners;
  do {
    const std::string_view keyword = text.word();
    if (is_keyword(keyword, "v")) {
      Vec3 point;
      for (double& x : point.components) x = text.number(text.word());
      vertices.push_back(mesh.vertex(point));
    } else if (is_keyword(keyword, "f")) {
      corners.clear();
      for (auto word = text.word(); !word.empty(); word = text.word()) {
        const std::int64_t given = text.integer(word.substr(0, word.find('/')));
        const std::int64_t index = given < 0 ? std::ssize(vertices) + given : given - 1;
        if (index < 0 || index >= std::ssize(vertices)) {
          mesh.refuse(fmt::format("a face names vertex {}, but {} come before it, counted from 1",
                                  given, vertices.size()));
        }
        corners.push_back(vertices[index]);
      }
      mesh.face(corners);
    } else if (keyword == "surf") {
      mesh.refuse("this is a free-form surface, not a mesh", "export polygons instead of NURBS");
    }
  } while (text.next_line());
}

}  // namespace wakeline
