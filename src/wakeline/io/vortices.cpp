#include "wakeline/io/vortices.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "wakeline/exec/threads.hpp"
#include "wakeline/grid/patch.hpp"
#include "wakeline/io/color_scale.hpp"
#include "wakeline/io/isosurface.hpp"
#include "wakeline/io/scene_meshes.hpp"
#include "wakeline/io/wall_layer.hpp"

namespace wakeline {
namespace {

/// In a layer of plain shear, rotation and strain cancel but for its curvature and its rounding.
/// This much more weight on the strain keeps such layers from showing as ragged sheets.
constexpr float shear_allowance = 0.02F;
/// In the square of the reference rate.
constexpr double faintest_level = 0.003;
/// Of the integral of the positive Q: the part that is too faint to show, and mostly noise.
constexpr double faint_share = 0.02;
/// The surfaces' area, over that of the largest side of their box. More would hide its own parts.
constexpr double most_cover = 1.0;
/// A smaller part is noise, or too coarse to show a shape.
constexpr double speck_cells = 5;
/// The layers of zeros around the volume, which close its surfaces.
constexpr int volume_rim = 2;

using Gradient = std::array<std::array<float, 3>, 3>;

/// Half the excess of the rotation's square over the strain's.
float q_criterion(const Gradient& g) {
  float q = 0, strain = 0;
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      q -= g[a][b] * g[b][a] / 2;
      strain += (g[a][b] + g[b][a]) * (g[a][b] + g[b][a]) / 8;
    }
  }
  return q - shear_allowance * strain;
}

/// By centred differences, or one-sided ones at its sides. It is zero in a solid and beside one.
Volume q_criterion_of(const NestedVelocity::Piece& piece, int threads) {
  Volume q(piece.grid);
  const Block all = all_cells(q.grid);
  const auto strides = q.strides();
  const auto per_cell = float(1 / q.grid.spacing);
  const auto at = [&](const Cell3& cell) {
    const std::ptrdiff_t place = all.place(cell);
    Gradient gradient;
    for (const int axis : {0, 1, 2}) {
      const int up = int(cell[axis] + 1 < all.high[axis]), down = int(cell[axis] > 0);
      const auto &ahead = piece.values[place + up * strides[axis]],
                 &behind = piece.values[place - down * strides[axis]];
      const float factor = up + down == 2 ? per_cell / 2 : per_cell;
      for (const int c : {0, 1, 2}) gradient[axis][c] = factor * (ahead[c] - behind[c]);
    }
    const float value = q_criterion(gradient);
    q.values[place] = std::isfinite(value + piece.values[place][0]) ? value : 0;
  };
  exec::for_each_band(threads, all.high[1],
                      [&](int first, int end) { all.along(1, first, end).for_each(at); });
  return q;
}

/// What one coordinate of the volume takes from a piece.
struct SplineTaps {
  std::array<int, 4> cells;
  std::array<float, 4> weights;  ///< of a cubic B-spline, which leaves no creases
  float share;                   ///< of the piece against its parent; it falls to 0 at an interface
};

std::vector<SplineTaps> spline_taps(const Grid3& from, const Grid3& to, const Block& cells,
                                    int axis, bool has_parent) {
  constexpr double blended_cells = 3;
  const Box3 shown = bounds_of(to, all_cells(to).grown(-volume_rim)).grown(-to.spacing);
  const Box3 reach = from.bounds().grown(from.spacing / 2);
  std::vector<SplineTaps> all;
  for (int n = cells.low[axis]; n < cells.high[axis]; ++n) {
    const double place = (to.center({n, n, n}) - from.origin)[axis] / from.spacing - 0.5;
    const auto t = float(place - std::floor(place)), s = 1 - t;
    SplineTaps taps{.weights = {s * s * s / 6, (4 - 3 * t * t * (1 + s)) / 6,
                                (4 - 3 * s * s * (1 + t)) / 6, t * t * t / 6}};
    for (int tap = 0; tap < 4; ++tap)
      taps.cells[tap] = std::clamp(int(std::floor(place)) + tap - 1, 0, from.cells[axis] - 1);
    double depth = blended_cells;
    if (has_parent && reach.low[axis] > shown.low[axis]) depth = std::min(depth, place - 1);
    if (has_parent && reach.high[axis] < shown.high[axis])
      depth = std::min(depth, from.cells[axis] - 2 - place);
    const double share = std::max(depth, 0.0) / blended_cells;
    taps.share = float(share * share * (3 - 2 * share));
    all.push_back(taps);
  }
  return all;
}

