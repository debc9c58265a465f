// What the summary and the table of results say of a wind case.
#include <nlohmann/json.hpp>

#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {

void WindEngine::describe(Json& summary) {
  const wind::Turbines& turbines = solver_.turbines();
  const double simulated = double(step() - loaded_step_) * model().time_step;
  Json& performance = summary["performance"];
  performance["simulated_seconds_per_second"] = simulated > 0 ? simulated / stepping_seconds() : 0;
  performance["coupling_seconds"] = turbines.coupling_seconds();
  performance["openfast_seconds"] = turbines.openfast_seconds();
  performance["openfast_wait_seconds"] = turbines.waiting_seconds();
  performance["projection_iterations"] = solver_.subdomain().backend().iterations();

  summary["setup"] = {
      {"precision", model().precision == Precision::float32 ? "float" : "double"},
      {"size", model().mesh.size().components},
      {"spacing", model().mesh.grid().spacing},
      {"time_step", model().time_step},
      {"average_from", double(definition().timing.average_from) * model().time_step},
      {"reference_speed", model().reference_speed}};
  for (const char* group : {"turbines", "probes", "sensors"}) summary[group] = Json::object();
  describe_channels(channels_, averages(), summary);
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

std::vector<ResultRow> WindEngine::results() { return rows_of(channels_, averages()); }

}  // namespace wakeline
