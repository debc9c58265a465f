#include "wakeline/geometry/gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/endian/conversion.hpp>
#include <charconv>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

namespace wakeline {
namespace {

using Gltf = nlohmann::json;

constexpr std::size_t glb_header_bytes = 12, glb_chunk_header_bytes = 8;
constexpr const char* cut_short = "it is cut short or damaged; copy or export it again";

std::uint32_t glb_word(std::string_view bytes, std::size_t at) {
  return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes.data() + at));
}

std::string glb_word(std::size_t value) {
  std::string bytes(4, '\0');
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(bytes.data()), value);
  return bytes;
}

std::string glb_of(std::string json, const std::string& binary) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  std::string chunks = glb_word(json.size()) + "JSON" + json;
  if (!binary.empty()) chunks += glb_word(binary.size()) + std::string("BIN\0", 4) + binary;
  return "glTF" + glb_word(2) + glb_word(glb_header_bytes + chunks.size()) + chunks;
}

std::string percent_decoded(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_code = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    path += is_code ? static_cast<char>(code) : uri[i];
    if (is_code) i += 2;
  }
  return path;
}

class GltfChecker {
  static constexpr std::uint64_t max_stride = 252;

 public:
  explicit GltfChecker(MeshBuilder& mesh) : mesh_(mesh) {}

  GltfDocument check(std::string_view bytes, const MeshLinks& links) && {
    parse(bytes);
    if (!given_.at("asset").at("version").get<std::string>().starts_with("2.")) {
      mesh_.refuse("this is not glTF 2", "export it as glTF 2.0");
    }
    for (const Gltf& extension : list(given_, "extensionsRequired")) {
      const auto name = extension.get<std::string>();
      if (name.ends_with("_compression") || name.ends_with("_quantization") ||
          name.ends_with("_instancing")) {
        mesh_.refuse(fmt::format("the mesh is packed by {}", extension.dump().substr(0, 60)),
                     "export it without that extension");
      }
    }
    load_buffers(links);
    Gltf roots = Gltf::array();
    for (const Gltf& root : list(given_.at("scenes").at(count(given_, "scene", 0)), "nodes")) {
      roots.push_back(keep_node(natural(root), 0));
    }
    kept_["scenes"].push_back({{"nodes", roots}});
    document_.files[GltfDocument::main] = kept_.dump();
    return std::move(document_);
  }

 private:
  void parse(std::string_view bytes) {
    is_glb_ = bytes.starts_with("glTF");
    if (is_glb_) {
      std::string_view chunks = bytes.substr(std::min(glb_header_bytes, bytes.size()));
      bytes = take_chunk(chunks);
      if (!chunks.empty()) binary_ = take_chunk(chunks);
    }
    try {
      given_ = Gltf::parse(bytes, [&](int depth, auto /*event*/, const Gltf& /*value*/) {
        if (depth > max_gltf_depth) mesh_.refuse("the JSON is nested too deeply");
        return true;
      });
    } catch (const Gltf::parse_error& error) {
      if (!is_glb_) mesh_.where().line = 1 + std::ranges::count(bytes.substr(0, error.byte), '\n');
      mesh_.refuse("this is not the JSON that glTF needs", cut_short);
    }
  }

  std::string_view take_chunk(std::string_view& chunks) const {
    if (chunks.size() < glb_chunk_header_bytes ||
        glb_word(chunks, 0) > chunks.size() - glb_chunk_header_bytes) {
      mesh_.refuse("the file ends within a chunk", cut_short);
    }
    const std::string_view chunk = chunks.substr(glb_chunk_header_bytes, glb_word(chunks, 0));
    chunks.remove_prefix(glb_chunk_header_bytes + chunk.size());
    return chunk;
  }

