#include "wakeline/case/continuation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/case/conform.hpp"
#include "wakeline/case/toml_text.hpp"

namespace wakeline {
namespace cases {
namespace {

void collect_settings(const Node& node, std::span<const InputFile> inputs,
                      std::vector<Setting>& settings) {
  if (node.kind == Node::Kind::table) {
    for (const Node& child : node.children) collect_settings(child, inputs, settings);
    return;
  }
  std::string value = toml_value(node);
  for (const InputFile& input : inputs) {
    if (node.key != "path" || node.text != "inputs/" + input.name) continue;
    value = fmt::format("a file with the fingerprint {:016x}",
                        std::hash<std::string>()(input.contents));
  }
  settings.push_back({node.path, value, node.where()});
}

}  // namespace

std::vector<Setting> physical_settings(const Node& root, std::span<const InputFile> inputs) {
  std::vector<Setting> settings;
  for (const Node& part : root.children) {
    if (part.key == "time" || part.key == "output" || part.key == "format") continue;
    collect_settings(part, inputs, settings);
  }
  // Either of these adds columns to monitor.csv.
  const Node& metrics = root.at("output").at("change_metrics");
  const Node* tolerance = root.at("time").find("steady_tolerance");
  settings.push_back({"output.change_metrics, which time.steady_tolerance implies,",
                      metrics.boolean || tolerance != nullptr ? "true" : "false",
                      (tolerance != nullptr ? *tolerance : metrics).where()});
  return settings;
}

}  // namespace cases

void require_same_physics(const Case& now, const StoredCase& stored) {
  // Read with today's schema, so that a key added since then has its default.
  cases::Node root = cases::parse_toml(stored.resolved, stored.origin);
  cases::conform(root);
  const std::vector<Setting> before = cases::physical_settings(root, stored.inputs);

  const auto refusal = [&](const Location& where, const std::string& change) {
    return InputError(where, change,
                      "--resume needs the same grid, physics and series; to go on from that flow "
                      "with others, run a new case with initial.checkpoint");
  };
  const auto [mine, theirs] = std::ranges::mismatch(
      now.settings, before,
      [](const Setting& a, const Setting& b) { return a.key == b.key && a.value == b.value; });
  if (mine == now.settings.end()) return;  // both lists end with the same key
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
