#include "wakeline/run/summary.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/case/freedoms.hpp"

namespace wakeline {
namespace {

using Json = nlohmann::ordered_json;

constexpr int summary_format = 1;

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json describe(const Statistics& statistics) {
  const auto known = [&](double value) { return statistics.count() > 0 ? Json(value) : Json(); };
  return {{"mean", known(statistics.mean())},
          {"std", known(statistics.standard_deviation())},
          {"min", known(statistics.min())},
          {"max", known(statistics.max())},
          {"last", known(statistics.last())}};
}

template <std::size_t Count>
Json describe(const std::array<const char*, Count>& names,
              const std::array<Statistics, Count>& statistics) {
  Json entry;
  for (std::size_t i = 0; i < Count; ++i) entry[names[i]] = describe(statistics[i]);
  return entry;
}

Json describe_motion(const lattice::Model& model, const Averages::Body& body) {
  const Statistics& angle = body.displacement(Freedom::angle);
  Json entry{{"angle", describe(angle)}};
  for (int freedom = 0; freedom < Freedom::count; ++freedom) {
    const std::string name(cases::freedom_names[freedom]);
    entry["amplitude_" + name] = angle.count() > 0 ? Json(body.amplitude(freedom)) : Json();
    entry["frequency_" + name] = or_null(body.frequency(freedom, model));
  }
  return entry;
}

Json describe_bodies(const Engine& engine, const Averages& averages) {
  const lattice::Model& model = engine.model();
  Json bodies = Json::object();
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    Json& entry = bodies[model.bodies[i].name];
    entry = describe(BodyQuantity::names, averages.bodies[i].quantities);
    entry["strouhal"] = or_null(averages.bodies[i].strouhal(model));
    if (!model.bodies[i].motion) continue;
    entry.update(describe_motion(model, averages.bodies[i]));
    entry["eq_only"] = engine.state().eq_only[i];
  }
  return bodies;
}

Json describe_probes(const lattice::Solver& solver, const Averages& averages) {
  const lattice::Model& model = solver.model();
  Json probes = Json::object();
  for (std::size_t i = 0; i < model.probes.size(); ++i) {
    Json& entry = probes[model.probes[i].name];
    entry = describe(ProbeQuantity::names, averages.probes[i].quantities);
    if (const std::optional<int> body = solver.plan().probes[i].buried_in) {
      entry["inside_body"] = model.bodies[*body].name;
    }
  }
  return probes;
}

Json describe_sensors(const lattice::Model& model, const Averages& averages) {
  Json sensors = Json::object();
  for (std::size_t i = 0; i < model.sensors.size(); ++i) {
    sensors[model.sensors[i].name] = describe(ProbeQuantity::names, averages.sensors[i].quantities);
  }
  return sensors;
}

Json describe_setup(const Engine& engine) {
  const lattice::Model& model = engine.model();
  return {{"precision", model.precision == Precision::float32 ? "float" : "double"},
          {"size", model.grid.bounds().size().components},
          {"spacing", model.grid.spacing},
          {"time_step", model.units().time},
          {"average_from", double(engine.definition().timing.average_from) * model.units().time},
          {"reference_speed", model.reference_speed},
          {"reference_length", model.reference_length},
          {"reynolds", model.reynolds()},
          {"mach", model.mach()},
          {"relaxation_time", model.relaxation_time()}};
}

Json describe_hash(const Engine& engine) {
  if (engine.failure()) return {};
  return fmt::format("{:016x}", engine.solver().subdomain().hash());
}

Json describe_diagnostics(Engine& engine) {
  if (engine.failure()) return {};
  const lattice::Inspection& inspection = engine.inspection();
  Json change;
  if (inspection.change) {
    change = {{"ux", inspection.change->ux},
              {"uy", inspection.change->uy},
              {"density", inspection.change->density}};
  }
  return {{"max_mach", inspection.max_mach},
          {"mean_density", inspection.mean_density},
          {"flow_mismatch", or_null(engine.flow_mismatch())},
          {"change", change}};
}

}  // namespace

const char* name(Status status) {
  return std::array{"interrupted", "finished", "steady", "diverged"}[static_cast<int>(status)];
}

std::string summarise(Engine& engine) {
  const Averages averages = engine.averages();  // first, as it may find the run diverged
  const lattice::Solver& solver = engine.solver();
  const exec::Execution& execution = solver.execution();
  Json summary = {{"format", summary_format},
                  {"version", WAKELINE_VERSION},
                  {"solver", "lattice"},
                  {"device", execution.device ? execution.device->kind() : "cpu"},
                  {"cells", engine.model().grid.cells},
                  {"steps", engine.step()},
                  {"time", solver.time()},
                  {"status", name(engine.status())},
                  {"state_hash", describe_hash(engine)},
                  {"performance",
                   {{"stepping_seconds", engine.stepping_seconds()},
                    {"cell_updates_per_second", engine.cell_updates_per_second()},
                    {"hardware", exec::describe(execution)}}},
                  {"setup", describe_setup(engine)},
                  {"bodies", describe_bodies(engine, averages)},
                  {"probes", describe_probes(solver, averages)},
                  {"sensors", describe_sensors(engine.model(), averages)},
                  {"flow", {{"kinetic_energy", describe(averages.kinetic_energy)}}},
                  {"diagnostics", describe_diagnostics(engine)},
                  {"warnings", engine.warnings()}};
  if (const auto& limit = engine.limit_reached()) summary["error"] = limit->cause();
  if (engine.divergence()) summary["error"] = *engine.divergence();
  return summary.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wakeline
