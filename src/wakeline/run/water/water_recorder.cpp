#include <fmt/format.h>

#include "wakeline/output/picture.hpp"
#include "wakeline/output/video.hpp"
#include "wakeline/output/vtk_volume.hpp"
#include "wakeline/run/frames.hpp"
#include "wakeline/run/recorder.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/water/water_engine.hpp"

namespace wakeline {
namespace {

/// The probes, the monitor and, if they are recorded, the events.
std::vector<SeriesFile> water_series(const Case& definition) {
  std::vector<SeriesFile> files = series_of(WaterEngine::channels_of(definition.water_model()),
                                            {"wake_energy", "rms_height", "rms_divergence"});
  if (definition.output.events) {
    files.push_back({"events.csv", {"time", "event", "id", "x", "y", "power", "roll", "azimuth"}});
  }
  return files;
}

class WaterRecorder final : public Recorder {
 public:
  WaterRecorder(WaterEngine& engine, ChannelAverages& averages, ResultsFolder& folder,
                const CheckpointReader* checkpoint)
      : engine_(engine),
        model_(engine.model()),
        options_(engine.definition().output),
        folder_(folder),
        series_(water_series(engine.definition()), folder, checkpoint),
        frames_(folder, "fields/flow", "vti", model_.time_step,
                checkpoint != nullptr ? std::optional(engine.step()) : std::nullopt),
        video_file_(engine.step() == 0 ? "video.mp4" : frame_path("video", engine.step(), "mp4")) {
    averages.move_window(engine.definition(), series_);
  }

  Engine::Observers observers() override {
    return {[this] { add_step(); }, [this] { add_inspection(); }};
  }

  std::int64_t next_due() const override {
    return std::min(wakeline::next_due(options_.fields, engine_.step()),
                    wakeline::next_due(options_.pictures, engine_.step()));
  }

  void write(bool last) override {
    if (is_due(options_.fields, engine_.step(), last)) {
      write_water_fields(engine_.solver(), frames_.claim(engine_.step()));
      frames_.add(engine_.step());
    }
    if (is_due(options_.pictures, engine_.step(), last)) draw(last);
    if (last && video_) video_->finish();
  }

  void flush() override { series_.flush(); }
  void save(CheckpointWriter& writer) override { series_.save(writer); }

 private:
  void add_step() {
    series_.add_step(engine_);
    if (options_.events) add_events();
    if (options_.video) film();
  }

  void add_inspection() {
    const water::Inspection& now = engine_.inspection();
    series_.add(model_.probes.size(),
                std::array{engine_.time(), now.kinetic_energy, now.wake_energy, now.rms_height,
                           now.rms_divergence});
  }

  void add_events() {
    for (const water::Event& event : engine_.solver().events().last_taken()) {
      fmt::memory_buffer line;
      fmt::format_to(std::back_inserter(line), "{},{},{},{},{},{},{},{}\n",
                     double(engine_.step() - 1) * model_.time_step,
                     water::Event::kind_names[int(event.kind)], event.id, event.place.x(),
                     event.place.y(), event.power, event.roll, event.azimuth);
      series_.add_line(series_.size() - 1, {line.data(), line.size()});
    }
  }

  /// At the nearest to 60 frames a second that whole steps allow.
  void film() {
    const int stride = std::max(1, int(std::round(1 / (60 * model_.time_step))));
    if (engine_.step() % stride != 0) return;
    if (!video_) {
      video_.emplace(folder_.claim(video_file_), model_.grid.cells[0], model_.grid.cells[1],
                     1 / (stride * model_.time_step));
    }
    engine_.solver().paint(pixels_);
    video_->add(pixels_);
  }

  void draw(bool last) {
    engine_.solver().paint(pixels_);
    const std::filesystem::path path =
        folder_.claim(frame_path("fields/water", engine_.step(), "png"));
    write_png(path, pixels_, model_.grid.cells[0]);
    if (last)
      copy_file(path, folder_.claim(wake_picture),
                std::filesystem::copy_options::overwrite_existing);
  }

  WaterEngine& engine_;
  const water::Model& model_;
  const OutputOptions& options_;
  ResultsFolder& folder_;
  SeriesFiles series_;
  VtkFrames frames_;
  std::filesystem::path video_file_;
  std::optional<Video> video_;
  std::vector<Color> pixels_;
};

}  // namespace

void write_water_fields(const water::Solver& solver, const std::filesystem::path& path) {
  using water::Sample;
  const Grid2& grid = solver.model().grid;
  const Vec3 step{grid.spacing, grid.spacing, grid.spacing};
  VtkVolumeWriter writer(
      path, {{0, 0, 0}, {grid.cells[0], grid.cells[1], 1}},
      {{{step.x() / 2, step.y() / 2, 0}, step}},
      {{"velocity", 3}, {"pressure", 1}, {"height", 1}, {"dye", 1}, {"solid", 1}},
      solver.model().precision);
  std::vector<double> values;
  const auto add_array = [&](const auto& append) {
    for (int j = 0; j < grid.cells[1]; ++j) {
      values.clear();
      std::ranges::for_each(solver.row(j), append);
      writer.add(values);
    }
  };
  add_array([&](const Sample& cell) {
    values.insert(values.end(), {cell.velocity.x(), cell.velocity.y(), 0});
  });
  for (const auto scalar : {&Sample::pressure, &Sample::height, &Sample::dye}) {
    add_array([&](const Sample& cell) { values.push_back(cell.*scalar); });
  }
  solver.read(water::Field::nearness, [&](int, std::span<const double> row) {
    std::ranges::transform(row, values.begin(),
                           [](double nearness) { return nearness >= water::Scheme::horizon; });
    writer.add(values);
  });
  writer.finish();
}

std::unique_ptr<Recorder> WaterEngine::record(ResultsFolder* folder,
                                              const CheckpointReader* checkpoint) {
  return std::make_unique<WaterRecorder>(*this, averages_, *folder, checkpoint);
}

std::vector<std::filesystem::path> water_files(const Case& definition) {
  std::vector<std::filesystem::path> files;
  std::ranges::transform(water_series(definition), std::back_inserter(files), &SeriesFile::path);
  if (definition.output.fields.enabled) files.emplace_back("fields/flow.pvd");
  if (definition.output.video) files.emplace_back("video.mp4");
  return files;
}

}  // namespace wakeline