  static const Gltf& list(const Gltf& object, const char* key) {
    static const Gltf none = Gltf::array();
    return object.contains(key) ? object.at(key) : none;
  }
  std::uint64_t natural(const Gltf& value) const {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > max_mesh_file_bytes) {
      mesh_.refuse(fmt::format("{} is no count or index", value.dump(-1, ' ', true).substr(0, 40)));
    }
    return value.get<std::uint64_t>();
  }
  std::uint64_t count(const Gltf& object, const char* key, std::uint64_t absent) const {
    return object.contains(key) ? natural(object.at(key)) : absent;
  }
  std::size_t keep(const char* kind, Gltf object) {
    kept_[kind].push_back(std::move(object));
    return kept_[kind].size() - 1;
  }

  void load_buffers(const MeshLinks& links) {
    if (!given_.contains("buffers")) return;
    bool is_renamed = false;
    std::size_t total = 0;
    for (Gltf& buffer : given_.at("buffers")) {
      const std::string uri = buffer.value("uri", "");
      std::string contents;
      if (uri.empty()) {
        contents = binary_;
      } else if (uri.starts_with("data:")) {
        const std::string_view code = std::string_view(uri).substr(uri.find(',') + 1);
        contents.resize(code.size());
        contents.resize(
            boost::beast::detail::base64::decode(contents.data(), code.data(), code.size()).first);
      } else {
        if (!links.read) mesh_.refuse("the file names another", "export it as one .glb file");
        MeshLinks::Buffer linked = links.read(percent_decoded(uri));
        contents = std::move(linked.contents);
        is_renamed |= linked.name != uri;
        buffer["uri"] = linked.name;
      }
      total += contents.size();
      if (total > max_mesh_file_bytes) {
        mesh_.refuse(fmt::format("the buffers come to over {} bytes", max_mesh_file_bytes),
                     "export a coarser mesh, without textures");
      }
      contents.append(max_stride, '\0');  // Assimp wants a whole stride for the last item too
      const std::string name = fmt::format("{}.bin", document_.files.size());
      keep("buffers", {{"uri", name}, {"byteLength", contents.size()}});
      document_.files[name] = std::move(contents);
    }
    if (is_renamed) links.rewrite(is_glb_ ? glb_of(given_.dump(), binary_) : given_.dump());
  }

  /// Returns the accessor's new number.
  std::size_t keep_accessor(const Gltf& number, bool is_position) {
    const Gltf& accessor = given_.at("accessors").at(natural(number));
    constexpr std::uint64_t u8 = 5121, u16 = 5123, u32 = 5125, f32 = 5126;
    const std::uint64_t type = count(accessor, "componentType", 0);
    const bool is_plain = is_position ? type == f32 : type == u8 || type == u16 || type == u32;
    if (!is_plain || accessor.contains("sparse") || !accessor.contains("bufferView")) {
      mesh_.refuse("the vertices or indices are sparse, compressed or of an unusual type",
                   "export the mesh without compression or quantisation");
    }
    const Gltf& view = given_.at("bufferViews").at(natural(accessor.at("bufferView")));
    const std::uint64_t buffer = natural(view.at("buffer")), items = natural(accessor.at("count"));
    const std::uint64_t size = is_position ? 12 : type == u32 ? 4 : type == u16 ? 2 : 1;
    const std::uint64_t stride = std::max(size, count(view, "byteStride", 0));
    const std::uint64_t start = count(view, "byteOffset", 0) + count(accessor, "byteOffset", 0);
    const std::uint64_t held =
        natural(kept_.at("buffers").at(buffer).at("byteLength")) - max_stride;
    if (items == 0 || stride > max_stride || start + (items - 1) * stride + size > held) {
      mesh_.refuse(fmt::format("an accessor counts {} items, which its buffer of {} bytes does not "
                               "hold",
                               items, held),
                   cut_short);
    }
    const std::size_t kept_view = keep("bufferViews", {{"buffer", buffer},
                                                       {"byteOffset", start},
                                                       {"byteLength", items * stride},
                                                       {"byteStride", stride}});
    return keep("accessors", {{"bufferView", kept_view},
                              {"componentType", type},
                              {"count", items},
                              {"type", is_position ? "VEC3" : "SCALAR"}});
  }

  /// The primitives that are surfaces, with their positions alone.
  Gltf surfaces_of(const Gltf& mesh) {
    constexpr std::uint64_t triangles = 4, fan = 6;
    Gltf surfaces = Gltf::array();
    for (const Gltf& primitive : list(mesh, "primitives")) {
      const std::uint64_t mode = count(primitive, "mode", triangles);
      if (mode < triangles || mode > fan) continue;
      Gltf kept{{"mode", mode}};
      kept["attributes"]["POSITION"] =
          keep_accessor(primitive.at("attributes").at("POSITION"), true);
      vertices_ += kept_["accessors"].back()["count"].get<std::uint64_t>();
      if (primitive.contains("indices"))
        kept["indices"] = keep_accessor(primitive["indices"], false);
      const std::uint64_t corners = kept_["accessors"].back()["count"];
      if (corners < 3 || (mode == triangles && corners % 3 != 0)) {
        mesh_.refuse(fmt::format("{} corners do not make whole triangles", corners));
      }
      document_.triangles += mode == triangles ? corners / 3 : corners - 2;
      mesh_.require_room(std::max(document_.triangles, vertices_ / 3));
      surfaces.push_back(std::move(kept));
    }
    return surfaces;
  }

  std::size_t keep_node(std::uint64_t number, int depth) {
    if (depth > max_gltf_depth || !visited_.insert(number).second) {
      mesh_.refuse(fmt::format("the nodes do not form a tree of up to {} levels", max_gltf_depth));
    }
    const Gltf& node = given_.at("nodes").at(number);
    Gltf kept = Gltf::object();
    for (const auto& [key, size] : {std::pair("matrix", 16U), std::pair("translation", 3U),
                                    std::pair("rotation", 4U), std::pair("scale", 3U)}) {
      if (!node.contains(key)) continue;
      kept[key] = node[key].get<std::vector<double>>();
      if (kept[key].size() != size) mesh_.refuse(fmt::format("a {} needs {} numbers", key, size));
    }
    if (node.contains("mesh")) {
      const Gltf surfaces = surfaces_of(given_.at("meshes").at(natural(node["mesh"])));
      if (!surfaces.empty()) kept["mesh"] = keep("meshes", {{"primitives", surfaces}});
    }
    for (const Gltf& child : list(node, "children")) {
      kept["children"].push_back(keep_node(natural(child), depth + 1));
    }
    return keep("nodes", std::move(kept));
  }

  MeshBuilder& mesh_;
  bool is_glb_ = false;
  std::string binary_;
  Gltf given_, kept_{{"asset", {{"version", "2.0"}}}, {"scene", 0}};
  std::set<std::uint64_t> visited_;
  std::uint64_t vertices_ = 0;
  GltfDocument document_;
};

}  // namespace

GltfDocument checked_gltf(std::string_view bytes, const MeshLinks& links, MeshBuilder& mesh) {
  try {
    return GltfChecker(mesh).check(bytes, links);
  } catch (const Gltf::exception& error) {
    const std::string_view reason = error.what();
    mesh.refuse(fmt::format("this is not valid glTF:{}", reason.substr(reason.find(']') + 1, 100)));
  }
}

}  // namespace wakeline
