#include "wakeline/run/continuation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/core/words.hpp"
#include "wakeline/run/format2.hpp"
#include "wakeline/run/solver_kind.hpp"
#include "wakeline/schema/time_table.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline {
namespace cases {
namespace {

/// `parent` is the key of the table that holds `node`.
void collect_settings(const Node& node, const Key& parent, std::span<const InputFile> inputs,
                      std::vector<Setting>& settings) {
  const std::vector<const Key*> keys = keys_named(parent, node.key);
  const Key& key = keys.empty() ? parent : *keys.front();
  if (key.resume == Resume::may_change) return;
  if (node.kind == Node::Kind::table) {
    for (const Node& child : node.children) collect_settings(child, key, inputs, settings);
    return;
  }
  Setting setting = setting_of(node);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (node.text != "inputs/" + inputs[i].name) continue;
    setting.input = i;
    setting.is_time_table = key.resume == Resume::may_extend;
    if (node.key == "path") setting.value = fingerprint(inputs[i]);
  }
  settings.push_back(std::move(setting));
}

TimeTable table_of(const Setting& setting, std::span<const InputFile> inputs, int dimensions) {
  const InputFile& input = inputs[setting.input.value()];
  return parse_time_table(input.contents, input.name, dimensions, true);
}

}  // namespace

}  // namespace cases

Setting setting_of(const cases::Node& value) {
  return {value.path, cases::toml_value(value), value.where()};
}

std::string fingerprint(const InputFile& input) {
  return fmt::format("a file with the fingerprint {:016x}",
                     std::hash<std::string>()(input.contents));
}

std::vector<Setting> physical_settings(const SolverKind& kind, const cases::Node& root,
                                       std::span<const InputFile> inputs) {
  std::vector<Setting> settings;
  for (const cases::Node& part : root.children) {
    if (cases::is_among(part.key, {"time", "output", "plane", "format"})) continue;
    cases::collect_settings(part, kind.schema().root, inputs, settings);
  }
  kind.add_settings(root, inputs, settings);
  return settings;
}

std::vector<std::string> choices_in(const Case& now, const std::string& resolved,
                                    const std::string& origin) {
  const cases::Node root = keys_of(now.solvers, resolved, origin);
  std::vector<std::string> overrides;
  for (const std::string& key : now.chosen_keys) {
    if (const cases::Node* value = root.find_path(key))
      overrides.push_back(key + "=" + cases::toml_value(*value));
  }
  return overrides;
}

std::optional<Case> with_choices_of(const Case& now, const StoredCase& earlier, double memory) {
  if (now.chosen_keys.empty()) return std::nullopt;
  const std::vector<std::string> overrides = choices_in(now, earlier.resolved, earlier.origin);
  if (overrides == choices_in(now, now.resolved, now.source.file)) return std::nullopt;
  try {
    return with_overrides(now, overrides, memory);
  } catch (const InputError&) {  // so it is another case, which require_same_physics explains
    return std::nullopt;
  }
}

void require_same_physics(const Case& now, const StoredCase& stored) {
  // Read with today's schema, so that a key added since then has its default.
  cases::Node root = keys_of(now.solvers, stored.resolved, stored.origin);
  const SolverKind& kind = solver_named_in(now.solvers, root);
  if (&kind == now.kind) kind.migration().complete_case(root, now);
  const std::vector<Setting> before = physical_settings(kind, root, stored.inputs);

  const auto refusal = [&](const Location& where, const std::string& change) {
    return InputError(where, change,
                      "--resume needs the same grid, physics and series; to go on from that flow "
                      "with others, run a new case with initial.checkpoint");
  };
  const auto agree = [&](const Setting& a, const Setting& b) {
    if (a.key != b.key) return false;
    return a.value == b.value ||
           (a.is_time_table && b.is_time_table &&
            cases::table_of(a, now.inputs, int(now.cells().size()))
                .extends(cases::table_of(b, stored.inputs, int(now.cells().size()))));
  };
  const auto [mine, theirs] = std::ranges::mismatch(now.settings, before, agree);
  if (mine == now.settings.end()) return;  // both lists end with the same key
  if (mine->key == theirs->key && mine->is_time_table) {
    throw refusal(
        mine->where,
        fmt::format("{} has other rows than in the run to resume; it may only gain rows at its end",
                    mine->key));
  }
  if (mine->key == theirs->key) {
    throw refusal(mine->where, fmt::format("{} is {}, but the run to resume had {}", mine->key,
                                           mine->value, theirs->value));
  }
  const auto has = [](const std::vector<Setting>& settings, const Setting& wanted) {
    return std::ranges::find(settings, wanted.key, &Setting::key) != settings.end();
  };
  if (!has(before, *mine)) {
    throw refusal(mine->where, fmt::format("the run to resume had no {}", mine->key));
  }
  throw refusal({mine->where.file},
                fmt::format("{} is {} since the run to resume", theirs->key,
                            has(now.settings, *theirs) ? "in another order" : "gone"));
}

}  // namespace wakeline
