// What the summary says of a wind case.
#include <nlohmann/json.hpp>

#include "wakeline/wind/engine/wind_engine.hpp"

namespace wakeline {

void WindEngine::describe(Json& summary, const Averages& /*averages*/) {
  const wind::Turbines& turbines = solver_.turbines();
  const double simulated = double(step() - loaded_step_) * model().time_step;
  Json& performance = summary["performance"];
  performance["simulated_seconds_per_second"] = simulated > 0 ? simulated / stepping_seconds() : 0;
  performance["coupling_seconds"] = turbines.coupling_seconds();
  performance["openfast_seconds"] = turbines.openfast_seconds();
  performance["openfast_wait_seconds"] = turbines.waiting_seconds();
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
  summary["diagnostics"] = failure() ? Json()
                                     : Json{{"max_courant", inspection().courant},
                                            {"max_divergence", inspection().divergence}};
}

}  // namespace wakeline
