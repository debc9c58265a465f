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
  const auto torque = [&](const Vec3& sum) {
    const Vec3 mean = sum / balance.windows;
    return engine.model().is_plane() ? Json(mean.z()) : Json(mean.components);
  };
  return {{"surface", as_list(balance.surface.force / balance.windows, engine.model())},
          {"control_volume", as_list(balance.volume.force / balance.windows, engine.model())},
          {"surface_torque", torque(balance.surface.torque)},
          {"control_volume_torque", torque(balance.volume.torque)},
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
  entry["power_coefficient"] = entry["power"];
  for (Json& value : entry["power_coefficient"]) {
    if (!value.is_null()) value = value.get<double>() / unit_power(body.model);
  }
  entry["efficiency"] = or_null(body.efficiency());
  if (!body.model.bodies[i].motion) return;
  entry["swept_height"] = or_null(body.swept_height());
  for (const int freedom : cases::listed_freedoms(body.model.dimensions())) {
    const std::string name(cases::freedom_names[freedom]);
    entry["amplitude_" + name] =
        body.displacement(freedom).count() > 0 ? Json(body.amplitude(freedom)) : Json();
    entry["frequency_" + name] = or_null(body.frequency(freedom));
  }

  entry["eq_only"] = engine.state().eq_only[i];
}

Json describe_points(std::span<const SurfaceMap::Point> points, const Vec3& middle,
                     const lattice::Model& model) {
  Json list = Json::array();
  for (const SurfaceMap::Point& point : points) {
    const Vec3 arm = point.at - middle;
    const double angle =
        std::atan2(dot(arm, model.lift_direction), -dot(arm, model.drag_direction));
    list.push_back(
        {{"at", as_list(point.at, model)}, {"s", point.s}, {"angle", angle / radians(1)}});
  }
  return list;
}

/// Of a load's coefficient along an axis. The pressure's part is what friction leaves of the load,
/// since a thin edge has too few cells for the integral of the pressure.
struct LoadParts {
  LoadParts(const SurfaceTerms::Forces& forces, const BodyAverages& body, int axis) {
    const lattice::Model& model = body.model;
    const Vec3 unit = (axis == 0 ? model.drag_direction : model.lift_direction) / unit_force(model);
    load = body.coefficients()[axis].mean();
    friction = dot(forces.friction, unit);
    pressure = load - friction;
    integral = friction + dot(forces.pressure, unit);
  }

  double load, friction, pressure, integral;
};

void describe_surface(const LatticeMeans::Outcome& outcome, const BodyAverages& body, Json& entry) {
  const LoadParts drag(outcome.forces, body, 0), lift(outcome.forces, body, 1);
  const ShearReversals reversals = shear_reversals(outcome.outline);
  entry.update({{"cd_pressure", drag.pressure},
                {"cd_friction", drag.friction},
                {"cl_pressure", lift.pressure},
                {"cl_friction", lift.friction},
                {"surface_cd", drag.integral},
                {"surface_cl", lift.integral},
                {"surface_mismatch",
                 std::abs(drag.load) > 1e-9 ? Json(drag.integral / drag.load - 1) : Json()},
                {"separation", describe_points(reversals.separations, outcome.middle, body.model)},
                {"attachment", describe_points(reversals.attachments, outcome.middle, body.model)},
                {"recirculation_length", or_null(outcome.recirculation_length)}});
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

/// The drag's parts follow it.
void add_surface_rows(std::vector<ResultRow>& rows, const LatticeMeans::Outcome& outcome,
                      const BodyAverages& body) {
  const LoadParts drag(outcome.forces, body, 0);
  rows.insert(rows.begin() + 1,
              {{"", "  of pressure", drag.pressure}, {"", "  of friction", drag.friction}});
  if (const double length = outcome.recirculation_length.value_or(0); length > 0)
    rows.push_back({"", "bubble, m", length});
}

void add_motion_rows(std::vector<ResultRow>& rows, const BodyAverages& body) {
  for (const int freedom : cases::listed_freedoms(body.model.dimensions())) {
    const TimeAverage& displacement = body.displacement(freedom);
    if (displacement.min() == 0 && displacement.max() == 0) continue;
    rows.push_back({"", displacement_name(freedom) + (freedom == Dof::angle ? ", degrees" : ", m"),
                    displacement});
    rows.push_back({"", "  amplitude", body.amplitude(freedom)});
    if (const auto hertz = body.frequency(freedom)) rows.push_back({"", "  frequency, Hz", *hertz});
  }
  if (const auto efficiency = body.efficiency()) rows.push_back({"", "efficiency", *efficiency});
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
  const std::optional<std::int64_t> first_sample = means_.first_sample();
  summary["setup"]["sampled_from"] =
      first_sample ? Json(double(*first_sample) * model().units().time) : Json();
  for (std::size_t i = 0; i < model().bodies.size(); ++i) {
    const BodyAverages body{model(), averages.channels[i]};
    Json& entry = summary["bodies"][model().bodies[i].name];
    describe_body(*this, i, body, entry);
    if (has_surfaces()) describe_surface(means_.outcome(i), body, entry);
  }
  for (std::size_t i = 0; i < model().probes.size(); ++i) {
    if (const lattice::Body* body = solver_.body_over_probe(int(i)))
      summary["probes"][model().probes[i].name]["inside_body"] = body->name;
  }
  summary["diagnostics"] = describe_diagnostics(*this);
}

std::vector<ResultRow> LatticeEngine::rows_of(std::size_t channel, const Averages& averages) const {
  std::vector<ResultRow> rows = Engine::rows_of(channel, averages);
  if (channel >= model().bodies.size()) return rows;
  std::stable_partition(rows.begin(), rows.end(),  // the coefficients first
                        [](const ResultRow& row) { return row.quantity[0] == 'c'; });
  const BodyAverages body{model(), averages.channels[channel]};
  if (has_surfaces()) add_surface_rows(rows, means_.outcome(channel), body);
  if (const auto strouhal = body.strouhal()) rows.push_back({"", "strouhal", *strouhal});
  if (model().bodies[channel].motion) add_motion_rows(rows, body);
  rows.push_back({"", "validity", validity(channel)});
  return rows;
}

}  // namespace wakeline
