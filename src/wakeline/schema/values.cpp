#include "wakeline/schema/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "wakeline/schema/freedoms.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

using Kind = Node::Kind;

std::string value_in_words(const Node& value) {
  if (value.kind == Kind::table) return value.children.empty() ? "an empty table" : "a table";
  if (value.kind == Kind::date) return "a date or time";
  if (value.kind == Kind::list) return fmt::format("a list of {}", value.children.size());
  return (value.kind == Kind::text ? "the text " : "") + shortened(toml_value(value));
}

/// Checks one key's value, and the items inside it.
class ValueCheck {
 public:
  ValueCheck(const Key& key, std::string path) : key_(key), path_(std::move(path)) {}

  void expect(const Node& value, Kind kind) const {
    if (value.kind != kind) throw wrong_type(value);
  }

  void number(const Node& value) const {
    expect(value, Kind::number);
    const double number = value.number;
    const auto refuse = [&](std::string_view fault, const std::string& remedy) {
      return InputError(value.where(), fmt::format("{} = {} is {}", path_, number, fault), remedy);
    };
    if (number == key_.range.high) return;  // which may be inf
    if (!std::isfinite(number)) throw refuse("not finite", "give a finite number");
    if (key_.type == Type::integer && number != std::round(number)) throw wrong_type(value);
    if (std::abs(number) > max_magnitude) {
      throw refuse("too large", fmt::format("keep numbers within ±{}", max_magnitude));
    }
    const auto [low, high] = key_.range;
    if (low == min_positive && number > 0 && number < low) {
      throw refuse("too small", fmt::format("use {} or more", min_positive));
    }
    const double slack = key_.type == Type::integer ? 0 : rounding * std::abs(number);
    if (number + slack < low || number - slack > high) {
      throw refuse("out of range", "use a value " + key_.range_in_words());
    }
  }

  void formula(const Node& value) const {
    if (value.kind != Kind::text) {
      number(value);
      return;
    }
    const Formula formula = value.formula();
    if (key_.in_time_alone &&
        std::ranges::any_of("xyzh", [&](char c) { return formula.uses(c); })) {
      throw InputError(value.where(), path_ + " uses a coordinate, but may vary only in time",
                       "write it in t alone");
    }
    for (const char height : {'z', 'h'}) {
      if (key_.dimensions == 3 || !formula.uses(height)) continue;
      throw InputError(
          value.where(),
          fmt::format("{} uses {}, which has no meaning in two dimensions", path_, height),
          "use x, y and t");
    }
    if (key_.schema->dimensions == 0 && formula.uses('h')) {
      throw InputError(value.where(), path_ + " uses h, but this solver has no ground",
                       "use x, y, z and t");
    }
  }

  void vector(Node& value) const {
    const auto count = std::ssize(value.children);
    const bool fits =
        key_.components == Key::two_or_three ? count == 2 || count == 3 : count == key_.components;
    if (value.kind != Kind::list || !fits) throw wrong_type(value);
    for (Node& component : value.children) {
      if (key_.type != Type::points) component.path = path_;
      if (key_.type == Type::vector_formula) {
        formula(component);
      } else {
        number(component);
      }
    }
  }

  void by_axis(Node& value) const {
    if (value.kind != Kind::table) return number(value);
    for (Node& part : value.children) {
      part.path = value.path_to(part.key);
      if (std::count(freedom_names.begin(), freedom_names.begin() + Dof::measured, part.key) == 0) {
        throw InputError(part.where_key(), "unknown key " + shortened(part.path),
                         "the keys here are x, y and angle, and in three dimensions z");
      }
      const Key single{.type = Type::number, .unit = key_.unit, .range = key_.range};
      ValueCheck(single, part.path).number(part);
    }
    if (value.children.empty()) throw wrong_type(value);
    std::ranges::sort(value.children, {},
                      [](const Node& part) { return std::ranges::find(freedom_names, part.key); });
  }

  void choice(Node& value) const {
    expect(value, Kind::text);
    if (!is_among(lower_case(value.text), key_.choices)) {
      const auto meant = nearest(value.text, key_.choices);
      const std::string options = "use " + key_.type_in_words();
      throw InputError(value.where(),
                       fmt::format("{} cannot be {}", path_, shortened(toml_string(value.text))),
                       meant ? fmt::format("did you mean \"{}\"?", *meant) : options);
    }
    value.text = lower_case(value.text);
  }

  void choice_list(Node& value) const {
    if (value.kind == Kind::text) {
      value.children = {value};
      value.kind = Kind::list;
    }
    expect(value, Kind::list);
    for (Node& item : std::exchange(value.children, {})) {
      choice(item);
      if (!value.lists(item.text)) value.children.push_back(std::move(item));
    }
    if (double(value.children.size()) < key_.range.low) {
      throw InputError(value.where(), path_ + " is empty",
                       "list at least one of " + listed(key_.choices, "and", "\""));
    }
  }

 private:
  InputError wrong_type(const Node& value) const {
    return {value.where(),
            fmt::format("{} must be {}, but has {}", path_, key_.type_in_words(),
                        value_in_words(value)),
            remedy_for_type(value)};
  }

  std::string remedy_for_type(const Node& value) const {
    if (key_.type == Type::table) {
      const Key& first = *keys_in(key_).front();
      if (first.name() == "*") {
        return fmt::format("give each its own table, headed [{}]", pattern_in_words(first.pattern));
      }
      return fmt::format("write {} = {{ {} = ... }}, or head a table [{}]", value.key, first.name(),
                         path_);
    }
    if (key_.type == Type::text || key_.type == Type::choice) return "give text in quotes";
    const bool quoted_in_vain = value.kind == Kind::text && key_.type != Type::vector_formula;
    return fmt::format("give {}{}{}", key_.type_in_words(),
                       key_.unit.empty() ? "" : fmt::format(" in {}", key_.unit),
                       quoted_in_vain ? ", without quotes, units or arithmetic" : "");
  }

  const Key& key_;
  std::string path_;
};

}  // namespace

void check_value(Node& value, const Key& key) {
  const ValueCheck check(key, value.path);
  switch (key.type) {
    case Type::table:
      check.expect(value, Kind::table);
      break;
    case Type::boolean:
      check.expect(value, Kind::boolean);
      break;
    case Type::text:
      check.expect(value, Kind::text);
      break;
    case Type::integer:
    case Type::number:
      check.number(value);
      break;
    case Type::interval:
      if (value.kind != Kind::boolean) check.number(value);
      break;
    case Type::formula:
      check.formula(value);
      break;
    case Type::vector:
    case Type::vector_formula:
      check.vector(value);
      break;
    case Type::points:
      check.expect(value, Kind::list);
      for (Node& point : value.children) check.vector(point);
      break;
    case Type::numbers:
      check.expect(value, Kind::list);
      for (const Node& number : value.children) check.number(number);
      break;
    case Type::by_axis:
      check.by_axis(value);
      break;
    case Type::choice:
      check.choice(value);
      break;
    case Type::choice_list:
      check.choice_list(value);
      break;
  }
}

}  // namespace wakeline::cases
