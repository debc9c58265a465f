#include "wakeline/lattice/patch_model.hpp"

namespace wakeline::lattice {
namespace {

Body shifted(Body body, const Vec3& by) {
  if (by == Vec3{}) return body;
  body.shape = body.shape.shifted(by);
  body.surface_velocity = body.surface_velocity.shifted(by);
  if (body.motion) {
    for (Vec3* point :
         {&body.motion->pivot, &body.motion->center_of_mass, &body.motion->bulk.centroid})
      *point += by;
  }
  return body;
}

/// Its domain, sides and fields, without the things in it.
Model shifted_domain(Model model, const Vec3& by) {
  model.grid.origin += by;
  for (Boundary& side : model.boundaries) side.velocity = side.velocity.shifted(by);
  model.initial_velocity = model.initial_velocity.shifted(by);
  for (Force& force : model.forces) force.region = force.region.shifted(by);
  model.bodies.clear();
  model.probes.clear();
  model.sensors.clear();
  return model;
}

bool descends_from(std::span<const Patch> patches, int patch, int ancestor) {
  while (patch > ancestor) patch = patches[patch].parent;
  return patch == ancestor;
}

}  // namespace

int patch_at(std::span<const Patch> patches, const Vec3& point) {
  int finest = 0;
  for (int n = 1; n < std::ssize(patches); ++n) {
    const Patch& patch = patches[n];
    const Box3 box = patch.grid.bounds();
    bool is_inside = patch.parent == finest;
    for (int number = 0; number < 6; ++number) {
      const Side side = Side::numbered(number);
      const double depth = side.inward() * (point - (side.high ? box.high : box.low))[side.axis];
      if (ends_inside(patches[patch.parent].grid, patch.in_parent, side))
        is_inside = is_inside && depth > 0.75 * patch.grid.spacing;
    }
    if (is_inside) finest = n;
  }
  return finest;
}

Model moved_to_origin(const Model& model) {
  const Vec3 by = Vec3{} - model.grid.origin;
  Model moved = shifted_domain(model, by);
  for (const Body& body : model.bodies) moved.bodies.push_back(shifted(body, by));
  return moved;
}

PatchModel model_of_patch(const Model& whole, int index) {
  const std::vector<Patch> patches = whole.patches();
  const Patch& patch = patches[index];
  const Vec3 by = Vec3{} - patch.grid.origin;
  PatchModel part{shifted_domain(whole.on_level(patch.level), by)};
  Model& model = part.model;
  model.setting = {patch, std::make_shared<const Model>(model)};
  model.grid = patch.grid;
  model.grid.origin = {};
  for (int number = 0; number < model.sides() && index > 0; ++number) {
    if (ends_inside(patches[patch.parent].grid, patch.in_parent, Side::numbered(number)))
      model.boundaries[number] = {.type = Boundary::Type::interface};
  }
  for (const Patch& child : patches) {
    if (child.parent == index) model.setting.covered.push_back(child.in_parent);
  }

  for (int n = 0; n < std::ssize(whole.bodies); ++n) {
    const Body& body = whole.bodies[n];
    if (!descends_from(patches, body.patch, index)) continue;
    if (body.patch == index) part.bodies.push_back(n);
    (body.patch == index ? model.bodies : model.setting.inner_bodies).push_back(shifted(body, by));
  }
  for (int n = 0; n < std::ssize(whole.probes); ++n) {
    if (patch_at(patches, whole.probes[n].at) != index) continue;
    part.probes.push_back(n);
    model.probes.push_back({whole.probes[n].name, whole.probes[n].at + by});
  }
  for (int n = 0; n < std::ssize(whole.sensors); ++n) {
    if (!whole.sensors[n].region.overlaps(patch.grid.bounds())) continue;
    part.sensors.push_back(n);
    model.sensors.push_back({whole.sensors[n].name, whole.sensors[n].region.shifted(by)});
  }
  return part;
}

}  // namespace wakeline::lattice
