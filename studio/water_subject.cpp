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
      if (may_have_drawings()) lighten_drawings(samples);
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
  /// Nearness reaches far from a solid, so a few rows tell.
  bool may_have_drawings() const {
    const Cell2 cells = engine_.model().grid.cells;
    std::vector<double> all(cells[0]), hulls(cells[0]);
    for (int j = 0; j < cells[1]; j += water::Scheme::horizon / 4) {
      solver_.backend().read(water::Field::nearness, {0, j}, all);
      solver_.backend().read(water::Field::hull_nearness, {0, j}, hulls);
      if (all != hulls) return true;
    }
    return false;
  }

  /// Solids are painted nearly as dark as calm water, which suits a hull but hides a thin stroke.
  void lighten_drawings(Samples& samples) const {
    const Window& window = samples.window;
    std::vector<double> all(engine_.model().grid.cells[0]), hulls(all.size());
    const auto cover = [](double nearness) {
      return clamped(nearness - water::Scheme::horizon + 0.5, 0, 1);
    };
    for (int j = 0; j < window.count[1]; ++j) {
      const int row = window.cell(0, j)[1];
      solver_.backend().read(water::Field::nearness, {0, row}, all);
      if (cover(std::ranges::max(all)) == 0) continue;
      solver_.backend().read(water::Field::hull_nearness, {0, row}, hulls);
      for (int i = 0; i < window.count[0]; ++i) {
        const int column = window.cell(i, j)[0];
        std::uint32_t& pixel = samples.picture[j * window.count[0] + i];
        const double share = cover(all[column]) - cover(hulls[column]);
        if (share > 0) pixel = toward_sand(pixel, share);
      }
    }
  }

  static std::uint32_t toward_sand(std::uint32_t color, double share) {
    constexpr std::uint32_t sand = 0xc9b992;
    std::uint32_t mixed = 0;
    for (const int shift : {0, 8, 16}) {
      const double from = color >> shift & 0xff, to = sand >> shift & 0xff;
      mixed |= std::uint32_t(from + share * (to - from)) << shift;
    }
    return mixed;
  }

  const WaterEngine& engine_;
  water::Solver& solver_;
};

}  // namespace

std::unique_ptr<Subject> make_water_subject(Engine& engine) {
  return std::make_unique<WaterSubject>(dynamic_cast<WaterEngine&>(engine));
}

}  // namespace wakeline::studio
