#include "wakeline/run/field_output.hpp"

#include <fmt/format.h>

#include "wakeline/output/field_csv.hpp"
#include "wakeline/output/picture.hpp"
#include "wakeline/output/vtk.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {
namespace {

constexpr const char* vtk_index = "fields/flow.pvd";
/// At the usual lattice speed, a tracer moves three cells through one frozen flow.
constexpr int steps_a_tracer_move = 64;

std::filesystem::path frame(std::string_view stem, std::int64_t step, std::string_view extension) {
  return fmt::format("fields/{}_{:09}.{}", stem, step, extension);
}

}  // namespace

std::vector<std::filesystem::path> FieldOutput::files(const OutputOptions& options) {
  std::vector<std::filesystem::path> files;
  if (options.pictures.enabled) files.emplace_back(wake_picture);
  if (options.fields.enabled && options.vtk) files.emplace_back(vtk_index);
  return files;
}

FieldOutput::FieldOutput(const Engine& engine, ResultsFolder* folder)
    : engine_(engine),
      options_(engine.definition().output),
      folder_(folder),
      tracer_moves_{options_.pictures.enabled && options_.tracers > 0, steps_a_tracer_move} {}

void FieldOutput::adopt_earlier_frames() {
  std::error_code none_yet;
  for (const auto& file :
       std::filesystem::directory_iterator(folder_->path() / "fields", none_yet)) {
    const std::string name = file.path().filename();
    const std::int64_t step = std::atoll(name.substr(name.rfind('_') + 1).c_str());
    if (step <= engine_.step() && frame("flow", step, "vti").filename() == name)
      vtk_steps_.insert(step);
  }
}

std::int64_t FieldOutput::next_due() const {
  return std::min({wakeline::next_due(options_.fields, engine_.step()),
                   wakeline::next_due(options_.pictures, engine_.step()),
                   wakeline::next_due(tracer_moves_, engine_.step())});
}

void FieldOutput::write(bool last) {
  const bool fields = is_due(options_.fields, engine_.step(), last);
  const bool pictures = is_due(options_.pictures, engine_.step(), last);
  const bool looks = pictures || is_due(tracer_moves_, engine_.step(), last);
  if (!fields && !looks) return;
  if (folder_ == nullptr || !looks) return scan(fields && folder_ != nullptr, nullptr);

  Snapshot snapshot(engine_.model().grid);
  scan(fields, &snapshot);
  if (tracer_moves_.enabled) carry_tracers(snapshot);
  if (pictures) draw(snapshot, last);
}

/// One pass over the flow serves every format.
void FieldOutput::scan(bool to_files, Snapshot* snapshot) {
  const lattice::Model& model = engine_.model();
  std::optional<VtkWriter> vtk;
  std::optional<FieldCsvWriter> csv;
  if (to_files && options_.vtk) {
    vtk.emplace(folder_->claim(frame("flow", engine_.step(), "vti")), model.grid, model.precision);
  }
  if (to_files && options_.csv) {
    csv.emplace(folder_->claim(frame("flow", engine_.step(), "csv")), model.grid, model.precision);
  }
  engine_.solver().scan([&](const FlowRow& row) {
    if (vtk) vtk->add(row);
    if (csv) csv->add(row);
    if (snapshot != nullptr) snapshot->add(row);
  });
  if (csv) csv->finish();
  if (!vtk) return;
  vtk->finish();
  vtk_steps_.insert(engine_.step());
  write_index();
}

void FieldOutput::write_index() {
  std::vector<VtkFrame> frames;
  for (const std::int64_t step : vtk_steps_) {
    frames.push_back(
        {double(step) * engine_.model().units().time, frame("flow", step, "vti").filename()});
  }
  write_vtk_index(folder_->claim(vtk_index), frames);
}

void FieldOutput::carry_tracers(const Snapshot& snapshot) {
  const double time = engine_.solver().time();
  if (tracers_ && std::ssize(tracers_->positions()) == options_.tracers) {
    tracers_->advance(snapshot, time - tracer_time_);
  } else {
    tracers_.emplace(snapshot, options_.tracers);
  }
  tracer_time_ = time;
}

void FieldOutput::draw(const Snapshot& snapshot, bool last) {
  Picture picture{.title = engine_.definition().name,
                  .time = engine_.solver().time(),
                  .streamlines = options_.streamlines};
  const std::vector<Shape> shapes = engine_.solver().shapes();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    picture.bodies.push_back({shapes[i], engine_.model().bodies[i].hollow});
  }
  if (tracers_ && tracer_moves_.enabled) picture.tracers = tracers_->positions();
  for (const std::string& field : options_.pictured) {
    picture.field = field;
    const std::filesystem::path file = folder_->claim(frame(field, engine_.step(), "png"));
    write_picture(file, snapshot, picture);
    if (last && field == options_.pictured.front()) {
      copy_file(file, folder_->claim(wake_picture),
                std::filesystem::copy_options::overwrite_existing);
    }
  }
}

}  // namespace wakeline
