#include "wakeline/wind/outlet.hpp"

#include "wakeline/wind/backend.hpp"

namespace wakeline::wind {
namespace {

/// What the ambient wind is at a face of a side.
struct Beyond {
  const AmbientWind& ambient;
  Side side;

  double operator()(int axis, const Cell3& face) const {
    if (axis == z) return 0;
    return (side.axis == z && side.high ? ambient.back() : ambient[face[z]])[axis];
  }
};

void convect_along(const Model& model, const Beyond& beyond, int axis,
                   std::vector<double>& values) {
  const MeshView mesh = model.mesh.view();
  const Block faces = side_cells(model.mesh, beyond.side, 0);
  const std::vector<double> before = values;
  faces.for_each([&](const Cell3& face) {
    const double courant = beyond(axis, face) * model.time_step / mesh.grid.spacing;
    Cell3 upwind = face;
    upwind[axis] += courant > 0 ? -1 : 1;
    const int count = mesh.grid.cells[axis];
    if (mesh.grid.periodic[axis]) upwind[axis] = (upwind[axis] + count) % count;
    const double from = upwind[axis] >= 0 && upwind[axis] < count ? before[faces.place(upwind)]
                                                                  : beyond(beyond.side.axis, face);
    double& value = values[faces.place(face)];
    value += std::min(std::abs(courant), 1.0) * (from - value);
  });
}

}  // namespace

void convect_outlet(const Model& model, Side side, std::span<const double> weights,
                    std::span<const double> inside, const AmbientWind& ambient,
                    std::vector<double>& values) {
  const Mesh& mesh = model.mesh;
  double flow = 0, area = 0;
  for (std::size_t n = 0; n < values.size(); ++n) {
    flow += std::abs(weights[n] * values[n]);
    area += std::abs(weights[n]);
  }
  const double distance = side.axis == z
                              ? mesh.tier(side.high ? mesh.grid().cells[z] - 1 : 0).thickness
                              : mesh.grid().spacing;
  const double courant = std::min(flow / area * model.time_step / distance, 1.0);

  const Beyond beyond{ambient, side};
  const Block faces = side_cells(mesh, side, 0);
  faces.for_each([&](const Cell3& face) {
    const std::ptrdiff_t n = faces.place(face);
    const bool enters = !ambient.empty() && side.inward() * values[n] > 0;
    values[n] += courant * ((enters ? beyond(side.axis, face) : inside[n]) - values[n]);
  });
  for (const int axis : {x, y}) {
    if (axis != side.axis && !ambient.empty()) convect_along(model, beyond, axis, values);
  }
}

}  // namespace wakeline::wind
