#include "wakeline/lattice/model.hpp"

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/geometry/sector.hpp"
#include "wakeline/lattice/kernels/means.hpp"
#include "wakeline/lattice/kernels/probes.hpp"
#include "wakeline/lattice/kernels/sides.hpp"
#include "wakeline/lattice/kernels/structure.hpp"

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

bool Body::turns() const {
  const bool tumbles = motion && motion->tumbles();
  return !shape.is_round_about(axis) || (tumbles && !shape.is_round_about(frame().axes[0])) ||
         (tumbles ? pivot() - shape.center() : cross3(axis, pivot() - shape.center())) != Vec3{};
}

double Body::radius() const {
  return shape.farthest_from(pivot(), motion && motion->tumbles() ? Vec3{} : axis);
}

Box3 Body::sweep(const Box<Dof::count>& range) const {
  Box3 box = shape.bounds();
  if (turns() && motion->tumbles()) {
    box = Box3{pivot(), pivot()}.grown(radius());
  } else if (turns() && (range.low[Dof::angle] != 0 || range.high[Dof::angle] != 0)) {
    // A cylinder about the axis, over the length of the box.
    const double middle = shape.is_endless() ? 0 : dot(box.center() - pivot(), axis),
                 reach = radius();
    double half = 0;
    for (const int i : {0, 1, 2}) half += axis[i] == 0 ? 0 : std::abs(axis[i]) * box.size()[i] / 2;
    for (const int i : {0, 1, 2}) {
      const double along = axis[i] == 0 ? 0 : std::abs(axis[i]) * half,
                   across = reach * std::sqrt(std::max(1 - squared(axis[i]), 0.0));
      box.low[i] = pivot()[i] + middle * axis[i] - along - across;
      box.high[i] = pivot()[i] + middle * axis[i] + along + across;
    }
    if (!shape.is_endless())
      box = box.within(Box3{pivot(), pivot()}.grown(shape.farthest_from(pivot(), {})));
  }
  return {box.low + linear_part(range.low), box.high + linear_part(range.high)};
}

Placement Body::placement(const Readings::Load& now, const Grid3& grid) const {
  if (!motion) return {pivot()};
  const Vec3 offset = linear_part(now.displacement);
  const Kinematics state{now.displacement, now.velocity, now.attitude};
  return {pivot(), offset - periods_in(pivot() + offset, grid),
          state.turn(axis, motion->tumbles())};
}

Bulk Model::bulk_of(const Body& body) const {
  const Bulk& bulk = body.motion.value().bulk;
  return body.shape.is_endless() && !is_plane() ? bulk.over_span(grid.bounds().size().z()) : bulk;
}

double wetted_area(const Model& model, const Body& body) {
  if (!body.shape.is_endless()) return shell_of(body.shape).volume;
  return length_in_sector(body.outline(), 0, 2 * std::numbers::pi) *
         (model.is_plane() ? 1 : model.grid.bounds().size().z());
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
  for (const Body& body : bodies) {
    if (!body.motion || body.shape.is_endless()) continue;
    // Its facets' grid has 8 nodes of 6 bytes to a cell.
    const Vec3 cells = body.shape.bounds().size() / std::ldexp(grid.spacing, -level_of(body));
    bytes += 48 * (cells.x() + 6) * (cells.y() + 6) * (cells.z() + 6);
  }
  return bytes;
}

}  // namespace wakeline::lattice
