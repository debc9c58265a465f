#include "wakeline/run/lattice/field_output.hpp"

#include "wakeline/output/field_csv.hpp"
#include "wakeline/output/picture.hpp"
#include "wakeline/output/vtk.hpp"
#include "wakeline/run/recorder.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {
namespace {

/// At the usual lattice speed, a tracer moves three cells through one frozen flow.
constexpr int steps_a_tracer_move = 64;

}  // namespace

FieldOutput::FieldOutput(const LatticeEngine& engine, ResultsFolder* folder, bool is_resumed)
    : engine_(engine),
      options_(engine.definition().output),
      folder_(folder),
      tracer_moves_{options_.pictures.enabled && options_.tracers > 0, steps_a_tracer_move} {
  if (folder == nullptr) return;
  vtk_frames_.emplace(*folder, "fields/flow", "vti", engine.definition().time_step(),
                      is_resumed ? std::optional(engine.step()) : std::nullopt);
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
    vtk.emplace(vtk_frames_->claim(engine_.step()), model.grid, model.precision);
  }
  if (to_files && options_.csv) {
    csv.emplace(folder_->claim(frame_path("fields/flow", engine_.step(), "csv")), model.grid,
                model.precision);
  }
  engine_.solver().scan([&](const FlowRow& row) {
    if (vtk) vtk->add(row);
    if (csv) csv->add(row);
    if (snapshot != nullptr) snapshot->add(row);
  });
  if (csv) csv->finish();
  if (!vtk) return;
  vtk->finish();
  vtk_frames_->add(engine_.step());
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
    const std::filesystem::path file =
        folder_->claim(frame_path("fields/" + field, engine_.step(), "png"));
    write_picture(file, snapshot, picture);
    if (last && field == options_.pictured.front()) {
      copy_file(file, folder_->claim(wake_picture),
                std::filesystem::copy_options::overwrite_existing);
    }
  }
}

}  // namespace wakeline
