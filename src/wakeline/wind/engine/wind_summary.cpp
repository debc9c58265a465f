// What the summary and the table of results say of a wind case.
#include <nlohmann/json.hpp>

#include "wakeline/wind/engine/farm_results.hpp"

namespace wakeline {

void WindEngine::describe(Json& summary, const Averages& averages) {
  const wind::Turbines& turbines = solver_.turbines();
  const double simulated = double(step() - loaded_step_) * model().time_step;
  Json& performance = summary["performance"];
  performance["simulated_seconds_per_second"] = simulated > 0 ? simulated / stepping_seconds() : 0;
  performance["coupling_seconds"] = turbines.coupling_seconds();
  performance["openfast_seconds"] = turbines.openfast_seconds();
  performance["openfast_wait_seconds"] = turbines.waiting_seconds();
  performance["inflow_seconds"] = inflow_seconds_;
  performance["inflow_preparing_seconds"] = inflow_.preparing_seconds;
  std::int64_t iterations = 0;
  for (const auto& patch : solver_.flow().patches()) iterations += patch.backend().iterations();
  performance["projection_iterations"] = iterations;

  summary["setup"]["reference_speed"] = model().reference_speed;
  summary["setup"]["anchor_level"] = model().anchor_level;
  Json& levels = summary["setup"]["levels"];
  for (int patch = 0; patch <= std::ssize(model().nests); ++patch) {
    const wind::Mesh& mesh = model().mesh_of(patch);
    if (model().level_of(patch) == std::ssize(levels))
      levels.push_back({{"spacing", mesh.grid().spacing}, {"time_step", model().time_step}});
    levels.back()["patches"].push_back(
        {{"patch", patch}, {"origin", mesh.bounds().low.components}, {"cells", mesh.grid().cells}});
  }
  for (int n = 0; n < std::ssize(model().turbines); ++n) {
    Json& turbine = summary["turbines"][model().turbines[n].name];
    turbine["hub"] = model().turbines[n].hub.components;
    const std::optional<double> intensity = means_.turbulence_intensity(n);
    turbine["turbulence_intensity"] = intensity ? Json(*intensity) : Json();
  }
  if (!model().turbines.empty()) describe_farm(*this, averages, summary);
  summary["diagnostics"] = failure() ? Json()
                                     : Json{{"max_courant", inspection().courant},
                                            {"max_divergence", inspection().divergence}};
}

std::vector<ResultRow> WindEngine::rows_of(std::size_t channel, const Averages& averages) const {
  std::vector<ResultRow> rows = Engine::rows_of(channel, averages);
  // OpenFAST's checkpoint fixes its outputs, and an earlier release's may lack some.
  std::erase_if(rows, [](const ResultRow& row) {
    return std::isnan(std::get<TimeAverage>(row.value).mean());
  });
  const std::string& group = channels().stepped[channel].group;
  if (group == "turbines" && !rows.empty()) {
    if (const std::optional<double> intensity = means_.turbulence_intensity(int(channel)))
      rows.push_back({"", "turbulence_intensity", *intensity});
  }
  if (group == "farm") {
    // That of a lone turbine which faces the wind says nothing.
    const std::optional<double> efficiency = farm_efficiency(*this, averages);
    if (efficiency && (!rows.empty() || *efficiency != 1))
      rows.push_back({"", "efficiency", *efficiency});
  }
  return rows;
}

}  // namespace wakeline
