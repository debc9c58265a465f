#include "wakeline/run/series_output.hpp"

#include "wakeline/output/output_file.hpp"
#include "wakeline/output/series_reader.hpp"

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

std::vector<std::vector<std::string>> columns_of_files(const lattice::Model& model) {
  std::vector<std::vector<std::string>> columns;
  for (const lattice::Body& body : model.bodies) {
    columns.push_back(body.motion ? columns_of<BodyQuantity, MotionQuantity>()
                                  : columns_of<BodyQuantity>());
  }
  columns.insert(columns.end(), model.probes.size() + model.sensors.size(),
                 columns_of<ProbeQuantity>());
  columns.push_back(monitor_columns(model));
  return columns;
}

/// Passes the first `count` values after the time to `take`, for each row from `start` on.
void replay(const SeriesWriter& series, std::size_t count, double start,
            const std::function<void(std::span<const double>)>& take) {
  read_series(series.path(), count + 1, [&](std::span<const double> row) {
    if (row.front() >= start) take(row.subspan(1));
  });
}

template <class Quantity>
typename Quantity::Values leading(std::span<const double> row) {
  typename Quantity::Values values{};
  std::copy_n(row.begin(), values.size(), values.begin());
  return values;
}

}  // namespace

std::vector<std::filesystem::path> SeriesOutput::files(const lattice::Model& model) {
  std::vector<std::filesystem::path> files;
  for (const lattice::Body& body : model.bodies) files.emplace_back("bodies/" + body.name + ".csv");
  for (const auto& probe : model.probes) files.emplace_back("probes/" + probe.name + ".csv");
  for (const auto& sensor : model.sensors) files.emplace_back("sensors/" + sensor.name + ".csv");
  files.emplace_back("monitor.csv");
  return files;
}

SeriesOutput::SeriesOutput(const Engine& engine, ResultsFolder& folder) : engine_(engine) {
  const auto columns = columns_of_files(engine.model());
  for (const std::filesystem::path& file : files(engine.model())) {
    writers_.emplace_back(folder.claim(file), columns[writers_.size()]);
  }
}

SeriesOutput::SeriesOutput(const Engine& engine, ResultsFolder& folder,
                           std::span<const std::uint64_t> lengths)
    : engine_(engine) {
  const std::vector<std::filesystem::path> names = files(engine.model());
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::error_code missing;
    if (file_size(folder.path() / names[i], missing) >= lengths[i] && !missing) continue;
    throw InputError({folder.path() / names[i]},
                     "this series lacks rows from before the checkpoint",
                     "restore it, or start a new case from the flow with initial.checkpoint");
  }
  const auto columns = columns_of_files(engine.model());
  for (std::size_t i = 0; i < names.size(); ++i) {
    writers_.emplace_back(folder.claim(names[i]), columns[i].size(), lengths[i]);
  }
}

Engine::Observers SeriesOutput::observers() {
  return {[this](const lattice::Readings& readings) { add_step(readings); },
          [this](const lattice::Inspection& inspection) { add_inspection(inspection); }};
}

void SeriesOutput::add_step(const lattice::Readings& readings) {
  const double time = engine_.solver().time();
  auto writer = writers_.begin();
  for (std::size_t i = 0; i < readings.bodies.size(); ++i) {
    const BodyQuantity::Values loads = BodyQuantity::of(engine_.model(), readings.bodies[i]);
    if (engine_.model().bodies[i].motion) {
      writer++->add(after_time(time, loads, MotionQuantity::of(readings.bodies[i])));
    } else {
      writer++->add(after_time(time, loads));
    }
  }
  for (const auto* points : {&readings.probes, &readings.sensors}) {
    for (const auto& point : *points) writer++->add(after_time(time, ProbeQuantity::of(point)));
  }
}

void SeriesOutput::add_inspection(const lattice::Inspection& inspection) {
  const lattice::Readings& readings = engine_.solver().readings();
  std::vector<double> row{engine_.solver().time(), inspection.kinetic_energy,
                          inspection.mean_density, inspection.max_mach,
                          readings.inflow,         readings.outflow};
  if (const auto& change = inspection.change) {
    row.insert(row.end(), {change->ux, change->uy, change->density});
  }
  writers_.back().add(row);
}

void SeriesOutput::flush() {
  for (SeriesWriter& writer : writers_) writer.flush();
}

std::vector<std::uint64_t> SeriesOutput::secure() {
  flush();
  std::vector<std::uint64_t> lengths;
  for (const SeriesWriter& writer : writers_) {
    sync_to_disk(writer.path());
    lengths.push_back(file_size(writer.path()));
  }
  return lengths;
}

Averages SeriesOutput::recount_averages() const {
  const lattice::Model& model = engine_.model();
  const double start = double(engine_.definition().timing.average_from) * model.units().time;
  Averages averages(model);
  auto series = writers_.begin();
  for (Averages::Body& body : averages.bodies) {
    // A moving body's angle follows the columns that every body has.
    replay(*series++, BodyQuantity::names.size() + (body.motion ? 1 : 0), start,
           [&](auto row) { body.add(leading<BodyQuantity>(row), body.motion ? row.back() : 0); });
  }
  for (auto* points : {&averages.probes, &averages.sensors}) {
    for (Averages::Probe& point : *points) {
      replay(*series++, ProbeQuantity::names.size(), start,
             [&](auto row) { point.add(leading<ProbeQuantity>(row)); });
    }
  }
  replay(*series, 1, start, [&](auto row) { averages.kinetic_energy.add(row.front()); });
  return averages;
}

}  // namespace wakeline
