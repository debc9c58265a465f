#include "wakeline/water/engine/water_engine.hpp"

namespace wakeline {
namespace {

class WaterFields final : public FieldSet {
 public:
  explicit WaterFields(water::Solver& solver) : solver_(solver) {}

  std::vector<OutputField> list() const override {
    std::vector<OutputField> all;
    std::ranges::transform(water_quantities(), std::back_inserter(all), &WaterQuantity::field);
    all.push_back({"solid"});
    return all;
  }

  CellGrid grid() const override { return CellGrid::plane(solver_.model().grid); }

  void read(std::span<const int> fields, const Block& box, const LayerSink& take) const override {
    constexpr int cells_a_transfer = 1 << 20;
    const int columns = box.size(0), rows = std::max(cells_a_transfer / columns, 1);
    FieldLayer layer{.values = {fields.size(), std::vector<double>(columns)}};
    for (int first = box.low[1]; first < box.high[1]; first += rows) {
      const Patch band =
          patch_of({{box.low[0], first}, {columns, std::min(rows, box.high[1] - first)}});
      for (std::size_t start = 0; start < band.flow.size(); start += columns) {
        layer.cells = box.layer(1, first + int(start / columns));
        for (std::size_t n = 0; n < fields.size(); ++n) {
          for (int i = 0; i < columns; ++i) layer.values[n][i] = band.value(fields[n], start + i);
        }
        take(layer);
      }
    }
  }

  Grid2 cells_of(const Cut& /*cut*/) const override { return solver_.model().grid; }

  std::vector<SampledField> sample(const Cut& /*cut*/, const Window& window) const override {
    const Patch patch = patch_of(window);
    std::vector<SampledField> all;
    for (const WaterQuantity& quantity : water_quantities()) {
      all.push_back({quantity.field.name, std::vector<float>(window.size())});
      for (std::size_t n = 0; n < patch.flow.size(); ++n)
        all.back().values[n] = patch.is_solid(n) ? NAN : float(quantity.value(patch.flow[n]));
    }
    return all;
  }

  std::span<const Color> paint(Cell2 size) const override { return solver_.paint(size); }
  Cell2 painted_size() const override { return solver_.model().look.picture_size; }
  ShaderInputs shader_inputs(double pixels_a_metre) const override {
    return water_shader_inputs(solver_, pixels_a_metre);
  }

 private:
  struct Patch {
    std::vector<water::Sample> flow;
    std::vector<double> nearness;

    bool is_solid(std::size_t n) const { return nearness[n] >= water::Scheme::horizon; }
    /// By its place in list().
    double value(int field, std::size_t n) const {
      const auto quantities = water_quantities();
      return field < std::ssize(quantities) ? quantities[field].value(flow[n])
                                            : double(is_solid(n));
    }
  };

  Patch patch_of(const Window& window) const {
    return {solver_.flow(window),
            std::move(solver_.read(std::array{water::Field::nearness}, window).front())};
  }

  water::Solver& solver_;
};

}  // namespace

std::span<const WaterQuantity> water_quantities() {
  using Sample = const water::Sample&;
  static const std::vector<WaterQuantity> all{
      {{"ux", "m/s", "velocity"}, Quantity::shown, [](Sample at) { return at.velocity.x(); }},
      {{"uy", "m/s", "velocity"}, Quantity::shown, [](Sample at) { return at.velocity.y(); }},
      {{"pressure", "Pa"}, Quantity::charted, [](Sample at) { return at.pressure; }},
      {{"height", "m"}, Quantity::shown, [](Sample at) { return at.height; }},
      {{"dye"}, Quantity::charted, [](Sample at) { return at.dye; }}};
  return all;
}

std::unique_ptr<FieldSet> water_fields(water::Solver& solver) {
  return std::make_unique<WaterFields>(solver);
}

}  // namespace wakeline
