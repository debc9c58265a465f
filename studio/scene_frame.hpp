#pragma once

#include "wakeline/io/scene.hpp"
#include "wakeline/studio/messages.hpp"

namespace wakeline::studio {

/// A scene as a frame carries it. For each mesh in turn the bytes have its points as floats, any
/// values as floats, its triangles as 32-bit indices, and its normals as three signed bytes each.
/// Every mesh starts at a multiple of eight.
struct PackedScene {
  static PackedScene of(const Scene& scene);

  Json header;
  std::string bytes;
};

template <class T>
void append_bytes(std::string& out, std::span<const T> values) {
  out.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

}  // namespace wakeline::studio
