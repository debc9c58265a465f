#include "wakeline/lattice/setup/voxel_regions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "wakeline/core/disjoint_sets.hpp"
#include "wakeline/core/random.hpp"
#include "wakeline/exec/threads.hpp"

namespace wakeline::lattice {
namespace {

using VoxelState = VoxelRaster::State;

/// The share of rays that must say "inside". Filling a region wrongly is the graver mistake, unless
/// the user has said that the mesh holds the fluid: it may then be a pipe with open ends.
constexpr double enclosing_share = 0.9, hollow_enclosing_share = 0.5;

/// Clear cells in a row along x.
struct ClearRun {
  Cell3 first;
  int length;

  int end() const { return first[0] + length; }
  Cell3 last() const { return {end() - 1, first[1], first[2]}; }
};
using ClearRegion = std::vector<ClearRun>;

void add_clear_runs(const VoxelRaster& raster, const Cell3& start, std::vector<ClearRun>& runs) {
  const std::ptrdiff_t row = raster.place(start) - start[0];
  for (int i = start[0]; i < raster.block().high[0]; ++i) {
    const int first = i;
    while (raster.state(row + i) == VoxelState::clear) ++i;
    if (i > first) runs.push_back({{first, start[1], start[2]}, i - first});
  }
}

std::vector<ClearRegion> clear_regions(const VoxelRaster& raster) {
  const Block& block = raster.block();
  std::vector<ClearRun> runs;
  std::vector<std::uint32_t> row_starts{0};
  block.layer(0, block.low[0]).for_each([&](const Cell3& start) {
    add_clear_runs(raster, start, runs);
    row_starts.push_back(runs.size());
  });

  DisjointSets joined(runs.size());
  const auto join_rows = [&](std::size_t one, std::size_t other) {
    std::uint32_t a = row_starts[one], b = row_starts[other];
    while (a < row_starts[one + 1] && b < row_starts[other + 1]) {
      if (runs[a].first[0] < runs[b].end() && runs[b].first[0] < runs[a].end()) joined.join(a, b);
      ++(runs[a].end() < runs[b].end() ? a : b);
    }
  };
  const std::size_t rows_in_a_layer = block.size(2);
  for (std::size_t row = 0; row + 1 < row_starts.size(); ++row) {
    if (row % rows_in_a_layer > 0) join_rows(row, row - 1);
    if (row >= rows_in_a_layer) join_rows(row, row - rows_in_a_layer);
  }

  std::vector<ClearRegion> regions;
  std::vector<std::uint32_t> region_of(runs.size());
  for (std::uint32_t run = 0; run < runs.size(); ++run) {
    if (joined.least(run) == run) {
      region_of[run] = regions.size();
      regions.emplace_back();
    }
    regions[region_of[joined.least(run)]].push_back(runs[run]);
  }
  return regions;
}

/// Whether some cell of it has only clear neighbours.
bool has_a_core(const ClearRegion& region, const VoxelRaster& raster) {
  for (const ClearRun& run : region) {
    for (int i = 1; i + 1 < run.length; ++i) {
      const auto is_clear = [&](int side) {
        return raster.state(raster.neighbour(raster.place(run.first) + i, Side::numbered(side))) ==
               VoxelState::clear;
      };
      if (std::ranges::all_of(std::array{2, 3, 4, 5}, is_clear)) return true;
    }
  }
  return false;
}

/// What a ray meets on its way from a cell to beyond the mesh.
struct RegionRay {
  std::vector<std::uint32_t> parts;  ///< in order
  Side exit;                         ///< from the domain

