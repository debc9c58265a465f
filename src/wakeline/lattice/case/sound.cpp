#include "wakeline/lattice/case/sound.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/motions.hpp"
#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {

/// A fixed pressure is a node of it.
double longest_wave(const lattice::Model& model, int axis) {
  const double width = model.grid.bounds().size()[axis];
  for (const lattice::Body& body : model.bodies) {
    const double inner = body.shape.bounds().size()[axis];
    if (body.hollow && inner <= width) return 2 * inner;
  }
  if (model.grid.periodic[axis]) return width;
  int nodes = 0;
  for (const bool high : {false, true}) {
    const lattice::Boundary& side = model.boundaries[Side{axis, high}.number()];
    if (side.type != lattice::Boundary::Type::outlet) continue;
    if (!side.zou_he && !lattice::outlets_hold_their_pressures(model)) return 0;
    ++nodes;
  }
  return (nodes == 1 ? 4 : 2) * width;
}

/// A turn does so in the main direction in which it swings the centroid.
Vec3 shaking(const lattice::Body& body, const DofVector& frequency, double spacing) {
  Vec3 highest = linear_part(frequency);
  const Vec3 swing = cross3(body.axis, body.motion->bulk.centroid - body.motion->pivot);
  if (norm(swing) > spacing) {
    double& across = highest[nearest_axis(swing)];
    across = std::max(across, frequency[Dof::angle]);
  }
  return highest;
}

void warn_of_resonance(const Node& tables, Case& result) {
  const lattice::Model& model = result.as<LatticeCase>().model;
  const double sound_speed = model.reference_speed / model.mach();
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    if (!model.bodies[i].motion) continue;
    const Vec3 frequency =
        shaking(model.bodies[i], result.as<LatticeCase>().motions[i].frequency, model.grid.spacing);
    const auto share = [&](int axis) {
      return frequency[axis] * longest_wave(model, axis) / sound_speed;
    };
    const int axis = nearest_axis({share(0), share(1), share(2)});
    if (share(axis) <= resonant_share) continue;
    const double slower = rounded_down(model.lattice_speed * resonant_share / share(axis));
    result.warnings.push_back(fmt::format(
        "{} oscillates at {:.3g} Hz, which is {:.2f} of the lowest acoustic mode along {}; above "
        "{}, "
        "reflected sound distorts the loads; {}",
        mover_of(tables.children[i]).path, frequency[axis], share(axis), "xyz"[axis],
        resonant_share,
        slower >= lattice::limits::min_lattice_speed
            ? fmt::format("use lattice.speed = {} or less", slower)
            : "shorten the domain along that axis, or give it an outlet"));
  }
}

std::optional<std::string> resonance_of_wake(const lattice::Model& model, const std::string& body,
                                             double frequency) {
  const int axis = model.axis_across_the_stream();
  const double share = frequency * longest_wave(model, axis) * model.mach() / model.reference_speed;
  if (std::abs(share - 1) > 0.15) return std::nullopt;
  return fmt::format(
      "the lift of body \"{}\" swings at {:.3g} Hz, which is {:.2f} of the lowest acoustic mode "
      "along {}; use lattice.speed = {} or another width",
      body, frequency, share, "xyz"[axis],
      std::max(rounded_down(model.lattice_speed * 0.5 / share),
               lattice::limits::min_lattice_speed));
}

}  // namespace wakeline::cases
