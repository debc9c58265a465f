#include "wakeline/lattice/control_volume.hpp"

#include "wakeline/lattice/kernels/probes.hpp"

namespace wakeline {
namespace {

// In cells.
constexpr int least_rim = 6, widest_rim = 32, widest_rim_in_space = 8, skin = 3;

/// The flow is fetched in parts of about this many cells.
constexpr std::ptrdiff_t fetched_cells = 1 << 18;
/// With fewer, a thread is not worth waking.
constexpr std::ptrdiff_t cells_a_thread = 4096;

/// The axes along which a body's volume has a rim.
int rimmed_axes(const lattice::Model& model, const Solid& shape) {
  return shape.is_endless() && model.grid.periodic[2] ? 2 : 3;
}

/// The flow in a block of cells.
class FlowBlock {
 public:
  FlowBlock(const lattice::Solver& solver, const Block& cells)
      : model_(solver.model()),
        speed_(model_.units().speed()),
        pressure_(model_.units().gauge_pressure(1)),
        cells_(cells),
        flows_(solver.subdomain().sample(Window3::of(cells))) {}

  bool is_solid(const Cell3& cell) const {
    return at(cell).excess_density == lattice::excess_density_of_solids;
  }
  Vec3 velocity(const Cell3& cell) const { return speed_ * to_vec(at(cell).velocity); }
  double density(const Cell3& cell) const { return model_.density * (1 + at(cell).excess_density); }

  /// (ρuu + p - τ) · `normal`
  Vec3 flux(const Cell3& cell, const Vec3& normal) const {
    std::array<Vec3, 3> along;
    for (int axis = 0; axis < model_.dimensions(); ++axis) {
      Cell3 before = cell, after = cell;
      before[axis] = (cell[axis] > 0 ? cell[axis] : model_.grid.cells[axis]) - 1;
      after[axis] = cell[axis] + 1 < model_.grid.cells[axis] ? cell[axis] + 1 : 0;
      along[axis] = 0.5 / model_.grid.spacing * (velocity(after) - velocity(before));
    }
    Vec3 strain;
    double squares = 0;  // 2 S : S
    for (const int i : {0, 1, 2}) {
      const Vec3 row = along[i] + Vec3{along[0][i], along[1][i], along[2][i]};
      strain[i] = dot(row, normal);
      squares += dot(row, row) / 2;
    }
    const double viscosity =
        model_.viscosity + squared(model_.smagorinsky * model_.grid.spacing) * std::sqrt(squares);
    const Vec3 u = velocity(cell);
    return density(cell) * (dot(u, normal) * u - viscosity * strain) +
           pressure_ * at(cell).excess_density * normal;
  }

 private:
  const lattice::Flow<double>& at(const Cell3& cell) const { return flows_[cells_.place(cell)]; }

  const lattice::Model& model_;
  double speed_, pressure_;  ///< of a lattice unit
  Block cells_;
  std::vector<lattice::Flow<double>> flows_;
};

struct VolumeSums {
  lattice::Wrench momentum, flux, pulled;
  bool is_clear = true;  ///< of other bodies

  void add(const VolumeSums& other) {
    momentum += other.momentum;
    flux += other.flux;
    pulled += other.pulled;
    is_clear = is_clear && other.is_clear;
  }
};

/// The weight φ, as a product of one factor for each axis.
class VolumeWeight {
 public:
  explicit VolumeWeight(const ControlVolume& volume)
      : first_(offset_by(volume.low, {1, 1, 1}, -volume.rim - 1)) {
    for (const int axis : {0, 1, 2}) {
      const int count = volume.high[axis] - volume.low[axis] + 2 * volume.rim + 3;
      for (int n = 0; n < count; ++n) {
        const double inward = clamped(double(std::min(n, count - 1 - n) - 1) / volume.rim, 0, 1);
        factors_[axis].push_back(squared(std::sin(std::numbers::pi / 2 * inward)));
      }
    }
  }

  double operator()(const Cell3& cell) const {
    return factor(0, cell[0]) * factor(1, cell[1]) * factor(2, cell[2]);
  }
  /// Over two cells, along the first `axes`.
  Vec3 rise(const Cell3& cell, int axes) const {
    Vec3 change;
    for (int axis = 0; axis < axes; ++axis) {
      Cell3 step{};
      step[axis] = 1;
      change[axis] = (*this)(offset_by(cell, step)) - (*this)(offset_by(cell, step, -1));
    }
    return change;
  }

 private:
  double factor(int axis, int index) const { return factors_[axis][index - first_[axis]]; }

