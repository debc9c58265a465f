#include "wakeline/case/wind/wind_case.hpp"

#include "wakeline/case/common_keys.hpp"
#include "wakeline/case/timing.hpp"
#include "wakeline/case/wind/air.hpp"
#include "wakeline/case/wind/records.hpp"
#include "wakeline/case/wind/siting.hpp"
#include "wakeline/case/wind/time_step.hpp"
#include "wakeline/case/wind/wind_mesh.hpp"

namespace wakeline::cases {
namespace {

void read_scheme(Node& root, wind::Model& model) {
  using wind::Advection, wind::Closure;
  Node& table = root.at("wind");
  const std::map<std::string, Advection> advections{{"centered", Advection::centered},
                                                    {"upwind3", Advection::upwind3},
                                                    {"upwind5", Advection::upwind5}};
  const std::map<std::string, Closure> closures{
      {"none", Closure::none}, {"smagorinsky", Closure::smagorinsky}, {"vreman", Closure::vreman}};
  model.precision = precision_of(root);
  model.advection = advections.at(table.at("advection").text);
  model.closure = closures.at(table.at("closure").text);
  constexpr double smagorinsky = 0.1, vreman = 2.5 * smagorinsky * smagorinsky;  // his own match
  const double usual = model.closure == Closure::vreman ? vreman : smagorinsky;
  model.closure_constant = table.number_or("closure_constant", usual);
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
  Case result;
  wind::Model& model = result.model.emplace<wind::Model>();
  InputReader inputs(folder, result.inputs);
  read_scheme(root, model);
  read_start(root.at("initial"), folder, model, result);
  model.atmosphere.carries_heat = carries_heat(root);
  read_mesh(root, inputs, memory, model, result.warnings);
  read_sides(root.at("boundary"), folder, model, result);
  read_atmosphere(root, model, result.warnings);
  const std::vector<Origin> origins = read_turbines(root, inputs, model, result.warnings);
  choose_time_step(root, origins, model, result.warnings);
  result.timing = read_timing(root.at("time"), model.time_step, result.warnings);
  check_flows(root.at("boundary"), model, double(result.timing.steps) * model.time_step);
  read_places(root, model);
  result.output = read_records(root, model, result.timing);
  return result;
}

}  // namespace wakeline::cases
