#pragma once

#include <vector>

#include "wakeline/grid/grid.hpp"
#include "wakeline/io/scene.hpp"

namespace wakeline {

/// One number at the centre of each cell, listed as a Block's are.
struct Volume {
  explicit Volume(const Grid3& its_grid) : grid(its_grid), values(grid.cell_count()) {}

  std::array<std::ptrdiff_t, 3> strides() const { return strides_of(grid); }
  static std::array<std::ptrdiff_t, 3> strides_of(const Grid3& grid) {
    return {1, std::ptrdiff_t(grid.cells[0]) * grid.cells[2], grid.cells[0]};
  }

  Grid3 grid;
  std::vector<float> values;
};

/// The closed surfaces around the values above `level`, by surface nets (Gibson 1998), with normals
/// that point down the gradient. The outermost two layers of values must lie below that level.
SceneMesh isosurface(const Volume& volume, float level);

/// Rounds off the teeth that the cells leave on sharp edges, and hardly shrinks it (Taubin 1995).
void smooth(SceneMesh& mesh);

/// Drops each connected part that fits in a box whose diagonal is `size`.
void drop_specks(SceneMesh& mesh, double size);

}  // namespace wakeline
