#include "wakeline/run/summary.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace wakeline {
namespace {

/// Moves the intervals to a tree of the same shape, since readers rely on the five keys of a STAT.
Json take_intervals(Json& node) {
  if (node.contains("ci95") && !node["ci95"].is_object()) {
    Json interval = node["ci95"];
    node.erase("ci95");
    return interval;
  }
  Json intervals = Json::object();
  for (const auto& item : node.items()) {
    if (!item.value().is_object()) continue;
    Json found = take_intervals(item.value());
    if (found != Json::object()) intervals[item.key()] = std::move(found);
  }
  return intervals;
}

void describe_channels(const Channels& channels, const Averages& averages, Json& summary) {
  for (const std::string& group : channels.groups) summary[group] = Json::object();
  for (std::size_t c = 0; c < channels.stepped.size(); ++c) {
    const Channel& channel = channels.stepped[c];
    Json& entry =
        channel.name.empty() ? summary[channel.group] : summary[channel.group][channel.name];
    for (std::size_t n = 0; n < averages.channels[c].size(); ++n) {
      if (channel.quantities[n].is(Quantity::averaged))
        entry[channel.quantities[n].name] = json_of(averages.channels[c][n]);
    }
  }
  summary["flow"]["kinetic_energy"] = json_of(averages.kinetic_energy);
}

}  // namespace

const char* name(Status status) {
  return std::array{"interrupted", "finished", "steady", "diverged"}[static_cast<int>(status)];
}

Json json_of(const TimeAverage& statistics) {
  const auto known = [&](double value) { return statistics.count() > 0 ? Json(value) : Json(); };
  const std::optional<double> interval = statistics.ci95();
  return {{"mean", known(statistics.mean())}, {"std", known(statistics.standard_deviation())},
          {"min", known(statistics.min())},   {"max", known(statistics.max())},
          {"last", known(statistics.last())}, {"ci95", interval ? Json(*interval) : Json()}};
}

std::string summarise(Engine& engine) {
  constexpr int format = 1;
  if (!engine.failure()) engine.is_healthy();  // first, as it may find the run diverged
  const exec::Execution& execution = engine.execution();
  Json summary = {
      {"format", format},
      {"version", WAKELINE_VERSION},
      {"solver", engine.definition().solver()},
      {"device", execution.device ? execution.device->kind() : "cpu"},
      {"cells", engine.definition().cells()},
      {"steps", engine.step()},
      {"time", engine.time()},
      {"status", name(engine.status())},
      {"state_hash", engine.failure() ? Json() : Json(fmt::format("{:016x}", engine.state_hash()))},
      {"performance",
       {{"stepping_seconds", engine.stepping_seconds()},
        {"cell_updates_per_second", engine.cell_updates_per_second()},
        {"hardware", exec::describe(execution)}}}};
  const Case::Discretisation& scales = engine.definition().discretisation;
  summary["setup"] = {{"precision", scales.precision == Precision::float32 ? "float" : "double"},
                      {"size", scales.size},
                      {"spacing", scales.spacing},
                      {"time_step", scales.time_step},
                      {"average_from", double(engine.average_from()) * scales.time_step},
                      {"cell_updates", scales.cell_updates * double(engine.step())}};
  const Averages averages = engine.averages();
  describe_channels(engine.channels(), averages, summary);
  engine.describe(summary, averages);
  const Json intervals = take_intervals(summary);
  summary["ci95"] = intervals;
  summary["warnings"] = engine.warnings();
  if (const auto& limit = engine.limit_reached()) summary["error"] = limit->cause();
  if (engine.divergence()) summary["error"] = *engine.divergence();
  return summary.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wakeline
