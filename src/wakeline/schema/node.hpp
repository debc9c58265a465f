#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/core/error.hpp"
#include "wakeline/core/formula.hpp"

namespace wakeline::cases {

/// A case file, or one `--set` argument.
struct Source {
  std::string name;
  bool is_argument = false;
};

/// A value in a case, with the place that gave it. Unlike toml++'s nodes it keeps that place when
/// copied, and keeps a table's keys in order.
struct Node {
  enum class Kind { table, list, number, boolean, text, date };
  struct Position {
    int line = 0, column = 0;
  };

  Kind kind = Kind::table;
  bool boolean = false;
  double number = 0;
  std::string text;
  std::vector<Node> children;  ///< of a table or a list

  std::string key;   ///< in the table that holds it
  std::string path;  ///< the dotted key, for messages; conform() sets it
  std::shared_ptr<const Source> source;
  Position position, key_position;
  bool is_faulty = false;  ///< it, or something in it, does not conform to the schema

  Location where() const { return {source->name, position.line, position.column}; }
  Location where_key() const { return {source->name, key_position.line, key_position.column}; }
  /// The dotted key of this table's child `name`.
  std::string path_to(std::string_view name) const;

  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  /// By the names of the tables on the way to it, as "time.step".
  const Node* find_path(std::string_view dotted) const;
  /// For keys that the schema requires or fills in.
  const Node& at(std::string_view name) const;
  Node& at(std::string_view name);

  /// An empty value that is placed where this one is.
  Node derived(Kind new_kind) const;
  /// Adds `value` to this table, or puts it in the place of the child with that name.
  Node& set(std::string_view name, Node value);
  /// Records a default that was worked out from the rest of the case.
  void set_number(std::string_view name, double value);
  void set_boolean(std::string_view name, bool value);
  void set_text(std::string_view name, std::string_view value);
  void set_vector(std::string_view name, std::span<const double> components);
  void erase(std::string_view name);

  // These read a value that conforms to the schema.
  double number_or(std::string_view name, double absent) const {
    return find(name) != nullptr ? at(name).number : absent;
  }
  Vec2 vector() const { return {children[0].number, children[1].number}; }
  /// Of two numbers, z is 0.
  Vec3 vector3() const { return in_space(vector(), children.size() > 2 ? children[2].number : 0); }
  Formula formula() const;
  VectorFormula vector_formula() const {
    return {{children[0].formula(), children[1].formula(),
             children.size() > 2 ? children[2].formula() : 0}};
  }
  bool lists(std::string_view choice) const;
};

/// Where to report a mistake that several values make together: at the first that `--set` gave or
/// changed, since the file may be right without it, or else at the first.
Location blame(std::initializer_list<const Node*> suspects);

}  // namespace wakeline::cases
