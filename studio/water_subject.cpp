#include "wakeline/run/water/water_engine.hpp"
#include "wakeline/studio/subject.hpp"

namespace wakeline::studio {
namespace {

class WaterSubject final : public Subject {
 public:
  explicit WaterSubject(WaterEngine& engine) : engine_(engine), solver_(engine.solver()) {}

  std::vector<Channel> channels() const override {
    return WaterEngine::channels_of(engine_.model());
  }
  std::vector<std::vector<double>> readings() const override { return engine_.readings(); }
  Grid2 plane(const View& /*view*/) const override { return engine_.model().grid; }

  Samples sample(const View& view, const Window& window) override {
    Samples samples{engine_.model().grid.spacing, window};
    if (view.is_picture) {
      samples.picture = solver_.glance(window);
      return samples;
    }
    for (const char* name : {"ux", "uy", "pressure", "height", "dye"}) {
      samples.fields.push_back({name, std::vector<float>(window.size())});
    }
    std::vector<water::Sample> row;
    std::vector<double> nearness(engine_.model().grid.cells[0]);
    window.for_each([&](Cell2 cell, std::size_t n) {
      if (cell[0] == window.first[0]) {
        row = solver_.row(cell[1]);
        solver_.backend().read(water::Field::nearness, {0, cell[1]}, nearness);
      }
      const water::Sample& at = row[cell[0]];
      const std::array values{at.velocity.x(), at.velocity.y(), at.pressure, at.height, at.dye};
      const bool is_solid = nearness[cell[0]] >= water::Scheme::horizon;
      for (std::size_t field = 0; field < values.size(); ++field) {
        samples.fields[field].values[n] = is_solid ? NAN : float(values[field]);
      }
    });
    return samples;
  }

  std::filesystem::path write_vtk(std::filesystem::path stem) override {
    write_water_fields(solver_, stem.replace_extension("vti"));
    return stem;
  }

 private:
  const WaterEngine& engine_;
  water::Solver& solver_;
};

}  // namespace

std::unique_ptr<Subject> make_water_subject(Engine& engine) {
  return std::make_unique<WaterSubject>(dynamic_cast<WaterEngine&>(engine));
}

}  // namespace wakeline::studio
