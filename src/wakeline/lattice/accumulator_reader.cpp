#include "wakeline/lattice/accumulator_reader.hpp"
#include "wakeline/lattice/setup/body_links.hpp"

namespace wakeline::lattice {

Kinematics AccumulatorReader::state_of(const MovingBody& body) const {
  const auto read = [&]<int Count>(int first, Vec<Count>& values) {
    for (int i = 0; i < Count; ++i)
      values[i] = std::bit_cast<double>(accumulators_[body.accumulator + first + i]);
  };
  Kinematics state;
  read(MotionAccumulators::displacement, state.displacement);
  read(MotionAccumulators::velocity, state.velocity);
  read(MotionAccumulators::attitude, state.attitude);
  return state;
}

double AccumulatorReader::excess_mass_uncovered(const MovingBody& body) const {
  const int at = body.accumulator + MotionAccumulators::Cells::excess_mass;
  return scalar(at + MotionAccumulators::uncover, exec::fine_scale) -
         scalar(at + MotionAccumulators::cover, exec::fine_scale);
}

Readings::Load AccumulatorReader::load_on(int body, const Rotation& turn) const {
  const int at = AccumulatorLayout::body(body);
  const WettedSurface& surface = plan_.wetted_surfaces[body];
  Wrench added;
  if (hydrostatic_.gradient != Vec3{}) added = surface.buoyancy(hydrostatic_.gradient, turn);
  if (const auto& contact = surface.contact)
    added = added + point(&accumulators_[plan_.accumulators.contact(contact->index)]).pressure *
                        contact->load_per_pressure;
  const Wrench of_links = wrench_of(&accumulators_[at], plan_.accumulators.scale, 1);
  return {units_.force() * of_links.force + added.force,
          units_.torque() * plan_.max_arms[body] * of_links.torque + added.torque};
}

/// Populations are stored minus their weights. Those add 1 to a cell's mass; in its momentum, and
/// over the links around a body, they cancel.
Ledger AccumulatorReader::ledger_of(const MovingBody& body) const {
  using Cells = MotionAccumulators::Cells;
  const auto force = [&](int at) {
    return units_.force() * vector(body.accumulator + at, exec::fine_scale);
  };
  const auto mass = [&](int at) {
    return units_.mass() * scalar(body.accumulator + at, exec::fine_scale);
  };
  const int covered = count(body.accumulator + MotionAccumulators::cover + Cells::count);
  const int uncovered = count(body.accumulator + MotionAccumulators::uncover + Cells::count);
  return {
      .link_cme = force(MotionAccumulators::link_cme),
      .link_wen_correction = force(MotionAccumulators::link_wen),
      .node_cover = force(MotionAccumulators::cover + Cells::momentum),
      .node_uncover = force(MotionAccumulators::uncover + Cells::momentum),
      .link_dm = mass(MotionAccumulators::link_dm),
      .mass_cover = covered * units_.mass() + mass(MotionAccumulators::cover + Cells::excess_mass),
      .mass_uncover =
          uncovered * units_.mass() + mass(MotionAccumulators::uncover + Cells::excess_mass),
      .covered = covered,
      .uncovered = uncovered,
      .eq_only = count(body.accumulator + MotionAccumulators::eq_only),
      .no_donor = count(body.accumulator + MotionAccumulators::no_donor)};
}

/// On a body or a wall, the fluid moves with it.
Readings::Point AccumulatorReader::probe(int index, double time, std::span<const Kinematics> states,
                                         const std::function<double(int)>& spin_of) const {
  const ProbeSite& site = plan_.probes[index];
  const Vec3& at = model_.probes[index].at;
  Readings::Point reading = site.first_share
                                ? near_moving_body(index, states)
                                : point(&accumulators_[plan_.accumulators.probe(index)]);
  if (!site.first_share && !site.buried_in) reading.pressure += hydrostatic_(at);
  if (site.wall) {
    const Boundary& wall = model_.boundaries[site.wall->number()];
    reading.velocity = wall.ramp_factor(time) * wall.velocity.at(at, time);
  } else if (site.surface && !model_.bodies[site.surface->body].blows()) {
    const Vec3 spin =
        spin_of(site.surface->body) * units_.time * model_.bodies[site.surface->body].axis;
    reading.velocity = units_.speed() * cross3(spin, site.surface->arm);
  }
  return reading;
}

Readings::Point AccumulatorReader::sensor(int index) const {
  const Readings::Point reading = point(&accumulators_[plan_.accumulators.sensor(index)]);
  const double fluid = 1 - scalar(plan_.accumulators.sensor(index) + PointSums::covered);
  if (fluid < 0.5 / plan_.sensor_cells[index]) return {};  // a moving body covers it all
  return {reading.velocity / fluid,
          reading.pressure / fluid + hydrostatic_(plan_.sensor_centroids[index])};
}

Readings::Point AccumulatorReader::point(const exec::Fixed* sums) const {
  return {units_.speed() * Vec3{exec::from_fixed(sums[PointSums::ux]),
                                exec::from_fixed(sums[PointSums::uy]),
                                exec::from_fixed(sums[PointSums::uz])},
          units_.gauge_pressure(exec::from_fixed(sums[PointSums::excess_density]))};
}

/// A probe's PointSums, with the cells that a moving body hides from it counted as covered.
std::array<exec::Fixed, PointSums::size> AccumulatorReader::sum_of_shares(
    const ProbeSite& site, const Vec3& at, const Obstacles& moving) const {
  std::array<exec::Fixed, PointSums::size> sums{};
  int share = site.first_share.value_or(0);
  for (const auto& [cell, weight] : site.shares) {
    const int accumulator = plan_.accumulators.share(share++);
    Vec3 center = center_of(cell);
    for (int axis = 0; axis < model_.dimensions(); ++axis) {
      const double period = plan_.grid.cells[axis];
      if (plan_.grid.periodic[axis])
        center[axis] += period * std::round((at - center)[axis] / period);
    }
    if (is_hidden(moving, center, at)) {
      exec::accumulate(sums[PointSums::covered], weight);
    } else {
      for (int i = 0; i < PointSums::size; ++i) sums[i] += accumulators_[accumulator + i];
    }
  }
  return sums;
}

/// Covered cells move with the body, and have no pressure. Inside it there is only the body.
Readings::Point AccumulatorReader::near_moving_body(int index,
                                                    std::span<const Kinematics> states) const {
  const Obstacles obstacles = plan_.moving.at(states);
  const Vec3 at = snapped(obstacles, in_cells(plan_.grid, model_.probes[index].at));
  const double hydrostatic = hydrostatic_(model_.probes[index].at);
  const std::array<exec::Fixed, PointSums::size> sums =
      sum_of_shares(plan_.probes[index], at, obstacles);
  Readings::Point reading = point(sums.data());
  if (sums[PointSums::covered] == 0) {
    reading.pressure += hydrostatic;
    return reading;
  }

  const Contact contact = nearest(obstacles, at);
  const std::vector<MovingBody>& bodies = plan_.moving.bodies;
  const auto body = std::ranges::find(bodies, contact.obstacle->body, &MovingBody::index);
  const Vec3 rigid =
      units_.speed() * Twist::of(states[body - bodies.begin()].velocity, body->structure.frame)
                           .at(at - contact.obstacle->pivot);
  const double covered = exec::from_fixed(sums[PointSums::covered]);
  if (contact.distance < -limits::surface_tolerance || covered > 1 - limits::surface_tolerance) {
    return {rigid, 0};
  }
  reading.velocity += covered * rigid;
  reading.pressure = reading.pressure / (1 - covered) + hydrostatic;
  return reading;
}

}  // namespace wakeline::lattice
