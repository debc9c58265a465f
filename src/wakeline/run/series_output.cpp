#include "wakeline/run/series_output.hpp"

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

}  // namespace

std::vector<std::filesystem::path> SeriesOutput::files(const lattice::Model& model) {
  std::vector<std::filesystem::path> files;
  for (const lattice::Body& body : model.bodies) files.emplace_back("bodies/" + body.name + ".csv");
  for (const auto& probe : model.probes) files.emplace_back("probes/" + probe.name + ".csv");
  files.emplace_back("monitor.csv");
  return files;
}

SeriesOutput::SeriesOutput(const Engine& engine, ResultsFolder& folder) : engine_(engine) {
  const lattice::Model& model = engine.model();
  std::vector columns(model.bodies.size(), after_time(BodyQuantity::names));
  columns.insert(columns.end(), model.probes.size(), after_time(ProbeQuantity::names));
  columns.push_back(monitor_columns(model));
  for (const std::filesystem::path& file : files(model)) {
    writers_.emplace_back(folder.claim(file), columns[writers_.size()]);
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

}  // namespace wakeline
