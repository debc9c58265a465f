#include "wakeline/case/continuation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/case/conform.hpp"
#include "wakeline/case/schema.hpp"
#include "wakeline/case/time_table.hpp"
#include "wakeline/case/toml_text.hpp"
#include "wakeline/case/variations.hpp"
#include "wakeline/geometry/words.hpp"

namespace wakeline {
namespace cases {
namespace {

std::string fingerprint(const InputFile& input) {
  return fmt::format("a file with the fingerprint {:016x}",
                     std::hash<std::string>()(input.contents));
}

/// `parent` is the key of the table that holds `node`.
void collect_settings(const Node& node, const Key& parent, std::span<const InputFile> inputs,
                      std::vector<Setting>& settings) {
  const std::vector<const Key*> keys = keys_named(parent, node.key);
  const Key& key = keys.empty() ? parent : *keys.front();
  const std::string_view pattern = key.pattern;
  if (pattern == "body.*.motion.max_offset" || pattern.starts_with("input.osc_") ||
      pattern == "initial.quiet" || pattern == "initial.disturbance")
    return;
  if (node.kind == Node::Kind::table) {
    for (const Node& child : node.children) collect_settings(child, key, inputs, settings);
    return;
  }
  Setting setting{node.path, toml_value(node), node.where()};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (node.text != "inputs/" + inputs[i].name) continue;
    setting.input = i;
    setting.is_time_table = pattern == "body.*.motion.path";
    if (node.key == "path") setting.value = fingerprint(inputs[i]);
  }
  settings.push_back(std::move(setting));
}

TimeTable table_of(const Setting& setting, std::span<const InputFile> inputs) {
  const InputFile& input = inputs[setting.input.value()];
  return parse_time_table(input.contents, input.name, true);
}

}  // namespace

std::vector<Setting> physical_settings(const Node& root, std::span<const InputFile> inputs) {
  const Schema& schema = schema_of(root);
  std::vector<Setting> settings;
  for (const Node& part : root.children) {
    if (is_among(part.key, {"time", "output", "plane", "format"})) continue;
    collect_settings(part, schema.root, inputs, settings);
  }
  const Node& output = root.at("output");
  const auto keep = [&](const Node& value) {
    settings.push_back({value.path, toml_value(value), value.where()});
  };
  if (schema.solver == "water") {
    keep(root.at("time").at("step"));
    keep(output.at("events"));
    return settings;
  }
  if (schema.solver == "wind") {
    for (const InputFile& input : inputs)
      settings.push_back({input.name, fingerprint(input), {root.where().file}});
    keep(root.at("time").at("step"));
    for (const char* key : {"mean_fields", "profiles", "wake_distances"}) keep(output.at(key));
    return settings;
  }
  // Either of these adds columns to monitor.csv.
  const Node& metrics = output.at("change_metrics");
  const Node* tolerance = root.at("time").find("steady_tolerance");
  settings.push_back({"output.change_metrics, which time.steady_tolerance implies,",
                      metrics.boolean || tolerance != nullptr ? "true" : "false",
                      (tolerance != nullptr ? *tolerance : metrics).where()});
  return settings;
}

}  // namespace cases

std::vector<std::string> choices_in(const Case& now, const std::string& resolved,
                                    const std::string& origin) {
  cases::Node root = cases::parse_toml(resolved, origin);
  cases::conform(root);
  std::vector<std::string> overrides;
  for (const std::string& key : now.chosen_keys) {
    const cases::Node* value = &root;
    for (const std::string_view part : split_words(key, ".")) {
      if (value != nullptr) value = value->find(part);
    }
    if (value != nullptr) overrides.push_back(key + "=" + cases::toml_value(*value));
  }
  return overrides;
}

std::optional<Case> with_choices_of(const Case& now, const StoredCase& earlier, double memory) {
  if (now.chosen_keys.empty()) return std::nullopt;
  const std::vector<std::string> overrides = choices_in(now, earlier.resolved, earlier.origin);
  if (overrides == choices_in(now, now.resolved, now.source.file)) return std::nullopt;
  try {
    return cases::with_overrides(now.source, overrides, memory);
  } catch (const InputError&) {  // so it is another case, which require_same_physics explains
    return std::nullopt;
  }
}

void require_same_physics(const Case& now, const StoredCase& stored) {
  // Read with today's schema, so that a key added since then has its default.
  cases::Node root = cases::parse_toml(stored.resolved, stored.origin);
  cases::conform(root);
  // Cases of checkpoint format 2 do not state their drag axis.
  if (cases::Node* reference = root.find("reference");
      reference != nullptr && std::holds_alternative<lattice::Model>(now.model) &&
      reference->find("drag_direction") == nullptr) {
    reference->set_vector("drag_direction", now.lattice_model().drag_direction);
    cases::conform(root);
  }
  const std::vector<Setting> before = cases::physical_settings(root, stored.inputs);

  const auto refusal = [&](const Location& where, const std::string& change) {
    return InputError(where, change,
                      "--resume needs the same grid, physics and series; to go on from that flow "
                      "with others, run a new case with initial.checkpoint");
  };
  const auto agree = [&](const Setting& a, const Setting& b) {
    if (a.key != b.key) return false;
    return a.value == b.value ||
           (a.is_time_table && b.is_time_table &&
            cases::table_of(a, now.inputs).extends(cases::table_of(b, stored.inputs)));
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
