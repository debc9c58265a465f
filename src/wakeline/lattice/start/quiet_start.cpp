#include "wakeline/lattice/start/quiet_start.hpp"

#include "wakeline/geometry/sector.hpp"
#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/lattice/kernels/cuts.hpp"

namespace wakeline::lattice {
namespace {

using Face = Projection::Face;
using Vectors = Projection::Vectors;

/// Potential flow is infinitely fast around a sharp edge, and the lattice is not.
constexpr double top_start_speed = 0.2;

/// A moving body's motion at t = 0.
struct InitialMotion {
  Twist velocity, acceleration;
};

/// A sprung body's added mass is taken as a circle's or a sphere's.
InitialMotion initial_motion_of(const Model& model, const Body& body) {
  const Structure structure = structure_of(model, body);
  const Kinematics state = initial_state_of(model, body);
  const double dt = model.units().time;
  const Vec3 buoyancy = hydrostatic_pressure(model, accelerations_at(model, 0), 0).gradient /
                        (-model.density * model.units().acceleration());
  const DofVector weight =
      freedoms_of(structure.mass * structure.gravity + structure.displaced_mass * buoyancy, {});
  const double inertia =
      structure.mass + (body.shape.is_endless() ? 1 : 0.5) * structure.displaced_mass;
  DofVector velocity = state.velocity, acceleration;
  for (int i = 0; i < Dof::count; ++i) {
    if (structure.rules[i] == Structure::Rule::driven) {
      velocity[i] = dt * body.angular_velocity({}, 0);
      acceleration[i] = dt * body.angular_velocity({}, dt) - velocity[i];
    } else if (body.motion->paths[i]) {
      const auto at = [&](int steps) { return path_at(model, *body.motion, i, steps); };
      acceleration[i] = at(2) - 2 * at(1) + at(0);
    } else if (structure.is_sprung(i) && !Dof::is_turn(i)) {
      acceleration[i] = (weight[i] - structure.stiffness[i] * state.displacement[i]) / inertia;
    }
    // A round body that spins on the spot moves no fluid aside, though its staircase would.
    if (Dof::is_turn(i) && !body.turns()) velocity[i] = acceleration[i] = 0;
  }
  return {Twist::of(velocity, structure.frame), Twist::of(acceleration, structure.frame)};
}

/// With the bodies of finer patches among its own.
Model with_inner_bodies(Model model) {
  std::ranges::move(model.setting.inner_bodies, std::back_inserter(model.bodies));
  return model;
}

/// A mesh on a finer patch counts as a shell, which spares laying it on these cells too.
Obstacles obstacles_of(const Model& model, const Plan& plan) {
  Obstacles all = plan.all_obstacles(plan.moving.initial_states);
  for (int index = plan.accumulators.bodies; index < std::ssize(model.bodies); ++index) {
    const Body& body = model.bodies[index];
    const Placement start =
        body.motion ? placement_of(model, body, initial_state_of(model, body)) : Placement{};
    all.emplace_back(body.motion ? body.shape.moved(start) : body.shape, model.grid.spacing, index,
                     body.hollow);
    if (body.motion) all.back().pivot = (start.pivot + start.offset) / model.grid.spacing;
  }
  return all;
}

/// The two projections: of the velocity, and of its rate of change.
class IncompressibleFlow {
 public:
  IncompressibleFlow(const Model& model, const Plan& plan, const StartGrid& cells,
                     const QuietStart* parent)
      : model_(with_inner_bodies(model)),
        plan_(plan),
        parent_(parent),
        units_(model.units()),
        cells_(cells),
        projection_(model_, cells, obstacles_of(model_, plan)),
        initial_motions_(model_.bodies.size()),
        given_(cells.size()) {
    for (std::size_t i = 0; i < model_.bodies.size(); ++i) {
      if (model_.bodies[i].motion)
        initial_motions_[i] = initial_motion_of(model_, model_.bodies[i]);
    }
    for (int place = 0; place < cells.size(); ++place) {
      if (projection_.is_fluid(place))
        given_[place] =
            model.initial_velocity.at(units_.length * cells.center(cells.cell(place)), 0) /
            units_.speed();
    }
    find_velocity();
  }

  std::vector<QuietStart::Solution> solution() const {
    const Projection::Field pressures = find_pressure();
    std::vector<QuietStart::Solution> all(cells_.size(), {{NAN, {}}});
    for (int place = 0; place < cells_.size(); ++place) {
      if (!projection_.is_fluid(place)) continue;
      const Vec3 added = velocity_[place] - given_[place];
      all[place] = {
          {float(3 * pressures[place]), {float(added.x()), float(added.y()), float(added.z())}},
          potential_[place],
          pressures[place] + kinetic(place)};
    }
    return all;
  }

 private:
  double kinetic(int place) const { return dot(velocity_[place], velocity_[place]) / 2; }