void add_taps(const SplineTaps& taps, const float* rows, std::vector<float>& sum) {
  const std::size_t count = sum.size();
  std::ranges::fill(sum, 0.0F);
  for (int tap = 0; tap < 4; ++tap) {
    const float *row = rows + taps.cells[tap] * count, weight = taps.weights[tap];
    for (std::size_t n = 0; n < count; ++n) sum[n] += weight * row[n];
  }
}

/// Lays a piece over what coarser ones have left in the volume.
void blend_in(const Volume& piece, bool has_parent, Volume& volume, int threads) {
  const Block all = all_cells(volume.grid), inner = all.grown(-volume_rim);
  const Block cells =
      has_parent ? cells_around(volume.grid, piece.grid.bounds()).within(inner) : inner;
  const auto taps_along = [&](int axis) {
    return spline_taps(piece.grid, volume.grid, cells, axis, has_parent);
  };
  const std::array taps{taps_along(0), taps_along(1), taps_along(2)};
  exec::for_each_band(threads, cells.size(1), [&](int first, int end) {
    std::vector<float> layer(piece.strides()[1]), row(piece.grid.cells[0]);
    for (int j = first; j < end; ++j) {
      add_taps(taps[1][j], piece.values.data(), layer);
      for (int k = 0; k < cells.size(2); ++k) {
        add_taps(taps[2][k], layer.data(), row);
        float* value = &volume.values[all.place(offset_by(cells.low, {0, j, k}))];
        for (const SplineTaps& along : taps[0]) {
          float own = 0;
          for (int tap = 0; tap < 4; ++tap) own += along.weights[tap] * row[along.cells[tap]];
          *value += taps[1][j].share * taps[2][k].share * along.share * (own - *value);
          ++value;
        }
      }
    }
  });
}

/// On one even grid, so that no surface has a seam. Twice the finest piece's points along each axis
/// are enough to hide its cells.
Volume q_criterion_in(const Box3& box, const NestedVelocity& flow, std::ptrdiff_t samples,
                      int threads) {
  const Vec3 size = box.size();
  double finest = INFINITY;
  for (const NestedVelocity::Piece& piece : flow.pieces())
    finest = std::min(finest, piece.grid.spacing);
  Grid3 grid{.spacing =
                 std::max(finest / 2, std::cbrt(size.x() * size.y() * size.z() / double(samples)))};
  for (const int axis : {0, 1, 2})
    grid.cells[axis] = std::max(int(size[axis] / grid.spacing), 1) + 2 * volume_rim;
  grid.origin = box.center() - grid.bounds().center();
  Volume volume(grid);
  for (const NestedVelocity::Piece& piece : flow.pieces())
    blend_in(q_criterion_of(piece, threads), &piece != flow.pieces().data(), volume, threads);
  return volume;
}

/// The lowest level, down to `faintest`, that leaves out the `faint_share`, and above which no
/// surface crosses more than `most` of the edges between points. The leading bits of a float sort
/// it into four bins an octave.
float lowest_clear_level(const Volume& q, float faintest, double most) {
  constexpr int dropped_bits = 21;
  const auto bin = [&](float value) {
    return std::bit_cast<std::uint32_t>(std::max(value, faintest)) >> dropped_bits;
  };
  std::vector<std::int64_t> changes(bin(INFINITY) + 1);  // of the crossings, on the way down
  std::vector<double> sums(changes.size());
  const auto strides = q.strides();
  for (const float& value : q.values) {
    if (value <= faintest) continue;
    sums[bin(value)] += value;
    for (const std::ptrdiff_t stride : strides) {
      for (const float beside : {(&value)[stride], (&value)[-stride]}) {
        ++changes[bin(value)];
        --changes[bin(std::min(beside, value))];
      }
    }
  }
  std::int64_t crossings = 0;
  double wanted = (1 - faint_share) * std::accumulate(sums.begin(), sums.end(), 0.0);
  for (std::uint32_t n = bin(INFINITY); n > bin(faintest); --n) {
    crossings += changes[n];
    if (double(crossings) > most || wanted < 0)
      return std::bit_cast<float>((n + 1) << dropped_bits);
    wanted -= sums[n];
  }
  return faintest;
}

