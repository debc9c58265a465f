// Images and noise, from which the scenery is made.
#include "wakeline/core/random.hpp"
#include "wakeline/water/picture/scenery.hpp"

namespace wakeline::water {

Paint filtered(const Bitmap& image, Vec2 place, Vec2 footprint) {
  constexpr double reach = 1.5;
  const auto spline = [](double t) { return t < 0.5 ? 0.75 - t * t : squared(reach - t) / 2; };
  const Vec2 center{place.x() * image.size[0] - 0.5, (1 - place.y()) * image.size[1] - 0.5};
  const Vec2 width{clamped(footprint.x() * image.size[0], 1, image.size[0]),
                   clamped(footprint.y() * image.size[1], 1, image.size[1])};
  const Vec2 low = center - reach * width, high = center + reach * width;
  Paint sum;
  double total = 0;
  for (int j = int(std::ceil(low.y())); j < high.y(); ++j) {
    const std::size_t row = std::size_t(std::clamp(j, 0, image.size[1] - 1)) * image.size[0];
    const double row_weight = spline(std::abs(j - center.y()) / width.y());
    for (int i = int(std::ceil(low.x())); i < high.x(); ++i) {
      const std::uint32_t word = image.pixels[row + std::clamp(i, 0, image.size[0] - 1)];
      const double weight = row_weight * spline(std::abs(i - center.x()) / width.x());
      const double share = weight * (word >> 24) * (1.0 / 255);
      sum.color += share * color_of(word);
      sum.opacity += share;
      total += weight;
    }
  }
  return {sum.color / total, sum.opacity / total};
}

TiledNoise::TiledNoise(Cell2 knots, int seed)
    : knots_{std::max(knots[0], 1), std::max(knots[1], 1)} {
  values_.reserve(std::size_t(knots_[0] + 2) * (knots_[1] + 2));
  for (int j = 0; j < knots_[1] + 2; ++j) {
    for (int i = 0; i < knots_[0] + 2; ++i)
      values_.push_back(float(random_at({seed, i % knots_[0], j % knots_[1]})));
  }
}

double TiledNoise::operator()(Vec2 place) const {
  Cell2 knot;
  Vec2 share;
  for (const int axis : {0, 1}) {
    const double laps = place[axis] + 16;  // which is positive, so that a cast rounds it down
    const double among = (laps - int(laps)) * knots_[axis];
    knot[axis] = int(among);
    share[axis] = squared(among - knot[axis]) * (3 - 2 * (among - knot[axis]));
  }
  const float* below = &values_[std::size_t(knot[1]) * (knots_[0] + 2) + knot[0]];
  const auto along = [&](const float* row) { return row[0] + share.x() * (row[1] - row[0]); };
  return along(below) + share.y() * (along(below + knots_[0] + 2) - along(below));
}

std::vector<float> froth_grain() {
  const TiledNoise specks({173, 173}, 1), holes({43, 43}, 2), clumps({23, 23}, 3);
  std::vector<float> grain;
  grain.reserve(grain_side * grain_side);
  for (int j = 0; j < grain_side; ++j) {
    for (int i = 0; i < grain_side; ++i) {
      const Vec2 place = Vec2{double(i), double(j)} / grain_side;
      const Vec2 askew{place.x() + place.y(), place.y() - place.x()};
      grain.push_back(float(std::max(
          0.95 + 0.55 * specks(place) - 0.75 * std::abs(holes(askew)) + 0.25 * clumps(place),
          0.0)));
    }
  }
  return grain;
}

}  // namespace wakeline::water
