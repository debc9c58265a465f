#include "wakeline/lattice/engine/lattice_fields.hpp"

#include "wakeline/lattice/composite.hpp"
#include "wakeline/lattice/engine/lattice_scene.hpp"
#include "wakeline/lattice/engine/lattice_views.hpp"
#include "wakeline/lattice/engine/sections.hpp"

namespace wakeline {
namespace {

struct LatticeField {
  OutputField field;
  std::function<double(const lattice::CellFlow&)> value;
};

/// A field that is added here reaches every file and array.
std::vector<LatticeField> all_lattice_fields(int dimensions) {
  using Cell = const lattice::CellFlow&;
  std::vector<LatticeField> all;
  all.reserve(3 * dimensions);
  for (int axis = 0; axis < dimensions; ++axis)
    all.push_back(
        {{{'u', "xyz"[axis]}, "m/s", "velocity"}, [axis](Cell at) { return at.velocity[axis]; }});
  all.push_back({{"speed", "m/s"}, [](Cell at) { return norm(at.velocity); }});
  all.push_back({{"pressure", "Pa"}, [](Cell at) { return at.pressure; }});
  if (dimensions == 2)
    all.push_back({{"vorticity", "1/s"}, [](Cell at) { return at.vorticity.z(); }});
  for (int axis = 0; axis < 3 && dimensions == 3; ++axis)
    all.push_back({{std::string("vorticity_") + "xyz"[axis], "1/s", "vorticity"},
                   [axis](Cell at) { return at.vorticity[axis]; }});
  all.push_back({{.name = "solid", .kind = OutputField::Kind::mask},
                 [](Cell at) { return double(at.is_solid); }});
  return all;
}

class LatticeFields final : public FieldSet {
 public:
  LatticeFields(const lattice::Hierarchy& solver, const Grid3& grid)
      : solver_(solver),
        model_(solver.model()),
        grid_(grid),
        fields_(all_lattice_fields(model_.dimensions())) {}

  std::vector<OutputField> list() const override {
    std::vector<OutputField> all;
    std::ranges::transform(fields_, std::back_inserter(all), &LatticeField::field);
    return all;
  }

  CellGrid grid() const override { return CellGrid::of(grid_); }

  std::vector<Patch> patches() const override {
    return solver_.is_refined() ? model_.patches() : std::vector<Patch>{};
  }
  std::unique_ptr<FieldSet> on_patch(int index) const override {
    return std::make_unique<LatticeFields>(solver_, model_.patches()[index].grid);
  }

  std::unique_ptr<FieldSet> on_scene() const override {
    const auto too_many = [](const Grid3& grid) {
      return double(grid.cells[0]) * grid.cells[1] * grid.cells[2] > 2e6;
    };
    return std::make_unique<LatticeFields>(solver_, cells_of_scene(model_, too_many));
  }

  void read(std::span<const int> fields, const Block& box, const LayerSink& take) const override {
    const int upward = model_.dimensions() - 1;
    FieldLayer layer{.values = {fields.size(), std::vector<double>(box.layer(upward, 0).count())}};
    scan(solver_, grid_, box, upward,
         [&](const Block& cells, std::span<const lattice::CellFlow> flows) {
           layer.cells = cells;
           for (std::size_t n = 0; n < fields.size(); ++n)
             std::ranges::transform(flows, layer.values[n].begin(), fields_[fields[n]].value);
           take(layer);
         });
  }

  Grid2 cells_of(const Cut& cut) const override { return in_plane(finest_, cut.normal); }

  std::vector<SampledField> sample(const Cut& cut, const Window& window) const override {
    const Window3 cells = Window3::of(window, cut.normal, layer_of(finest_, cut));
    const std::vector<lattice::CellFlow> flows = glance(solver_, finest_, cells);
    std::vector<SampledField> all;
    for (const LatticeField& one : fields_) {
      if (one.field.vector != "velocity" && one.field.name != "pressure") continue;
      std::vector<float>& values =
          all.emplace_back(SampledField{one.field.name, std::vector<float>(flows.size())}).values;
      window.for_each([&](Cell2, std::size_t n) {
        // Across x, the flows are listed along z first.
        const lattice::CellFlow& flow =
            flows[cut.normal == 0 ? n % window.count[0] * window.count[1] + n / window.count[0]
                                  : n];
        values[n] = flow.is_solid ? NAN : float(one.value(flow));
      });
    }
    return all;
  }

  std::vector<Pose> poses() const override {
    std::vector<Pose> all;
    if (std::ranges::none_of(model_.bodies,
                             [](const auto& body) { return body.motion.has_value(); }))
      return all;
    for (const Solid& shape : solver_.shapes()) all.push_back(shape.section().pose());
    return all;
  }

  std::optional<Scene> scene(const SceneOptions& options) const override {
    if (model_.is_plane()) return std::nullopt;
    return lattice_scene(solver_, surfaces(false), options);
  }
  NestedVelocity velocity(const Box3& box, std::ptrdiff_t samples) const override {
    return lattice_velocity(solver_, box, samples);
  }

  std::vector<PictureView> views(const Framing& /*framing*/) const override {
    // Bodies in space are fixed, and a large mesh is slow to cut.
    if (model_.is_plane() || views_.empty()) views_ = lattice_views(solver_);
    return views_;
  }

 private:
  const lattice::Hierarchy& solver_;
  const lattice::Model& model_;
  Grid3 grid_, finest_ = refined(model_.grid, model_.finest_level());
  std::vector<LatticeField> fields_;
  mutable std::vector<PictureView> views_;
};

}  // namespace

std::unique_ptr<FieldSet> lattice_fields(const lattice::Hierarchy& solver) {
  return std::make_unique<LatticeFields>(solver, solver.model().grid);
}

}  // namespace wakeline
