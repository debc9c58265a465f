#include "wakeline/lattice/model.hpp"

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/means.hpp"
#include "wakeline/lattice/kernels/probes.hpp"
#include "wakeline/lattice/kernels/sides.hpp"

namespace wakeline::lattice {
namespace {

/// An interface takes about as much as a side.
double memory_bytes_of(const Model& model, const Grid3& grid) {
  const double real = model.precision == Precision::float32 ? sizeof(float) : sizeof(double);
  const Vec3 cells = as_vec(grid.cells);
  const double padded_columns =
      cells.x() + (model.is_plane() ? 4 : 1.5) * 64 / real;  // in cache lines
  const double padded_cells =
      padded_columns * (cells.y() + 1) * (model.is_plane() ? 1 : cells.z() + 1);
  const int values = model.directions().size() +
                     (model.change_metrics ? 1 + model.dimensions() : 0) +
                     model.mean_banks * MeanSlots{model.dimensions()}.size();
  const double per_cell = values * real + 1.125;
  double side_lists = 0, probe_weights = 0;
  for (int side = 0; side < model.sides(); ++side) {
    const int axis = Side::numbered(side).axis;
    if (!grid.periodic[axis])
      side_lists += (model.is_plane() ? 100.0 : 50.0) * model.directions().crossing() * cells.x() *
                    cells.y() * cells.z() / cells[axis];
  }
  for (const Sensor& sensor : model.sensors) {
    if (!sensor.region.overlaps(grid.bounds())) continue;
    double bytes = 2 * sizeof(ProbeWeight);
    for (int axis = 0; axis < model.dimensions(); ++axis)
      bytes *= std::min(sensor.region.size()[axis] / grid.spacing + 1, cells[axis]);
    probe_weights += bytes;
  }
  return per_cell * padded_cells + side_lists + probe_weights;
}

}  // namespace

double Jet::profile(Vec2 arm) const {
  const Vec2 middle = exec::direction(angle);
  const double across = std::atan2(cross(middle, arm), dot(middle, arm)) / arc;
  return std::abs(across) < 0.5 ? std::cos(std::numbers::pi * across) : 0;
}

double Body::radius() const {
  if (!shape.is_endless()) return length() / 2;
  const Vec2 about = in_plane(pivot());
  if (outline().view().is_round())
    return norm(outline().pose().center - about) + outline().view().ellipse.radii.x();
  double farthest = 0;
  for (const Ring& ring : outline().outline()) {
    for (const Vec2 point : ring) farthest = std::max(farthest, norm(point - about));
  }
  return farthest;
}

std::vector<Patch> Model::patches() const {
  std::vector<Patch> all{{grid}};
  all.insert(all.end(), nests.begin(), nests.end());
  return all;
}

Model Model::on_level(int level) const {
  Model uniform = *this;
  uniform.grid = refined(grid, level);
  uniform.nests.clear();
  uniform.setting.patch.level = level;
  for (Body& body : uniform.bodies) body.patch = 0;
  if (level < finest_level() && !is_central(collision) &&
      (uniform.cell_reynolds() > limits::max_cell_reynolds_of_nested_trt ||
       uniform.relaxation_time() < limits::min_relaxation_time))
    uniform.collision = is_plane() ? Collision::central_moment : Collision::cumulant;
  // The plain form damps eddies that have become too small for the cells.
  if (collision == Collision::parametrised_cumulant &&
      level + limits::eddy_levels <= finest_level())
    uniform.collision = Collision::cumulant;
  return uniform;
}

double Model::cell_updates() const {
  double updates = 0;
  for (const Patch& patch : patches()) updates += std::ldexp(patch.grid.cell_count(), patch.level);
  return updates;
}

double Model::memory_bytes() const {
  double bytes = 0;
  for (const Patch& patch : patches()) bytes += memory_bytes_of(*this, patch.grid);
  return bytes;
}

}  // namespace wakeline::lattice
