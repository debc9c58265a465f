#pragma once

#include "wakeline/wind/kernels/mesh_view.hpp"
#include "wakeline/wind/kernels/metric.hpp"

// Point forces become sources on one staggered grid, through exp(-r^2 / width^2) cut at three
// widths. Each is divided by its own sum over the faces that it reaches, so no force is lost.
namespace wakeline::wind {

inline constexpr double kernel_reach = 3;

/// The Gaussian is a product of these, one for each axis.
struct Falloff {
  double square, weight;

  static WAKELINE_INLINE Falloff at(double widths) {
    return {widths * widths, std::exp(-widths * widths)};
  }
};

WAKELINE_INLINE double cut_gaussian(Falloff east, Falloff north, Falloff up) {
  const double weight = east.weight * (north.weight * up.weight);
  return weight * (east.square + (north.square + up.square) <= squared(kernel_reach) ? 1.0 : 0.0);
}

/// A point, or one of its periodic images.
struct Image {
  int point;
  double height, width;
  Block faces;     ///< that it may reach, on this rank
  Cell3 falloffs;  ///< where each axis's table would have index 0
};

/// Sources are kept in cubes, only where there are any.
struct Tile {
  static constexpr int side = 8, size = side * side * side;

  Cell3 corner;
  int first_image, end_image;  ///< in the bins

  /// `key` counts tiles.
  static Block faces(const Cell3& key) {
    const Cell3 low{key[x] * side, key[y] * side, key[z] * side};
    return {low, {low[x] + side, low[y] + side, low[z] + side}};
  }
  WAKELINE_INLINE static int place(int i, int j, int k) {
    return (j % side * side + k % side) * side + i % side;
  }
};

struct Footprints {
  MeshView mesh;
  int on;
  const Image* images;
  const Falloff* falloffs;

  /// The kernel along one row of faces.
  struct Row {
    const Footprints& of;
    const Image& image;
    int j, k;
    Falloff north, up;

    WAKELINE_INLINE bool is_out_of_reach() const {
      return north.square + (of.mesh.ground != nullptr ? 0 : up.square) > squared(kernel_reach);
    }
    WAKELINE_INLINE double weight(int i) const {
      const Falloff east = of.falloffs[image.falloffs[x] + i];
      Falloff rise = up;
      if (of.mesh.ground != nullptr) {
        if (east.square + north.square > squared(kernel_reach)) return 0;
        const double height = of.mesh.height(of.on, k, of.mesh.ground_under(of.on, i, j));
        rise = Falloff::at((height - image.height) / image.width);
      }
      return cut_gaussian(east, north, rise);
    }
  };

  WAKELINE_INLINE Row row(const Image& image, int j, int k) const {
    return {*this, image, j, k, falloffs[image.falloffs[y] + j], falloffs[image.falloffs[z] + k]};
  }
  WAKELINE_INLINE double volume(int i, int j, int k) const {
    return mesh.volume(on, k, mesh.ground_under(on, i, j));
  }
};

/// The sum of weight × volume over a point's images, then their faces. The rows are dealt out to
/// strands, whose sums are added in order. On a device each strand is a thread.
struct Normalise {
  static constexpr int strands = 16;

  Footprints footprints;
  const int* first_images;
  int points;
  double* sums;  ///< by strand and point

  WAKELINE_INLINE void operator()(int index) const {
    const int point = index / strands, strand = index % strands;
    sums[std::ptrdiff_t(strand) * points + point] = sum_of(point, strand);
  }

  WAKELINE_INLINE double sum_of(int point, int strand) const {
    double sum = 0;
    for (int n = first_images[point]; n < first_images[point + 1]; ++n) {
      const Image& image = footprints.images[n];
      const Block& faces = image.faces;
      const int levels = faces.size(z);
      for (int line = strand; line < faces.size(y) * levels; line += strands) {
        const int j = faces.low[y] + line / levels, k = faces.low[z] + line % levels;
        const Footprints::Row row = footprints.row(image, j, k);
        if (row.is_out_of_reach()) continue;
        double of_row = 0;
        for (int i = faces.low[x]; i < faces.high[x]; ++i) {
          of_row += row.weight(i) * footprints.volume(i, j, k);
        }
        sum += of_row;
      }
    }
    return sum;
  }
};

/// One thread a face: it adds the images that are binned to its tile, in the points' order.
struct GatherSources {
  Footprints footprints;
  const Tile* tiles;
  const int* bins;
  const double* strengths;
  double* sources;

  WAKELINE_INLINE void operator()(int index) const {
    const Tile& tile = tiles[index / Tile::size];
    const int i = tile.corner[x] + index % Tile::side;
    const int k = tile.corner[z] + index / Tile::side % Tile::side;
    const int j = tile.corner[y] + index / (Tile::side * Tile::side) % Tile::side;
    double sum = 0;
    for (int n = tile.first_image; n < tile.end_image; ++n) {
      const Image& image = footprints.images[bins[n]];
      const Block& faces = image.faces;
      if (i < faces.low[x] || j < faces.low[y] || k < faces.low[z]) continue;
      if (i >= faces.high[x] || j >= faces.high[y] || k >= faces.high[z]) continue;
      sum += strengths[image.point] * footprints.row(image, j, k).weight(i);
    }
    sources[index] = sum;
  }
};

/// The force that a tile's sources add up to, in strands as Normalise has them.
struct IntegrateSources {
  Footprints footprints;
  const Tile* tiles;
  const double* sources;
  int count, strands;
  double* forces;

  WAKELINE_INLINE void operator()(int index) const {
    const int n = index / strands, strand = index % strands;
    const Cell3 corner = tiles[n].corner;
    double sum = 0;
    for (int row = strand; row < Tile::side * Tile::side; row += strands) {
      const int j = corner[y] + row / Tile::side, k = corner[z] + row % Tile::side;
      if (k >= footprints.mesh.grid.cells[z]) continue;
      const double* source = sources + std::ptrdiff_t(n) * Tile::size + row * Tile::side;
      double of_row = 0;
      for (int i = 0; i < Tile::side; ++i) {
        of_row += source[i] * footprints.volume(corner[x] + i, j, k);
      }
      sum += of_row;
    }
    forces[std::ptrdiff_t(strand) * count + n] = sum;
  }
};

/// A site is a row of a tile: its i counts the rows of the tiles that plane j crosses. `C` is the
/// grid.
template <class Real, bool Terrain, int C>
struct ApplySources {
  static constexpr bool needs_registers = true;

  Metric<Real, Terrain> metric;
  Cell3 cells;
  const Tile* tiles;
  const int* first_tiles;  ///< by slab of tiles along y
  const double* sources;
  double gain;  ///< the duration over the fluid's density
  View<Real> next;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    const int index = at.i, j = at.j;
    const int n = first_tiles[j / Tile::side] + index / Tile::side;
    if (n >= first_tiles[j / Tile::side + 1]) return;
    const int first = tiles[n].corner[x], k = tiles[n].corner[z] + index % Tile::side;
    if (k >= cells[z]) return;
    const double* row = sources + std::ptrdiff_t(n) * Tile::size + Tile::place(0, j, k);
    const int count = cells[x] - first < Tile::side ? cells[x] - first : Tile::side;
    const Layer<Real> layer = metric.template layer<C>(k);
    for (int i = 0; i < count; ++i) {
      const Site<Real> face{first + i, j, k};
      next.add(face, Real(gain * row[i]) / metric.template density<C>(layer, face));
    }
  }
};

}  // namespace wakeline::wind