  /// On an interface. A potential is a speed times a length, and the parent's cells are twice as
  /// long.
  Vec2 parent_potentials(const Face& face) const {
    const Vec2 both =
        parent_->potentials_at(as_vec(model_.setting.patch.in_parent.low) + face.center / 2);
    return {2 * both[0], both[1]};
  }

  /// A component that varies along its own axis alone is a deliberate sound wave, so it is kept.
  void find_velocity() {
    velocity_ = given_;
    if (model_.initial_velocity.is_zero()) std::ranges::fill(velocity_, stream());
    std::array<bool, 3> is_kept{};
    for (const int axis : {0, 1, 2}) {
      const auto is_used = [&](int other) {
        return model_.initial_velocity.components[axis].uses("xyz"[other]);
      };
      is_kept[axis] = std::ranges::none_of(axes_across(axis), is_used);
    }
    potential_ = projection_.project(
        velocity_,
        [&](const Face& face, int) {
          if (projection_.is_open(face)) return parent_ != nullptr ? parent_potentials(face)[0] : 0;
          return (imposed(face, 0) + rigid(face, &InitialMotion::velocity))[face.side.axis];
        },
        is_kept);
    for (int place = 0; place < cells_.size(); ++place) {
      const double top = std::max(top_start_speed, norm(given_[place])),
                   speed = norm(velocity_[place]);
      if (speed > top) velocity_[place] = top / speed * velocity_[place];
    }
  }

  /// In Lamb's form, with the head H = p + u²/2, so that only the given velocity is differenced:
  ///
  ///     du/dt = u × ω - ν curl ω + a - grad H
  Projection::Field find_pressure() const {
    const bool has_vorticity = model_.initial_velocity.varies_in_space();
    Vectors vorticity(has_vorticity ? cells_.size() : 0), rate(cells_.size());
    for (int place = 0; place < std::ssize(vorticity); ++place)
      vorticity[place] = curl(projection_.gradient(given_, place));
    for (int place = 0; place < cells_.size(); ++place) {
      const Vec3 center = cells_.center(cells_.cell(place));
      rate[place] =
          to_vec(plan_.accelerations({int(center.x()), int(center.y()), int(center.z())}));
      if (!has_vorticity) continue;
      rate[place] +=
          cross3(velocity_[place], vorticity[place]) -
          model_.viscosity / units_.viscosity() * curl(projection_.gradient(vorticity, place));
    }

    Projection::Field pressure = projection_.project(rate, [&](const Face& face, int place) {
      if (projection_.is_open(face) && parent_ != nullptr) return parent_potentials(face)[1];
      if (projection_.is_open(face))
        return outlet_overpressure(model_, face.side.number(), 0) / units_.pressure() +
               kinetic(place);
      const Vec3 acceleration =
          imposed(face, units_.time) - imposed(face, 0) + rigid(face, &InitialMotion::acceleration);
      return acceleration[face.side.axis] + advective_acceleration(face);
    });
    for (int place = 0; place < cells_.size(); ++place) pressure[place] -= kinetic(place);
    projection_.remove_free_constants(pressure);
    return pressure;
  }

  /// The velocity in the middle of the inlet that lets most in there. A fluid that starts with it
  /// does not take the shortest way to an outlet.
  Vec3 stream() const {
    const Model& whole = model_.whole();
    Vec3 best;
    double most = 0;
    for (int number = 0; number < whole.sides(); ++number) {
      const Side side = Side::numbered(number);
      const Vec3 velocity = inflow(whole.boundaries[number], whole.grid.on_side(side, 0.5), 0);
      const double flow =
          side.inward() * velocity[side.axis] * double(cells_along(whole.grid, side).count());
      if (flow > most) best = velocity;
      most = std::max(most, flow);
    }
    return best;
  }

  Vec3 inflow(const Boundary& side, const Vec3& point, double time) const {
    if (side.type != Boundary::Type::inlet) return {};
    return side.ramp_factor(time) * side.velocity.at(point, time) / units_.speed();
  }

  /// The velocity that an inlet, a jet or a surface velocity gives the fluid at a `time` in
  /// seconds.
  Vec3 imposed(const Face& face, double time) const {
    const Vec3 point = units_.length * face.center;
    if (face.obstacle == nullptr) return inflow(model_.boundaries[face.side.number()], point, time);
    const Body& body = model_.bodies[face.obstacle->body];
    const Vec2 arm = in_plane(face.center - face.obstacle->pivot);
    Vec3 velocity = body.surface_velocity.at(point, time);
    for (const Jet& jet : body.jets) {
      if (const double profile = jet.profile(arm); profile > 0) {
        const double mean =
            jet.flow_rate({}, time) / length_in_sector(body.outline(), jet.angle, jet.arc);
        velocity += std::numbers::pi / 2 * mean * profile * face.obstacle->normal(face.center);
      }
    }
    return velocity / units_.speed();
  }

  /// The velocity or acceleration of the moving body that closes a face.
  Vec3 rigid(const Face& face, Twist InitialMotion::*motion) const {
    if (face.obstacle == nullptr) return {};
    return (initial_motions_[face.obstacle->body].*motion).at(face.center - face.obstacle->pivot);
  }

