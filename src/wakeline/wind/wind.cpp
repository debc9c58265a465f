#include "wakeline/wind/wind.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "wakeline/run/continuation.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/wind/case/site/file_kind.hpp"
#include "wakeline/wind/case/stream/duration.hpp"
#include "wakeline/wind/case/turbines/decks.hpp"
#include "wakeline/wind/case/turbines/yaml.hpp"
#include "wakeline/wind/engine/wind_engine.hpp"
#include "wakeline/wind/turbine/openfast.hpp"

namespace wakeline {
namespace {

double courant_number(const wind::Model& model) {
  return model.reference_speed * model.time_step / model.spacing_on(model.finest_level());
}

std::string inflow_in_words(const wind::Stream& stream, const wind::Model& model) {
  const wind::WindProfile& profile = stream.profile;
  const double intensity = stream.deviation() / profile.speed;
  return fmt::format(
      "{:.4g} m/s at {:.4g} m, {}{}", profile.speed, profile.height,
      intensity > 0 ? fmt::format("with a turbulence intensity of {:.2g}", intensity) : "steady",
      model.ground().roughness > 0
          ? fmt::format(", over ground as rough as about {:.1g} m", model.ground().roughness)
          : "");
}

/// Of a stream that has a tolerance.
std::string stop_in_words(const Case& given) {
  const auto& part = given.as<WindCase>();
  return fmt::format(
      "once the power is known to {:g} %, at t = {:.0f} s at the soonest",
      100 * given.timing.mean_tolerance.value_or(0),
      double(given.timing.average_from) * given.time_step() +
          cases::shortest_stream_window(part.stream.value_or(wind::Stream()), part.model));
}

class WindKind final : public SolverKind {
 public:
  explicit WindKind(cases::SchemaFamily& family)
      : SolverKind(family, "wind", 3, cases::wind_keys()) {}

  std::string reference_page() const override { return cases::wind_reference(schema()); }

  Case read(cases::Node& root, const cases::Folder& folder, double memory,
            cases::Faults& faults) const override {
    faults.report();
    return cases::compile_wind_case(root, folder, memory);
  }

  std::unique_ptr<Engine> start(Case definition, const exec::Execution& execution) const override {
    Inflow inflow = definition.as<WindCase>().stream ? open_stream(definition, execution)
                                                     : open_inflow(definition);
    return std::make_unique<WindEngine>(std::move(definition), std::move(inflow), execution);
  }

  const Migration& migration() const override { return wind_migration(); }
  bool needs_fft() const override { return true; }

