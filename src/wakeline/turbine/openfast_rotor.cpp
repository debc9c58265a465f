#include "wakeline/turbine/openfast_rotor.hpp"

#include "wakeline/turbine/rings.hpp"

namespace wakeline::turbine {
namespace {

using Sampling = OpenFastModel::Sampling;

/// Momentum theory fails beyond this.
constexpr double max_thrust_coefficient = 0.96;

}  // namespace

OpenFastRotor::OpenFastRotor(const Turbine& turbine, const ExternalInflow& inflow, double time_step)
    : turbine_(turbine), model_(*turbine.openfast()), inflow_(inflow), time_step_(time_step) {
  const ExternalLoads& at = inflow.loads;
  for (int n = 0; n < inflow.blade_nodes; ++n) {
    node_radii_.push_back(norm(at.nodes[node(0, n)] - at.nodes[0]));
  }
  for (int blade = 0; blade < inflow.blades && model_.corrects_lifting_line; ++blade) {
    std::vector<double> radii, chords;
    for (int n = point(blade, 0); n < point(blade + 1, 0); ++n) {
      radii.push_back(norm(at.points[n] - at.points[0]));
      chords.push_back(at.chords.data[n]);
    }
    lines_.emplace_back(radii, chords, turbine.width);
  }
}

void OpenFastRotor::persist(Archive& archive) {
  archive(loads_);
  for (LiftingLine& line : lines_) archive(line);
}

/// Without force points on the tower, its nodes are not placed. Nor is the spare one after them.
int OpenFastRotor::wanted_nodes() const {
  return rotor_nodes() + (inflow_.loads.points.size() > rotor_points() ? inflow_.tower_nodes : 0);
}

/// OpenFAST's nodes, then the nacelle, then the points that a line's correction needs.
std::span<const Vec3> OpenFastRotor::nodes() {
  const ExternalLoads& at = inflow_.loads;
  const Vec3 level{at.shaft().x(), at.shaft().y(), 0};
  const double ahead = model_.sampling == Sampling::upstream
                           ? OpenFastModel::upstream_diameters * turbine_.diameter / norm(level)
                           : 0;
  nodes_.clear();
  for (int n = 0; n < wanted_nodes(); ++n) {
    nodes_.push_back(model_.base + at.nodes[n] - (n < rotor_nodes() ? ahead : 0) * level);
  }
  nodes_.push_back(model_.base + at.nodes[0]);
  for (int n = 1; n < rotor_points() && !lines_.empty(); ++n) {
    nodes_.push_back(model_.base + at.points[n]);
  }
  return nodes_;
}

void OpenFastRotor::sense(std::span<const Vec3> wind) {
  const double sampled = mean_axial_speed(wind);
  const bool is_scaled = model_.sampling == Sampling::disk_corrected && sampled > 0;
  loads_.free_speed = is_scaled ? relaxed_free_speed(sampled) : sampled;
  loads_.sampled_speed = sampled;
  wind_at_nacelle_ = wind[wanted_nodes()];
  update_lines(wind.subspan(wanted_nodes() + 1));

  double squares = 0;
  for (int n = 0; n < inflow_.wind.velocities.size(); ++n) {
    Vec3 given = n < wanted_nodes() ? wind[n] : Vec3{};
    if (n < rotor_nodes() && is_scaled) given *= loads_.free_speed / sampled;
    if (n > 0 && n < rotor_nodes() && !lines_.empty()) {
      const Vec3 correction =
          lines_[(n - 1) / inflow_.blade_nodes].at(node_radii_[(n - 1) % inflow_.blade_nodes]);
      given += correction;
      squares += dot(correction, correction);
    }
    inflow_.wind.velocities.set(n, given);
  }
  loads_.correction = std::sqrt(squares / (rotor_nodes() - 1));
}

double OpenFastRotor::mean_axial_speed(std::span<const Vec3> wind) const {
  Vec3 sum;
  double area = 0;
  for (int blade = 0; blade < inflow_.blades; ++blade) {
    for (int n = 1; n < inflow_.blade_nodes; ++n) {
      const double annulus = squared(node_radii_[n]) - squared(node_radii_[n - 1]);
      sum += annulus / 2 * (wind[node(blade, n - 1)] + wind[node(blade, n)]);
      area += annulus;
    }
  }
  return dot(sum, inflow_.loads.shaft()) / area;
}

/// Undoes the induction that the last thrust gives a smeared disk. The flow takes a radius's
/// passage to answer a change of thrust, so a quicker update than that would oscillate.
double OpenFastRotor::relaxed_free_speed(double disk_speed) const {
  const double last = loads_.free_speed;
  if (last <= 0) return disk_speed;
  const double coefficient =
      loads_.thrust / (0.5 * turbine_.density * turbine_.area() * squared(last));
  const double a = induction(std::min(coefficient, max_thrust_coefficient));
  const double smearing = turbine_.smearing();
  const double seen = 1 - a + smearing * a;
  const double gain = -2 * a * (1 - a) * (1 - smearing) / ((1 - 2 * a) * seen);
  const double share = std::min(clamped(1 / (1 - gain), 0.2, 1),
                                time_step_ * last / (turbine_.radius() * (1 - gain)));
  return last + share * (disk_speed / seen - last);
}

void OpenFastRotor::update_lines(std::span<const Vec3> wind_at_points) {
  if (loads_.force == Vec3{}) return;  // there is no solution yet
  for (int blade = 0; blade < std::ssize(lines_); ++blade) {
    std::vector<Vec3> forces, winds;
    for (int n = point(blade, 0); n < point(blade + 1, 0); ++n) {
      forces.push_back(-inflow_.loads.forces[n] / turbine_.density);
      winds.push_back(wind_at_points[n - 1] - inflow_.loads.point_velocities[n]);
    }
    lines_[blade].update(forces, winds);
  }
}

Loads OpenFastRotor::act(std::vector<ForcePoint>& points) {
  const ExternalLoads& on = inflow_.loads;
  const Vec3 shaft = on.shaft(), hub = on.points[0];
  loads_.thrust = loads_.torque = 0;
  for (int n = 1; n < rotor_points(); ++n) {
    loads_.thrust += dot(shaft, on.forces[n]);
    loads_.torque += dot(shaft, cross3(on.points[n] - hub, on.forces[n]) + on.moments[n]);
  }
  loads_.rotor_speed = dot(shaft, inflow_.angular_velocity);
  loads_.power = loads_.torque * loads_.rotor_speed;

  const bool is_disk = model_.actuator == OpenFastModel::Actuator::disk;
  if (is_disk) add_rings(points);
  loads_.force = is_disk ? loads_.thrust * shaft : Vec3{};
  const auto add = [&](const Vec3& position, double width, const Vec3& load) {
    points.push_back({model_.base + position, width, -load});
    loads_.force += load;
  };
  // A force acts for the whole step, so it goes where its point was halfway through. At the step's
  // end it would put the bound vortex ahead of the blade, which would then sample its downwash.
  for (int n = 1; n < rotor_points() && !is_disk; ++n) {
    add(on.points[n] - time_step_ / 2 * on.point_velocities[n], turbine_.width, on.forces[n]);
  }
  for (int n = rotor_points(); n < on.points.size() && model_.tower_width > 0; ++n) {
    add(on.points[n], model_.tower_width, on.forces[n]);
  }
  if (model_.nacelle_drag_area > 0) {
    const Vec3 wind = wind_at_nacelle_ / model_.nacelle_shelter();
    add(hub, model_.nacelle_width,
        0.5 * turbine_.density * model_.nacelle_drag_area * norm(wind) * wind);
  }
  return loads_;
}

/// The blades' points at each station become one ring, which keeps their thrust, torque and
/// outward force.
void OpenFastRotor::add_rings(std::vector<ForcePoint>& points) const {
  const ExternalLoads& on = inflow_.loads;
  const Vec3 shaft = on.shaft(), hub = on.points[0];
  for (int station = 0; station < model_.blade_points; ++station) {
    double offset = 0, radius = 0, thrust = 0, torque = 0, outward = 0;
    for (int blade = 0; blade < inflow_.blades; ++blade) {
      const Vec3 arm = on.points[point(blade, station)] - hub;
      const Vec3 force = on.forces[point(blade, station)];
      const Vec3 radial = arm - dot(arm, shaft) * shaft;
      offset += dot(arm, shaft) / inflow_.blades;
      radius += norm(radial) / inflow_.blades;
      thrust += dot(force, shaft);
      torque += dot(cross3(radial, force), shaft);
      if (norm(radial) > 0) outward += dot(force, radial) / norm(radial);
    }
    const double swirl = radius > 0 ? torque / radius : 0;
    const std::vector<Vec3> ring = spokes(shaft, radius, force_point_spacing * turbine_.width);
    for (const Vec3& spoke : ring) {
      const Vec3 load = thrust * shaft + outward * spoke + swirl * cross3(shaft, spoke);
      points.push_back({model_.base + hub + offset * shaft + radius * spoke, turbine_.width,
                        -load / double(ring.size())});
    }
  }
}

}  // namespace wakeline::turbine
