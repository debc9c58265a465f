#include "wakeline/schema/conform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "wakeline/schema/names.hpp"
#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/shapes.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/values.hpp"
#include "wakeline/schema/wording.hpp"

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

void conform_table(Node& table, const Key& parent, const Node& root, Faults& faults);

/// From here down, every key is sized for the case.
void conform_entry(Node& entry, const Key& key, const Node& root, Faults& faults) {
  if (!faults.passes([&] { check_value(entry, key); })) {
    entry.is_faulty = true;
  } else if (key.type == Type::table) {
    conform_table(entry, key, root, faults);
  }
}

/// Checks the keys that apply, fills in their defaults, and returns those that are missing.
std::vector<const Key*> conform_keys(Node& table, const std::vector<const Key*>& keys,
                                     const Node& root, Faults& faults) {
  std::vector<const Key*> missing;
  for (const Key* key : keys) {
    if (!key->applies_in(table)) continue;
    Node* entry = table.find(key->name());
    const Node* rival = key->alternative_in(table);
    if (entry == nullptr && rival == nullptr && !key->fallback.empty()) {
      entry = &table.set(key->name(), parse_toml_value(key->fallback, table).value());
      entry->path = table.path_to(key->name());
    }
    if (entry == nullptr) {
      const auto stands_in = [&](const Key* other) {
        return is_among(key->name(), other->alternatives);
      };
      // The key that gives it a default may also stand beside it.
      const bool is_required = key->is_required_in(root) && key->is_required_in(table);
      if (rival == nullptr && is_required && std::ranges::none_of(missing, stands_in))
        missing.push_back(key);
    } else if ((rival != nullptr && rival->is_faulty) ||
               !faults.passes([&] { check_company(*entry, table, *key); })) {
      entry->is_faulty = true;
    } else {
      conform_entry(*entry, *key, root, faults);
    }
  }
  return missing;
}

/// A key that is unknown, or of another shape or type, is the likely reason why one is missing.
void conform_table(Node& table, const Key& parent, const Node& root, Faults& faults) {
  std::vector<const Key*> keys = keys_in(parent);
  std::deque<Key> sized;
  for (const Key*& key : keys) key = &sized.emplace_back(key->sized(parent.dimensions));
  if (keys.front()->name() == "*") {
    for (Node& entry : table.children) conform_entry(entry, *keys.front(), root, faults);
  } else {
    const std::vector<const Key*> missing = conform_keys(table, keys, root, faults);
    for (const Node& entry : table.children) {
      const std::vector<const Key*> own = keys_named(parent, entry.key);
      if (std::ranges::any_of(own, [&](const Key* key) { return key->applies_in(table); }))
        continue;
      const Node* selector = table.find(own.front()->when.key);
      if (selector == nullptr || selector->is_faulty) continue;
      faults.add(key_of_another_kind(entry, table, own));
      table.is_faulty = true;
    }
    for (const Key* key : table.is_faulty ? std::vector<const Key*>{} : missing)
      faults.add(missing_key(table, *key));
    table.is_faulty = table.is_faulty || !missing.empty();
    std::ranges::sort(table.children, {}, [&](const Node& entry) {
      return std::ranges::find(keys, entry.key, &Key::name);
    });
  }
  table.is_faulty = table.is_faulty || std::ranges::any_of(table.children, &Node::is_faulty);
}

}  // namespace

int dimensions_of(const Node& root, const Schema& schema) {
  if (schema.dimensions != 0) return schema.dimensions;
  const Node* domain = root.find("domain");
  if (const Node* size = domain != nullptr ? domain->find("size") : nullptr)
    return size->children.size() > 2 ? 3 : 2;
  const Node *stream = root.find("stream"), *bodies = root.find("body");
  if (stream == nullptr || bodies == nullptr) return 2;
  const auto has_depth = [](const Node& body) {
    const Node* shape = body.find("shape");
    return body.find("span") != nullptr ||
           (shape != nullptr && is_solid_shape(lower_case(shape->text)));
  };
  return stream->find("span") != nullptr || std::ranges::any_of(bodies->children, has_depth) ? 3
                                                                                             : 2;
}

void conform(Node& root, const Schema& schema, Faults& faults) {
  check_version(root);
  // Without a known solver, there is no telling which keys are right.
  if (Node* solver = root.find("solver")) {
    solver->path = solver->key;
    check_value(*solver, *keys_named(schema.root, "solver").front());
  }
  check_names(root, schema, faults);
  const bool has_stray_keys = root.is_faulty;
  conform_table(root, schema.root.sized(dimensions_of(root, schema)), root, faults);
  if (has_stray_keys || root.find("solver") == nullptr) faults.report();
}

void conform(Node& root, const Schema& schema) {
  Faults faults;
  conform(root, schema, faults);
  faults.report();
}

}  // namespace wakeline::cases
