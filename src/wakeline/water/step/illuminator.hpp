#pragma once

#include "wakeline/water/kernels/bloom.hpp"
#include "wakeline/water/kernels/picture.hpp"
#include "wakeline/water/picture/frame.hpp"
#include "wakeline/water/step/fields.hpp"
#include "wakeline/water/step/planes.hpp"

namespace wakeline::water {

/// The fields that a picture shows.
template <class Real>
struct Seen {
  View<Real> height, pressure, dye, bloom, foam, nearness;
};

/// `rod` on a grid with cells of this size, and the sites within `margin` of it.
inline std::pair<PlacedRod, Range> lay_rod(const Rod& rod, Vec2 from, Vec2 to, double cell,
                                           Cell2 grid, double margin) {
  const double length = std::max(norm(to - from), 1e-3);
  const double widest = std::max(rod.radius, rod.end_radius) / cell;
  return {
      {pair_of<float>(from), pair_of<float>((to - from) / length), float(length),
       float(rod.radius / cell), float((rod.end_radius - rod.radius) / cell / length),
       float(rod.bluntness)},
      part_of({0, 0, grid[x], grid[y]}, Box2{from, from}.joined({to, to}).grown(widest + margin))};
}

/// Traces the light through the water, and leaves the layers.
template <class Launcher>
class Illuminator {
 public:
  Illuminator(const Model& model, const Optics& optics, Launcher& launcher)
      : model_(model), optics_(optics), launcher_(launcher) {
    for (Plane* plane :
         {&surface_, &lens_, &layers_.slope.front(), &layers_.slope.back(), &layers_.light,
          &layers_.froth, &layers_.wall, &layers_.relief, &layers_.glow})
      *plane = planes_.make(optics.texels);
    for (const int axis : {x, y}) {
      modes_[axis] = planes_.make({optics.texels[axis], Swell::modes},
                                  [&](int place, int n) { return swell_.mode(axis, n, place); });
    }
    row_sums_ = planes_.make({optics.texels[y], Swell::modes});
    grain_ = planes_.make({grain_side, grain_side}, [grain = froth_grain()](int i, int j) {
      return grain[j * grain_side + (i + grain_side) % grain_side];
    });
    const auto decks = distances_to_decks(model_, optics, 2 * (Shading::wall_reach + cell()));
    deck_distance_ = planes_.make(optics.texels, [&](int i, int j) {
      return decks[std::size_t(j) * optics.texels[x] + std::clamp(i, 0, optics.texels[x] - 1)];
    });
    for (Plane& half : halves_) {
      if (glows()) half = planes_.make({(optics.texels[x] + 1) / 2, (optics.texels[y] + 1) / 2});
    }
  }

  bool glows() const { return model_.look.palette.glow != 0; }

  template <class Real>
  const Layers& illuminate(const Seen<Real>& fields, const Moment& moment) {
    const Seen<float> seen{on_texels(fields.height, 0),
                           on_texels(fields.pressure, 1),
                           on_texels(fields.dye, 2),
                           on_texels(fields.bloom, 3),
                           model_.has_foam ? on_texels(fields.foam, 4) : Plane{},
                           on_texels(fields.nearness, 5)};
    sum_swell(moment.time);
    focus(seen);
    find_layers(seen, moment.time);
    cast_shadows(moment.rods);
    if (glows()) blur_bloom(seen.bloom);
    return layers_;
  }

 private:
  /// In units: how far the sun moves caustics and shadows, and how soft and wavy the latter are.
  static constexpr double slant = 7, shadow = 21, penumbra = 4, wobble = 11;

  /// These give a length in texels.
  double units(double count) const { return count * optics_.unit / optics_.texel; }
  double cell() const { return model_.grid.spacing / optics_.texel; }
  Cell2 down_sun(double count) const {
    const Vec2 way = units(count) * Optics::sunlight;
    return {int(std::ceil(way.x())), int(std::floor(way.y()))};
  }
  float per_penumbra() const { return float(1 / std::max(units(penumbra), 1.5)); }
  Range texels() const { return surface_.range(); }

  template <class Real>
  Plane on_texels(const View<Real>& field, int slot) {
    Plane cells{};
    if constexpr (std::is_same_v<Real, float>) {
      cells = field;
    } else {
      if (narrowed_[slot].origin == nullptr) narrowed_[slot] = planes_.make(model_.grid.cells);
      cells = narrowed_[slot];
      launcher_.for_each_cell(field.range(), NarrowToFloat{field, cells}, anywhere);
    }
    if (optics_.texels == model_.grid.cells) return cells;
    if (resampled_[slot].origin == nullptr) resampled_[slot] = planes_.make(optics_.texels);
    launcher_.for_each(
        texels(), anywhere,
        Resample{cells, resampled_[slot], Stretch::between(model_.grid.cells, optics_.texels)});
    return resampled_[slot];
  }

  void sum_swell(double time) {
    swell_.find_amplitudes(time, {amplitudes_.on_host(), amplitudes_.size()});
    amplitudes_.queue_upload(amplitudes_.size());
    launcher_.for_each(
        {-PlaneStore::margin, 0, optics_.texels[y] + PlaneStore::margin, Swell::modes}, anywhere,
        SumSwellRows{amplitudes_.on_device(), modes_[y], row_sums_});
  }

