// The results that only the wind has: a precursor's planes, OpenFAST's own output, and the farm's
// map.
#include "wakeline/core/text_file.hpp"
#include "wakeline/run/farm_report.hpp"
#include "wakeline/wind/engine/farm_results.hpp"

namespace wakeline {
namespace {

class WindOutput final : public OwnOutput {
 public:
  explicit WindOutput(WindEngine& engine)
      : engine_(engine), solver_(engine.solver()), given_(engine.definition().as<WindCase>()) {}

  std::vector<std::filesystem::path> files() const override {
    std::vector<std::filesystem::path> all;
    if (given_.profiles) all.emplace_back("profiles.csv");
    if (has_map()) all.emplace_back(farm_picture);
    return all;
  }

  void open(ResultsFolder* folder, bool is_resumed) override {
    folder_ = folder;
    solver_.execution().ranks.on_root(
        [&] { inflow_.emplace(*folder, given_.model, solver_.step()); });
    if (!is_resumed) add_step(nullptr);
  }

  void add_step(SeriesFiles* /*series*/) override {
    const std::int64_t since = solver_.step() - given_.inflow_from;
    if (given_.inflow_every == 0 || since < 0 || since % given_.inflow_every != 0) return;
    const wind::InflowPlane plane = solver_.inflow_plane();
    if (inflow_) inflow_->add(solver_.step(), plane);
  }

  void flush() override { inflow_->flush(); }

  void close() override {
    for (int n = 0; n < std::ssize(given_.model.turbines); ++n) {
      const turbine::Turbine& turbine = given_.model.turbines[n];
      if (turbine.openfast() == nullptr) continue;
      const std::string output = solver_.turbines().output(n);
      if (folder_ != nullptr)
        write_text_file(folder_->claim("turbines/" + turbine.name + ".out"), output);
    }
    if (!has_map()) return;
    const Averages averages = engine_.averages();
    if (folder_ != nullptr)
      folder_->write_whole(farm_picture, draw_farm_map(farm_map_of(engine_, averages)));
  }

 private:
  bool has_map() const {
    return given_.model.turbines.size() > 1 && engine_.definition().output.pictures.enabled;
  }

  WindEngine& engine_;
  const wind::Solver& solver_;
  const WindCase& given_;
  // These two are the root's.
  ResultsFolder* folder_ = nullptr;
  std::optional<InflowWriter> inflow_;
};

}  // namespace

std::unique_ptr<OwnOutput> WindEngine::own_output() { return std::make_unique<WindOutput>(*this); }

}  // namespace wakeline
