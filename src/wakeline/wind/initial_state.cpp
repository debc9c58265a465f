#include "wakeline/wind/initial_state.hpp"

#include <mutex>

#include "wakeline/core/random.hpp"

namespace wakeline::wind {
namespace {

/// Noise on the scale of one cell would die before it set anything off.
constexpr int noise_cells = 4;

/// With its own copies of the formulas, for one thread.
struct InitialValues {
  const Model& model;
  MeshView mesh = model.mesh.view();
  VelocityFormula velocity = model.initial_velocity;
  Formula noise = model.initial_noise, warming = model.initial_warming;
  Atmosphere air = model.atmosphere;
  double reference = air.reference_temperature();

  double operator()(int grid, const Cell3& at) const {
    // The faces on a side are set by its boundary condition.
    if (grid < centers && at[grid] == 0 && !mesh.grid.periodic[grid]) return 0;
    const Vec3 point = mesh.position(grid, at);
    const double ground = mesh.ground_under(grid, at[x], at[y]);
    if (grid == centers) {
      return air.base_temperature(point.z()) - reference + warming.at(point, 0, ground);
    }
    const double mean = velocity[grid].at(point, 0, ground);
    if (noise.is_zero()) return mean;
    const Cell3 cell = model.root_cell(at);
    return mean +
           noise.at(point, 0, ground) * random_at({model.seed, -1 - grid, cell[x] / noise_cells,
                                                   cell[y] / noise_cells, cell[z] / noise_cells});
  }
};

}  // namespace

void write_initial_state(const Subdomain& subdomain, int threads) {
  const Block own = subdomain.part().cells();
  std::mutex backend;
  exec::for_each_band(threads, own.size(y), [&](int first, int last) {
    const InitialValues initial{subdomain.part().model};
    std::vector<double> values;
    for (const Field field : subdomain.fields(false)) {
      for (int j = first; j < last && field != Field::pressure; ++j, values.clear()) {
        const Block plane = own.layer(y, own.low[y] + j);
        plane.for_each([&](const Cell3& at) { values.push_back(initial(grid_of(field), at)); });
        const std::scoped_lock lock(backend);
        subdomain.backend().write(field, plane, values);
      }
    }
  });
}

}  // namespace wakeline::wind
