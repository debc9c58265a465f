#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/mesh.hpp"

namespace wakeline {

/// Collects a file's faces as they are read, and joins equal vertices. Throws InputError.
class MeshBuilder {
 public:
  /// `earlier` triangles of other meshes count towards the limit.
  explicit MeshBuilder(std::string file, std::int64_t earlier = 0);

  /// Where errors are reported. A reader of text keeps its line up to date.
  Location& where() { return where_; }
  [[noreturn]] void refuse(const std::string& cause,
                           const std::string& remedy = "export the mesh again") const;

  /// Refuses a mesh that this many more triangles would take over the limit.
  void require_room(std::uint64_t triangles) const;
  /// The same number for every vertex at that point.
  std::uint32_t vertex(const Vec3& point);
  /// Splits a polygon, convex or not, in the same way wherever it starts and however it is wound.
  void face(std::span<const std::uint32_t> corners);

  Mesh finish() &&;

 private:
  std::uint32_t& slot_of(const Vec3& point);
  void clip_ears(std::vector<std::uint32_t>& ring);

  Location where_;
  std::int64_t earlier_;
  std::vector<Vec3> vertices_;
  std::vector<Face> faces_;
  /// A hash table of vertices' numbers. A node for each, as in std::unordered_map, would take
  /// several times the time and memory.
  std::vector<std::uint32_t> slots_;
};

}  // namespace wakeline
