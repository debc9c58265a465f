#include "wakeline/lattice/case/inertia.hpp"

#include <fmt/format.h>

#include "wakeline/geometry/moments.hpp"
#include "wakeline/lattice/case/motions.hpp"
#include "wakeline/lattice/case/scales.hpp"

namespace wakeline::cases {
namespace {

double mass_of(const Node& motion, const lattice::Model& model, const lattice::Body& body) {
  if (const Node* mass = motion.find("mass")) return mass->number;
  const Node* density = motion.find("density");
  const Node& given = density != nullptr ? *density : motion.at("mass_ratio");
  const double volume = model.bulk_of(body).volume;
  if (volume == 0) {
    throw InputError(given.where(), given.path + " gives no mass, as the mesh encloses no volume",
                     "give its mass instead, or close its holes");
  }
  return given.number * (density != nullptr ? 1 : model.density) * volume;
}

/// Of a sphere (Schiller & Naumann 1933), or of a cylinder (White 1991).
double drag_coefficient(double reynolds, bool is_cylinder) {
  if (is_cylinder) return 1 + 10 / std::cbrt(squared(reynolds));
  return std::max(24 / reynolds * (1 + 0.15 * std::pow(reynolds, 0.687)), 0.44);
}

}  // namespace

void read_inertia(const Node& motion, const lattice::Model& model, lattice::Body& body) {
  lattice::Motion& own = *body.motion;
  const Bulk bulk = model.bulk_of(body);
  own.mass = mass_of(motion, model, body);
  own.center_of_mass = point_of(motion, "center_of_mass", body).value_or(bulk.centroid);
  const Vec3 arm = own.center_of_mass - own.pivot;
  own.inertia = bulk.inertia(own.mass, arm);
  const Node* given = motion.find("moment_of_inertia");
  if (given == nullptr) return;

  const double offset = norm(cross3(body.axis, arm)), of_a_point = own.mass * squared(offset),
               uniform = own.moment_of_inertia(body.axis);
  if (given->number <= of_a_point) {
    throw InputError(
        blame({given, &motion}),
        fmt::format("{} = {} is too small for a mass of {:.4g} {} whose centre is {:.4g} m from "
                    "the pivot",
                    given->path, given->number, own.mass, model.is_plane() ? "kg/m" : "kg", offset),
        fmt::format("take it about the pivot, where it is over {:.4g} ({:.4g} for a uniform "
                    "body), or set center_of_mass",
                    of_a_point, uniform));
  }
  Bulk swollen = bulk;
  for (Vec3& row : swollen.spread) row *= (given->number - of_a_point) / (uniform - of_a_point);
  own.inertia = swollen.inertia(own.mass, arm);
}

DofVector added_mass_of(const lattice::Model& model, const lattice::Body& body) {
  const lattice::Motion& motion = *body.motion;
  if (!body.shape.is_endless())
    return model.density * ellipsoid_added_mass(motion.bulk, motion.pivot, body.axis);
  return model.density * model.bulk_of(body).volume / motion.bulk.volume *
         ellipse_added_mass(moments_of(body.outline()), in_plane(motion.pivot));
}

/// The lesser of its terminal speed, and that of a fall through the whole domain without drag.
double falling_speed(const Node& motion, const lattice::Model& model, const lattice::Body& body) {
  if (motion.at("type").text != "free" || model.gravity == Vec3{}) return 0;
  const Bulk bulk = model.bulk_of(body);
  const double mass = mass_of(motion, model, body), displaced = model.density * bulk.volume,
               weight = std::abs(mass - displaced) * norm(model.gravity),
               width = width_in_domain(body, model);
  const bool is_cylinder = body.shape.is_endless();
  const double area = is_cylinder ? width * bulk.volume / body.motion->bulk.volume
                                  : std::numbers::pi / 4 * squared(width);
  double speed = std::sqrt(weight / (model.density * area));
  for (int pass = 0; pass < 40 && speed > 0; ++pass) {
    const double drag = drag_coefficient(speed * width / model.viscosity, is_cylinder);
    speed = std::sqrt(2 * weight / (model.density * area * drag));
  }
  const int down = nearest_axis(model.gravity);
  if (model.grid.periodic[down]) return speed;
  return std::min(
      speed, std::sqrt(2 * weight / (mass + displaced / 2) * model.grid.bounds().size()[down]));
}

}  // namespace wakeline::cases