  /// How fast the flow through a face changes as a body carries its own flow past it. That is the
  /// curl of ω U·r - u × u_body, for a body that turns at ω about a pivot that moves at U.
  double advective_acceleration(const Face& face) const {
    if (face.obstacle == nullptr) return 0;
    const Twist& twist = initial_motions_[face.obstacle->body].velocity;
    if (twist.velocity == Vec3{} && twist.spin == Vec3{}) return 0;
    const auto potential = [&](const Vec3& edge, int along) {
      const Vec3 arm = edge - face.obstacle->pivot;
      return (dot(twist.velocity, arm) * twist.spin -
              cross3(velocity_around(edge, along), twist.at(arm)))[along];
    };
    const auto slope = [&](int across, int along) {
      if (across >= model_.dimensions()) return 0.0;
      Vec3 half;
      half[across] = cells_.spacing[across] / 2;
      return (potential(face.center + half, along) - potential(face.center - half, along)) /
             cells_.spacing[across];
    };
    const int next = (face.side.axis + 1) % 3, last = (face.side.axis + 2) % 3;
    return slope(next, last) - slope(last, next);
  }

  /// The mean over the fluid cells that share an edge, which runs `along` an axis.
  Vec3 velocity_around(const Vec3& edge, int along) const {
    Block around{};
    for (const int axis : {0, 1, 2}) {
      const double place = edge[axis] / cells_.spacing[axis];
      around.low[axis] = axis == along ? int(std::floor(place)) : int(std::lround(place)) - 1;
      around.high[axis] = around.low[axis] + (axis == along ? 1 : 2);
    }
    Vec3 sum;
    int count = 0;
    around.for_each([&](const Cell3& cell) {
      const std::optional<int> place = cells_.find(cell);
      if (!place || !projection_.is_fluid(*place)) return;
      sum += velocity_[*place];
      ++count;
    });
    return sum / std::max(count, 1);
  }

  Model model_;
  const Plan& plan_;
  const QuietStart* parent_;
  Units units_;
  const StartGrid& cells_;
  Projection projection_;
  std::vector<InitialMotion> initial_motions_;  ///< by body
  Vectors given_, velocity_;
  Projection::Field potential_;
};

}  // namespace

QuietStart::QuietStart(const Model& model, const Plan& plan, const QuietStart* parent)
    : covered_(model.grid, plan.moving.at(plan.moving.initial_states),
               {plan.slab.global(0) - 1, plan.slab.local_rows() + 2}),
      cells_(model.grid),
      solution_(IncompressibleFlow(model, plan, cells_, parent).solution()) {
  for (const int axis : {0, 1, 2}) {
    for (int cell = 0; cell < model.grid.cells[axis]; ++cell)
      brackets_[axis].push_back(bracket_of(axis, cell + 0.5));
  }
}

QuietStart::Bracket QuietStart::bracket_of(int axis, double coordinate) const {
  const int count = cells_.grid.cells[axis];
  const double place = coordinate / cells_.spacing[axis] - 0.5, low = std::floor(place);
  Bracket bracket{{int(low), int(low) + 1}, {1 - (place - low), place - low}};
  for (const int n : {0, 1}) {
    const int wrapped = (bracket.index[n] + count) % count;
    if (std::exchange(bracket.index[n], wrapped) != wrapped && !cells_.grid.periodic[axis])
      bracket.weight[n] = 0;
  }
  return bracket;
}

/// Linear along each axis, over the fluid.
template <class Read>
auto QuietStart::interpolated(const Bracket& x, const Bracket& y, const Bracket& z,
                              const Read& read) const {
  decltype(read(Solution{})) sum;
  double total = 0;
  unroll<8>([&](auto n) {
    constexpr int i = n % 2, j = n / 2 % 2, k = n / 4;
    const double weight = x.weight[i] * y.weight[j] * z.weight[k];
    const Solution& cell = solution_[cells_.place({x.index[i], y.index[j], z.index[k]})];
    if (weight == 0 || std::isnan(cell.flow.excess_density)) return;
    sum += weight * read(cell);
    total += weight;
  });
  return total > 0 ? sum / total : sum;
}

[[gnu::flatten]] Flow<double> QuietStart::at(const Cell3& cell) const {
  const Vec<4> mean = interpolated(brackets_[0][cell[0]], brackets_[1][cell[1]],
                                   brackets_[2][cell[2]], [](const Solution& at) {
                                     return Vec<4>{at.flow.excess_density, at.flow.velocity.x,
                                                   at.flow.velocity.y, at.flow.velocity.z};
                                   });
  return {mean[0], {mean[1], mean[2], mean[3]}};
}

Vec2 QuietStart::potentials_at(const Vec3& point) const {
  return interpolated(bracket_of(0, point.x()), bracket_of(1, point.y()), bracket_of(2, point.z()),
                      [](const Solution& at) {
                        return Vec2{at.potential, at.head};
                      });
}

}  // namespace wakeline::lattice
