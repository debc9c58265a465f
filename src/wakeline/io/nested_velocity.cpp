#include "wakeline/io/nested_velocity.hpp"

#include <cmath>

#include "wakeline/grid/patch.hpp"
#include "wakeline/io/isosurface.hpp"

namespace wakeline {
namespace {

/// A read fetches about this many points at a time. Its buffers add to a run's peak memory.
constexpr std::ptrdiff_t points_a_read = 1 << 14;

/// Over `box` and one point beyond it, about `spacing` apart or on every cell.
Window3 window_over(const Grid3& grid, const Box3& box, double spacing) {
  Window3 window{.stride = std::max(1, int(std::ceil(spacing / grid.spacing - 1e-6)))};
  if (!box.overlaps(grid.bounds())) return window;
  const Block cells = cells_around(grid, box.grown(window.stride * grid.spacing));
  for (const int axis : {0, 1, 2}) {
    window.first[axis] = cells.low[axis] + (cells.size(axis) - 1) % window.stride / 2;
    window.count[axis] = (cells.size(axis) + window.stride - 1) / window.stride;
  }
  return window;
}

/// By patch. Each try spaces the finest patch's points by one cell more.
std::vector<Window3> windows_within(std::span<const Grid3> patches, const Box3& box,
                                    std::ptrdiff_t samples) {
  const double finest = std::ranges::min(patches, {}, &Grid3::spacing).spacing;
  const double longest = std::ranges::max(patches.front().bounds().size().components);
  for (double spacing = finest;; spacing += finest) {
    std::vector<Window3> windows;
    std::ptrdiff_t total = 0;
    for (const Grid3& grid : patches)
      total += windows.emplace_back(window_over(grid, box, spacing)).size();
    if (total <= samples || spacing > longest) return windows;
  }
}

NestedVelocity::Piece read_piece(const Grid3& grid, int patch, const Window3& window,
                                 const NestedVelocity::Reader& read) {
  const double spacing = window.stride * grid.spacing;
  NestedVelocity::Piece piece{{.cells = window.count,
                               .spacing = spacing,
                               .origin = grid.center(window.first) - spacing / 2 * Vec3{1, 1, 1}}};
  const auto rows =
      int(std::max<std::ptrdiff_t>(points_a_read / window.indices().layer(1, 0).count(), 1));
  for (int row = 0; row < window.count[1]; row += rows) {
    const Window3 part{window.cell({0, row, 0}),
                       {window.count[0], std::min(rows, window.count[1] - row), window.count[2]},
                       window.stride};
    for (const Vec3& at : read(patch, part)) {
      if (piece.values.empty()) piece.values.reserve(window.size());
      piece.values.push_back({float(at.x()), float(at.y()), float(at.z())});
    }
  }
  return piece;
}

/// Solids are at rest, and beyond the outermost points it stays level.
std::optional<Vec3> velocity_in(const NestedVelocity::Piece& piece, const Vec3& point) {
  const Grid3& grid = piece.grid;
  const auto strides = Volume::strides_of(grid);
  std::array<float, 3> shares{};
  std::ptrdiff_t first = 0;
  for (const int axis : {0, 1, 2}) {
    const double place =
        clamped((point[axis] - grid.origin[axis]) / grid.spacing - 0.5, 0, grid.cells[axis] - 1);
    first += int(place) * strides[axis];
    shares[axis] = float(place - int(place));
  }
  std::array<float, 3> sum{};
  float fluid = 0;
  for (int corner = 0; corner < (grid.cells[2] > 1 ? 8 : 4); ++corner) {
    float weight = 1;
    std::ptrdiff_t place = first;
    for (const int axis : {0, 1, 2}) {
      const int is_high = corner >> axis & 1;
      weight *= is_high != 0 ? shares[axis] : 1 - shares[axis];
      place += is_high * strides[axis];
    }
    if (weight == 0 || std::isnan(piece.values[place][0])) continue;
    for (const int axis : {0, 1, 2}) sum[axis] += weight * piece.values[place][axis];
    fluid += weight;
  }
  if (fluid < 0.25F) return std::nullopt;
  return Vec3{sum[0], sum[1], sum[2]};
}

/// A solver need keep no flow under a finer patch, but differences reach there.
void fill_from(const NestedVelocity::Piece& finer, NestedVelocity::Piece& piece) {
  const Box3 reach = finer.grid.bounds().grown(finer.grid.spacing / 2);
  if (!reach.overlaps(piece.grid.bounds())) return;
  cells_around(piece.grid, reach).for_each([&](const Cell3& cell) {
    std::array<float, 3>& value = piece.values[all_cells(piece.grid).place(cell)];
    const Vec3 point = piece.grid.center(cell);
    if (!std::isnan(value[0]) || !in_plane(reach).contains(in_plane(point))) return;
    if (piece.grid.cells[2] > 1 && !reach.contains(point)) return;
    if (const std::optional<Vec3> at = velocity_in(finer, point))
      value = {float(at->x()), float(at->y()), float(at->z())};
  });
}

}  // namespace

NestedVelocity::NestedVelocity(std::span<const Grid3> patches, const Box3& box,
                               std::ptrdiff_t samples, const Reader& read)
    : domain_(patches.front()) {
  const std::vector<Window3> windows = windows_within(patches, box, samples);
  for (int patch = 0; patch < std::ssize(patches); ++patch) {
    if (windows[patch].size() == 0) continue;
    Piece piece = read_piece(patches[patch], patch, windows[patch], read);
    if (!piece.values.empty()) pieces_.push_back(std::move(piece));
  }
  for (auto piece = pieces_.rbegin(); piece != pieces_.rend(); ++piece) {
    for (auto finer = pieces_.rbegin(); finer != piece; ++finer) fill_from(*finer, *piece);
  }
}

std::optional<Vec3> NestedVelocity::at(const Vec3& point) const {
  if (pieces_.empty() || !domain_.bounds().contains(point)) return std::nullopt;
  const auto holds = [&](const Piece& piece) { return piece.grid.bounds().contains(point); };
  return velocity_in(*std::find_if(pieces_.rbegin(), pieces_.rend() - 1, holds), point);
}

}  // namespace wakeline
