// What the summary and the table of results say of a wind case.
#include <nlohmann/json.hpp>

#include "wakeline/run/summary.hpp"
#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {

void WindEngine::describe(Json& summary) {
  const Averages all = averages();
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
  for (std::size_t c = 0; c < channels_.size(); ++c) {
    const Channel& channel = channels_[c];
    Json& entry =
        channel.name.empty() ? summary[channel.group] : summary[channel.group][channel.name];
    for (std::size_t n = 0; n < channel.quantities.size(); ++n) {
      entry[channel.quantities[n].name] = json_of(all.channels[c][n]);
    }
  }
  for (const turbine::Turbine& turbine : model().turbines) {
    summary["turbines"][turbine.name]["hub"] = turbine.hub.components;
  }
  summary["flow"]["kinetic_energy"] = json_of(all.kinetic_energy);
  summary["diagnostics"] = failure() ? Json()
                                     : Json{{"max_courant", inspection().courant},
                                            {"max_divergence", inspection().divergence}};
}

std::vector<ResultRow> WindEngine::results() {
  const Averages all = averages();
  std::vector<ResultRow> rows;
  for (std::size_t c = 0; c < channels_.size(); ++c) {
    std::string name = channels_[c].name.empty() ? channels_[c].group : channels_[c].name;
    for (std::size_t n = 0; n < all.channels[c].size(); ++n) {
      const Channel::Quantity& quantity = channels_[c].quantities[n];
      if (!quantity.is_printed) continue;
      rows.push_back(
          {std::exchange(name, ""), quantity.name + ", " + quantity.unit, all.channels[c][n]});
    }
  }
  rows.push_back({"flow", "energy, J/kg", all.kinetic_energy});
  return rows;
}

}  // namespace wakeline
