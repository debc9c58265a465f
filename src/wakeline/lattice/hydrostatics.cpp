#include "wakeline/lattice/hydrostatics.hpp"

namespace wakeline::lattice {
namespace {

bool is_outlet(const Boundary& boundary) { return boundary.type == Boundary::Type::outlet; }

/// Exact where they are all alike.
double mean_outlet_pressure(const Model& model, double time) {
  double mean = 0;
  int count = 0;
  for (const Boundary& boundary : model.boundaries) {
    if (is_outlet(boundary)) mean += (boundary.pressure({}, time) - mean) / ++count;
  }
  return mean;
}

bool is_a_duct_between_outlets(const Model& model, int axis) {
  return is_outlet(model.boundaries[Side{axis, false}.number()]) &&
         is_outlet(model.boundaries[Side{axis, true}.number()]) &&
         model.count_sides(Boundary::Type::outlet) == 2 &&
         model.count_sides(Boundary::Type::inlet) == 0;
}

}  // namespace

std::vector<Vec3> accelerations_at(const Model& model, double time) {
  std::vector<Vec3> all;
  all.reserve(model.forces.size());
  for (const Force& force : model.forces) all.push_back(force.acceleration.at({}, time));
  return all;
}

HydrostaticPressure hydrostatic_pressure(const Model& patch, std::span<const Vec3> accelerations,
                                         double time) {
  const Model& model = patch.whole();
  const Box3 domain = model.grid.bounds();
  Vec3 balanced = model.gravity - driving_gravity(model);
  for (std::size_t i = 0; i < model.forces.size(); ++i)
    balanced += accelerations[i] - driving_part(model, model.forces[i].region, accelerations[i]);
  const auto outlet = std::ranges::find_if(model.boundaries, is_outlet) - model.boundaries.begin();
  return {outlet < model.sides() ? model.grid.on_side(Side::numbered(int(outlet)), 0.5)
                                 : domain.center(),
          mean_outlet_pressure(model, time), model.density * balanced};
}

bool is_balanced(const Model& patch, const Box3& region, int axis) {
  const Model& model = patch.whole();
  const Box3 reach = region.grown(limits::surface_tolerance * model.grid.spacing);
  return reach.contains(model.grid.origin) && reach.contains(model.grid.bounds().high) &&
         !model.grid.periodic[axis] && !is_a_duct_between_outlets(model, axis);
}

Vec3 driving_part(const Model& model, const Box3& region, Vec3 acceleration) {
  for (const int axis : {0, 1, 2}) {
    if (is_balanced(model, region, axis)) acceleration[axis] = 0;
  }
  return acceleration;
}

Vec3 driving_gravity(const Model& model) {
  return model.has_weighty_bodies ? Vec3{}
                                  : driving_part(model, model.whole().grid.bounds(), model.gravity);
}

double outlet_overpressure(const Model& model, int side, double time) {
  return model.boundaries[side].pressure({}, time) - mean_outlet_pressure(model, time);
}

bool outlets_hold_their_pressures(const Model& model) {
  if (model.count_sides(Boundary::Type::outlet) < 2) return false;
  for (int side = 0; side < model.sides(); ++side) {
    const Boundary& boundary = model.boundaries[side];
    if (boundary.type == Boundary::Type::inlet && boundary.velocity.uses('t')) return true;
    if (is_outlet(boundary) &&
        (boundary.pressure.uses('t') || outlet_overpressure(model, side, 0) != 0))
      return true;
  }
  const auto is_a_duct = [&](int axis) { return is_a_duct_between_outlets(model, axis); };
  return std::ranges::any_of(std::array{0, 1, 2}, is_a_duct) &&
         (!model.forces.empty() || (model.gravity != Vec3{} && !model.has_weighty_bodies));
}

}  // namespace wakeline::lattice
