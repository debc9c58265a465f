#include "wakeline/lattice/tables/surface_tables.hpp"

#include <fmt/format.h>

namespace wakeline::lattice {

SurfaceTables::SurfaceTables(const Model& model, const Plan& plan, const exec::Ranks& ranks)
    : model_(model), plan_(plan), surfaces_(model.bodies.size()) {
  const std::span<const BodyLink> links = plan.body_links.all();
  for (int i = 0; i < std::ssize(links); ++i) surfaces_[links[i].body].links.push_back(i);
  for (int index = 0; index < std::ssize(surfaces_); ++index) {
    const Body& body = model.bodies[index];
    Surface& surface = surfaces_[index];
    obstacles_.emplace_back(body.shape, model.grid.spacing, index, body.hollow);
    if (body.motion) continue;
    surface.changes_in_time = body.angular_velocity.uses('t') || body.surface_velocity.uses('t');
    if (!body.surface_velocity.is_zero()) {
      surface.elements = surface_elements(index, ranks);
    }
    for (const Jet& jet : body.jets) {
      surface.slots.push_back(make_slot(index, jet, ranks));
      if (jet.flow_rate.uses('t')) surface.changes_in_time = true;
    }
  }
}

/// A mesh has no side of its own, so it is asked from the link's.
Vec3 SurfaceTables::normal_at(const BodyLink& link) const {
  const Obstacle& obstacle = obstacles_[link.body];
  const double short_of = model_.bodies[link.body].shape.mesh() != nullptr ? 0.05 : 0;
  return obstacle.normal(obstacle.pivot + link.arm - short_of * link.direction);
}

/// Its flow rate is summed over the links themselves, so that they supply exactly what is asked.
SurfaceTables::Slot SurfaceTables::make_slot(int body, const Jet& jet,
                                             const exec::Ranks& ranks) const {
  const Body& owner = model_.bodies[body];

  Slot slot;
  exec::Fixed flow_rate = 0;
  for (const int index : surfaces_[body].links) {
    const BodyLink& link = plan_.body_links.all()[index];
    const double share = jet.profile(in_plane(link.arm));
    Vec3& velocity = slot.profile.emplace_back();
    if (share == 0) continue;
    velocity = share * normal_at(link);
    if (!plan_.slab.owned().contains(link.at[1])) continue;
    exec::accumulate(flow_rate, wall_motion(link, {}, velocity).mass_source);
  }
  slot.flow_rate = exec::from_fixed(ranks.sum(flow_rate)) / model_.grid.cells[2];
  if (slot.flow_rate <= 0) {
    throw InputError({},
                     fmt::format(R"(jet "{}" of body "{}" touches no fluid)", jet.name, owner.name),
                     "turn it away from what covers it, or widen its arc");
  }
  return slot;
}

/// A link stands for the area l through which it carries a unit flow along the normal n. Around a
/// closed surface the sum of l n must vanish, or a uniform velocity would supply mass. There each l
/// is scaled by 1 - tilt·n, the least change that makes it so: (sum of l n n) tilt = sum of l n.
std::vector<Vec3> SurfaceTables::surface_elements(int body, const exec::Ranks& ranks) const {
  constexpr double scale = 0x1p40;  // leaves room for the largest surface

  std::vector<Vec3> elements;
  std::vector<exec::Fixed> sums(15);
  for (const int index : surfaces_[body].links) {
    const BodyLink& link = plan_.body_links.all()[index];
    const Vec3 normal = normal_at(link);
    const Vec3 element = elements.emplace_back(wall_motion(link, {}, normal).mass_source * normal);
    if (!plan_.slab.owned().contains(link.at[1])) continue;
    const std::array terms{link.lattice_weight * link.direction, element, normal.x() * element,
                           normal.y() * element, normal.z() * element};
    for (int i = 0; i < 15; ++i) exec::accumulate(sums[i], terms[i / 3][i % 3], scale);
  }
  ranks.sum(sums);
  const auto sum = [&](int at) {
    return Vec3{exec::from_fixed(sums[at], scale), exec::from_fixed(sums[at + 1], scale),
                exec::from_fixed(sums[at + 2], scale)};
  };
  const Vec3 opening = sum(0), excess = sum(3);
  if (norm(opening) > 1e-3) return elements;

  constexpr double ridge = 1e-6;  // for a surface whose normals do not span space
  const Vec3 tilt =
      solve({sum(6) + Vec3{ridge, 0, 0}, sum(9) + Vec3{0, ridge, 0}, sum(12) + Vec3{0, 0, ridge}},
            excess);
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const Vec3 normal = normal_at(plan_.body_links.all()[surfaces_[body].links[i]]);
    elements[i] = (1 - dot(tilt, normal)) * elements[i];
  }
  return elements;
}

