#include "wakeline/lattice/engine/lattice_fields.hpp"

#include <map>

#include "wakeline/lattice/composite.hpp"
#include "wakeline/lattice/engine/lattice_scene.hpp"
#include "wakeline/lattice/engine/lattice_views.hpp"
#include "wakeline/lattice/engine/sections.hpp"

namespace wakeline {
namespace {

struct LatticeField {
  enum Of { present, mean, rms };

  OutputField field;
  std::function<double(const lattice::CellFlow&)> value;
  Of of = present;
};

/// A field that is added here reaches every file and array.
std::vector<LatticeField> all_lattice_fields(int dimensions, bool has_means) {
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
  if (!has_means) return all;
  for (const auto of : {LatticeField::mean, LatticeField::rms}) {
    const std::string prefix = of == LatticeField::mean ? "mean_" : "rms_";
    for (int axis = 0; axis < dimensions; ++axis)
      all.push_back(
          {{prefix + all[axis].field.name, "m/s", prefix + "velocity", OutputField::Kind::mean},
           all[axis].value,
           of});
  }
  all.push_back({{"mean_pressure", "Pa", "", OutputField::Kind::mean},
                 [](Cell at) { return at.pressure; },
                 LatticeField::mean});
  return all;
}

class LatticeFields final : public FieldSet {
 public:
  LatticeFields(const lattice::Hierarchy& solver, const LatticeMeans& means, const Grid3& grid)
      : solver_(solver),
        means_(means),
        model_(solver.model()),
        grid_(grid),
        fields_(all_lattice_fields(model_.dimensions(), means.has_fields())) {}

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
    return std::make_unique<LatticeFields>(solver_, means_, model_.patches()[index].grid);
  }

  std::unique_ptr<FieldSet> on_level(int level) const override {
    return std::make_unique<LatticeFields>(solver_, means_, refined(model_.grid, level));
  }
  std::unique_ptr<FieldSet> on_scene() const override {
    const auto too_many = [](const Grid3& grid) {
      return double(grid.cells[0]) * grid.cells[1] * grid.cells[2] > 2e6;
    };
    return std::make_unique<LatticeFields>(solver_, means_, cells_of_scene(model_, too_many));
  }

  void read(std::span<const int> fields, const Block& box, const LayerSink& take) const override {
    const int upward = model_.dimensions() - 1;
    FieldLayer layer{.values = {fields.size(), std::vector<double>(box.layer(upward, 0).count())}};
    for (const Block& part : lattice::parts_to_scan(box, upward)) {
      std::map<LatticeField::Of, std::vector<lattice::CellFlow>> flows;
      for (const int field : fields) {
        const LatticeField::Of of = fields_[field].of;
        if (!flows.contains(of)) flows[of] = flows_in(part, of);
      }
      if (!solver_.execution().ranks.is_root()) continue;
      for (int index = part.low[upward]; index < part.high[upward]; ++index) {
        layer.cells = part.layer(upward, index);
        for (std::size_t n = 0; n < fields.size(); ++n) {
          const LatticeField& field = fields_[fields[n]];
          const std::vector<lattice::CellFlow>& own = flows[field.of];
          double* value = layer.values[n].data();
          layer.cells.for_each(
              [&](const Cell3& cell) { *value++ = field.value(own[part.place(cell)]); });
        }
        take(layer);
      }
    }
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

  std::vector<SurfaceMap> surfaces(bool is_mean) const override { return means_.surfaces(is_mean); }

  std::vector<Pose> poses() const override {
    std::vector<Pose> all;
    if (!model_.is_plane() || !model_.has_moving_bodies()) return all;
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

  std::vector<PictureView> views(const Framing& framing) const override {
    // A large mesh is slow to cut.
    if (model_.has_moving_bodies() || views_.empty() || framing != framing_)
      views_ = lattice_views(solver_, means_, framing_ = framing);
    return views_;
  }

 private:
  /// Until there are samples, the mean is the present flow and the rms is zero.
  std::vector<lattice::CellFlow> flows_in(const Block& block, LatticeField::Of of) const {
    const auto means = of == LatticeField::present ? std::nullopt : means_.fields();
    if (!means && of == LatticeField::rms) return std::vector<lattice::CellFlow>(block.count());
    if (!means) return lattice::flows_in(solver_, grid_, block);
    std::vector<lattice::CellFlow> flows =
        lattice::flows_in(solver_, grid_, block, {means->stored, of == LatticeField::rms});
    for (std::ptrdiff_t n = 0; n < std::ssize(flows); ++n) {
      if (!flows[n].is_solid)
        flows[n].pressure += means->hydrostatic(grid_.center(block.cell_at(n)));
    }
    return flows;
  }

  const lattice::Hierarchy& solver_;
  const LatticeMeans& means_;
  const lattice::Model& model_;
  Grid3 grid_, finest_ = refined(model_.grid, model_.finest_level());
  std::vector<LatticeField> fields_;
  mutable Framing framing_;
  mutable std::vector<PictureView> views_;
};

}  // namespace

std::unique_ptr<FieldSet> lattice_fields(const lattice::Hierarchy& solver,
                                         const LatticeMeans& means) {
  return std::make_unique<LatticeFields>(solver, means, solver.model().grid);
}

}  // namespace wakeline
