#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "wakeline/core/words.hpp"
#include "wakeline/geometry/mesh_formats.hpp"
#include "wakeline/geometry/mesh_text.hpp"

namespace wakeline {
namespace {

struct PlyType {
  enum Kind { natural, whole, real };
  std::string_view name, sized_name;
  std::size_t bytes;
  Kind kind;
};

constexpr std::array<PlyType, 8> ply_types{{{"char", "int8", 1, PlyType::whole},
                                            {"uchar", "uint8", 1, PlyType::natural},
                                            {"short", "int16", 2, PlyType::whole},
                                            {"ushort", "uint16", 2, PlyType::natural},
                                            {"int", "int32", 4, PlyType::whole},
                                            {"uint", "uint32", 4, PlyType::natural},
                                            {"float", "float32", 4, PlyType::real},
                                            {"double", "float64", 8, PlyType::real}}};

struct PlyProperty {
  std::optional<PlyType> length;  ///< if it is a list
  PlyType type;
  std::string_view name;
};

struct PlyElement {
  std::string_view name;
  std::int64_t count;
  std::vector<PlyProperty> properties;
};

class PlyReader {
 public:
  PlyReader(std::string_view bytes, MeshBuilder& mesh) : text_(bytes, mesh), mesh_(mesh) {}

  void read() {
    for (const PlyElement& element : header()) {
      if (element.properties.empty()) continue;
      const std::size_t left = order_ ? binary_.size() : text_.rest().size();
      if (static_cast<std::size_t>(element.count) > left / element.properties.size()) {
        mesh_.refuse(fmt::format("the header counts {} elements, which {} bytes cannot hold",
                                 element.count, left),
                     "the file is cut short or damaged; copy or export it again");
      }
      if (element.name == "vertex") require_coordinates(element);
      for (std::int64_t i = 0; i < element.count; ++i) read_one(element);
    }
    if (const auto more = order_ ? "" : text_.any_word(); !more.empty()) {
      text_.refuse(more, "no more than the header counts");
    }
  }

 private:
  std::vector<PlyElement> header() {
    if (const auto magic = text_.any_word(); !is_keyword(magic, "ply")) text_.refuse(magic, "ply");
    std::vector<PlyElement> elements;
    while (text_.next_line()) {
      const std::string_view keyword = text_.word();
      if (keyword == "format") {
        read_format();
      } else if (keyword == "element") {
        elements.push_back({text_.word(), text_.integer(text_.word())});
      } else if (keyword == "property") {
        if (elements.empty()) text_.refuse(keyword, "element");
        elements.back().properties.push_back(property());
      } else if (keyword == "end_header") {
        binary_ = text_.rest();
        take_line(binary_);
        if (order_) mesh_.where().line = 0;
        return elements;
      }
    }
    text_.refuse("", "end_header");
  }

  void read_format() {
    const std::string_view format = text_.word();
    if (format == "binary_little_endian") order_ = std::endian::little;
    if (format == "binary_big_endian") order_ = std::endian::big;
    if (!order_ && format != "ascii") text_.refuse(format, "ascii or a binary format");
  }

  PlyProperty property() {
    const std::string_view first = text_.word();
    if (first != "list") return {{}, type_named(first), text_.word()};
    return {type_named(text_.word()), type_named(text_.word()), text_.word()};
  }

  PlyType type_named(std::string_view name) const {
    for (const PlyType& type : ply_types) {
      if (name == type.name || name == type.sized_name) return type;
    }
    text_.refuse(name, "a type such as float or int");
  }

  void require_coordinates(const PlyElement& vertex) const {
    for (const std::string_view axis : {"x", "y", "z"}) {
      const auto gives = [&](const PlyProperty& one) { return !one.length && one.name == axis; };
      if (std::ranges::any_of(vertex.properties, gives)) continue;
      mesh_.refuse(fmt::format("the header gives the vertices no {}", axis));
    }
  }

  void read_one(const PlyElement& element) {
    Vec3 point;
    for (const auto& [length, type, name] : element.properties) {
      if (length) {
        read_list(*length, type,
                  element.name == "face" && (name == "vertex_indices" || name == "vertex_index"));
        continue;
      }
      const double x = value(type);
      if (name == "x" || name == "y" || name == "z") point[name[0] - 'x'] = x;
    }
    if (element.name == "vertex") vertices_.push_back(mesh_.vertex(point));
  }

  void read_list(const PlyType& length_type, const PlyType& type, bool is_face) {
    const double length = value(length_type);
    if (!(length >= 0) || length != std::floor(length)) {
      mesh_.refuse(fmt::format("a list has the length {}", length));
    }
    corners_.clear();
    for (double i = 0; i < length; ++i) {
      const double index = value(type);
      if (!is_face) continue;
      if (!(index >= 0 && index < vertices_.size()) || index != std::floor(index)) {
        mesh_.refuse(fmt::format("a face names vertex {}, but {} come before it, counted from 0",
                                 index, vertices_.size()));
      }
      corners_.push_back(vertices_[static_cast<std::size_t>(index)]);
    }
    if (is_face) mesh_.face(corners_);
  }

  double value(const PlyType& type) {
    if (!order_) return text_.number(text_.any_word());
    if (binary_.size() < type.bytes) {
      mesh_.refuse("the file ends before all that its header counts",
                   "it is cut short; copy or export it again");
    }
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < type.bytes; ++i) {
      const std::size_t at = order_ == std::endian::big ? i : type.bytes - 1 - i;
      bits = bits << 8 | static_cast<unsigned char>(binary_[at]);
    }
    binary_.remove_prefix(type.bytes);
    if (type.bytes == sizeof(double)) return std::bit_cast<double>(bits);
    if (type.kind == PlyType::real) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const std::uint64_t range = std::uint64_t{1} << 8 * type.bytes;
    const bool is_negative = type.kind == PlyType::whole && 2 * bits >= range;
    return static_cast<double>(bits) - static_cast<double>(is_negative ? range : 0);
  }

  MeshText text_;
  MeshBuilder& mesh_;
  std::optional<std::endian> order_;  ///< none for text
  std::string_view binary_;
  std::vector<std::uint32_t> vertices_, corners_;
};

}  // namespace

void read_ply(std::string_view bytes, MeshBuilder& mesh) { PlyReader(bytes, mesh).read(); }

}  // namespace wakeline
