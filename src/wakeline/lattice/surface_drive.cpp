#include "wakeline/lattice/surface_drive.hpp"

#include <fmt/format.h>

namespace wakeline::lattice {

SurfaceDrive::SurfaceDrive(const Model& model, const Plan& plan, const exec::Ranks& ranks)
    : model_(model), plan_(plan), surfaces_(model.bodies.size()) {
  const std::span<const BodyLink> links = plan.body_links.all();
  for (int i = 0; i < std::ssize(links); ++i) surfaces_[links[i].body].links.push_back(i);
  for (int index = 0; index < std::ssize(surfaces_); ++index) {
    const Body& body = model.bodies[index];
    Surface& surface = surfaces_[index];
    if (body.motion) continue;
    surface.changes_in_time = body.angular_velocity.uses('t') || body.surface_velocity.uses('t');
    for (const Jet& jet : body.jets) {
      surface.slots.push_back(cut_slot(index, jet, ranks));
      if (jet.flow_rate.uses('t')) surface.changes_in_time = true;
    }
  }
}

/// Its flow rate is summed over the links themselves, so that they supply exactly what is asked.
SurfaceDrive::Slot SurfaceDrive::cut_slot(int body, const Jet& jet,
                                          const exec::Ranks& ranks) const {
  const Body& owner = model_.bodies[body];
  const Obstacle obstacle{owner.shape.view(), model_.grid.spacing, body, owner.hollow};
  const Vec2 middle = exec::direction(jet.angle);
  Slot slot;
  exec::Fixed flow_rate = 0;
  for (const int index : surfaces_[body].links) {
    const BodyLink& link = plan_.body_links.all()[index];
    const double across = std::atan2(cross(middle, link.arm), dot(middle, link.arm)) / jet.arc;
    Vec2& velocity = slot.profile.emplace_back();
    if (std::abs(across) >= 0.5) continue;
    velocity = std::cos(std::numbers::pi * across) * obstacle.normal(obstacle.center() + link.arm);
    if (!plan_.slab.owned().contains(link.y)) continue;
    exec::accumulate(flow_rate, wall_motion(link, {}, velocity).supply);
  }
  slot.flow_rate = exec::from_fixed(ranks.sum(flow_rate));
  if (slot.flow_rate <= 0) {
    throw InputError(
        {}, fmt::format("jet \"{}\" of body \"{}\" touches no fluid", jet.name, owner.name),
        "turn it away from what covers it, or widen its arc");
  }
  return slot;
}

double SurfaceDrive::max_flow_rate(int body, int jet) const {
  return limits::max_speed * surfaces_[body].slots[jet].flow_rate * model_.units().flow_rate();
}

void SurfaceDrive::tabulate(std::span<const Controls> controls, Batch& batch) {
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

void SurfaceDrive::tabulate(int body, const Controls& controls, double time, WallMotion* walls) {
  const Units units = model_.units();
  const Body& owner = model_.bodies[body];
  const Surface& surface = surfaces_[body];
  const Freedoms velocity{0, 0, controls.spin_at(owner, time) * units.time};
  slot_speeds_.clear();
  for (int jet = 0; jet < std::ssize(surface.slots); ++jet) {
    slot_speeds_.push_back(controls.flow_rate_at(owner, jet, time) / units.flow_rate() /
                           surface.slots[jet].flow_rate);
  }
  for (std::size_t i = 0; i < surface.links.size(); ++i) {
    const BodyLink& link = plan_.body_links.all()[surface.links[i]];
    const Vec2 point = owner.shape.pose().center + units.length * link.arm;
    Vec2 blowing = owner.surface_velocity(point, time) / units.speed();
    for (std::size_t jet = 0; jet < surface.slots.size(); ++jet) {
      blowing += slot_speeds_[jet] * surface.slots[jet].profile[i];
    }
    walls[surface.links[i]] = wall_motion(link, point_velocity(velocity, link.arm), blowing);
  }
}

}  // namespace wakeline::lattice
