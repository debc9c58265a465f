#include "wakeline/core/random.hpp"
#include "wakeline/water/picture/scenery.hpp"

namespace wakeline::water {
namespace {

int wrapped(int index, int count) { return (index % count + count) % count; }

/// Rippled sand with drifts of pebbles, which joins itself at the floor's edges. Lengths are in
/// units.
class Shallows {
 public:
  explicit Shallows(const Optics& optics)
      : optics_(optics), span_(optics.floor / optics.unit), pixel_(optics.pixel / optics.unit) {}

  std::vector<std::uint32_t> pixels() const {
    std::vector<std::uint32_t> all;
    all.reserve(std::size_t(optics_.pixels[0]) * optics_.pixels[1]);
    for (int j = 0; j < optics_.pixels[1]; ++j) {
      for (int i = 0; i < optics_.pixels[0]; ++i) all.push_back(word_of(sand(place_of(i, j))));
    }
    // Gravel first, so that the larger stones lie on it.
    int seed = 0;
    for (const auto& [radius, gap] : {std::pair{1.0, 3.4}, {2.0, 5.2}, {3.6, 11.0}, {6.5, 40.0}}) {
      for (int n = int(span_.x() * span_.y() / squared(gap)); n > 0; --n)
        lay_pebble(++seed, radius, all);
    }
    return all;
  }

  /// As a share of the usual. Pebbles gather in the hollows.
  double depth(Vec2 place) const { return 1 + 0.3 * banks_(place) + 0.12 * drifts_(askew(place)); }
  Vec2 place_of(int i, int j) const {
    return {(i + 0.5) / optics_.pixels[0], (j + 0.5) / optics_.pixels[1]};
  }

 private:
  TiledNoise noise(double length, int seed) const {
    return {{int(span_.x() / length), int(span_.y() / length)}, seed};
  }
  /// So that two noises do not share their axes.
  static Vec2 askew(Vec2 place) { return {place.x() + place.y(), place.y()}; }

  Vec3 sand(Vec2 place) const {
    constexpr double ripple_length = 13;
    const double drift = drifts_(place), patch = patches_(askew(place));
    const double ripples = std::round(0.9 * span_.x() / ripple_length) * place.x() +
                           std::round(0.4 * span_.y() / ripple_length) * place.y() + 1.5 * drift +
                           0.45 * patch + 4;
    const double rise = 2 * (ripples - int(ripples)) - 1;
    const double relief = 4 * rise * (1 - std::abs(rise)) * (0.6 - 0.4 * banks_(place));
    const double grain = grains_(place) / std::max(pixel_, 1.0);
    return (1 + 0.07 * relief + 0.035 * patch + 0.075 * grain) * color_of(0xd2c4a0);
  }

  void lay_pebble(int seed, double usual_radius, std::vector<std::uint32_t>& pixels) const {
    constexpr std::array<std::uint32_t, 8> stones{0xa8a494, 0xc0b090, 0x8c8c84, 0xd0c0a0,
                                                  0xece4d4, 0xb89874, 0x98a080, 0xccac80};
    const auto random = [&](int which) { return random_at({seed, which}); };
    const Vec2 place{0.5 + 0.5 * random(0), 0.5 + 0.5 * random(1)};
    const double crowding = clamped(2.6 * (depth(place) - 0.93) + 0.2 * patches_(place), 0, 1);
    if (std::abs(random(2)) > 0.014 + squared(crowding)) return;

    const double radius = usual_radius * (1 + 0.35 * random(3)) / pixel_;
    const double narrowing = 1.35 + 0.3 * random(4), egg = 0.18 * random(5);
    const Vec2 axis = rotated({1, 0}, 4 * random(6));
    const Vec3 stone = (1 + 0.12 * random(7)) * color_of(stones[seed % stones.size()]);
    const auto distance = [&](Vec2 way) {
      const double along = dot(way, axis) / radius;
      return norm(
          Vec2{along, cross(axis, way) / radius * narrowing * (1 + egg * clamped(along, -1, 1))});
    };
    const Vec2 center{place.x() * optics_.pixels[0], place.y() * optics_.pixels[1]};
    const int reach = int(1.6 * radius) + 1;
    const double visible = std::min(squared(radius), 1.0);
    for (int j = int(center.y()) - reach; j <= int(center.y()) + reach; ++j) {
      const std::size_t row = std::size_t(wrapped(j, optics_.pixels[1])) * optics_.pixels[0];
      for (int i = int(center.x()) - reach; i <= int(center.x()) + reach; ++i) {
        const Vec2 way = Vec2{i + 0.5, j + 0.5} - center;
        const double out = distance(way);
        const double cover = visible * clamped(0.5 + (1 - out) * radius / 1.6, 0, 1);
        const double shadow =
            visible * clamped(2.2 * (1.25 - distance(way - 0.3 * radius * Optics::sunlight)), 0, 1);
        if (cover + shadow == 0) continue;
        const double light = 1.02 - 0.24 * dot(way, Optics::sunlight) / radius -
                             0.2 * squared(squared(out)) + 0.06 * grains_(place_of(i, j));
        std::uint32_t& pixel = pixels[row + wrapped(i, optics_.pixels[0])];
        pixel =
            word_of(Paint{cover * light * stone, cover}.over((1 - 0.3 * shadow) * color_of(pixel)));
      }
    }
  }