double SurfaceTables::max_flow_rate(int body, int jet) const {
  return limits::max_speed * surfaces_[body].slots[jet].flow_rate * model_.units().flow_rate();
}

Vec3 SurfaceTables::velocity_at(int body, const Controls& controls, const Vec3& point,
                                double time) const {
  const Body& owner = model_.bodies[body];
  const Vec3 arm = point - owner.shape.center();
  Vec3 velocity = cross3(controls.spin_at(owner, time) * owner.axis, arm) +
                  owner.surface_velocity.at(point, time);
  for (int jet = 0; jet < std::ssize(owner.jets); ++jet) {
    const double share = owner.jets[jet].profile(in_plane(arm));
    if (share == 0) continue;
    const double peak = controls.flow_rate_at(owner, jet, time) /
                        (surfaces_[body].slots[jet].flow_rate * model_.grid.spacing);
    velocity += share * peak * obstacles_[body].normal(point / model_.grid.spacing);
  }
  return velocity;
}

void SurfaceTables::tabulate(std::span<const Controls> controls, Batch& batch) {
  const std::size_t links = plan_.body_links.all().size();
  const bool unsteady = std::ranges::any_of(surfaces_, &Surface::changes_in_time);
  batch.walls.shape(links, unsteady);
  for (int body = 0; body < std::ssize(surfaces_); ++body) {
    Surface& surface = surfaces_[body];
    if (!surface.is_stale && !surface.changes_in_time) continue;
    const int rows = surface.changes_in_time ? batch.steps : batch.walls.rows();
    for (int k = 0; k < rows && !surface.links.empty(); ++k) {
      tabulate(body, controls[body], batch.halfway(k) * model_.units().time, batch.walls.row(k));
    }
    surface.is_stale = false;
    ++batch.walls.revision;
  }
}

void SurfaceTables::tabulate(int body, const Controls& controls, double time, WallMotion* walls) {
  const Units units = model_.units();
  const Body& owner = model_.bodies[body];
  const Surface& surface = surfaces_[body];
  const Vec3 spin = controls.spin_at(owner, time) * units.time * owner.axis;
  slot_speeds_.clear();
  for (int jet = 0; jet < std::ssize(surface.slots); ++jet) {
    slot_speeds_.push_back(controls.flow_rate_at(owner, jet, time) / units.flow_rate() /
                           surface.slots[jet].flow_rate);
  }
  for (std::size_t i = 0; i < surface.links.size(); ++i) {
    const BodyLink& link = plan_.body_links.all()[surface.links[i]];
    const Vec3 point = owner.shape.center() + units.length * link.arm;
    const Vec3 given = owner.surface_velocity.at(point, time) / units.speed();
    Vec3 jets;
    for (std::size_t jet = 0; jet < surface.slots.size(); ++jet) {
      jets += slot_speeds_[jet] * surface.slots[jet].profile[i];
    }
    WallMotion& wall = walls[surface.links[i]];
    wall = wall_motion(link, cross3(spin, link.arm), given + jets);
    if (surface.elements.empty()) continue;
    // Only the normal part supplies mass. The mass correction removes what the rest creates.
    wall.mass_source = wall_motion(link, {}, jets).mass_source + dot(given, surface.elements[i]);
  }
}

}  // namespace wakeline::lattice
