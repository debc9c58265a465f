// What the summary and the table of results say of a lattice case.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/schema/freedoms.hpp"

namespace wakeline {
namespace {

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json as_list(const Vec3& vector, const lattice::Model& model) {
  return std::vector(vector.components.begin(), vector.components.begin() + model.dimensions());
}

Json describe_levels(const lattice::Model& model) {
  Json levels;
  for (int index = 0; const Patch& patch : model.patches()) {
    if (patch.level == std::ssize(levels)) {
      const lattice::Model level = model.on_level(patch.level);
      levels.push_back({{"spacing", level.grid.spacing},
                        {"time_step", level.units().time},
                        {"collision", name(level.collision)},
                        {"relaxation_time", level.relaxation_time()}});
    }
    levels.back()["patches"].push_back(
        {{"patch", index++},
         {"origin", as_list(patch.grid.origin, model)},
         {"cells",
          std::vector(patch.grid.cells.begin(), patch.grid.cells.begin() + model.dimensions())}});
  }
  return levels;
}

Json describe_balance(const LatticeEngine& engine, std::size_t body) {
  const Audit::Balance& balance = engine.state().audit.balance(body);
  if (balance.windows == 0) return {};
  return {{"surface", as_list(balance.surface / balance.windows, engine.model())},
          {"control_volume", as_list(balance.volume / balance.windows, engine.model())},
          {"mismatch", or_null(engine.force_mismatch(body))}};
}

void describe_body(const LatticeEngine& engine, std::size_t i, const BodyAverages& body,
                   Json& entry) {
  const Validity validity = engine.validity(i);
  entry["strouhal"] = or_null(body.strouhal());
  entry["balance"] = describe_balance(engine, i);
  entry["validity"] = validity.name();
  entry["validity_reason"] = validity.reason;
  if (const auto& smoothing = body.of.front().running_mean) {
    entry["short_average"] = {{"weights", "hann"},
                              {"window", double(smoothing->window()) * body.model.units().time}};
  }
  if (!body.model.bodies[i].motion) return;
  for (int freedom = 0; freedom < Dof::count; ++freedom) {
    const std::string name(cases::freedom_names[freedom]);
    entry["amplitude_" + name] =
        body.displacement(freedom).count() > 0 ? Json(body.amplitude(freedom)) : Json();
    entry["frequency_" + name] = or_null(body.frequency(freedom));
  }

  entry["eq_only"] = engine.state().eq_only[i];
}

Json describe_diagnostics(LatticeEngine& engine) {
  if (engine.failure()) return {};
  const lattice::Inspection& inspection = engine.inspection();
  Json change;
  if (inspection.change) {
    change = {{"ux", inspection.change->ux},
              {"uy", inspection.change->uy},
              {"density", inspection.change->density}};
    if (!engine.model().is_plane()) change["uz"] = inspection.change->uz;
  }
  return {
      {"max_mach", inspection.max_mach},
      {"mean_density", inspection.mean_density},
      {"flow_mismatch", or_null(engine.flow_mismatch())},
      {"backflow", engine.state().extremes.backflow},
      {"max_compression", std::max(engine.state().extremes.compression, inspection.compression)},
      {"change", change}};
}

void add_motion_rows(std::vector<ResultRow>& rows, const BodyAverages& body) {
  constexpr std::array labels{"offset_x, m", "offset_y, m", "angle, degrees"};
  for (int freedom = 0; freedom < Dof::count; ++freedom) {
    const TimeAverage& displacement = body.displacement(freedom);
    if (displacement.min() == 0 && displacement.max() == 0) continue;
    rows.push_back({"", labels[freedom], displacement});
    rows.push_back({"", "  amplitude", body.amplitude(freedom)});
    if (const auto hertz = body.frequency(freedom)) rows.push_back({"", "  frequency, Hz", *hertz});
  }
}

}  // namespace

void LatticeEngine::describe(Json& summary, const Averages& averages) {
  summary["setup"].update(
      {{"reference_speed", model().reference_speed},
       {"reference_length", model().reference_length},
       {"drag_direction", as_list(model().drag_direction, model())},
       {"lattice_speed", model().lattice_speed},
       {"reynolds", model().reynolds()},
       {"mach", model().mach()},
       {"relaxation_time", model().on_level(model().finest_level()).relaxation_time()},
       {"origin", as_list(model().grid.origin, model())},
       {"levels", describe_levels(model())}});
  if (!model().is_plane()) {
    summary["setup"].update({{"reference_area", model().reference_area},
                             {"lift_direction", model().lift_direction.components}});
  }
  for (std::size_t i = 0; i < model().bodies.size(); ++i)
    describe_body(*this, i, {model(), averages.channels[i]},
                  summary["bodies"][model().bodies[i].name]);
  for (std::size_t i = 0; i < model().probes.size(); ++i) {
    if (const lattice::Body* body = solver_.body_over_probe(int(i)))
      summary["probes"][model().probes[i].name]["inside_body"] = body->name;
  }
  summary["diagnostics"] = describe_diagnostics(*this);
}

std::vector<ResultRow> LatticeEngine::rows_of(std::size_t channel, const Averages& averages) const {
  std::vector<ResultRow> rows = Engine::rows_of(channel, averages);
  if (channel >= model().bodies.size()) return rows;
  std::rotate(rows.begin(), rows.begin() + BodyAverages::place_of_cd(model()),
              rows.end());  // the coefficients first
  const BodyAverages body{model(), averages.channels[channel]};
  if (const auto strouhal = body.strouhal()) rows.push_back({"", "strouhal", *strouhal});
  if (model().bodies[channel].motion) add_motion_rows(rows, body);
  rows.push_back({"", "validity", validity(channel)});
  return rows;
}

}  // namespace wakeline
