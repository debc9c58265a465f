#include "wakeline/wind/case/wind_case.hpp"

#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/timing.hpp"
#include "wakeline/wind/case/air.hpp"
#include "wakeline/wind/case/anchoring.hpp"
#include "wakeline/wind/case/records.hpp"
#include "wakeline/wind/case/site/roughness.hpp"
#include "wakeline/wind/case/stream/duration.hpp"
#include "wakeline/wind/case/stream/stream.hpp"
#include "wakeline/wind/case/time_step.hpp"
#include "wakeline/wind/case/turbines/siting.hpp"
#include "wakeline/wind/case/wind_mesh.hpp"
#include "wakeline/wind/case/yaw_schedules.hpp"

namespace wakeline::cases {
namespace {

/// They are saved with the case, so that a run keeps them if a later release chooses others.
void choose_defaults(Node& root, std::vector<std::string>& chosen_keys) {
  if (Node& wind = root.at("wind"); wind.find("closure") == nullptr) {
    wind.set_text("closure", "amd");
    chosen_keys.emplace_back("wind.closure");
  }
  const auto choose_sampling = [&](Node& rotor) {
    const bool samples =
        rotor.find("thrust_coefficient") != nullptr || rotor.find("path") != nullptr;
    if (!samples || rotor.find("upstream_distance") != nullptr) return;
    rotor.set_number("upstream_distance", 0);
    chosen_keys.push_back(rotor.path_to("upstream_distance"));
  };
  std::ranges::for_each(root.at("turbine").children, choose_sampling);
  if (Node* farm = root.find("farm")) choose_sampling(*farm);
}

void read_scheme(Node& root, wind::Model& model) {
  using wind::Advection, wind::Closure;
  Node& table = root.at("wind");
  const std::map<std::string, Advection> advections{{"centered", Advection::centered},
                                                    {"upwind3", Advection::upwind3},
                                                    {"upwind5", Advection::upwind5}};
  constexpr double smagorinsky = 0.1, vreman = 2.5 * smagorinsky * smagorinsky;  // his own match
  constexpr double amd = 0.3;  // for differences of second order (Rozema et al. 2015)
  const std::map<std::string, std::pair<Closure, double>> closures{
      {"none", {Closure::none, 0}},
      {"smagorinsky", {Closure::smagorinsky, smagorinsky}},
      {"vreman", {Closure::vreman, vreman}},
      {"amd", {Closure::amd, amd}}};
  model.precision = precision_of(root);
  model.advection = advections.at(table.at("advection").text);
  const auto [closure, usual] = closures.at(table.at("closure").text);
  model.closure = closure;
  model.closure_constant = table.number_or("closure_constant", usual);
  model.drifts_streaks = table.at("streak_drift").boolean;
  model.seed = std::llround(table.at("seed").number);
  if (const Node* velocity = table.find("prescribed_velocity")) {
    model.prescribed_velocity = velocity_formula(*velocity);
  }
  model.keeps_mean_fields = root.at("output").at("mean_fields").boolean;
}

void read_start(Node& initial, const Folder& folder, wind::Model& model, Case& result) {
  if (Node* path = initial.find("checkpoint")) {
    result.initial_checkpoint = {folder.locate(*path), path->where()};
    path->text = initial_checkpoint_copy;
    return;
  }
  model.initial_velocity = velocity_formula(initial.at("velocity"));
  model.initial_noise = initial.at("noise").formula();
  model.initial_warming = initial.at("warming").formula();
}

}  // namespace

Case compile_wind_case(Node& root, const Folder& folder, double memory) {
  Case result{.part = WindCase()};
  wind::Model& model = result.as<WindCase>().model;
  InputReader inputs(folder, result.inputs);
  choose_defaults(root, result.chosen_keys);
  read_scheme(root, model);
  read_start(root.at("initial"), folder, model, result);
  model.atmosphere.carries_heat = carries_heat(root);
  const bool is_stream = root.find("stream") != nullptr;
  if (is_stream) StreamReader::open(root);
  Site site(root, inputs, result.warnings);
  std::optional<StreamReader> stream_reader;
  if (is_stream) stream_reader.emplace(root, folder, inputs, site, result.chosen_keys);
  read_mesh(root, site, memory, model, result.warnings);
  result.as<WindCase>().is_lined_up_with_terrain = site.is_lined_up();
  std::optional<wind::Stream>& stream = result.as<WindCase>().stream;
  if (stream_reader) {
    stream = stream_reader->fit_to(model, result.warnings);
  } else {
    read_sides(root.at("boundary"), folder, model, result);
  }
  read_roughness(root, site, model);
  read_atmosphere(root, model, result.warnings);
  const std::vector<Origin> origins = read_turbines(root, inputs, site, model, result.warnings);
  check_anchoring(root, model, origins, result.warnings);
  const bool has_own_speed = root.at("reference").find("speed") != nullptr;
  choose_time_step(root, origins, model, stream, result.warnings);
  if (stream) {
    complete_stream_time(root.at("time"), *stream, model, result.chosen_keys, result.warnings);
    // It follows the stream, also if that is changed in the recorded case.
    if (!has_own_speed) root.at("reference").erase("speed");
  }
  result.timing = read_timing(root.at("time"), model.time_step, result.warnings);
  const double end = double(result.timing.steps) * model.time_step;
  limit_decks(origins, end, model);
  check_yaw_schedules(origins, model, result.timing);
  if (const Node* farm = root.find("farm"))
    result.as<WindCase>().wind_from = farm->at("wind_from").number;
  check_flows(root.at("boundary"), model, end);
  read_places(root, model);
  result.output = read_records(root, result.timing, result.as<WindCase>());
  if (model.turbines.empty()) refuse_mean_tolerance(root.at("time"), "remove it");
  result.is_exclusive = model.uses_openfast();
  result.discretisation =
      Case::Discretisation::of(model.mesh.grid(), model.mesh.size(), model.time_step, model);
  result.discretisation.finest_level = model.finest_level();
  result.discretisation.cell_updates = model.cell_count();
  return result;
}

}  // namespace wakeline::cases
