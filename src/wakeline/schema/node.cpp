#include "wakeline/schema/node.hpp"

#include <algorithm>
#include <utility>

#include "wakeline/core/words.hpp"
#include "wakeline/schema/toml_text.hpp"

namespace wakeline::cases {
namespace {

const Node* argument_in(const Node& node) {
  if (node.source->is_argument) return &node;
  for (const Node& child : node.children) {
    if (const Node* argument = argument_in(child)) return argument;
  }
  return nullptr;
}

}  // namespace

std::string Node::path_to(std::string_view name) const {
  return (path.empty() ? "" : path + ".") + toml_key(name);
}

const Node* Node::find(std::string_view name) const {
  const auto child = std::ranges::find(children, name, &Node::key);
  return child == children.end() ? nullptr : &*child;
}

Node* Node::find(std::string_view name) {
  return const_cast<Node*>(std::as_const(*this).find(name));
}

const Node* Node::find_path(std::string_view dotted) const {
  const Node* node = this;
  for (const std::string_view name : split_words(dotted, ".")) {
    if (node != nullptr) node = node->find(name);
  }
  return node;
}

const Node& Node::at(std::string_view name) const {
  const Node* child = find(name);
  if (child == nullptr) throw Error("the schema does not provide " + path_to(name));
  return *child;
}

Node& Node::at(std::string_view name) { return const_cast<Node&>(std::as_const(*this).at(name)); }

Node Node::derived(Kind new_kind) const {
  return {.kind = new_kind, .source = source, .position = position, .key_position = position};
}

Node& Node::set(std::string_view name, Node value) {
  value.key = name;
  if (Node* old = find(name)) return *old = std::move(value);
  return children.emplace_back(std::move(value));
}

void Node::set_number(std::string_view name, double value) {
  Node& child = set(name, derived(Kind::number));
  child.number = value;
  child.path = path_to(name);
}

void Node::set_boolean(std::string_view name, bool value) {
  Node& child = set(name, derived(Kind::boolean));
  child.boolean = value;
  child.path = path_to(name);
}

void Node::set_text(std::string_view name, std::string_view value) {
  Node& child = set(name, derived(Kind::text));
  child.text = value;
  child.path = path_to(name);
}

void Node::set_vector(std::string_view name, std::span<const double> components) {
  Node& child = set(name, derived(Kind::list));
  for (const double component : components)
    child.children.emplace_back(derived(Kind::number)).number = component;
  child.path = path_to(name);
}

void Node::erase(std::string_view name) {
  std::erase_if(children, [&](const Node& child) { return child.key == name; });
}

Formula Node::formula() const {
  return kind == Kind::text ? Formula(text, where()) : Formula(number);
}

bool Node::lists(std::string_view choice) const {
  return std::ranges::find(children, choice, &Node::text) != children.end();
}

Location blame(std::initializer_list<const Node*> suspects) {
  for (const Node* suspect : suspects) {
    if (const Node* argument = argument_in(*suspect)) return argument->where();
  }
  return (*suspects.begin())->where();
}

}  // namespace wakeline::cases