  /// Leaves the surface, and the potential in place of the lens. They reach past the floor toward
  /// the sun, whose light comes in from there.
  void focus(const Seen<float>& seen) {
    constexpr double gravity = 9.81;
    // Shares of the real heights, set by eye, and the tallest that is drawn, in units.
    constexpr double ripples = 2, dimples = 0.24, tallest = 2.2;
    constexpr int reach = LensBlur::reach, pack = Sheet::widest_pack;
    const double variance = std::max(2 * squared(units(1)), 1.0);
    // A steeper swell is given shallower water, so that it stays in focus.
    const double lever = units(Optics::lever) / std::max(model_.look.swell / 1.3, 1.0);
    const double shore = std::min(units(7) / cell() + 1, Scheme::horizon / 2.0),
                 edge = units(12) + 2;
    LensBlur blur{};
    for (int n = 0; n <= reach; ++n) blur.weights[n] = float(std::exp(-n * n / (2 * variance)));

    const auto [columns, rows] = optics_.texels;
    const int top = rows - down_sun(slant)[y] + 1, bottom = -3 * rows_at_once;
    static_assert(reach <= -bottom && reach < pack && slant * Optics::sunlight.x() + 2 < pack);
    static_assert(2 - slant * Optics::sunlight.y() + reach + rows_at_once <= PlaneStore::margin);
    launcher_.for_each(
        {-2 * pack, bottom, columns + reach, top + reach}, anywhere,
        RaiseSurface{
            .modes = modes_[x],
            .row_sums = row_sums_,
            .ripples = seen.height,
            .pressure = seen.pressure,
            .nearness = seen.nearness,
            .surface = surface_,
            .lens = lens_,
            .ripple_height = float(ripples * cell()),
            .dimple_depth = float(dimples * squared(model_.unit_speed()) / gravity / optics_.texel),
            .per_tallest = float(1 / units(tallest)),
            .power = float(-lever / variance / std::numbers::ln2),
            .clear_of_solids = pair_of<float>(Vec2{-1, Scheme::horizon - 1.0} / shore),
            .clear_of_edges = pair_of<float>(Vec2{1, -cell()} / edge)});
    launcher_.for_each({-pack, bottom, columns, top + reach}, rows_at_once,
                       BlurLensAcross{lens_, layers_.light, blur});
    launcher_.for_each(
        {-pack, 0, columns, top}, reach + rows_at_once,
        FindPotential{layers_.light, lens_, blur, float(variance * std::numbers::ln2)});
  }

  void find_layers(const Seen<float>& seen, double time) {
    // A spline thins a wall, and the cells that it blocks reach beyond its outline.
    constexpr double fattening = 0.4;
    const SolidDistance distance{seen.nearness, float(cell()),
                                 float((Scheme::horizon - fattening) * cell())};
    Cell2 drift{};
    for (const int axis : {x, y})
      drift[axis] =
          int(std::round(std::remainder(-time * model_.carrier[axis] / optics_.texel, grain_side)));
    launcher_.for_each(
        texels(), std::max(+LensBlur::reach, 1 - down_sun(slant)[y]) + rows_at_once,
        FindLayers{{surface_, lens_, distance, layers_.slope, layers_.light, down_sun(slant),
                    down_sun(shadow), per_penumbra(), float(units(wobble)),
                    float(units(5 * shadow / 6 + wobble / 2 + penumbra) + 3)},
                   {seen.dye, seen.bloom, seen.foam, grain_, layers_.froth, layers_.light, drift,
                    float(units(5.5)), model_.has_foam},
                   {distance, deck_distance_, grain_, layers_.wall, layers_.relief,
                    float(0.5 + cell()), float(1 / std::max(units(4), 2.0))}});
  }

  void cast_shadows(std::span<const Rod> rods) {
    auto casters = rods.begin();
    launcher_.for_each_patch(
        texels(), int(std::ranges::count_if(rods, &Rod::casts_shadow)), [&](int /*n*/) {
          casters = std::ranges::find_if(casters, rods.end(), &Rod::casts_shadow);
          const Rod& rod = *casters++;
          const Vec2 fall = 1.3 * shadow * optics_.unit * Optics::sunlight;
          const auto [placed, range] =
              lay_rod(rod, optics_.in_texels(rod.from + fall), optics_.in_texels(rod.to + fall),
                      optics_.texel, optics_.texels, units(penumbra + wobble) + 1);
          return exec::Patch<CastRodShadow>{
              range, {placed, layers_.slope, layers_.light, per_penumbra(), float(units(wobble))}};
        });
  }

  void blur_bloom(const Plane& bloom) {
    const double width = 0.05 / optics_.texel / 2;  // the standard deviation, in half texels
    const int stride = std::max(1, int(std::round(width / 2.5)));
    std::array<float, Blur<float>::side_taps + 1> weights{};
    float total = -1;
    for (int n = 0; n < std::ssize(weights); ++n) {
      weights[n] = float(std::exp(-squared(n * stride / width) / 2));
      total += 2 * weights[n];
    }
    for (float& weight : weights) weight /= total;

    const auto [half, blurred] = halves_;
    launcher_.for_each(row_pairs_of(half), anywhere, HalveBloom<float>{bloom, half});
    launcher_.for_each(half.range(), anywhere, Blur<float>{half, blurred, {stride, 0}, weights});
    launcher_.for_each(half.range(), stride * Blur<float>::side_taps,
                       Blur<float>{blurred, half, {0, stride}, weights});
    launcher_.for_each(halves_of(layers_.glow), anywhere, EnlargeGlow<float>{half, layers_.glow});
  }

  const Model& model_;
  const Optics& optics_;
  Launcher& launcher_;
  Swell swell_{model_, optics_};
  exec::MirroredArray<float> amplitudes_{launcher_, Swell::modes* Swell::modes};
  PlaneStore planes_{launcher_};
  Layers layers_{};
  Pair<Plane> modes_{}, halves_{};
  Plane row_sums_{}, surface_{}, lens_{}, grain_{}, deck_distance_{};
  std::array<Plane, 6> narrowed_{}, resampled_{};
};

}  // namespace wakeline::water
