#include "wakeline/core/text_file.hpp"
#include "wakeline/run/frames.hpp"
#include "wakeline/run/recorder.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/series_files.hpp"
#include "wakeline/run/wind/inflow_planes.hpp"
#include "wakeline/run/wind/slices.hpp"
#include "wakeline/run/wind/volumes.hpp"

namespace wakeline {
namespace {

std::vector<SeriesFile> wind_series(const wind::Model& model) {
  return series_of(channels_of(model), {"max_courant", "max_divergence"});
}

class WindRecorder final : public Recorder {
 public:
  WindRecorder(WindEngine& engine, ChannelAverages& averages, ResultsFolder* folder,
               const CheckpointReader* checkpoint)
      : engine_(engine),
        model_(engine.model()),
        options_(engine.definition().output),
        folder_(folder) {
    engine.execution().ranks.on_root([&] {
      series_.emplace(wind_series(model_), *folder, checkpoint);
      averages.move_window(engine.definition(), *series_);
      inflow_.emplace(*folder, model_, engine.step());
      const auto add_frames = [&](const std::string& stem) {
        frames_.emplace_back(*folder, stem, volume_extension(model_.mesh), model_.time_step,
                             checkpoint != nullptr ? std::optional(engine.step()) : std::nullopt);
      };
      add_frames("fields/flow");
      for (const OutputOptions::Plane& plane : options_.planes) add_frames("planes/" + plane.name);
    });
    if (checkpoint == nullptr) record_inflow();
  }

  Engine::Observers observers() override {
    return {[this] { add_step(); }, [this] { add_inspection(); }};
  }

  std::int64_t next_due() const override {
    return std::min({wakeline::next_due(options_.fields, engine_.step()),
                     wakeline::next_due(options_.plane_files, engine_.step()),
                     wakeline::next_due(options_.pictures, engine_.step())});
  }

  void write(bool last) override {
    const auto due = [&](const Schedule& schedule) {
      return is_due(schedule, engine_.step(), last);
    };
    const bool has_means = model_.keeps_mean_fields && engine_.means().samples() > 0;
    if (due(options_.fields)) write_frame(0, model_.mesh.cells(), false);
    for (std::size_t n = 0; n < options_.planes.size() && due(options_.plane_files); ++n) {
      write_frame(1 + n, options_.planes[n].cells, has_means);
    }
    if (due(options_.pictures)) draw(last);
    if (!last) return;
    if (has_means && options_.fields.enabled) {
      write_volume(engine_.solver(), model_.mesh.cells(), false, true,
                   claim(std::string("fields/mean.") + volume_extension(model_.mesh)));
    }
  }

  void write_tables() override {
    write_table("profiles.csv", engine_.means().profiles());
    for (int n = 0; n < std::ssize(model_.turbines); ++n) {
      const std::string& name = model_.turbines[n].name;
      write_table("wakes/" + name + ".csv", engine_.means().wake_lines(n));
      if (model_.turbines[n].openfast() == nullptr) continue;
      const std::string output = engine_.solver().turbines().output(n);
      if (const auto path = claim("turbines/" + name + ".out")) write_text_file(*path, output);
    }
  }

  void flush() override {
    series_->flush();
    inflow_->flush();
  }
  void save(CheckpointWriter& writer) override {
    inflow_->flush();
    series_->save(writer);
  }

 private:
  std::optional<std::filesystem::path> claim(const std::filesystem::path& file) {
    return folder_ != nullptr ? std::optional(folder_->claim(file)) : std::nullopt;
  }

  void add_step() {
    record_inflow();
    if (series_) series_->add_step(engine_);
  }

  void add_inspection() {
    const wind::Inspection& now = engine_.inspection();
    if (!series_) return;
    series_->add(series_->size() - 1,
                 std::array{engine_.time(), now.kinetic_energy, now.courant, now.divergence});
  }

  void record_inflow() {
    const std::int64_t since = engine_.step() - options_.inflow_from;
    if (options_.inflow_every == 0 || since < 0 || since % options_.inflow_every != 0) return;
    const wind::InflowPlane plane = engine_.solver().inflow_plane();
    if (inflow_) inflow_->add(engine_.step(), plane);
  }

  void write_frame(std::size_t number, const Block& cells, bool means) {
    std::optional<std::filesystem::path> path;
    if (folder_ != nullptr) path = frames_[number].claim(engine_.step());
    write_volume(engine_.solver(), cells, true, means, path);
    if (path) frames_[number].add(engine_.step());
  }

  void draw(bool last) {
    for (const std::string& quantity : options_.pictured) {
      for (const Viewpoint viewpoint : {Viewpoint::above, Viewpoint::side}) {
        const std::string stem =
            "fields/" + quantity + (viewpoint == Viewpoint::side ? "_side" : "");
        const auto path = claim(frame_path(stem, engine_.step(), "png"));
        draw_slice(engine_, viewpoint, quantity, path);
        if (path && last && quantity == options_.pictured.front() &&
            viewpoint == main_viewpoint(model_)) {
          copy_file(*path, folder_->claim(wake_picture),
                    std::filesystem::copy_options::overwrite_existing);
        }
      }
    }
  }

  void write_table(const std::filesystem::path& file, const NumberTable& table) {
    if (folder_ == nullptr || table.rows.empty() || engine_.means().samples() == 0) return;
    SeriesWriter writer(folder_->claim(file), table.columns);
    for (const std::vector<double>& row : table.rows) writer.add(row);
    writer.flush();
  }

  WindEngine& engine_;
  const wind::Model& model_;
  const OutputOptions& options_;
  ResultsFolder* folder_;
  // These three are the root's.
  std::optional<SeriesFiles> series_;
  std::optional<InflowWriter> inflow_;
  std::vector<VtkFrames> frames_;  ///< of the whole flow, then of each plane
};

}  // namespace

std::unique_ptr<Recorder> WindEngine::record(ResultsFolder* folder,
                                             const CheckpointReader* checkpoint) {
  return std::make_unique<WindRecorder>(*this, averages_, folder, checkpoint);
}

std::vector<std::filesystem::path> wind_files(const Case& definition) {
  std::vector<std::filesystem::path> files;
  std::ranges::transform(wind_series(definition.wind_model()), std::back_inserter(files),
                         &SeriesFile::path);
  if (definition.output.fields.enabled) files.emplace_back("fields/flow.pvd");
  if (definition.output.profiles) files.emplace_back("profiles.csv");
  return files;
}

}  // namespace wakeline
