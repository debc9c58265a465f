#include "wakeline/lattice/case/upkeep.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/schema/comments.hpp"
#include "wakeline/schema/conform.hpp"
#include "wakeline/schema/shapes.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

constexpr std::string_view length_mark = "# follows the bodies, while this comment stays";

const Node* entry_at(const Node& root, std::initializer_list<std::string_view> key) {
  const Node* entry = &root;
  for (const std::string_view name : key) {
    if (entry != nullptr) entry = entry->find(name);
  }
  return entry;
}

Node& table_in(Node& parent, std::string_view name) {
  Node* table = parent.find(name);
  return table != nullptr ? *table : parent.set(name, {});
}

/// Keeps the comments of one that is there.
void put_number(Node& table, std::string_view name, double value) {
  Node* entry = table.find(name);
  (entry != nullptr ? *entry : table.set(name, {.kind = Node::Kind::number})).number = value;
}

/// Without the noise of binary arithmetic.
double to_six_digits(double value) { return std::stod(fmt::format("{:.6g}", value)); }

/// The bodies of a lattice case, which may be misplaced.
class Scene {
 public:
  /// Nothing if they cannot be read, are not plane, or lie in a stream, which follows them itself.
  static std::optional<Scene> of(std::string_view text, const Folder& folder,
                                 const Schema& schema) {
    try {
      Scene scene;
      scene.root_ = parse_toml(text, "");
      conform(scene.root_, schema);
      if (scene.root_.find("stream") != nullptr ||
          scene.root_.at("domain").at("size").children.size() > 2 ||
          !std::ranges::all_of(scene.bodies(), is_outline))
        return std::nullopt;
      std::vector<InputFile> files;
      InputReader inputs(folder, files);
      ShapeReader reader(inputs);
      for (Node& body : scene.root_.at("body").children) scene.shapes_.push_back(reader.read(body));
      return scene;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  const std::vector<Node>& bodies() const { return root_.at("body").children; }

  /// The first body's diameter, chord or else height, unless the case has a default.
  std::optional<double> needed_length() const {
    if (bodies().empty()) return std::nullopt;
    const Node* first = length_of(bodies().front());
    if (first == nullptr) return to_six_digits(shapes_.front().placed({}).bounds().size().y());
    const bool is_common = std::ranges::all_of(bodies(), [&](const Node& body) {
      const Node* own = length_of(body);
      return own != nullptr && own->number == first->number;
    });
    return is_common ? std::nullopt : std::optional(first->number);
  }

  /// How far a body may go either way, in whole cells. Nothing unless it is external.
  std::optional<Vec2> room_of(std::string_view name) const {
    const auto body = std::ranges::find(bodies(), name, &Node::key);
    if (body == bodies().end() || !is_external(*body)) return std::nullopt;
    const Shape& shape = shapes_[body - bodies().begin()];
    const Box2 box = shape.bounds();
    const Vec2 size = root_.at("domain").at("size").vector();
    Vec2 room;
    for (const int axis : {0, 1})
      room[axis] = std::min(box.low[axis], size[axis] - box.high[axis]) - gap();
    for (std::size_t n = 0; n < shapes_.size(); ++n) {
      if (&shapes_[n] != &shape) avoid_body(room, shape, n);
    }
    for (const int axis : {0, 1})
      room[axis] = to_six_digits(spacing() * std::floor(std::max(room[axis], 0.0) / spacing()));
    return room;
  }

  /// Infinite where none is given.
  Vec2 range_of(std::string_view name) const {
    const Node& range = root_.at("body").at(name).at("motion").at("max_offset");
    if (range.children.empty()) return {INFINITY, INFINITY};
    return {range.number_or("x", 0), range.number_or("y", 0)};
  }

 private:
  static bool is_external(const Node& body) {
    const Node* type = entry_at(body, {"motion", "type"});
    return type != nullptr && type->text == "external";
  }

  double spacing() const {
    const Node& domain = root_.at("domain");
    return domain.number_or("spacing",
                            domain.at("size").vector().x() / domain.number_or("cells", 1));
  }

  /// It covers a side's margin with the rounding of the domain's size, and another body's margin.
  double gap() const { return (lattice::limits::side_margin + 1.25) * spacing(); }

  /// Takes a `share` of the way to an obstacle, along the axis on which that is longest.
  void avoid(Vec2& room, const Box2& box, const Box2& obstacle, double share) const {
    Vec2 way;
    for (const int axis : {0, 1}) {
      way[axis] =
          std::max(obstacle.low[axis] - box.high[axis], box.low[axis] - obstacle.high[axis]) -
          gap();
    }
    const int axis = way.x() >= way.y() ? 0 : 1;
    room[axis] = std::min(room[axis], share * way[axis]);
    if (way[axis] < 0) room = {};
  }

  void avoid_body(Vec2& room, const Shape& shape, std::size_t other) const {
    const Node& table = bodies()[other];
    if (table.at("hollow").boolean) {
      double clearance = INFINITY;
      for (const Ring& ring : shape.outline()) {
        for (const Vec2 point : ring)
          clearance = std::min(clearance, -shapes_[other].signed_distance(point));
      }
      for (const Ring& ring : shapes_[other].outline()) {
        for (const Vec2 point : ring) clearance = std::min(clearance, shape.signed_distance(point));
      }
      const double way = (clearance - gap()) / std::numbers::sqrt2;
      room = {std::min(room.x(), way), std::min(room.y(), way)};
      return;
    }
    const Box2 box = shapes_[other].bounds();
    if (is_external(table)) return avoid(room, shape.bounds(), box, 0.5);
    Vec2 swing;
    if (const Node* range = entry_at(table, {"motion", "max_offset"}))
      swing = {range->number_or("x", 0), range->number_or("y", 0)};
    avoid(room, shape.bounds(), {box.low - swing, box.high + swing}, 1);
  }

  Node root_;
  std::vector<Shape> shapes_;
};

void fit_ranges(Node& root, const std::optional<Scene>& before, const Scene& after) {
  for (const Node& body : after.bodies()) {
    const std::optional<Vec2> room = after.room_of(body.key);
    const std::optional<Vec2> old_room = before ? before->room_of(body.key) : std::nullopt;
    if (!room || room == old_room) continue;
    const Vec2 range = after.range_of(body.key);
    for (const int axis : {0, 1}) {
      const bool filled = old_room && range[axis] == (*old_room)[axis];
      if (!filled && range[axis] <= (*room)[axis]) continue;
      Node& table = table_in(root.at("body").at(body.key).at("motion"), "max_offset");
      put_number(table, axis == 0 ? "x" : "y", (*room)[axis]);
    }
  }
}

/// `reference.length` as a text gives it.
struct GivenLength {
  explicit GivenLength(std::string_view text) {
    const Node root = parse_toml(text, "");
    const Node* length = entry_at(root, {"reference", "length"});
    if (length == nullptr) return;
    value = length->number;
    std::size_t start = 0;
    for (int line = 1; line < length->key_position.line; ++line) start = text.find('\n', start) + 1;
    line_end = std::min(text.find('\n', start), text.size());
    mark = text.substr(0, line_end).find(fmt::format(" {}", length_mark), start);
  }

  bool is_marked() const { return mark != std::string_view::npos; }

  std::optional<double> value;
  std::size_t line_end = 0, mark = std::string_view::npos;
};

}  // namespace

std::string kept_up(std::string_view before, std::string after, const Folder& folder,
                    const Schema& schema) {
  const GivenLength given(after);
  const bool is_typed_over = given.is_marked() && given.value != GivenLength(before).value;
  if (is_typed_over) after.erase(given.mark, 1 + length_mark.size());

  const std::optional<Scene> scene = Scene::of(after, folder, schema);
  if (!scene) return after;
  Node root = parse_toml(after, "");
  fit_ranges(root, Scene::of(before, folder, schema), *scene);

  const bool follows = !given.value || (given.is_marked() && !is_typed_over);
  if (const std::optional<double> length = scene->needed_length(); follows && length) {
    put_number(table_in(root, "reference"), "length", *length);
  } else if (follows && given.value) {
    root.at("reference").erase("length");
  }
  std::string text = with_comments(root, after);
  if (const GivenLength now(text); now.value && !given.value)
    text.insert(now.line_end, fmt::format(" {}", length_mark));
  return text;
}

}  // namespace wakeline::cases
