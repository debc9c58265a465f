#include "wakeline/run/series_output.hpp"

#include "wakeline/output/output_file.hpp"
#include "wakeline/output/series_reader.hpp"

namespace wakeline {
namespace {

template <std::size_t Count>
std::vector<std::string> after_time(const std::array<const char*, Count>& names) {
  std::vector<std::string> columns{"time"};
  columns.insert(columns.end(), names.begin(), names.end());
  return columns;
}

template <std::size_t Count>
std::array<double, Count + 1> after_time(double time, const std::array<double, Count>& values) {
  std::array<double, Count + 1> row{time};
  std::ranges::copy(values, row.begin() + 1);
  return row;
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
  std::vector columns(model.bodies.size(), after_time(BodyQuantity::names));
  columns.insert(columns.end(), model.probes.size(), after_time(ProbeQuantity::names));
  columns.push_back(monitor_columns(model));
  return columns;
}

/// Passes the first `Count` values after the time to `take`, for each row from `start` on.
template <std::size_t Count, class Take>
void replay(const SeriesWriter& series, double start, Take take) {
  read_series(series.path(), Count + 1, [&](std::span<const double> row) {
    std::array<double, Count> values{};
    std::ranges::copy(row.subspan(1), values.begin());
    if (row.front() >= start) take(values);
  });
}

}  // namespace

std::vector<std::filesystem::path> SeriesOutput::files(const lattice::Model& model) {
  std::vector<std::filesystem::path> files;
  for (const lattice::Body& body : model.bodies) files.emplace_back("bodies/" + body.name + ".csv");
  for (const auto& probe : model.probes) files.emplace_back("probes/" + probe.name + ".csv");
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
  for (const lattice::Readings::Load& load : readings.bodies) {
    writer++->add(after_time(time, BodyQuantity::of(engine_.model(), load)));
  }
  for (const lattice::Readings::Point& point : readings.probes) {
    writer++->add(after_time(time, ProbeQuantity::of(point)));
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
    replay<BodyQuantity::names.size()>(*series++, start, [&](const auto& row) { body.add(row); });
  }
  for (Averages::Probe& probe : averages.probes) {
    replay<ProbeQuantity::names.size()>(*series++, start, [&](const auto& row) { probe.add(row); });
  }
  replay<1>(*series, start, [&](const auto& row) { averages.kinetic_energy.add(row.front()); });
  return averages;
}

}  // namespace wakeline
