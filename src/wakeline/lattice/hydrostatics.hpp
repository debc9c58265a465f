#pragma once

#include <span>
#include <vector>

#include "wakeline/lattice/model.hpp"

// On the lattice, pressure is density. So the pressure that moves no fluid is kept off it, and
// added to the results: the outlets' mean pressure, and the fluid's weight. All is in SI units.
namespace wakeline::lattice {

struct HydrostaticPressure {
  Vec3 origin;
  double at_origin = 0;
  Vec3 gradient;

  double operator()(Vec3 point) const { return at_origin + dot(gradient, point - origin); }
};

/// Each force's acceleration, as its formula gives it.
std::vector<Vec3> accelerations_at(const Model& model, double time);

/// With the forces at these `accelerations`.
HydrostaticPressure hydrostatic_pressure(const Model& patch, std::span<const Vec3> accelerations,
                                         double time);

/// Whether a pressure balances a force on `region` along `axis`. It does if the region is the whole
/// domain, unless the axis is periodic or that of a duct between two outlets.
bool is_balanced(const Model& patch, const Box3& region, int axis);

/// The part of an acceleration that no pressure balances.
Vec3 driving_part(const Model& model, const Box3& region, Vec3 acceleration);

/// The same of gravity.
Vec3 driving_gravity(const Model& model);

/// An outlet's pressure, minus the mean over all outlets.
double outlet_overpressure(const Model& model, int side, double time);

/// Whether the outlets must have fixed pressures and no impedance. They must if a flow is driven
/// from one to another, or a changing one is shared among them: an impedance would act as extra
/// length.
bool outlets_hold_their_pressures(const Model& model);

}  // namespace wakeline::lattice
