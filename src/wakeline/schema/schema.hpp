#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

using Words = std::vector<std::string_view>;

enum class Type {
  table,
  integer,
  number,
  boolean,
  text,
  choice,
  choice_list,
  vector,
  formula,
  vector_formula,
  points,
  numbers,
  by_axis,   ///< a number, or a table of one for each freedom
  interval,  ///< seconds between outputs, or whether there is one at the end
};

/// Ends included. An infinite one allows `inf`.
struct Range {
  double low = -max_magnitude, high = max_magnitude;
};

/// Holds in a table whose `key`, which comes earlier in the schema, has one of these values.
struct Condition {
  std::string_view key;
  Words values;
};

/// What a resumed run may do with a value that shapes its flow. A time table may gain rows.
enum class Resume { keeps, may_change, may_extend };

struct Schema;

/// One key of a case file. A pattern may have several entries whose conditions differ.
struct Key {
  std::string_view pattern;  ///< dotted, with `*` for a name
  Type type = Type::table;
  std::string_view unit;
  Condition when;
  bool required = false;      ///< unless an alternative is given
  std::string_view given_by;  ///< a dotted key that, if the case has it, gives this one a default
  std::string_view fallback;  ///< the default, as TOML
  std::string_view absent;    ///< in words, what leaving out a key with no `fallback` means
  Words choices;              ///< of a value or, for `*`, of the name
  Range range;  ///< of each number or, for a choice list or `*`, of how many there are
  bool in_time_alone = false;  ///< a formula may not use x or y
  Words alternatives;          ///< keys of the same table that it excludes
  std::string_view needs;      ///< a key of the same table that must come with it
  /// Of a vector; by default, the case's dimensions. In space, z may be left out if it is
  /// `two_or_three`.
  int components = 0;
  std::string_view description;
  Resume resume = Resume::keeps;
  const Schema* schema = nullptr;
  int dimensions = 0;  ///< of the case; 0 until `sized` if the solver has both

  static constexpr int two_or_three = -1;
  /// For a case that has these dimensions.
  Key sized(int case_dimensions) const;

  /// The last part of the pattern, and the rest.
  std::string_view name() const { return pattern.substr(pattern.rfind('.') + 1); }
  std::string_view parent() const;

  /// Whether `table`, which need not have been checked yet, can hold this key.
  bool applies_in(const Node& table) const;
  bool is_required_in(const Node& root) const;
  /// The first alternative that `table` holds, if any.
  const Node* alternative_in(const Node& table) const;

  /// Such as "a list of two numbers" and "from 0.005 to 0.09"; the latter is empty for any value.
  std::string type_in_words() const;
  std::string range_in_words() const;
};

using KeyGroups = std::vector<std::vector<Key>>;

/// What the schemas of all solvers share.
struct SchemaFamily {
  std::vector<Key> top_level;  ///< the keys that every case starts with
  std::vector<const Schema*> members;
};

/// Every key of one solver's cases, in the order of its reference page and of a resolved case.
struct Schema {
  /// It joins the family.
  Schema(SchemaFamily& its_family, std::string_view solver_name, int axes, const KeyGroups& groups);
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  const SchemaFamily& family;
  std::string_view solver;
  int dimensions;            ///< 0 if a case has as many as its domain.size
  Key root{.schema = this};  ///< stands for the top level
  std::vector<Key> keys;
};

/// The entries for what a table holds.
std::vector<const Key*> keys_in(const Key& table);
/// Those of them that `name` matches.
std::vector<const Key*> keys_named(const Key& table, std::string_view name);

/// The manual's page on the keys, in Markdown. A note on its origin replaces the {} in the
/// `introduction`.
std::string reference_page(const Schema& schema, std::string_view introduction);

/// `pattern` as the manual writes it: body.NAME.shape, boundary.SIDE.type.
std::string pattern_in_words(std::string_view pattern);

}  // namespace wakeline::cases