  /// Counting by part keeps the overlap of two parts inside.
  bool is_inside_a_part() const {
    std::vector<std::uint32_t> sorted = parts;
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < sorted.size(); i += 2) {
      if (i + 1 == sorted.size() || sorted[i] != sorted[i + 1]) return true;
    }
    return false;
  }
};

/// Any run of these rays is spread evenly over the directions, and none follows an axis.
RegionRay cast_ray(const ClearRegion& region, int number, const MeshInDomain& given) {
  const auto pick = [&](std::size_t count, int which) {
    const double chance = (random_at({number, which}) + 1) / 2;
    return static_cast<std::size_t>(chance * static_cast<double>(count));
  };
  const ClearRun& run = region[pick(region.size(), 0)];
  Cell3 cell = run.first;
  cell[0] += static_cast<int>(pick(run.length, 1));
  const Vec3 from = given.grid.center(cell);

  const double z = 2 * std::fmod((number + 1) * std::numbers::phi, 1) - 1;
  const double bearing = 2 * std::numbers::pi * std::numbers::sqrt2 * (number + 1);
  const Vec3 direction = in_space(rotated({std::sqrt(1 - z * z), 0}, bearing), z);
  const auto exit_along = [&](int axis) { return Side{axis, direction[axis] > 0}; };
  const int axis = std::ranges::min(std::array{0, 1, 2}, {}, [&](int a) {
    return std::abs((given.grid.on_side(exit_along(a), 0)[a] - from[a]) / direction[a]);
  });
  const Vec3 to = from + 2 * norm(given.mesh.bounds().size()) * direction;
  return {given.mesh.parts_crossed(from, to), exit_along(axis)};
}

/// The share of `wanted` rays, of those that `may_vote`, that are inside a part. NaN if none may.
template <class MayVote>
double inside_share(const ClearRegion& region, const MeshInDomain& given, int wanted,
                    const MayVote& may_vote) {
  int votes = 0, inside = 0;
  for (int number = 0; votes < wanted && number < 16 * wanted; ++number) {
    const RegionRay ray = cast_ray(region, number, given);
    if (!may_vote(ray)) continue;
    ++votes;
    inside += ray.is_inside_a_part();
  }
  return votes > 0 ? 1.0 * inside / votes : std::numeric_limits<double>::quiet_NaN();
}

/// A side may stand for a missing face, as the floor does under a building. So may a periodic side
/// that cuts a body in two.
bool is_enclosed_at_a_side(const ClearRegion& region, const std::array<bool, 6>& touches,
                           const MeshInDomain& given, int rays) {
  const auto may_be_a_face = [&](Side side) {
    return given.is_closed[side.number()] ||
           (given.grid.periodic[side.axis] && touches[side.number()] &&
            !touches[Side{side.axis, !side.high}.number()]);
  };
  if (!given.hollow) {
    const double share = inside_share(
        region, given, rays, [&](const RegionRay& ray) { return !may_be_a_face(ray.exit); });
    if (!std::isnan(share)) return share >= enclosing_share;
  }
  // From within a pipe between walls, the rays that tell are those that go on to the walls.
  return inside_share(region, given, rays, [&](const RegionRay& ray) {
           return !may_be_a_face(ray.exit) || !ray.parts.empty();
         }) >= (given.hollow ? hollow_enclosing_share : enclosing_share);
}

/// A void is inside no part, or else is lined by one part that lies within another.
bool is_a_void(const ClearRegion& region, const MeshInDomain& given, int rays) {
  int outside = 0, even = 0;
  std::vector<std::uint32_t> lining;
  for (int number = 0; number < rays; ++number) {
    const RegionRay ray = cast_ray(region, number, given);
    outside += !ray.is_inside_a_part();
    even += ray.parts.size() % 2 == 0;
    if (!ray.parts.empty()) lining.push_back(ray.parts.front());
  }
  const bool has_one_lining =
      std::ranges::adjacent_find(lining, std::not_equal_to()) == lining.end();
  return (has_one_lining ? even : outside) >= enclosing_share * rays;
}

VoxelState state_of(const ClearRegion& region, const VoxelRaster& raster,
                    const MeshInDomain& given) {
  const VoxelState outside = given.hollow ? VoxelState::solid : VoxelState::fluid;
  const VoxelState enclosed = given.hollow ? VoxelState::fluid : VoxelState::solid;
  const Box3 box = given.mesh.bounds();
  std::array<bool, 6> touches{};
  for (const ClearRun& run : region) {
    for (const Cell3& cell : {run.first, run.last()}) {
      if (!box.contains(given.grid.center(cell))) return outside;
      for (int axis = 0; axis < 3; ++axis) {
        touches[Side{axis, false}.number()] |= cell[axis] == 0;
        touches[Side{axis, true}.number()] |= cell[axis] + 1 == given.grid.cells[axis];
      }
    }
  }
  const int rays = region.size() > 4 ? 64 : 10;  // there may be thousands of specks
  if (touches != std::array<bool, 6>{}) {
    return is_enclosed_at_a_side(region, touches, given, rays) ? enclosed : outside;
  }
  if (has_a_core(region, raster)) {
    return !given.hollow && is_a_void(region, given, rays) ? VoxelState::pocket : enclosed;
  }
  // A slanting gap about two cells wide has islands of clear cells, which are not sealed off.
  const double share = inside_share(region, given, rays, [](const RegionRay&) { return true; });
  return share >= enclosing_share ? enclosed : VoxelState::near;
}

}  // namespace

int decide_clear_regions(VoxelRaster& raster, const MeshInDomain& given, int threads) {
  const std::vector<ClearRegion> regions = clear_regions(raster);
  std::vector<VoxelState> states(regions.size());
  exec::for_each_band(threads, static_cast<int>(regions.size()), [&](int first, int last) {
    for (int i = first; i < last; ++i) states[i] = state_of(regions[i], raster, given);
  });
  for (std::size_t i = 0; i < regions.size(); ++i) {
    for (const ClearRun& run : regions[i]) {
      const std::ptrdiff_t first = raster.place(run.first);
      for (int along = 0; along < run.length; ++along) raster.set(first + along, states[i]);
    }
  }
  return static_cast<int>(std::ranges::count(states, VoxelState::pocket));
}

}  // namespace wakeline::lattice
