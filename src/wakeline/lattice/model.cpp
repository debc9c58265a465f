#include "wakeline/lattice/model.hpp"

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/probes.hpp"
#include "wakeline/lattice/kernels/sides.hpp"

namespace wakeline::lattice {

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

double Model::memory_bytes() const {
  const double real = precision == Precision::float32 ? sizeof(float) : sizeof(double);
  const Vec3 cells = as_vec(grid.cells);
  const double padded_columns = cells.x() + (is_plane() ? 4 : 1.5) * 64 / real;  // in cache lines
  const double padded_cells = padded_columns * (cells.y() + 1) * (is_plane() ? 1 : cells.z() + 1);
  const double per_cell =
      (directions().size() + (change_metrics ? 1 + dimensions() : 0)) * real + 1.125;
  double side_lists = 0, probe_weights = 0;
  for (int side = 0; side < sides(); ++side) {
    const int axis = Side::numbered(side).axis;
    if (!grid.periodic[axis])
      side_lists += (is_plane() ? 100.0 : 50.0) * directions().crossing() * cells.x() * cells.y() *
                    cells.z() / cells[axis];
  }
  for (const Sensor& sensor : sensors) {
    double bytes = 2 * sizeof(ProbeWeight);
    for (int axis = 0; axis < dimensions(); ++axis)
      bytes *= std::min(sensor.region.size()[axis] / grid.spacing + 1, cells[axis]);
    probe_weights += bytes;
  }
  return per_cell * padded_cells + side_lists + probe_weights;
}

}  // namespace wakeline::lattice
