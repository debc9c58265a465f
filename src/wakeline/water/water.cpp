#include "wakeline/water/water.hpp"

#include <fmt/format.h>

#include "wakeline/io/video.hpp"
#include "wakeline/run/continuation.hpp"
#include "wakeline/water/engine/water_engine.hpp"

namespace wakeline {
namespace {

class WaterKind final : public SolverKind {
 public:
  explicit WaterKind(cases::SchemaFamily& family)
      : SolverKind(family, "water", 2, cases::water_keys()) {}

  std::string reference_page() const override { return cases::water_reference(schema()); }

  Case read(cases::Node& root, const cases::Folder& folder, double memory,
            cases::Faults& faults) const override {
    faults.report();
    return cases::compile_water_case(root, folder, memory);
  }

  std::unique_ptr<Engine> start(Case definition, const exec::Execution& execution) const override {
    return std::make_unique<WaterEngine>(std::move(definition), execution);
  }

  const Migration& migration() const override { return water_migration(); }

  Facts check(const Case& given) const override {
    const water::Model& model = given.as<WaterCase>().model;
    if (given.output.video) Video::require_encoder();
    Facts facts;
    facts.emplace_back(
        "carrier", fmt::format("{:.3g} cells a step", norm(model.carrier) / model.unit_speed()));
    facts.emplace_back(
        "ripples", fmt::format("{:.3g} cells a step; substeps: {}",
                               model.ripple_speed / model.unit_speed(), model.ripple_substeps()));
    facts.emplace_back("recorded events", fmt::to_string(model.recording.size()));
    facts.emplace_back("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
    return facts;
  }

  std::string flow_in_words(const Case& given) const override {
    const std::vector<OscPort>& ports = given.as<WaterCase>().ports;
    if (ports.empty()) return SolverKind::flow_in_words(given);
    const std::string second = ports.size() > 1 ? fmt::format(" and {}", ports[1].number) : "";
    return fmt::format(" in real time, with OSC and TUIO on port {}{} of {}", ports[0].number,
                       second, ports[0].address);
  }

  void add_settings(const cases::Node& root, std::span<const InputFile> /*inputs*/,
                    std::vector<Setting>& settings) const override {
    settings.push_back(setting_of(root.at("time").at("step")));
    settings.push_back(setting_of(root.at("output").at("events")));
  }

  std::vector<NamedShape> bodies(const Case& given) const override {
    const auto& part = given.as<WaterCase>();
    std::vector<NamedShape> all;
    all.reserve(part.model.hulls.size());
    for (const water::Hull& hull : part.model.hulls)
      all.push_back({part.hull_names[all.size()], hull.shape, hull.is_hollow});
    return all;
  }
};

}  // namespace

std::unique_ptr<const SolverKind> water_solver(cases::SchemaFamily& family) {
  return std::make_unique<WaterKind>(family);
}

}  // namespace wakeline
