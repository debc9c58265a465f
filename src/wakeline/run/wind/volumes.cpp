#include "wakeline/run/wind/volumes.hpp"

#include "wakeline/output/vtk_volume.hpp"

namespace wakeline {
namespace {

struct VolumeArray {
  VtkVolumeWriter::Array array;
  wind::Field first;
};

std::vector<VolumeArray> volume_arrays(const wind::Model& model, bool flow, bool means) {
  using wind::Field;
  std::vector<VolumeArray> arrays;
  if (flow) {
    arrays.push_back({{"velocity", 3}, Field::u});
    arrays.push_back({{"pressure", 1}, Field::pressure});
  }
  if (flow && model.atmosphere.carries_heat)
    arrays.push_back({{"temperature", 1}, Field::temperature});
  if (means) {
    arrays.push_back({{"mean_velocity", 3}, Field::mean_u});
    arrays.push_back({{"rms_velocity", 3}, Field::variance_u});
  }
  return arrays;
}

std::vector<double> interleaved(const wind::Solver& solver, const VolumeArray& array,
                                const Block& level) {
  const int components = array.array.components;
  std::vector<double> all(level.count() * components);
  for (int c = 0; c < components; ++c) {
    const std::vector<double> values = level_in_si(solver, array.first + c, level);
    for (std::size_t n = 0; n < values.size(); ++n) all[n * components + c] = values[n];
  }
  return all;
}

bool is_evenly_spaced(const wind::Mesh& mesh) { return mesh.is_uniform() && !mesh.has_terrain(); }

}  // namespace

std::vector<double> level_in_si(const wind::Solver& solver, wind::Field field, const Block& level) {
  const wind::Model& model = solver.model();
  const double density =
      model.density * model.relative_density(model.mesh.tier(level.low[wind::z]).center);
  const double reference = model.atmosphere.reference_temperature();
  std::vector<double> values = solver.subdomain().gather_at_centers(field, level);
  for (double& value : values) {
    if (field == wind::Field::pressure) value *= density;
    if (field == wind::Field::temperature) value += reference;
    if (field >= wind::Field::variance_u) value = std::sqrt(value);
  }
  return values;
}

const char* volume_extension(const wind::Mesh& mesh) {
  return is_evenly_spaced(mesh) ? "vti" : "vts";
}

void write_volume(const wind::Solver& solver, const Block& cells, bool flow, bool means,
                  const std::optional<std::filesystem::path>& path) {
  const wind::Mesh& mesh = solver.model().mesh;
  const std::vector<VolumeArray> arrays = volume_arrays(solver.model(), flow, means);
  std::optional<VtkVolumeWriter> writer;
  if (path) {
    const Vec3 step{mesh.grid().spacing, mesh.grid().spacing, mesh.tier(0).thickness};
    std::optional<VtkVolumeWriter::EvenSpacing> spacing;
    if (is_evenly_spaced(mesh)) spacing = {step / 2, step};
    std::vector<VtkVolumeWriter::Array> names;
    std::ranges::transform(arrays, std::back_inserter(names), &VolumeArray::array);
    writer.emplace(*path, cells, spacing, names, solver.model().precision);
    for (int k = cells.low[wind::z]; k < cells.high[wind::z] && !spacing; ++k) {
      std::vector<double> points;
      cells.layer(wind::z, k).for_each([&](const Cell3& cell) {
        const Vec3 point = mesh.view().position(wind::centers, cell);
        points.insert(points.end(), point.components.begin(), point.components.end());
      });
      writer->add(points);
    }
  }
  for (const VolumeArray& array : arrays) {
    for (int k = cells.low[wind::z]; k < cells.high[wind::z]; ++k) {
      const std::vector<double> values = interleaved(solver, array, cells.layer(wind::z, k));
      if (writer) writer->add(values);
    }
  }
  if (writer) writer->finish();
}

}  // namespace wakeline
