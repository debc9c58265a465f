#include "wakeline/core/random.hpp"
#include "wakeline/water/picture/scenery.hpp"

namespace wakeline::water {
namespace {

Box2 own_bounds(const Hull& hull) { return hull.shape.placed({}).bounds(); }

bool has_deck(const Hull& hull) { return hull.image || hull.is_boat; }

/// The cells of a grid over the floor that a box in metres touches, as the first and the end.
std::array<Cell2, 2> cells_under(const Box2& box, Cell2 grid, Vec2 floor) {
  std::array<Cell2, 2> ends{};
  for (const int axis : {0, 1}) {
    ends[0][axis] = int(clamped(box.low[axis] / floor[axis] * grid[axis], 0, grid[axis]));
    ends[1][axis] = int(clamped(box.high[axis] / floor[axis] * grid[axis] + 1, 0, grid[axis]));
  }
  return ends;
}

/// One hull from above: its image, or else a wooden boat that is decked at both ends.
class Deck {
 public:
  Deck(const Hull& hull, double pixel)
      : hull_(hull),
        box_(own_bounds(hull)),
        pixel_(pixel),
        keel_(box_.size().x() >= box_.size().y() ? 0 : 1),
        beam_(box_.size()[1 - keel_]) {}

  Paint at(Vec2 place) const {
    const double cover = edge(inside(place));
    if (cover == 0) return {};
    if (!hull_.image) return {cover * boat(place), cover};
    const Vec2 own = own_place(place) - box_.low, size = box_.size();
    const Paint paint = filtered(*hull_.image, {own.x() / size.x(), own.y() / size.y()},
                                 {pixel_ / size.x(), pixel_ / size.y()});
    return {cover * paint.color, cover * paint.opacity};
  }

 private:
  Vec2 own_place(Vec2 place) const {
    return rotated(place - hull_.shape.pose().center, -hull_.shape.pose().angle);
  }
  /// The next three are in beams.
  Vec2 along_and_across(Vec2 place) const {
    const Vec2 own = (own_place(place) - box_.center()) / beam_;
    return {own[keel_], own[1 - keel_]};
  }
  double inside(Vec2 place) const {
    // An ellipse understates the distance near its ends, which its gradient shows.
    const double distance = hull_.shape.signed_distance(place), step = 1e-3 * beam_;
    if (distance > pixel_) return -distance / beam_;
    const Vec2 rise{hull_.shape.signed_distance(place + Vec2{step, 0}) - distance,
                    hull_.shape.signed_distance(place + Vec2{0, step}) - distance};
    return -distance / beam_ / clamped(norm(rise) / step, 0.05, 1);
  }
  double inside_cockpit(Vec2 place) const {
    const double ends = 0.24 * box_.size()[keel_] / beam_;
    const Vec2 own = along_and_across(place);
    return std::min(inside(place) - 0.11, ends - std::abs(own.x()) - 1.5 * squared(own.y()));
  }
  /// From 0 to 1 as a distance in beams passes 0, within a pixel or else `width`.
  double edge(double distance, double width = 0) const {
    return clamped(0.5 + distance / std::max(width, pixel_ / beam_), 0, 1);
  }

  Vec3 planks(Vec2 own, std::uint32_t wood, double width) const {
    const double across = own.y() / width, plank = std::floor(across);
    const double seam = width * (0.5 - std::abs(across - plank - 0.5));
    const double fineness = std::min(0.02 * beam_ / pixel_, 1.0);
    return (1 + 0.07 * random_at({std::int64_t(plank)}) +
            0.09 * fineness * grain_({own.x() / 40 - std::floor(own.x() / 40), own.y() / 2}) -
            0.3 * fineness * edge(0.006 - seam)) *
           color_of(wood);
  }

