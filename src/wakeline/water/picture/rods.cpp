#include "wakeline/water/picture/rods.hpp"

#include "wakeline/water/rower.hpp"

namespace wakeline::water {
namespace {

constexpr std::uint32_t ash = 0xd8b880, blade_paint = 0xf2efe6, wet_blade = 0xb8dcd8,
                        steel = 0xb4bac0, skin = 0xd49a74, shirt = 0xc8382c, shorts = 0x1c2636,
                        hair = 0x4a3020;

/// An oar from its blade to its handle. The rest of its size follows from `outboard`, the distance
/// from the blade to the oarlock.
struct OarLine {
  Vec2 blade, outward;
  double outboard;

  OarLine(const Model& model, const Event& oar, double its_outboard)
      : blade(model.in_metres(oar.place)),
        outward(rotated({1, 0}, radians(oar.azimuth))),
        outboard(its_outboard) {}

  Vec2 at(double share) const { return blade - share * outboard * outward; }
  Vec2 lock() const { return at(1); }
  Vec2 handle() const { return at(1.47); }

  /// From above, a square blade shows little more than its edge.
  void add(const Event& oar, std::vector<Rod>& rods) const {
    const double flat = std::abs(std::sin(radians(oar.roll))), thickness = 0.015 * outboard;
    const bool is_wet = oar.power > 0 && flat < 0.9;
    const double width = std::lerp(0.03, 0.056, flat) * outboard;
    rods.push_back({.from = at(0.13),
                    .to = at(-0.13),
                    .radius = 0.78 * width,
                    .end_radius = width,
                    .color = is_wet ? wet_blade : blade_paint,
                    .opacity = is_wet ? 0.75 : 1,
                    .roundness = 0.1,
                    .bluntness = 1.6,
                    .casts_shadow = true});
    rods.push_back({.from = at(1.52),
                    .to = at(0.02),
                    .radius = 1.15 * thickness,
                    .end_radius = 0.8 * thickness,
                    .color = ash,
                    .casts_shadow = true});
  }
};

/// The sculler faces the stern, and follows the handles: first with the legs, and then the arms.
void add_sculler(const Rower& rower, const std::array<OarLine, 2>& oars, bool is_upper,
                 std::vector<Rod>& rods) {
  const double size = rower.reach / 2.3;  // of a real sculler
  const Vec2 ahead = rotated({size, 0}, rower.heading);
  const auto at = [&](double along, double across) {
    return rower.center + rotated({along, across}, ahead);
  };
  const auto limb = [&](Vec2 from, Vec2 to, double radius, double end_radius, std::uint32_t color) {
    rods.push_back({from, to, size * radius, size * end_radius, color});
  };
  const double hands = dot(oars[0].handle() - rower.center, ahead) / squared(size);
  const double drawn = clamped(hands + 0.57, 0, 1);
  const double seat = 0.05 + 0.42 * drawn * (2 - drawn);
  const double shoulders = hands + 0.56 - 0.3 * drawn * drawn * drawn;
  for (const int side : {1, -1}) {
    const OarLine& oar = oars[side > 0 ? 0 : 1];
    if (!is_upper) {
      const Vec2 knee = at((seat - 0.45) / 2, side * 0.085);
      for (const double along : {-0.3, 0.3})
        limb(at(along, side * 0.24), oar.lock(), 0.014, 0.012, steel);
      limb(at(-0.47, side * 0.07), at(-0.56, side * 0.09), 0.05, 0.045, blade_paint);
      limb(at(-0.45, side * 0.07), knee, 0.04, 0.06, skin);
      limb(knee, at(seat, side * 0.09), 0.06, 0.085, skin);
      limb(0.5 * (knee + at(seat, side * 0.09)), at(seat, side * 0.09), 0.077, 0.1, shorts);
      continue;
    }
    const Vec2 shoulder = at(shoulders, side * 0.2), hand = oar.handle();
    const double bend =
        std::sqrt(std::max(squared(0.27) - squared(norm(hand - shoulder) / size / 2), 0.0));
    const Vec2 elbow = 0.5 * (shoulder + hand) + rotated({0.3 * bend, side * bend}, ahead);
    limb(hand, elbow, 0.034, 0.043, skin);
    limb(elbow, shoulder, 0.043, 0.058, skin);
  }
  if (!is_upper) return;
  limb(at(seat, 0), at(shoulders, 0), 0.14, 0.13, shirt);
  limb(at(shoulders, -0.11), at(shoulders, 0.11), 0.105, 0.105, shirt);
  limb(at(shoulders - 0.09, 0), at(shoulders - 0.05, 0), 0.06, 0.075, skin);
  limb(at(shoulders - 0.05, 0), at(shoulders - 0.01, 0), 0.082, 0.088, hair);
}

}  // namespace

void add_oar(const Model& model, const Event& oar, std::vector<Rod>& rods) {
  constexpr double outboard = 12;  // in the blade's radii
  OarLine(model, oar, outboard * model.pointer_radius).add(oar, rods);
}

void add_rower(const Model& model, const Rower& rower, double time, std::vector<Rod>& rods) {
  constexpr double feathering = 0.16;  // s; the water feels it at once, but the eye should not
  constexpr int samples = 9;
  std::array<Event, 2> blades{oar_of(rower, 1, time, model.size()),
                              oar_of(rower, -1, time, model.size())};
  double roll = 0;
  for (int n = 0; n < samples; ++n)
    roll += oar_of(rower, 1, time + feathering * (n / (samples - 1.0) - 0.5), model.size()).roll /
            samples;
  const double outboard = (1 - lock_share) * rower.reach;
  const std::array oars{OarLine(model, blades[0], outboard), OarLine(model, blades[1], outboard)};
  const bool has_boat = std::ranges::any_of(model.hulls, [&](const Hull& hull) {
    return !hull.is_hollow && hull.shape.signed_distance(rower.center) < 0;
  });
  if (has_boat) add_sculler(rower, oars, false, rods);
  for (const int n : {0, 1}) {
    blades[n].roll = roll;
    oars[n].add(blades[n], rods);
  }
  if (has_boat) add_sculler(rower, oars, true, rods);
}

}  // namespace wakeline::water
