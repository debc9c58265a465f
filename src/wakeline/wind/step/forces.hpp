#pragma once

#include "wakeline/wind/step/storage.hpp"

namespace wakeline::wind {

/// Adds to a stage what is neither transport nor an actuator.
template <class Real, class Launcher>
class Forces {
 public:
  Forces(Storage<Real, Launcher>& storage, const Geometry<Real>& geometry)
      : launcher_(storage.launcher),
        part_(storage.part),
        model_(storage.part.model),
        geometry_(geometry),
        air_(storage.table(Tables<Real>::air(model_))) {
    const MeshView mesh = model_.mesh.view();
    const Atmosphere& air = model_.atmosphere;
    if (air.carries_heat) {
      const bool varies = geometry.has_terrain();
      const auto beyond = [&](bool high) { return model_.has_interface({z, high}) ? 1 : 0; };
      const Block held =
          storage.with_ghosts().along(z, -beyond(false), mesh.grid.cells[z] + beyond(true));
      const double reference = air.reference_temperature();
      base_ = varies ? storage.field() : storage.sheet(y);
      storage.tabulate(base_, varies ? held : held.layer(y, 0), [&](const Cell3& cell) {
        return air.base_temperature(mesh.position(centers, cell).z()) - reference;
      });
    }
    if (model_.ground().roughness > 0) {
      log_height_ = storage.sheet(z);
      storage.tabulate(log_height_, storage.with_ghosts().layer(z, 0), [&](const Cell3& cell) {
        const double jacobian = mesh.jacobian(mesh.ground_under(centers, cell[x], cell[y]));
        const double roughness = model_.mesh.has_roughness_map()
                                     ? model_.mesh.roughness_under(cell[x], cell[y])
                                     : model_.ground().roughness;
        return std::log(jacobian * mesh.level(centers, model_.wall_level()) / roughness);
      });
    }
    for (int n = 0; n < std::ssize(model_.forces); ++n) {
      const std::optional<Box<3>>& box = model_.forces[n].region;
      for (int c = 0; c < 3 && box; ++c) add_region(storage, *box, n, c);
    }
    if (model_.upkeep) {
      std::vector<Real> drives(mesh.grid.cells[z]);
      for (int k = 0; k < mesh.grid.cells[z]; ++k)
        drives[k] = Real(model_.upkeep->drive.at(mesh.level(centers, k)));
      layer_drive_ = storage.table(drives);
    }
  }

  const View<Real>& base_temperature() const { return base_; }

  SurfaceFluxes<Real> surface(const SurfaceState<double>& s) const {
    return {log_height_,
            {Real(s.psi_momentum),
             Real(s.psi_heat),
             {Real(s.mean_wind[x]), Real(s.mean_wind[y])},
             Real(s.mean_speed),
             Real(s.heat_flux),
             Real(s.temperature),
             s.has_temperature,
             Real(s.speed_up)}};
  }

  void add(const Forcing& forcing, const Flow<Real>& now, const Flow<Real>& next, double duration) {
    Vec3 uniform;
    for (std::size_t n = 0; n < forcing.forces.size(); ++n) {
      if (!model_.forces[n].region) uniform += forcing.forces[n];
    }
    add_body_forces(uniform + forcing.acceleration, now, next, Real(duration));
    for (Region region : regions_) {
      region.kernel.gain = Real(forcing.forces[region.force][region.component]) * Real(duration);
      if (region.kernel.gain == 0) continue;
      region.kernel.next = next.velocity.components[region.component];
      launcher_.for_each(region.cells, 0, region.kernel);
    }
    if (layer_drive_) {
      launcher_.for_each(
          part_.cells(), 0,
          LevelForce<Real>{layer_drive_, Real(duration), next.velocity.components[x]});
    }
    if (!log_height_) return;
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      launcher_.for_each(
          part_.cells().layer(z, 0), 0,
          RoughWall<Real, terrain>{geometry_.template metric<terrain>(), surface(forcing.surface),
                                   Real(duration / model_.mesh.grid().spacing), now.velocity,
                                   next.velocity, now.temperature, next.temperature});
    });
  }

 private:
  struct Region {
    int force, component;
    Block cells;
    RegionForce<Real> kernel;
  };

  void add_body_forces(const Vec3& uniform, const Flow<Real>& now, const Flow<Real>& next,
                       Real duration) {
    const Atmosphere& air = model_.atmosphere;
    if (uniform == Vec3{} && air.coriolis == 0 && air.damping_depth == 0 && !air.carries_heat)
      return;
    const Vec2 geostrophic = air.geostrophic_wind.value_or(Vec2{});
    launcher_.for_each(part_.cells(), 0,
                       BodyForces<Real>{air_,
                                        duration,
                                        {Real(uniform[x]), Real(uniform[y]), Real(uniform[z])},
                                        Real(air.coriolis),
                                        {Real(geostrophic[x]), Real(geostrophic[y])},
                                        Real(air.geostrophic_wind ? 1 : 0),
                                        now.velocity,
                                        next.velocity,
                                        now.temperature,
                                        base_,
                                        next.temperature});
  }

  /// The share of control volume `n` of grid `c` that a box covers along an axis.
  double share_covered(const Box<3>& box, int c, int axis, int n) const {
    const MeshView mesh = model_.mesh.view();
    double width = mesh.grid.spacing, low = 0;
    if (axis == z) {
      width = mesh.thickness(c, n);
      low = c == z ? mesh.level(centers, n - 1) : mesh.level(z, n);
    } else {
      low = mesh.coordinate(c, axis, n) - width / 2;
    }
    const auto overlap = [&](double from) {
      return std::max(std::min(from + width, box.high[axis]) - std::max(from, box.low[axis]), 0.0);
    };
    const double period = model_.mesh.size()[axis];
    const double wrapped =
        mesh.grid.periodic[axis] ? overlap(low - period) + overlap(low + period) : 0;
    return std::min((overlap(low) + wrapped) / width, 1.0);
  }

  void add_region(Storage<Real, Launcher>& storage, const Box<3>& box, int force, int c) {
    const Cell3& counts = model_.mesh.grid().cells;
    Block cells = part_.cells();
    std::array<const Real*, 3> shares{};
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<Real> covered(counts[axis] + PoissonTables<Real>::padding);
      int first = counts[axis], end = 0;
      for (int n = 0; n < counts[axis]; ++n) {
        covered[n] = Real(share_covered(box, c, axis, n));
        if (covered[n] == 0) continue;
        first = std::min(first, n);
        end = n + 1;
      }
      shares[axis] = storage.table(covered);
      if (axis != x) cells = cells.within(cells.along(axis, first, end));
    }
    regions_.push_back({force, c, cells, {{const_cast<Real*>(shares[x])}, shares[y], shares[z]}});
  }

  Launcher& launcher_;
  const Part& part_;
  const Model& model_;
  const Geometry<Real>& geometry_;
  const AirLevel<Real>* air_;
  const Real* layer_drive_ = nullptr;
  View<Real> base_, log_height_;
  std::vector<Region> regions_;
};

}  // namespace wakeline::wind