  Vec3 boat(Vec2 place) const {
    const auto mixed = [](const Vec3& from, const Vec3& to, double share) {
      return from + share * (to - from);
    };
    const Vec2 own = along_and_across(place), to_sun = -beam_ * Optics::sunlight;
    const double depth = inside(place), cockpit = inside_cockpit(place);
    // From −1 to 1, as the nearest side faces away from the sun or toward it.
    const double facing =
        clamped((inside(place - 0.04 * to_sun) - inside(place + 0.04 * to_sun)) / 0.08, -1, 1);

    Vec3 color =
        (1 + 0.2 * facing * clamped(1.3 - 2.6 * depth, 0, 1)) * planks(own, 0x9c5c2c, 0.125);
    const double rib = std::abs(std::remainder(own.x(), 0.42));
    const Vec3 boards = mixed(planks(own, 0xa88858, 0.16), color_of(0x7c5a34), edge(0.025 - rib));
    const double sunlit = edge(inside_cockpit(place + 0.2 * to_sun), 0.05);
    color = mixed(color, (0.42 + 0.45 * sunlit + 0.13 * edge(cockpit - 0.08, 0.16)) * boards,
                  edge(cockpit));
    color = mixed(color, (1 + 0.1 * facing) * color_of(0xdcb478),
                  edge(0.02 - std::abs(cockpit + 0.015)));
    color = mixed(color, (0.9 + 0.16 * facing) * color_of(0xf0e8d8), edge(0.055 - depth));
    return (1 - 0.45 * edge(0.014 - depth)) * color;
  }

  const Hull& hull_;
  Box2 box_;
  double pixel_;
  int keel_;  ///< the axis that it lies along
  double beam_;
  TiledNoise grain_{{50, 110}, 5};
};

}  // namespace

Decks::Decks(const Model& model, const Optics& optics) {
  std::optional<Box2> bounds;
  for (const Hull& hull : model.hulls) {
    if (has_deck(hull)) bounds = hull.shape.bounds().joined(bounds.value_or(hull.shape.bounds()));
  }
  if (!bounds) return;
  const auto pixels_under = [&](const Box2& box) {
    return cells_under(box.grown(optics.pixel), optics.pixels, optics.floor);
  };
  const auto [first, end] = pixels_under(*bounds);
  corner = first;
  size = {end[0] - first[0], end[1] - first[1]};
  pixels.resize(std::size_t(size[0]) * size[1]);

  for (const Hull& hull : model.hulls) {
    if (!has_deck(hull)) continue;
    const Deck deck(hull, optics.pixel);
    const auto [low, high] = pixels_under(hull.shape.bounds());
    for (int j = low[1]; j < high[1]; ++j) {
      for (int i = low[0]; i < high[0]; ++i) {
        const Paint paint = deck.at(optics.center(optics.pixels, {i, j}));
        std::uint32_t& pixel = pixels[std::size_t(j - corner[1]) * size[0] + i - corner[0]];
        const double opacity = 255 * paint.opacity + (1 - paint.opacity) * (pixel >> 24);
        pixel = std::uint32_t(std::lrint(opacity)) << 24 | word_of(paint.over(color_of(pixel)));
      }
    }
  }
}

std::vector<float> distances_to_decks(const Model& model, const Optics& optics, double reach) {
  std::vector<float> distances(std::size_t(optics.texels[0]) * optics.texels[1], float(reach));
  for (const Hull& hull : model.hulls) {
    if (!has_deck(hull)) continue;
    const auto [low, high] =
        cells_under(hull.shape.bounds().grown(reach * optics.texel), optics.texels, optics.floor);
    for (int j = low[1]; j < high[1]; ++j) {
      for (int i = low[0]; i < high[0]; ++i) {
        float& nearest = distances[std::size_t(j) * optics.texels[0] + i];
        nearest = std::min(
            nearest,
            float(hull.shape.signed_distance(optics.center(optics.texels, {i, j})) / optics.texel));
      }
    }
  }
  return distances;
}

}  // namespace wakeline::water
