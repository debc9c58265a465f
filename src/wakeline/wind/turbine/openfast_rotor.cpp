#include "wakeline/wind/turbine/openfast_rotor.hpp"

#include "wakeline/wind/turbine/rings.hpp"

namespace wakeline::turbine {
namespace {

using Sampling = OpenFastModel::Sampling;

}  // namespace

OpenFastRotor::OpenFastRotor(const Turbine& turbine, const ExternalInflow& inflow,
                             Surroundings surroundings)
    : turbine_(turbine),
      model_(*turbine.openfast()),
      inflow_(inflow),
      surroundings_(std::move(surroundings)) {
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
  archive({{"loads", loads_}, {"turn", turn_}});
  for (LiftingLine& line : lines_) archive({{"line", line}});
}

Stance OpenFastRotor::stance() const {
  const ExternalLoads& at = inflow_.loads;
  return {in_domain(at.nodes[0]), yawed(at.shaft(), turn_),
          yawed(at.nodes[node(1, 0) - 1] - at.nodes[0], turn_), inflow_.blades};
}

/// OpenFAST leaves the nodes of the nacelle and the tail fin at the origin, and without force
/// points on the tower also the tower's.
bool OpenFastRotor::is_placed(int node) const {
  return inflow_.loads.points.size() > rotor_points() &&
         (node == rotor_nodes() || inflow_.loads.nodes[node] != Vec3{});
}

/// A disk's rotor turns far in a step of the flow, so each station needs the wind all round.
void OpenFastRotor::add_ring_nodes() {
  constexpr double most_angle = radians(10);
  const ExternalLoads& at = inflow_.loads;
  const Vec3 shaft = at.shaft(), hub = at.nodes[0];
  spokes_ = spokes(shaft, 1, std::min(most_angle, surroundings_.spacing / turbine_.radius()));
  for (int station = 0; station < inflow_.blade_nodes; ++station) {
    double offset = 0, radius = 0;
    for (int blade = 0; blade < inflow_.blades; ++blade) {
      const Vec3 arm = at.nodes[node(blade, station)] - hub;
      offset += dot(arm, shaft) / inflow_.blades;
      radius += norm(cross3(arm, shaft)) / inflow_.blades;
    }
    for (const Vec3& spoke : spokes_) nodes_.push_back(hub + offset * shaft + radius * spoke);
  }
}

std::span<const Vec3> OpenFastRotor::nodes() {
  const ExternalLoads& at = inflow_.loads;
  nodes_.clear();
  if (is_disk()) add_ring_nodes();
  for (int n = 1; n < rotor_nodes() && !is_disk(); ++n) nodes_.push_back(at.nodes[n]);
  hub_node_ = nodes_.size();
  nodes_.push_back(at.nodes[0]);
  for (int n = rotor_nodes(); n < at.nodes.size() && is_placed(n); ++n)
    nodes_.push_back(at.nodes[n]);
  for (int n = 1; n < rotor_points() && !lines_.empty(); ++n) nodes_.push_back(at.points[n]);
  for (Vec3& each : nodes_) each = in_domain(each);

  if (model_.sampling != Sampling::upstream) return nodes_;
  const Vec3 level = yawed({at.shaft().x(), at.shaft().y(), 0}, turn_);
  const Vec3 ahead = -OpenFastModel::upstream_diameters * turbine_.diameter / norm(level) * level;
  for (Vec3& each : std::span(nodes_).first(hub_node_)) {
    each = along_ground(each, ahead, surroundings_.ground);
  }
  return nodes_;
}

void OpenFastRotor::sense(std::span<const Vec3> wind) {
  wind_.assign(wind.begin(), wind.end());
  for (Vec3& each : wind_) each = yawed(each, -turn_);
  const Vec3 mean = mean_wind();
  Vec3 shaft = inflow_.loads.shaft();
  // Until its first solution, OpenFAST's shaft lacks the deck's yaw.
  if (loads_.force == Vec3{} && turbine_.yaw != 0)
    shaft = yawed(shaft, turbine_.yaw - std::atan2(shaft.y(), shaft.x()));
  const double sampled = dot(mean, shaft);
  const bool is_scaled = model_.sampling == Sampling::disk_corrected && sampled > 0;
  loads_.free_speed = is_scaled ? relaxed_free_speed(sampled) : sampled;
  loads_.sampled_speed = sampled;
  scale_ = is_scaled ? loads_.free_speed / sampled : 1;
  // The jet through a rotor's unloaded middle is no free wind.
  const bool has_jet = model_.sampling != Sampling::disk;
  wind_at_hub_ = has_jet ? scale_ * mean : wind_[hub_node_];
  if (!lines_.empty()) update_lines(std::span(wind_).last(rotor_points() - 1));
}

Vec3 OpenFastRotor::wind_on_ring(int station, const Vec3& arm) const {
  const double ahead =
      loads_.rotor_speed * model_.deck->time_step;  // to the end of OpenFAST's step
  const Vec3 quarter = spokes_[spokes_.size() / 4];
  const double turns =
      (std::atan2(dot(arm, quarter), dot(arm, spokes_[0])) + ahead) / (2 * std::numbers::pi);
  if (!std::isfinite(turns)) return wind_at_hub_;
  const double place = (turns - std::floor(turns)) * double(spokes_.size());
  const auto at = [&](std::size_t n) {
    return wind_[station * spokes_.size() + n % spokes_.size()];
  };
  const auto before = std::size_t(place);
  return at(before) + (place - double(before)) * (at(before + 1) - at(before));
}

void OpenFastRotor::give_wind() {
  const ExternalLoads& at = inflow_.loads;
  const VectorArray& given = inflow_.wind.velocities;
  given.set(0, wind_at_hub_);
  double squares = 0;
  for (int n = 1; n < rotor_nodes(); ++n) {
    const int blade = (n - 1) / inflow_.blade_nodes, station = (n - 1) % inflow_.blade_nodes;
    const Vec3 sampled =
        is_disk() ? wind_on_ring(station, at.nodes[n] - at.nodes[0]) : wind_[n - 1];
    const Vec3 correction = lines_.empty() ? Vec3{} : lines_[blade].at(node_radii_[station]);
    given.set(n, scale_ * sampled + correction);
    squares += dot(correction, correction);
  }
  loads_.correction = std::sqrt(squares / (rotor_nodes() - 1));
  for (int n = rotor_nodes(); n < given.size(); ++n) {
    given.set(n, is_placed(n) ? wind_[hub_node_ + 1 + n - rotor_nodes()] : wind_at_hub_);
  }
}

/// Over the rotor's area.
Vec3 OpenFastRotor::mean_wind() const {
  const int around = is_disk() ? int(spokes_.size()) : inflow_.blades;
  const auto at = [&](int n, int station) {
    return wind_[is_disk() ? station * around + n : node(n, station) - 1];
  };
  Vec3 sum;
  double area = 0;
  for (int station = 1; station < inflow_.blade_nodes; ++station) {
    const double annulus = squared(node_radii_[station]) - squared(node_radii_[station - 1]);
    for (int n = 0; n < around; ++n) sum += annulus / 2 * (at(n, station - 1) + at(n, station));
    area += around * annulus;
  }
  return sum / area;
}

/// Undoes the induction that the last thrust gives a smeared disk. The flow takes a radius's
/// passage to answer a change of thrust, so a quicker update than that would oscillate.
double OpenFastRotor::relaxed_free_speed(double disk_speed) const {
  const double last = loads_.free_speed;
  if (last <= 0) return disk_speed;
  const double coefficient =
      loads_.thrust / (0.5 * turbine_.density * turbine_.area() * squared(last));
  const double a = induction(std::min(coefficient, max_momentum_thrust));
  const double smearing = turbine_.smearing();
  const double seen = 1 - a + smearing * a;
  const double gain = -2 * a * (1 - a) * (1 - smearing) / ((1 - 2 * a) * seen);
  const double share = std::min(clamped(1 / (1 - gain), 0.2, 1),
                                surroundings_.time_step * last / (turbine_.radius() * (1 - gain)));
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
  read_outputs();

  if (is_disk()) add_rings(points);
  loads_.force = is_disk() ? loads_.thrust * shaft : Vec3{};
  const auto add = [&](const Vec3& position, double width, const Vec3& load) {
    points.push_back({in_domain(position), width, -yawed(load, turn_)});
    loads_.force += load;
  };
  // A force acts for the whole step, so it goes where its point was halfway through. At the step's
  // end it would put the bound vortex ahead of the blade, which would then sample its downwash.
  for (int n = 1; n < rotor_points() && !is_disk(); ++n) {
    add(on.points[n] - surroundings_.time_step / 2 * on.point_velocities[n], turbine_.width,
        on.forces[n]);
  }
  for (int n = rotor_points(); n < on.points.size() && model_.tower_width > 0; ++n) {
    add(on.points[n], model_.tower_width, on.forces[n]);
  }
  if (model_.nacelle_drag_area > 0) {
    const Vec3 wind = wind_[hub_node_] / model_.nacelle_shelter();
    add(hub, model_.nacelle_width,
        0.5 * turbine_.density * model_.nacelle_drag_area * norm(wind) * wind);
  }
  Loads turned = loads_;
  turned.force = yawed(loads_.force, turn_);
  return turned;
}

void OpenFastRotor::read_outputs() {
  const Vec3 shaft = inflow_.loads.shaft();
  const double own_turn =
      std::remainder(std::atan2(shaft.y(), shaft.x()) - turbine_.yaw, 2 * std::numbers::pi);
  loads_.yaw = turbine_.yaw + turn_ + own_turn;
  const TabledOutputs& outputs = inflow_.outputs;
  loads_.electrical_power = model_.deck->servodyn.empty() ? loads_.power : outputs.generator_power;
  loads_.pitch = outputs.pitch;
  loads_.root_flap_moment = outputs.root_flap_moment;
  loads_.root_edge_moment = outputs.root_edge_moment;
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
      points.push_back(
          {in_domain(hub) + yawed(offset * shaft, turn_) + yawed(radius * spoke, turn_),
           turbine_.width, -yawed(load, turn_) / double(ring.size())});
    }
  }
}

}  // namespace wakeline::turbine
