#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/meshes.hpp"
#include "wakeline/schema/shapes.hpp"

namespace wakeline::cases {

/// Makes the bodies of a lattice case, in a plane or in space. Mistakes throw InputError.
class BodyReader {
 public:
  BodyReader(InputReader& inputs, const Grid3& grid)
      : shapes_(inputs), meshes_(inputs), grid_(grid) {}

  /// All of a [body.NAME] but its motion and actuation. It records a centre that it works out.
  lattice::Body read(Node& table);

 private:
  Solid read_outline(Node& table, const Vec3& axis);
  Solid about_origin(Node& table);

  ShapeReader shapes_;
  MeshReader meshes_;
  const Grid3& grid_;
};

/// Whether a [body.NAME] is an outline, and not a solid.
bool is_outline(const Node& table);

/// Throws InputError if a plane case gives `key` of `table`.
void refuse_in_a_plane(const Node& table, std::string_view key, const Grid3& grid);

/// For a mesh that is far too large or small for the domain: the usual unit that would suit it.
std::string scale_advice(const Node& table, const Solid& shape, const Grid3& grid);

/// Throws InputError unless a fixed body's surface is in the domain, or if a body dwarfs that.
void check_place(const Node& table, const lattice::Body& body, const Grid3& grid);

}  // namespace wakeline::cases
