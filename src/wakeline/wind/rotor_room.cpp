#include "wakeline/wind/rotor_room.hpp"

#include "wakeline/wind/kernels/spreading.hpp"
#include "wakeline/wind/turbine/rings.hpp"

namespace wakeline::wind {

std::optional<Vec3> stray_rim(const Model& model, const turbine::Turbine& turbine, double tilt,
                              double ahead) {
  for (const Vec3& spoke : turbine::spokes(turbine.shaft(tilt), 1, 0.01)) {
    const Vec3 rim =
        turbine::along_ground(turbine.hub + turbine.radius() * spoke, -ahead * turbine.downwind(),
                              [&](Vec2 at) { return model.ground_at(at); });
    if (!model.contains(rim, 0)) return rim;
  }
  return std::nullopt;
}

Box3 reach_of(const Model& model, const turbine::Turbine& turbine, double tilt) {
  // The parent's kernel is at least this wide, and must lie under the nest too.
  const double least_width = 1.6 * model.spacing_on(model.anchor_level);
  const auto flattened = [&](const Vec3& point) {
    const double ground = model.ground_at(in_plane(point));
    return in_space(in_plane(point), (point.z() - ground) / model.mesh.view().jacobian(ground));
  };
  Box3 box{flattened(turbine.hub), flattened(turbine.hub)};
  const auto add = [&](const Vec3& point, double width) {
    for (int number = 0; number < 6; ++number) {
      const Side side = Side::numbered(number);
      Vec3 edge = point;
      edge[side.axis] -= side.inward() * kernel_reach * std::max(width, least_width);
      box = box.joined({flattened(edge), flattened(edge)});
    }
  };
  for (const Vec3& spoke : turbine::spokes(turbine.shaft(tilt), 1, 0.05))
    add(turbine.hub + turbine.radius() * spoke, turbine.width);
  if (const turbine::OpenFastModel* coupled = turbine.openfast()) {
    if (coupled->nacelle_drag_area > 0) add(turbine.hub, coupled->nacelle_width);
    if (coupled->tower_width > 0) add(coupled->base, coupled->tower_width);
  }
  const Box3 domain = model.mesh.bounds();
  for (const int axis : {x, y, z}) {
    const bool wraps = box.low[axis] < domain.low[axis] || box.high[axis] > domain.high[axis];
    if (!wraps || !model.mesh.grid().periodic[axis]) continue;
    box.low[axis] = domain.low[axis];
    box.high[axis] = domain.high[axis];
  }
  return box.within(domain);
}

bool is_anchored(const Model& model, const Box3& reach) {
  const Box3 inner = reach.grown(-1e-6 * model.spacing_on(model.anchor_level));
  bool is_inside = model.anchor_level == 0;
  for (const Nest& nest : model.nests) {
    const Box3 box = nest.mesh.bounds();
    if (nest.patch.level > model.anchor_level && box.overlaps(inner)) return false;
    if (nest.patch.level == model.anchor_level) is_inside |= box.encloses(inner);
  }
  return is_inside;
}

}  // namespace wakeline::wind
