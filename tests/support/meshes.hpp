#pragma once

#include <cmath>
#include <memory>
#include <numbers>
#include <vector>

#include "wakeline/geometry/mesh_builder.hpp"
#include "wakeline/geometry/solid.hpp"

namespace wakeline::test {

using Facets = std::vector<Triangle>;

inline Facets joined(Facets a, const Facets& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// Each side has `divisions` squared squares of two triangles, in the order of Side::number().
inline Facets box_facets(const Box3& box, int divisions = 1) {
  Facets facets;
  for (int side = 0; side < 6; ++side) {
    const auto at = [&](int i, int j) {
      Vec3 point;
      const std::array steps{side % 2 * divisions, i, j};
      for (int k = 0; k < 3; ++k) {
        const int axis = (side / 2 + k) % 3;
        point[axis] = std::lerp(box.low[axis], box.high[axis], 1.0 * steps[k] / divisions);
      }
      return point;
    };
    for (int i = 0; i < divisions; ++i) {
      for (int j = 0; j < divisions; ++j) {
        facets.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
        facets.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
      }
    }
  }
  return facets;
}

/// A cube's, blown up.
inline Facets sphere_facets(const Vec3& center, double radius, int divisions) {
  Facets facets = box_facets(Box3{}.grown(1), divisions);
  for (Triangle& facet : facets) {
    for (Vec3& corner : facet) corner = center + radius / norm(corner) * corner;
  }
  return facets;
}

inline std::shared_ptr<const Mesh> mesh_of(const Facets& facets) {
  MeshBuilder mesh("facets");
  for (const auto& [a, b, c] : facets) {
    mesh.face(Face{mesh.vertex(a), mesh.vertex(b), mesh.vertex(c)});
  }
  return std::make_shared<const Mesh>(std::move(mesh).finish());
}

/// Where the facets are.
inline Solid solid_of(const Facets& facets) {
  const auto mesh = mesh_of(facets);
  return Solid::of(mesh, 1).placed(mesh->bounds().center());
}

}  // namespace wakeline::test
