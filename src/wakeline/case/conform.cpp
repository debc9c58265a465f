#include "wakeline/case/conform.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/case/names.hpp"
#include "wakeline/case/schema.hpp"
#include "wakeline/case/toml_text.hpp"
#include "wakeline/case/values.hpp"
#include "wakeline/case/wording.hpp"

namespace wakeline::cases {
namespace {

/// A case for another version would otherwise be refused for some key that is new to this one.
void check_version(const Node& root) {
  if (const Node* format = root.find("format");
      format != nullptr && format->number > current_format) {
    throw InputError(
        format->where(),
        fmt::format("format = {} is newer than this version of Wakeline reads", format->number),
        fmt::format("update Wakeline, or write the case in format {}", current_format));
  }
}

InputError missing_key(const Node& table, const Key& key) {
  if (key.type == Type::table) {
    return {table.where(), fmt::format("the case has no [{}] table", key.name()),
            fmt::format("add one, starting with {}", keys_in(key).front()->name())};
  }
  Words options{key.name()};
  options.insert(options.end(), key.alternatives.begin(), key.alternatives.end());
  return {table.where(),
          fmt::format("{} needs {}", table.path.empty() ? "the case" : table.path,
                      listed(options, "or")),
          fmt::format("set {} to {}{}. {}", key.name(), key.type_in_words(),
                      key.unit.empty() ? "" : fmt::format(" in {}", key.unit), key.description)};
}

/// `keys` are the entries for the name of `entry`, of which none applies in `table`.
InputError key_of_another_kind(const Node& entry, const Node& table,
                               const std::vector<const Key*>& keys) {
  Words owners;
  for (const Key* key : keys) {
    owners.insert(owners.end(), key->when.values.begin(), key->when.values.end());
  }
  const Node& selector = table.at(keys.front()->when.key);
  return {selector.source->is_argument && !entry.source->is_argument ? selector.where()
                                                                     : entry.where_key(),
          fmt::format("{} is for {} = {}, not \"{}\"", entry.path, selector.key,
                      listed(owners, "or", "\""), selector.text),
          fmt::format("remove it, or change the {}", selector.key)};
}

void check_company(const Node& entry, const Node& table, const Key& key) {
  if (const Node* rival = key.alternative_in(table)) {
    throw InputError(rival->where_key(),
                     fmt::format("{} has both {} and {}", table.path, entry.key, rival->key),
                     "keep one of them");
  }
  if (!key.needs.empty() && table.find(key.needs) == nullptr) {
    throw InputError(entry.where_key(), fmt::format("{} needs {} beside it", entry.path, key.needs),
                     fmt::format("add {}, or remove {}", key.needs, entry.key));
  }
}

void conform_table(Node& table, const Key& parent);

void conform_entry(Node& entry, const Key& key) {
  check_value(entry, key);
  if (key.type == Type::table) conform_table(entry, key);
}

void conform_table(Node& table, const Key& parent) {
  const std::vector<const Key*> keys = keys_in(parent);
  if (keys.front()->name() == "*") {
    for (Node& entry : table.children) conform_entry(entry, *keys.front());
    return;
  }

  // A key of another shape is the likely reason why one of this shape is missing, so it is
  // reported first.
  const Key* missing = nullptr;
  for (const Key* key : keys) {
    if (!key->applies_in(table)) continue;
    if (Node* entry = table.find(key->name())) {
      check_company(*entry, table, *key);
      conform_entry(*entry, *key);
    } else if (key->alternative_in(table) != nullptr) {
      continue;
    } else if (!key->fallback.empty()) {
      Node& fallback = table.set(key->name(), parse_toml_value(key->fallback, table).value());
      fallback.path = table.path_to(key->name());
      conform_entry(fallback, *key);
    } else if (key->required && key->when.key.empty()) {
      throw missing_key(table, *key);
    } else if (key->required && missing == nullptr) {
      missing = key;
    }
  }

  const auto applies = [&](const Key* key) { return key->applies_in(table); };
  for (const Node& entry : table.children) {
    const std::vector<const Key*> own = keys_named(parent, entry.key);
    if (std::ranges::none_of(own, applies)) throw key_of_another_kind(entry, table, own);
  }
  if (missing != nullptr) throw missing_key(table, *missing);

  std::ranges::sort(table.children, {}, [&](const Node& entry) {
    return std::ranges::find(keys, entry.key, &Key::name);
  });
}

}  // namespace

void conform(Node& root) {
  check_version(root);
  check_names(root);
  conform_table(root, schema_of(root).root);
}

}  // namespace wakeline::cases
