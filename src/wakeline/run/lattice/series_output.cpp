#include "wakeline/run/lattice/series_output.hpp"

namespace wakeline {
namespace {

/// A header or a row: `time`, then each of the `parts` in turn.
template <class T, std::size_t... Counts>
std::array<T, (1 + ... + Counts)> after_time(T time, const std::array<T, Counts>&... parts) {
  std::array<T, (1 + ... + Counts)> row{time};
  auto* next = row.data() + 1;
  ((next = std::ranges::copy(parts, next).out), ...);
  return row;
}

template <class... Quantities>
std::vector<std::string> columns_of() {
  const auto names = after_time("time", Quantities::names...);
  return {names.begin(), names.end()};
}

std::vector<std::string> monitor_columns(const lattice::Model& model) {
  std::vector<std::string> columns{"time",     "kinetic_energy", "mean_density",
                                   "max_mach", "inflow",         "outflow"};
  if (model.change_metrics) {
    columns.insert(columns.end(), {"change_ux", "change_uy", "change_density"});
  }
  return columns;
}

template <class Quantity>
typename Quantity::Values leading(std::span<const double> row) {
  typename Quantity::Values values{};
  std::copy_n(row.begin(), values.size(), values.begin());
  return values;
}

}  // namespace

std::vector<SeriesFile> lattice_series(const lattice::Model& model) {
  std::vector<SeriesFile> files;
  for (const lattice::Body& body : model.bodies) {
    files.push_back(
        {"bodies/" + body.name + ".csv",
         body.motion ? columns_of<BodyQuantity, MotionQuantity>() : columns_of<BodyQuantity>()});
  }
  for (const auto& probe : model.probes)
    files.push_back({"probes/" + probe.name + ".csv", columns_of<ProbeQuantity>()});
  for (const auto& sensor : model.sensors)
    files.push_back({"sensors/" + sensor.name + ".csv", columns_of<ProbeQuantity>()});
  files.push_back({"monitor.csv", monitor_columns(model)});
  return files;
}

std::vector<SeriesFile> LatticeEngine::step_series() const {
  std::vector<SeriesFile> files = lattice_series(model());
  files.pop_back();
  return files;
}

void LatticeEngine::read_step(const RowSink& take) const {
  const lattice::Readings& readings = solver_.readings();
  const double time = solver_.time();
  std::size_t file = 0;
  for (; file < readings.bodies.size(); ++file) {
    const BodyQuantity::Values loads = BodyQuantity::of(model(), readings.bodies[file]);
    if (model().bodies[file].motion) {
      take(file, after_time(time, loads, MotionQuantity::of(readings.bodies[file])));
    } else {
      take(file, after_time(time, loads));
    }
  }
  for (const auto* points : {&readings.probes, &readings.sensors}) {
    for (const auto& point : *points) take(file++, after_time(time, ProbeQuantity::of(point)));
  }
}

void add_monitor_row(LatticeEngine& engine, SeriesFiles& series) {
  const lattice::Inspection& inspection = engine.inspection();
  const lattice::Readings& readings = engine.solver().readings();
  std::vector<double> row{engine.time(),       inspection.kinetic_energy, inspection.mean_density,
                          inspection.max_mach, readings.inflow,           readings.outflow};
  if (const auto& change = inspection.change) {
    row.insert(row.end(), {change->ux, change->uy, change->density});
  }
  series.add(series.size() - 1, row);
}

Averages recount_averages(const LatticeEngine& engine, const SeriesFiles& series) {
  const lattice::Model& model = engine.model();
  const double start = double(engine.definition().timing.average_from) * model.units().time;
  Averages averages(engine.definition());
  std::size_t file = 0;
  for (Averages::Body& body : averages.bodies) {
    // A moving body's angle follows the columns that every body has.
    series.replay(file++, BodyQuantity::names.size() + (body.motion ? 1 : 0), start, [&](auto row) {
      body.add(leading<BodyQuantity>(row), body.motion ? row.back() : 0);
    });
  }
  for (auto* points : {&averages.probes, &averages.sensors}) {
    for (Averages::Probe& point : *points) {
      series.replay(file++, ProbeQuantity::names.size(), start,
                    [&](auto row) { point.add(leading<ProbeQuantity>(row)); });
    }
  }
  series.replay(file, 1, start, [&](auto row) { averages.kinetic_energy.add(row.front()); });
  return averages;
}

}  // namespace wakeline
