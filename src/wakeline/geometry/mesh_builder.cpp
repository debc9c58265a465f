#include "wakeline/geometry/mesh_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace wakeline {
namespace {

constexpr std::uint32_t free_slot = std::numeric_limits<std::uint32_t>::max();

}  // namespace

MeshBuilder::MeshBuilder(std::string file, std::int64_t earlier)
    : where_{std::move(file)}, earlier_(earlier), slots_(64, free_slot) {}

void MeshBuilder::refuse(const std::string& cause, const std::string& remedy) const {
  throw InputError(where_, cause, remedy);
}

void MeshBuilder::require_room(std::uint64_t triangles) const {
  if (earlier_ + faces_.size() + triangles <= max_mesh_triangles) return;
  refuse(fmt::format("{} over {} triangles",
                     earlier_ > 0 ? "with this one, the meshes have" : "the mesh has",
                     max_mesh_triangles),
         "export a coarser mesh; the grid cannot see detail much finer than a cell");
}

std::uint32_t& MeshBuilder::slot_of(const Vec3& point) {
  std::uint64_t hash = 0;
  for (const double x : point.components) {
    hash ^= std::bit_cast<std::uint64_t>(x + 0.0);  // which makes -0 into 0
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
  }
  const std::size_t last = slots_.size() - 1;
  std::size_t at = hash >> std::countl_zero(last);
  while (slots_[at] != free_slot && vertices_[slots_[at]] != point) at = (at + 1) & last;
  return slots_[at];
}

std::uint32_t MeshBuilder::vertex(const Vec3& point) {
  for (const double x : point.components) {
    if (std::abs(x) <= max_mesh_coordinate) continue;
    refuse(fmt::format("a vertex is at ({:g}, {:g}, {:g})", point.x(), point.y(), point.z()),
           fmt::format("remove it, or export the mesh again; coordinates must be numbers within {}",
                       max_mesh_coordinate));
  }
  if (2 * vertices_.size() >= slots_.size()) {
    slots_.assign(4 * slots_.size(), free_slot);
    for (std::uint32_t i = 0; i < vertices_.size(); ++i) slot_of(vertices_[i]) = i;
  }
  std::uint32_t& slot = slot_of(point);
  if (slot == free_slot) {
    slot = vertices_.size();
    vertices_.push_back(point);
  }
  return slot;
}

void MeshBuilder::face(std::span<const std::uint32_t> corners) {
  if (corners.size() < 3 || corners.size() > max_face_corners) {
    refuse(fmt::format("a face has {} corners; it needs from 3 to {}", corners.size(),
                       max_face_corners),
           "export the mesh again, as triangles");
  }
  require_room(corners.size() - 2);
  if (corners.size() == 3) return faces_.push_back({corners[0], corners[1], corners[2]});

  std::vector<std::uint32_t> ring(corners.begin(), corners.end());
  const auto place = [&](std::uint32_t i) -> auto& { return vertices_[i].components; };
  std::rotate(ring.begin(), std::ranges::min_element(ring, {}, place), ring.end());
  if (place(ring.back()) < place(ring[1])) std::reverse(ring.begin() + 1, ring.end());
  clip_ears(ring);
  // A triangle is left, unless the polygon crosses itself or has no area.
  for (std::size_t i = 2; i < ring.size(); ++i) faces_.push_back({ring[0], ring[i - 1], ring[i]});
}

void MeshBuilder::clip_ears(std::vector<std::uint32_t>& ring) {
  Vec3 normal;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const Vec3& first = vertices_[ring[0]];
    normal += cross3(vertices_[ring[i - 1]] - first, vertices_[ring[i]] - first);
  }
  const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return dot(cross3(vertices_[b] - vertices_[a], vertices_[c] - vertices_[a]), normal);
  };
  for (std::size_t at = 1, tried = 0; ring.size() > 3 && tried < ring.size(); ++at) {
    at %= ring.size();
    const std::uint32_t a = ring[(at + ring.size() - 1) % ring.size()], b = ring[at];
    const std::uint32_t c = ring[(at + 1) % ring.size()];
    const auto intrudes = [&](std::uint32_t p) {
      return p != a && p != b && p != c && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 &&
             turn(b, c, p) >= 0;
    };
    ++tried;
    if (a != b && (turn(a, b, c) <= 0 || std::ranges::any_of(ring, intrudes))) continue;
    faces_.push_back({a, b, c});
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
    tried = 0;
  }
}

Mesh MeshBuilder::finish() && {
  where_.line = 0;
  if (faces_.empty()) {
    refuse("the file has no triangles", "export the body's surface as a mesh, not points or lines");
  }
  const auto has_size = [&](const Face& face) {
    const auto apart = [&](int i, int j) {
      return norm(vertices_[face[i]] - vertices_[face[j]]) * max_mesh_coordinate > 1;
    };
    return apart(0, 1) && apart(1, 2) && apart(2, 0);
  };
  if (std::ranges::none_of(faces_, has_size)) {
    refuse("every triangle has corners that coincide", "export the mesh again, with more digits");
  }
  slots_ = std::vector<std::uint32_t>();
  return {std::move(vertices_), std::move(faces_)};
}

}  // namespace wakeline