  const Optics& optics_;
  Vec2 span_;
  double pixel_;
  TiledNoise banks_ = noise(210, 1), drifts_ = noise(75, 2), patches_ = noise(24, 3),
             grains_ = noise(0.8, 4);
};

/// The floor's pixels: a colour or the shallows, then any image, and the water's tint over all.
std::vector<std::uint32_t> tinted_bed(const Look& look, const Optics& optics) {
  const auto [columns, rows] = optics.pixels;
  const Shallows shallows(optics);
  std::vector<std::uint32_t> pixels =
      look.bed_color ? std::vector(std::size_t(columns) * rows, *look.bed_color)
                     : shallows.pixels();
  // The image covers the floor, and keeps its shape.
  Vec2 shown{1, 1};
  if (look.bed_image) {
    shown = {optics.floor.x() / look.bed_image->size[0],
             optics.floor.y() / look.bed_image->size[1]};
    shown = shown / std::max(shown.x(), shown.y());
  }
  const Vec3 tint = color_of(look.palette.tint);
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      std::uint32_t& pixel = pixels[std::size_t(j) * columns + i];
      const Vec2 place = shallows.place_of(i, j);
      Vec3 color = color_of(pixel);
      if (look.bed_image) {
        color = filtered(*look.bed_image,
                         {0.5 + shown.x() * (place.x() - 0.5), 0.5 + shown.y() * (place.y() - 0.5)},
                         {shown.x() / columns, shown.y() / rows})
                    .over(color);
      }
      const double grey = (color[0] + color[1] + color[2]) / 3;
      // The tint to the power of the depth, to first order.
      const double deeper = look.bed_color || look.bed_image ? 0 : shallows.depth(place) - 1;
      for (const int c : {0, 1, 2})
        color[c] = (grey + look.palette.saturation * (color[c] - grey)) * tint[c] *
                   (1 - 1.4 * deeper * (1 - tint[c]));
      pixel = word_of(color);
    }
  }
  return pixels;
}

}  // namespace

Bed::Bed(const Model& model, const Optics& optics)
    : border(border_for(optics)),
      size{optics.pixels[0] + 2 * border, optics.pixels[1] + 2 * border} {
  const std::vector<std::uint32_t> floor = tinted_bed(model.look, optics);
  // By axis: the pixel of the floor that each shows, from one before the first.
  std::array<std::vector<int>, 2> sources;
  for (const int axis : {0, 1}) {
    const int count = optics.pixels[axis];
    for (int n = -border - 1; n <= count + border; ++n)
      sources[axis].push_back(model.look.bed_drifts ? wrapped(n, count)
                                                    : std::clamp(n, 0, count - 1));
  }
  const auto at = [&](int i, int j) {
    return floor[std::size_t(sources[1][j + 1]) * optics.pixels[0] + sources[0][i + 1]];
  };
  const auto gradient = [](std::uint32_t behind, std::uint32_t ahead) {
    const auto brightness = [](std::uint32_t word) {
      return int((word >> 16 & 0xff) + (word >> 8 & 0xff) + (word & 0xff));
    };
    const float steps = float(brightness(ahead) - brightness(behind)) /
                        (float(brightness(ahead) + brightness(behind) + 1) * gradient_step);
    return std::uint32_t(std::clamp(int(steps + 128.5F) - 128, -7, 7)) & 0xf;
  };
  pixels.reserve(std::size_t(size[0]) * size[1]);
  for (int j = 0; j < size[1]; ++j) {
    for (int i = 0; i < size[0]; ++i) {
      pixels.push_back(gradient(at(i, j - 1), at(i, j + 1)) << 28 |
                       gradient(at(i - 1, j), at(i + 1, j)) << 24 | at(i, j));
    }
  }
}

}  // namespace wakeline::water
