#include "wakeline/run/lattice/field_output.hpp"
#include "wakeline/run/lattice/series_output.hpp"
#include "wakeline/run/recorder.hpp"

namespace wakeline {
namespace {

class LatticeRecorder final : public Recorder {
 public:
  LatticeRecorder(LatticeEngine& engine, ResultsFolder* folder, const CheckpointReader* checkpoint)
      : engine_(engine), fields_(engine, folder, checkpoint != nullptr) {
    engine.execution().ranks.on_root([&] {
      if (checkpoint != nullptr) Archive::load(checkpoint->numbers("fields"), fields_);
      series_.emplace(lattice_series(engine.model()), *folder, checkpoint);
      if (engine.averages_are_stale()) engine.set_averages(recount_averages(engine, *series_));
    });
  }

  Engine::Observers observers() override {
    if (!series_) return {};
    return {[this] { series_->add_step(engine_); }, [this] { add_monitor_row(engine_, *series_); }};
  }
  std::int64_t next_due() const override { return fields_.next_due(); }
  void write(bool last) override { fields_.write(last); }

  void flush() override { series_->flush(); }
  void save(CheckpointWriter& writer) override {
    series_->save(writer);
    writer.add_numbers("fields", Archive::save(fields_));
  }

 private:
  LatticeEngine& engine_;
  FieldOutput fields_;
  std::optional<SeriesFiles> series_;  ///< on the root
};

}  // namespace

std::unique_ptr<Recorder> LatticeEngine::record(ResultsFolder* folder,
                                                const CheckpointReader* checkpoint) {
  return std::make_unique<LatticeRecorder>(*this, folder, checkpoint);
}

std::vector<std::filesystem::path> lattice_files(const Case& definition) {
  const lattice::Model& model = definition.lattice_model();
  std::vector<std::filesystem::path> files;
  std::ranges::transform(lattice_series(model), std::back_inserter(files), &SeriesFile::path);
  if (definition.output.fields.enabled && definition.output.vtk)
    files.emplace_back("fields/flow.pvd");
  // A body that reaches its limit leaves one in any event.
  if (std::ranges::any_of(model.bodies, [](const auto& body) { return body.motion.has_value(); })) {
    files.emplace_back(checkpoint_path);
  }
  return files;
}

}  // namespace wakeline