double default_vortex_level(const Volume& q, const SceneOptions& options, double rate) {
  constexpr double crossings_a_square = 1.5;  // of a surface that faces all ways
  std::array sides = q.grid.cells;
  std::ranges::sort(sides);
  const auto faintest =
      std::max(float(faintest_level * rate * rate), std::numeric_limits<float>::min());
  const double most = most_cover * crossings_a_square * sides[1] * sides[2];
  return std::max(ColorScale::round_limit(lowest_clear_level(q, faintest, most)),
                  options.least_level);
}

/// Takes a Q of any size below `level` as `share` falls from 1 past a half, so that a surface ends
/// there with a rounded lip.
void taper(float& q, float share, float level) {
  if (q > 0 && share < 1) q = share > 0 ? q / (1 + q / level * (1 / share - 1)) : 0;
}

void end_at_sides(Volume& q, float level) {
  constexpr int width = 3;
  const Block all = all_cells(q.grid), inner = all.grown(-volume_rim);
  for (int number = 0; number < 6; ++number) {
    const Side side = Side::numbered(number);
    const int outermost = side.high ? inner.high[side.axis] - 1 : inner.low[side.axis];
    for (int depth = 0; depth < std::min(width, inner.size(side.axis) / 4); ++depth) {
      inner.layer(side.axis, outermost + side.inward() * depth).for_each([&](const Cell3& cell) {
        taper(q.values[all.place(cell)], float(depth + 1) / (width + 1), level);
      });
    }
  }
}

}  // namespace

void add_vortices(Scene& scene, const NestedVelocity& flow, const SceneOptions& options,
                  const VortexScales& scales, int threads) {
  if (flow.pieces().empty()) return;
  Volume q = q_criterion_in(scene.framed, flow, options.samples, threads);
  // A boundary layer on a convex wall turns with it, so its Q is that of a vortex. It would set the
  // level, and hide the wall.
  const WallLayer layer(q.grid, scene, scales.wall_layer);
  const auto q_at = [&](const Cell3& cell) -> float& {
    return q.values[all_cells(q.grid).place(cell)];
  };
  layer.for_each([&](const Cell3& cell, float share) {
    if (share <= 0) q_at(cell) = 0;
  });
  scene.vortex_level = options.vortex_factor *
                       (options.vortex_level ? *options.vortex_level
                                             : default_vortex_level(q, options, scales.rate));
  scene.vortex_level = std::max<double>(scene.vortex_level, std::numeric_limits<float>::min());
  end_at_sides(q, float(scene.vortex_level));
  layer.for_each(
      [&](const Cell3& cell, float share) { taper(q_at(cell), share, float(scene.vortex_level)); });
  SceneMesh mesh = isosurface(q, float(scene.vortex_level));
  while (std::ssize(mesh.triangles) > options.samples)
    mesh = isosurface(q, float(scene.vortex_level *= 2));
  drop_specks(mesh, speck_cells * q.grid.spacing);
  smooth(mesh);
  mesh.name = "vortices";
  mesh.kind = SceneMesh::Kind::vortices;
  for (const SceneMesh::Point& point : mesh.points) {
    Vec3 inside;
    for (const int axis : {0, 1, 2})
      inside[axis] = clamped(point[axis], scene.domain.low[axis], scene.domain.high[axis]);
    mesh.values.push_back(float(norm(flow.at(inside).value_or(Vec3{}))));
  }
  scene.meshes.push_back(std::move(mesh));
}

}  // namespace wakeline
