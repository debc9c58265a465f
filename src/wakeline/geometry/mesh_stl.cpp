#include <fmt/format.h>

#include <boost/endian/conversion.hpp>

#include "wakeline/core/words.hpp"
#include "wakeline/geometry/mesh_formats.hpp"
#include "wakeline/geometry/mesh_text.hpp"

namespace wakeline {
namespace {

constexpr std::size_t stl_header_bytes = 84, stl_facet_bytes = 50;

template <class Value>
Value stl_value(std::string_view bytes, std::size_t at) {
  return boost::endian::endian_load<Value, sizeof(Value), boost::endian::order::little>(
      reinterpret_cast<const unsigned char*>(bytes.data() + at));
}

void read_binary_stl(std::string_view facets, std::uint64_t count, MeshBuilder& mesh) {
  // Spare bytes are common, but whole facets beyond the count would be lost without a word.
  const std::string_view spare = facets.substr(std::min(count * stl_facet_bytes, facets.size()));
  const bool has_more = spare.size() % stl_facet_bytes == 0 &&
                        spare.find_first_not_of('\0') != std::string_view::npos;
  if (count * stl_facet_bytes > facets.size() || has_more) {
    mesh.refuse(fmt::format("the header counts {} triangles, but the file holds {}", count,
                            facets.size() / stl_facet_bytes),
                "it is cut short, damaged or not STL; copy or export it again");
  }
  mesh.require_room(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t at = i * stl_facet_bytes + 3 * sizeof(float);  // past the normal
    Face face;
    for (std::uint32_t& corner : face) {
      Vec3 point;
      for (double& x : point.components) {
        x = stl_value<float>(facets, at);
        at += sizeof(float);
      }
      corner = mesh.vertex(point);
    }
    mesh.face(face);
  }
}

void read_ascii_stl(MeshText& text, MeshBuilder& mesh) {
  std::vector<std::uint32_t> corners;
  bool has_ended = false;
  for (auto word = text.any_word(); !word.empty(); word = text.any_word()) {
    if (is_keyword(word, "vertex")) {
      Vec3 point;
      for (double& x : point.components) x = text.number(text.word());
      corners.push_back(mesh.vertex(point));
      has_ended = false;
    } else if (is_keyword(word, "endloop") || (is_keyword(word, "endfacet") && !corners.empty())) {
      mesh.face(corners);
      corners.clear();
    } else if (is_keyword(word, "facet") || is_keyword(word, "endsolid")) {
      if (!corners.empty()) text.refuse(word, "endloop");
      has_ended = is_keyword(word, "endsolid");
      if (has_ended) text.next_line();
    } else if (is_keyword(word, "solid")) {
      has_ended = false;
      text.next_line();  // its name may be any words
    }
  }
  if (!has_ended) text.refuse("", "endsolid");
}

}  // namespace

void read_stl(std::string_view bytes, MeshBuilder& mesh) {
  // Many binary files start with "solid" too. Any count within the limit has a byte below a tab.
  const bool has_header = bytes.size() >= stl_header_bytes;
  const std::uint32_t count = has_header ? stl_value<std::uint32_t>(bytes, 80) : 0;
  const bool has_zeros = bytes.substr(0, 512).find('\0') != std::string_view::npos;
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (has_header && !is_utf16 && (has_zeros || count >> 24 < '\t')) {
    return read_binary_stl(bytes.substr(stl_header_bytes), count, mesh);
  }
  if (is_utf16) plain_text(bytes, mesh.where().file);
  MeshText text(bytes, mesh);
  if (has_zeros || !is_keyword(text.any_word().substr(0, 5), "solid")) {
    mesh.refuse("this is neither a whole binary STL file, nor text that starts with \"solid\"",
                "check that this is the right file, or export it again");
  }
  text.next_line();
  read_ascii_stl(text, mesh);
}

}  // namespace wakeline
