#include "wakeline/schema/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "wakeline/core/words.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {

std::string_view Key::parent() const {
  const std::size_t dot = pattern.rfind('.');
  return dot == std::string_view::npos ? "" : pattern.substr(0, dot);
}

bool Key::is_required_in(const Node& root) const {
  return required && (given_by.empty() || root.find_path(given_by) == nullptr);
}

Key Key::sized(int case_dimensions) const {
  Key key = *this;
  key.dimensions = case_dimensions;
  if (components == 0 || (case_dimensions == 2 && components == two_or_three))
    key.components = case_dimensions;
  if (key.components == 3 && fallback == "[0, 0]") key.fallback = "[0, 0, 0]";
  return key;
}

bool Key::applies_in(const Node& table) const {
  if (when.key.empty()) return true;
  const Node* selector = table.find(when.key);
  return selector != nullptr && is_among(lower_case(selector->text), when.values);
}

const Node* Key::alternative_in(const Node& table) const {
  for (const std::string_view alternative : alternatives) {
    if (const Node* given = table.find(alternative)) return given;
  }
  return nullptr;
}

std::string Key::type_in_words() const {
  switch (type) {
    case Type::table:
      return "a table";
    case Type::integer:
      return "a whole number";
    case Type::number:
      return "a number";
    case Type::boolean:
      return "true or false";
    case Type::text:
      return "text";
    case Type::choice:
      return listed(choices, "or", "\"");
    case Type::choice_list:
      return "a list of any of " + listed(choices, "and", "\"");
    case Type::vector:
      if (components <= 0) return "two or three numbers [x, y, z]";
      return components == 3 ? "three numbers [x, y, z]" : "two numbers [x, y]";
    case Type::formula:
      return in_time_alone ? "a number or a formula in t" : "a number or a formula";
    case Type::vector_formula:
      if (components != 2)
        return fmt::format("{} numbers or formulas{} [x, y, z]",
                           components == 3 ? "three" : "two or three",
                           in_time_alone ? " in t" : "");
      return in_time_alone ? "two numbers or formulas in t [x, y]"
                           : "two numbers or formulas [x, y]";
    case Type::points:
      return "a list of points [[x, y], ...]";
    case Type::numbers:
      return "a list of numbers";
    case Type::by_axis:
      return "a number, or { x, y, angle }";
    case Type::interval:
      return "true, false or a number";
  }
  return {};
}

std::string Key::range_in_words() const {
  if (range.low == Range{}.low) return "";
  if (std::isinf(range.high)) return fmt::format("from {} to inf", range.low);
  if (range.low == min_positive) {
    return range.high == Range{}.high ? "above 0" : fmt::format("above 0 and up to {}", range.high);
  }
  if (range.high == Range{}.high) return fmt::format("at least {}", range.low);
  return fmt::format("from {} to {}", range.low, range.high);
}

Schema::Schema(SchemaFamily& its_family, std::string_view solver_name, int axes,
               const KeyGroups& groups)
    : family(its_family), solver(solver_name), dimensions(axes), keys(its_family.top_level) {
  its_family.members.push_back(this);
  for (const std::vector<Key>& group : groups) keys.insert(keys.end(), group.begin(), group.end());
  for (Key& key : keys) {
    key.schema = this;
    if (dimensions != 0) key = key.sized(dimensions);
  }
}

std::vector<const Key*> keys_in(const Key& table) {
  std::vector<const Key*> keys;
  for (const Key& key : table.schema->keys) {
    if (key.parent() == table.pattern) keys.push_back(&key);
  }
  return keys;
}

std::vector<const Key*> keys_named(const Key& table, std::string_view name) {
  std::vector<const Key*> keys = keys_in(table);
  std::erase_if(keys, [&](const Key* key) {
    if (key->name() != "*") return key->name() != name;
    return !key->choices.empty() && !is_among(name, key->choices);
  });
  return keys;
}

std::string pattern_in_words(std::string_view pattern) {
  std::string words(pattern);
  for (auto star = words.find('*'); star != std::string::npos; star = words.find('*')) {
    words.replace(star, 1, pattern.starts_with("boundary") ? "SIDE" : "NAME");
  }
  return words;
}

}  // namespace wakeline::cases
