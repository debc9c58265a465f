#include "wakeline/studio/description.hpp"

#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/schema/conform.hpp"
#include "wakeline/schema/shapes.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {
namespace {

using cases::Node;

Json values_of(const Node& node) {
  if (node.kind == Node::Kind::boolean) return node.boolean;
  if (node.kind == Node::Kind::number) {
    return std::isfinite(node.number) ? Json(node.number) : Json(fmt::to_string(node.number));
  }
  if (node.kind != Node::Kind::table && node.kind != Node::Kind::list) return node.text;
  Json::object_t entries;
  Json items = Json::array();
  for (const Node& child : node.children) {
    if (node.kind == Node::Kind::list) items.push_back(values_of(child));
    if (node.kind == Node::Kind::table) entries.emplace_back(child.key, values_of(child));
  }
  return node.kind == Node::Kind::list ? items : Json(std::move(entries));
}

Json describe_key(const cases::Key& key) {
  constexpr std::array types{"table",  "integer", "number",  "boolean", "text",
                             "choice", "choices", "vector",  "formula", "vector_formula",
                             "points", "numbers", "by_axis", "interval"};
  const Node place{.source = std::make_shared<cases::Source>()};
  const auto fallback = cases::parse_toml_value(key.fallback, place);
  return {{"pattern", key.pattern},
          {"type", types.at(int(key.type))},
          {"unit", key.unit},
          {"selector", key.when.key},
          {"selected", key.when.values},
          {"required", key.required},
          {"given_by", key.given_by},
          {"fallback", fallback ? values_of(*fallback) : Json()},
          {"absent", key.absent},
          {"choices", key.choices},
          {"alternatives", key.alternatives},
          {"components", key.components},
          {"description", key.description}};
}

/// The deepest entry that is written at `where`.
std::optional<std::vector<std::string>> key_at(const Node& node, const Location& where) {
  for (const Node& child : node.children) {
    auto key = key_at(child, where);
    if (key && node.kind == Node::Kind::table) key->insert(key->begin(), child.key);
    if (key) return key;
  }
  for (const Node::Position& position : {node.position, node.key_position}) {
    if (position.line == where.line && position.column == where.column)
      return std::vector<std::string>();
  }
  return std::nullopt;
}

/// Each about its own origin, and thinned if there are too many points.
Json describe_outlines(const std::vector<NamedShape>& bodies) {
  Json all = Json::array();
  for (const NamedShape& body : bodies) {
    const std::vector<Ring> outline = body.shape.placed({}).outline();
    std::size_t count = 0;
    for (const Ring& ring : outline) count += ring.size();
    const std::size_t stride = 1 + count * bodies.size() / limits::outline_points;
    Json rings = Json::array();
    for (const Ring& ring : outline) {
      Json& points = rings.emplace_back(Json::array());
      for (std::size_t n = 0; n < ring.size(); n += stride) points.push_back(ring[n].components);
    }
    const Pose& pose = body.shape.pose();
    all.push_back({{"name", body.name},
                   {"hollow", body.is_hollow},
                   {"pose", {pose.center.x(), pose.center.y(), pose.angle}},
                   {"rings", rings}});
  }
  return all;
}

/// A body that is misplaced must still be drawn, so that it can be dragged back.
Json sketch_bodies(Node root, const cases::Folder& folder) {
  cases::conform(root, solver_named_in(solvers(), root).schema());
  std::vector<InputFile> files;
  cases::InputReader inputs(folder, files);
  cases::ShapeReader reader(inputs);
  std::vector<NamedShape> bodies;
  const Node* domain = root.find("domain");
  if (root.find("body") == nullptr || domain == nullptr || domain->at("size").children.size() == 3)
    return Json::array();
  for (Node& body : root.at("body").children) {
    bodies.push_back({body.key, reader.read(body), body.at("hollow").boolean});
  }
  return describe_outlines(bodies);
}

}  // namespace

Json describe_schemas() {
  Json all;
  for (const SolverKind* kind : solvers()) {
    Json& keys = all[std::string(kind->schema().solver)];
    for (const cases::Key& key : kind->schema().keys) keys.push_back(describe_key(key));
  }
  return all;
}

Json describe_text(std::string_view text, const std::string& file, const cases::Folder& folder,
                   const InputError* error) {
  Json out{{"text", text}, {"values", nullptr}, {"error", nullptr}};
  if (error != nullptr) out["error"] = describe_error(*error);
  try {
    const Node root = cases::parse_toml(text, file);
    out["values"] = values_of(root);
    if (error == nullptr) return out;
    const auto key = error->where().file == file ? key_at(root, error->where()) : std::nullopt;
    if (key) out["error"]["key"] = *key;
    out["bodies"] = sketch_bodies(root, folder);
  } catch (const InputError&) {  // `error` tells of it
  }
  return out;
}

Json describe_model(const Case& definition) {
  Json out{{"solver", definition.solver()},
           {"cells", definition.cells()},
           {"time_step", definition.time_step()},
           {"steps", definition.timing.steps},
           {"average_from", double(definition.timing.average_from) * definition.time_step()},
           {"bodies", describe_outlines(definition.kind->bodies(definition))},
           {"turbines", Json::array()}};
  out["size"] = definition.discretisation.size;
  out["spacing"] = definition.discretisation.spacing;
  out["derived"] = Json::array();
  definition.kind->describe(definition, out);
  out["derived"].push_back({"Time step", definition.time_step(), "s"});
  out["derived"].push_back({"Memory", 1e-6 * definition.memory_bytes(), "MB"});
  return out;
}

}  // namespace wakeline::studio
