// What the summary and the table of results say of a lattice case.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/case/freedoms.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {
namespace {

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

template <std::size_t Count>
Json describe_each(const std::array<const char*, Count>& names,
                   const std::array<TimeAverage, Count>& statistics) {
  Json entry;
  for (std::size_t i = 0; i < Count; ++i) entry[names[i]] = json_of(statistics[i]);
  return entry;
}

Json describe_motion(const lattice::Model& model, const Averages::Body& body) {
  const TimeAverage& angle = body.displacement(Freedom::angle);
  Json entry{{"angle", json_of(angle)}};
  for (int freedom = 0; freedom < Freedom::count; ++freedom) {
    const std::string name(cases::freedom_names[freedom]);
    entry["amplitude_" + name] = angle.count() > 0 ? Json(body.amplitude(freedom)) : Json();
    entry["frequency_" + name] = or_null(body.frequency(freedom, model));
  }
  return entry;
}

Json describe_balance(const LatticeEngine& engine, std::size_t body) {
  const Audit::Balance& balance = engine.state().audit.balance(body);
  if (balance.spells == 0) return {};
  return {{"surface", (balance.surface / balance.spells).components},
          {"control_volume", (balance.volume / balance.spells).components},
          {"mismatch", or_null(engine.force_mismatch(body))}};
}

Json describe_bodies(const LatticeEngine& engine, const Averages& averages) {
  const lattice::Model& model = engine.model();
  Json bodies = Json::object();
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    Json& entry = bodies[model.bodies[i].name];
    entry = describe_each(BodyQuantity::names, averages.bodies[i].quantities);
    entry["strouhal"] = or_null(averages.bodies[i].strouhal(model));
    entry["balance"] = describe_balance(engine, i);
    const Validity validity = engine.validity(i);
    entry["validity"] = validity.name();
    entry["validity_reason"] = validity.reason;
    if (!model.bodies[i].motion) continue;
    entry.update(describe_motion(model, averages.bodies[i]));
    entry["short_average"] = {
        {"weights", "hann"},
        {"window", double(averages.bodies[i].motion.value().short_averages[0].window()) *
                       model.units().time}};
    entry["eq_only"] = engine.state().eq_only[i];
  }
  return bodies;
}

Json describe_probes(const lattice::Solver& solver, const Averages& averages) {
  const lattice::Model& model = solver.model();
  Json probes = Json::object();
  for (std::size_t i = 0; i < model.probes.size(); ++i) {
    Json& entry = probes[model.probes[i].name];
    entry = describe_each(ProbeQuantity::names, averages.probes[i].quantities);
    if (const std::optional<int> body = solver.plan().probes[i].buried_in) {
      entry["inside_body"] = model.bodies[*body].name;
    }
  }
  return probes;
}

Json describe_sensors(const lattice::Model& model, const Averages& averages) {
  Json sensors = Json::object();
  for (std::size_t i = 0; i < model.sensors.size(); ++i) {
    sensors[model.sensors[i].name] =
        describe_each(ProbeQuantity::names, averages.sensors[i].quantities);
  }
  return sensors;
}

Json describe_setup(const LatticeEngine& engine) {
  const lattice::Model& model = engine.model();
  return {{"precision", model.precision == Precision::float32 ? "float" : "double"},
          {"size", model.grid.bounds().size().components},
          {"spacing", model.grid.spacing},
          {"time_step", model.units().time},
          {"average_from", double(engine.definition().timing.average_from) * model.units().time},
          {"reference_speed", model.reference_speed},
          {"reference_length", model.reference_length},
          {"drag_direction", model.drag_direction.components},
          {"lattice_speed", model.lattice_speed},
          {"reynolds", model.reynolds()},
          {"mach", model.mach()},
          {"relaxation_time", model.relaxation_time()}};
}

Json describe_diagnostics(LatticeEngine& engine) {
  if (engine.failure()) return {};
  const lattice::Inspection& inspection = engine.inspection();
  Json change;
  if (inspection.change) {
    change = {{"ux", inspection.change->ux},
              {"uy", inspection.change->uy},
              {"density", inspection.change->density}};
  }
  return {
      {"max_mach", inspection.max_mach},
      {"mean_density", inspection.mean_density},
      {"flow_mismatch", or_null(engine.flow_mismatch())},
      {"backflow", engine.state().extremes.backflow},
      {"max_compression", std::max(engine.state().extremes.compression, inspection.compression)},
      {"change", change}};
}

void add_motion_rows(std::vector<ResultRow>& rows, const lattice::Model& model,
                     const Averages::Body& body) {
  constexpr std::array labels{"offset_x, m", "offset_y, m", "angle, degrees"};
  for (int freedom = 0; freedom < Freedom::count; ++freedom) {
    const TimeAverage& displacement = body.displacement(freedom);
    if (displacement.min() == 0 && displacement.max() == 0) continue;
    rows.push_back({"", labels[freedom], displacement});
    rows.push_back({"", "  amplitude", body.amplitude(freedom)});
    if (const auto hertz = body.frequency(freedom, model))
      rows.push_back({"", "  frequency, Hz", *hertz});
  }
}

}  // namespace

void LatticeEngine::describe(Json& summary) {
  const Averages all = averages();
  summary["setup"] = describe_setup(*this);
  summary["bodies"] = describe_bodies(*this, all);
  summary["probes"] = describe_probes(solver_, all);
  summary["sensors"] = describe_sensors(model(), all);
  summary["flow"]["kinetic_energy"] = json_of(all.kinetic_energy);
  summary["diagnostics"] = describe_diagnostics(*this);
}

std::vector<ResultRow> LatticeEngine::results() {
  const Averages all = averages();
  std::vector<ResultRow> rows;
  for (std::size_t i = 0; i < all.bodies.size(); ++i) {
    const Averages::Body& body = all.bodies[i];
    rows.insert(rows.end(), {{model().bodies[i].name, "cd", body[BodyQuantity::cd]},
                             {"", "cl", body[BodyQuantity::cl]},
                             {"", "fx, N/m", body[BodyQuantity::fx]},
                             {"", "fy, N/m", body[BodyQuantity::fy]},
                             {"", "torque, N m/m", body[BodyQuantity::torque]}});
    if (const auto strouhal = body.strouhal(model())) rows.push_back({"", "strouhal", *strouhal});
    if (body.motion) add_motion_rows(rows, model(), body);
    rows.push_back({"", "validity", validity(i)});
  }
  const auto add_flow = [&](const std::string& name, const Averages::Probe& flow) {
    rows.insert(rows.end(), {{name, "ux, m/s", flow[ProbeQuantity::ux]},
                             {"", "uy, m/s", flow[ProbeQuantity::uy]},
                             {"", "pressure, Pa", flow[ProbeQuantity::pressure]}});
  };
  for (std::size_t i = 0; i < all.probes.size(); ++i)
    add_flow(model().probes[i].name, all.probes[i]);
  for (std::size_t i = 0; i < all.sensors.size(); ++i)
    add_flow(model().sensors[i].name, all.sensors[i]);
  rows.push_back({"flow", "energy, J/kg", all.kinetic_energy});
  return rows;
}

}  // namespace wakeline