  Cell3 first_;
  std::array<std::vector<double>, 3> factors_;
};

}  // namespace

std::optional<ControlVolume> ControlVolume::around(const lattice::Solver& solver,
                                                   std::span<const Solid> shapes, int body,
                                                   int steps) {
  const lattice::Model& model = solver.model();
  const lattice::Body& own = model.bodies[body];
  const int axes = rimmed_axes(model, own.shape);
  if (own.hollow || (own.shape.is_endless() && axes == 3)) return std::nullopt;
  const double spacing = model.grid.spacing;
  const lattice::Readings::Load& now = solver.readings().bodies[body];
  const Placement placement = own.placement(now, model.grid);
  const double seconds = steps * model.units().time;
  Box3 core = shapes[body].bounds();
  if (own.motion && own.turns()) {
    core = core.grown(own.radius() * norm(angular_part(now.velocity)) * seconds)
               .within(own.sweep({{0, 0, -1}, {0, 0, 1}}).shifted(placement.offset));
  }
  core = core.grown(skin * spacing + norm(linear_part(now.velocity)) * seconds);
  const Vec3 size = shapes[body].bounds().size();
  double room = clamped(std::max(size.x(), size.y()) / spacing, least_rim,
                        model.is_plane() ? widest_rim : widest_rim_in_space);
  ControlVolume volume{.high = {0, 0, model.grid.cells[2] - 1},
                       .origin = placement.pivot + placement.offset};
  for (int axis = 0; axis < axes; ++axis) {
    const auto index = [&](double at) {
      return int(clamped(std::floor(at / spacing), 0, model.grid.cells[axis]));
    };
    volume.low[axis] = index(core.low[axis]);
    volume.high[axis] = index(core.high[axis]);
    room = std::min<double>(
        room, std::min(volume.low[axis], model.grid.cells[axis] - 1 - volume.high[axis]) - skin);
  }
  const auto keep_from = [&](const Box3& bounds) {
    const Vec3 after = bounds.low - core.high, before = core.low - bounds.high;
    room = std::min(
        room, std::max(std::ranges::max(after.components), std::ranges::max(before.components)) /
                      spacing -
                  skin);
  };
  for (int other = 0; other < std::ssize(shapes); ++other) {
    if (other != body && !model.bodies[other].hollow) keep_from(shapes[other].bounds());
  }
  for (const Block& covered : model.setting.covered) keep_from(bounds_of(model.grid, covered));
  if (room < least_rim) return std::nullopt;
  volume.rim = int(room);
  return volume;
}

std::optional<ControlVolume::Sample> ControlVolume::sample(const lattice::Solver& solver,
                                                           const Solid& shape, int body) const {
  const lattice::Model& model = solver.model();
  const lattice::Readings::Load& load = solver.readings().bodies[body];
  const lattice::Body& owner = model.bodies[body];
  const Placement placement = owner.placement(load, model.grid);
  const Vec3 pivot = placement.pivot + placement.offset;
  const Twist twist = owner.twist(load);
  const auto acting_at = [&](const Vec3& point, const Vec3& vector) {
    return lattice::Wrench::of(vector, point - origin);
  };
  const double spacing = model.grid.spacing, area = model.units().area();
  const Box3 own = shape.bounds().grown(spacing);
  const Block domain = all_cells(model.grid), core{low, offset_by(high, {1, 1, 1})},
              cells = core.grown(rim).within(domain);
  const VolumeWeight weight(*this);
  const int axes = rimmed_axes(model, shape);
  Block inside = core.grown(-1);  // where the weight is level
  if (axes == 2) inside = inside.along(2, 0, model.grid.cells[2]);
  const int rows = int(std::max<std::ptrdiff_t>(fetched_cells / cells.layer(1, 0).count(), 4));
  const auto sum_over = [&](const Block& row, const FlowBlock& flow) __attribute__((flatten)) {
    VolumeSums sums;
    row.for_each([&](const Cell3& cell) {
      const Vec3 at = model.grid.center(cell);
      if (flow.is_solid(cell)) {
        sums.is_clear = sums.is_clear && own.contains(at);
        sums.momentum += acting_at(at, model.density * twist.at(at - pivot));
        return;
      }
      const double mass = weight(cell) * flow.density(cell);
      sums.momentum += acting_at(at, mass * flow.velocity(cell));
      sums.pulled += acting_at(at, mass * to_vec(solver.plan().accelerations(cell)));
      if (!inside.contains(cell))
        sums.flux += acting_at(at, flow.flux(cell, weight.rise(cell, axes)));
    });
    return sums;
  };
  VolumeSums all{.is_clear = solver.execution().ranks.is_root()};
  for (int y = cells.low[1]; y < cells.high[1]; y += rows) {
    const Block part = cells.along(1, y, y + rows).within(cells);
    const FlowBlock flow(solver, part.grown(1).within(domain));
    if (!all.is_clear) continue;
    // A GPU stands idle meanwhile. The rows are added in order, so the threads leave no trace.
    std::vector<VolumeSums> by_row(part.size(1));
    const auto threads =
        std::clamp<std::ptrdiff_t>(part.count() / cells_a_thread, 1, solver.execution().threads);
    exec::for_each_band(int(threads), part.size(1), [&](int first, int last) {
      for (int n = first; n < last; ++n) by_row[n] = sum_over(part.layer(1, y + n), flow);
    });
    for (const VolumeSums& row : by_row) all.add(row);
  }
  const auto& [momentum, flux, pulled, is_clear] = all;
  const lattice::Wrench supply = 0.5 / spacing * flux + model.units().acceleration() * pulled;
  if (!is_clear || !std::isfinite(norm(supply.force))) return std::nullopt;
  // Counting the solid cells, less a moving body's exact share, hides the steps of its outline.
  lattice::Wrench displaced;
  if (owner.motion) {
    const Bulk bulk = model.bulk_of(owner);
    const double mass = model.density * bulk.volume;
    const Vec3 centroid = placement.moved(bulk.centroid);
    displaced = acting_at(centroid, mass * twist.at(centroid - pivot));
    displaced.torque +=
        placement.turn(Rotation{bulk.inertia(mass, {})}(placement.turn.back(twist.spin)));
  }
  lattice::Wrench buoyancy =
      solver.plan().wetted_surfaces[body].buoyancy(solver.hydrostatic().gradient, placement.turn);
  buoyancy.torque += cross3(pivot - origin, buoyancy.force);
  return Sample{spacing * area * momentum - displaced, spacing * area * supply + buoyancy};
}

}  // namespace wakeline