  Facts check(const Case& given) const override {
    const wind::Model& model = given.as<WindCase>().model;
    const wind::Mesh& mesh = model.mesh;
    open_inflow(given);
    if (given.initial_checkpoint) check_initial_checkpoint(given);
    std::set<const turbine::Deck*> tried;
    for (const turbine::Turbine& turbine : model.turbines) {
      if (turbine.openfast() == nullptr || !tried.insert(turbine.openfast()->deck.get()).second)
        continue;
      const turbine::OpenFast trial({&turbine}, model.time_step);
    }

    Facts facts;
    if (const auto& stream = given.as<WindCase>().stream)
      facts.emplace_back("inflow", inflow_in_words(*stream, model));
    facts.emplace_back("levels",
                       fmt::format("{:.4g} m thick at the bottom, {:.4g} m at the top",
                                   mesh.tiers().front().thickness, mesh.tiers().back().thickness));
    if (given.as<WindCase>().stream && given.timing.mean_tolerance)
      facts.emplace_back("stops", stop_in_words(given));
    for (const auto& [patch, own] : model.nests) {
      facts.emplace_back(
          fmt::format("nest on level {}", patch.level),
          fmt::format("{} cells of {:.4g} m, at {}", fmt::join(patch.grid.cells, " x "),
                      patch.grid.spacing, cases::span_in_words(own.bounds(), patch.grid)));
    }
    if (mesh.has_terrain()) {
      facts.emplace_back("ground",
                         fmt::format("from {:.6g} to {:.6g} m", std::ranges::min(mesh.ground()),
                                     std::ranges::max(mesh.ground())));
    }
    facts.emplace_back("Courant number",
                       fmt::format("{:.3g} at {:.6g} m/s; the limit is {}", courant_number(model),
                                   model.reference_speed, model.max_courant()));
    facts.emplace_back("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
    for (const turbine::Turbine& turbine : model.turbines) {
      facts.emplace_back("turbine " + turbine.name,
                         fmt::format("{:.1f} cells across, kernel {:.3g} m, hub at ({:.6g}) m",
                                     turbine.diameter / model.spacing_on(model.anchor_level),
                                     turbine.width, fmt::join(turbine.hub.components, ", ")));
    }
    return facts;
  }

  std::string flow_in_words(const Case& given) const override {
    const wind::Model& model = given.as<WindCase>().model;
    const std::string nests =
        fmt::format(", and nests down to {:.4g} m", model.spacing_on(model.finest_level()));
    const auto& stream = given.as<WindCase>().stream;
    const bool must_grow = stream && stream->gusts == wind::Stream::Gusts::of_boundary_layer &&
                           !wind::is_boundary_layer_cached(given.solvers);
    return SolverKind::flow_in_words(given) + (model.nests.empty() ? "" : nests) +
           (stream && given.timing.mean_tolerance ? "\nIt stops " + stop_in_words(given) + '.'
                                                  : "") +
           (must_grow ? "\nThe inflow's turbulence is grown first. That takes up to a minute, once."
                      : "");
  }

  void add_settings(const cases::Node& root, std::span<const InputFile> inputs,
                    std::vector<Setting>& settings) const override {
    for (const InputFile& input : inputs)
      settings.push_back({input.name, fingerprint(input), {root.where().file}});
    settings.push_back(setting_of(root.at("time").at("step")));
    for (const char* key : {"mean_fields", "profiles", "wake_distances"})
      settings.push_back(setting_of(root.at("output").at(key)));
  }

  void require_same_records(const Case& given, const StateReader& stored) const override {
    require_same_inflow(given, open_inflow(given), stored);
  }

  void refine(const Case& given, const cases::Node& root, double factor,
              Variation& variation) const override {
    cases::refine_wind_case(given, root, factor, variation);
  }

  FileReader file_reader(cases::InputReader& inputs) const override {
    return [&inputs, decks = std::make_shared<cases::DeckReader>(inputs),
            plain = SolverKind::file_reader(inputs)](cases::Node& path) {
      if (path.key == "deck") {
        decks->read(path);
      } else if (cases::kind_of_file(path.text) == cases::FileKind::yaml) {
        cases::read_yaml(path, inputs);
      } else {
        plain(path);
      }
    };
  }

  void describe(const Case& given, Json& description) const override {
    const wind::Model& model = given.as<WindCase>().model;
    description["derived"].push_back({"Courant", courant_number(model), ""});
    description["finest_spacing"] = model.spacing_on(model.finest_level());
    description["origin"] = model.mesh.grid().origin.components;
    for (const wind::Nest& nest : model.nests) {
      const Box3 box = nest.mesh.bounds();
      description["boxes"].push_back({box.low.components, box.high.components});
    }
    for (const turbine::Turbine& turbine : model.turbines) {
      description["turbines"].push_back({{"name", turbine.name},
                                         {"hub", turbine.hub.components},
                                         {"ground", model.ground_at(in_plane(turbine.hub))},
                                         {"diameter", turbine.diameter},
                                         {"yaw", turbine.yaw}});
    }
  }
};

}  // namespace

std::unique_ptr<const SolverKind> wind_solver(cases::SchemaFamily& family) {
  return std::make_unique<WindKind>(family);
}

}  // namespace wakeline
