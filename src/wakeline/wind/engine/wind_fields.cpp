#include "wakeline/wind/engine/wind_fields.hpp"

#include "wakeline/wind/engine/slices.hpp"
#include "wakeline/wind/engine/wind_scene.hpp"

namespace wakeline {
namespace {

/// A variance is given as its root.
double stored_to_si(const wind::Model& model, wind::Field field, double value, double height) {
  if (field == wind::Field::pressure) return model.density * model.relative_density(height) * value;
  if (field == wind::Field::temperature) return value + model.atmosphere.reference_temperature();
  return field >= wind::Field::variance_u ? std::sqrt(std::max(value, 0.0)) : value;
}

/// On the cells of one patch or, with a `level`, on those that the whole domain would have there.
class WindFields final : public FieldSet {
 public:
  WindFields(const wind::Solver& solver, const FlowMeans& means, int patch = 0, int level = 0)
      : solver_(solver), model_(solver.model()), means_(means), patch_(patch), level_(level) {}

  std::vector<OutputField> list() const override {
    std::vector<OutputField> all;
    std::ranges::transform(entries(), std::back_inserter(all), &Entry::field);
    return all;
  }

  CellGrid grid() const override {
    const double spacing = mesh().grid().spacing;
    const bool has_terrain = model_.mesh.has_terrain();
    return {mesh().cells(),
            3,
            {spacing, spacing, mesh().tier(0).thickness},
            [own = *this](const Cell3& cell) { return own.center(cell); },
            model_.mesh.is_uniform() && !has_terrain,
            has_terrain};
  }

  std::vector<Patch> patches() const override {
    return model_.nests.empty() ? std::vector<Patch>{} : model_.patches();
  }
  std::unique_ptr<FieldSet> on_patch(int index) const override {
    return std::make_unique<WindFields>(solver_, means_, index);
  }
  std::unique_ptr<FieldSet> on_level(int level) const override {
    return std::make_unique<WindFields>(solver_, means_, 0, level);
  }

  void read(std::span<const int> fields, const Block& box, const LayerSink& take) const override {
    const std::vector<Entry> all = entries(solver_.flow().pressure_offset(patch_));
    if (level_ > 0 && has(OutputField::Kind::mean)) solver_.flow().fill_ghosts_of_means();
    for (int k = box.low[wind::z]; k < box.high[wind::z]; ++k) {
      FieldLayer layer{box.layer(wind::z, k)};
      for (const int field : fields) layer.values.push_back(all[field].read(layer.cells));
      if (solver_.execution().ranks.is_root()) take(layer);
    }
  }

  Grid2 cells_of(const Cut& cut) const override {
    const Slice slice(model_, cut);
    Grid2 grid = slice.grid();
    grid.origin = slice.corner();
    return grid;
  }

  std::vector<SampledField> sample(const Cut& cut, const Window& window) const override {
    using wind::Field;
    std::vector<Vec3> points;
    if (solver_.execution().ranks.is_root()) points = Slice(model_, cut).points(window);
    std::vector fields{Field::u, Field::v, Field::w, Field::pressure};
    if (model_.atmosphere.carries_heat) fields.push_back(Field::temperature);
    const auto values = solver_.flow().sample(fields, points);

    constexpr std::array names{"ux", "uy", "uz", "pressure", "temperature"};
    std::vector<SampledField> all;
    for (std::size_t field = 0; field < fields.size(); ++field) {
      all.push_back({names[field], std::vector<float>(points.size())});
      for (std::size_t n = 0; n < points.size(); ++n) {
        // A slice moves the points that are under the ground up to it.
        const Vec3& at = points[n];
        const bool is_buried =
            model_.mesh.has_terrain() && at.z() <= model_.ground_at(in_plane(at));
        all.back().values[n] =
            is_buried ? NAN : float(stored_to_si(model_, fields[field], values[field][n], at.z()));
      }
    }
    return all;
  }

  std::optional<Scene> scene(const SceneOptions& options) const override {
    return wind_scene(solver_, options);
  }
  NestedVelocity velocity(const Box3& box, std::ptrdiff_t samples) const override {
    return wind_velocity(solver_, box, samples);
  }

  std::vector<PictureView> views(const Framing& framing) const override {
    return wind_views(solver_, framing);
  }

 private:
  struct Entry {
    OutputField field;
    std::function<std::vector<double>(const Block& level)> read;
  };

  /// A field that is added here reaches every file and array.
  std::vector<Entry> entries(double pressure_offset = 0) const {
    using wind::Field;
    std::vector<Entry> all;
    const auto add = [&](OutputField field, Field stored) {
      all.push_back({std::move(field), [this, stored, pressure_offset](const Block& level) {
                       return level_of(stored, level, pressure_offset);
                     }});
    };
    const auto add_velocity = [&](const std::string& prefix, Field first, OutputField::Kind kind) {
      for (int axis = 0; axis < 3; ++axis)
        add({prefix + 'u' + "xyz"[axis], "m/s", prefix + "velocity", kind}, first + axis);
    };
    add_velocity("", Field::u, OutputField::Kind::flow);
    add({"pressure", "Pa"}, Field::pressure);
    if (model_.atmosphere.carries_heat) add({"temperature", "K"}, Field::temperature);
    if (!model_.keeps_mean_fields || means_.samples() == 0) return all;
    add_velocity("mean_", Field::mean_u, OutputField::Kind::mean);
    add_velocity("rms_", Field::variance_u, OutputField::Kind::mean);
    return all;
  }

  const wind::Mesh& mesh() const {
    return level_ > 0 ? model_.refined_meshes[level_] : model_.mesh_of(patch_);
  }

  Vec3 center(const Cell3& cell) const {
    const wind::MeshView view = mesh().view();
    Vec3 point = view.position(wind::centers, cell);
    if (level_ > 0)
      point[wind::z] = view.height(wind::centers, cell[wind::z], model_.ground_at(in_plane(point)));
    return point;
  }

  std::vector<double> stored_values(wind::Field field, const Block& cells) const {
    if (level_ > 0) {
      std::vector<Vec3> points;
      if (solver_.execution().ranks.is_root())
        cells.for_each([&](const Cell3& cell) { points.push_back(center(cell)); });
      return solver_.flow().sample({&field, 1}, points).front();
    }
    return solver_.subdomain(patch_).gather_at_centers(field, cells);
  }

  std::vector<double> level_of(wind::Field field, const Block& level,
                               double pressure_offset) const {
    std::vector<double> values = stored_values(field, level);
    const double height = mesh().tier(level.low[wind::z]).center;
    const double density = stored_to_si(model_, wind::Field::pressure, 1, height);  // once a level
    for (double& value : values)
      value = field == wind::Field::pressure ? (value + pressure_offset) * density
                                             : stored_to_si(model_, field, value, height);
    return values;
  }

  const wind::Solver& solver_;
  const wind::Model& model_;
  const FlowMeans& means_;
  int patch_, level_;
};

}  // namespace

std::unique_ptr<FieldSet> wind_fields(const wind::Solver& solver, const FlowMeans& means) {
  return std::make_unique<WindFields>(solver, means);
}

}  // namespace wakeline
