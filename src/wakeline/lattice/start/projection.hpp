#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "wakeline/lattice/setup/obstacles.hpp"
#include "wakeline/lattice/start/poisson.hpp"

namespace wakeline::lattice {

/// Cells that fill the domain: the lattice's own or, if those are over half a million, larger ones.
/// Every rank works on all of them. Lengths are in the lattice's cells.
struct StartGrid {
  explicit StartGrid(const Grid3& lattice);

  int size() const { return int(grid.cell_count()); }
  int place(const Cell3& cell) const { return int(all_cells(grid).place(cell)); }
  Cell3 cell(int place) const { return all_cells(grid).cell_at(place); }
  Vec3 center(const Cell3& cell) const {
    return {(cell[0] + 0.5) * spacing.x(), (cell[1] + 0.5) * spacing.y(),
            (cell[2] + 0.5) * spacing.z()};
  }
  /// The place of a cell, or of its periodic image. None if it is outside.
  std::optional<int> find(Cell3 cell) const;

  Grid3 grid;
  Vec3 spacing;
};

/// Takes the divergence out of a vector field in the fluid, in lattice units. A face between two
/// cells is closed if a body lies between their centres.
class Projection {
 public:
  using Field = Poisson::Field;
  using Vectors = std::vector<Vec3>;

  struct Face {
    Side side;  ///< of its cell
    Vec3 center;
    const Obstacle* obstacle = nullptr;  ///< the body that closes it, if any
  };
  /// What the bodies and the domain's sides impose on a face: the field's component along its axis
  /// or, at an open one, the potential.
  using Given = std::function<double(const Face&, int place)>;

  Projection(const Model& model, const StartGrid& cells, Obstacles obstacles);

  bool is_fluid(int place) const { return !is_solid_[place]; }
  /// Whether it is on an outlet or an interface.
  bool is_open(const Face& face) const;
  /// The cell on one side, unless the face is closed or on a side of the domain.
  std::optional<int> beyond(int place, Side side) const {
    const int next = neighbours_[side.number()][place];
    return next >= 0 ? std::optional(next) : std::nullopt;
  }
  /// Along each axis, centred where it can be.
  std::array<Vec3, 3> gradient(const Vectors& field, int place) const;

  /// Subtracts the gradient of a potential from `field`, and returns the potential. For an axis
  /// that `is_kept`, that component's part of the divergence is not removed.
  Field project(Vectors& field, const Given& given, std::array<bool, 3> is_kept = {}) const;
  void remove_free_constants(Field& field) const { poisson_.remove_free_constants(field); }

 private:
  void close_faces(int obstacle);
  void find_neighbours(Side side);
  Poisson::Network lay_out();
  Face face_of(int place, Side side) const;
  double on_face(const Vectors& field, int place, Side side) const;

  const Model& model_;
  const StartGrid& cells_;
  std::span<const Side> sides_;
  Obstacles obstacles_;
  std::vector<bool> is_solid_;
  std::array<std::vector<int>, 3> closed_by_;   ///< by axis, an obstacle on each cell's high face
  std::array<std::vector<int>, 6> neighbours_;  ///< by side; -1 if there is none
  Poisson poisson_;
};

}  // namespace wakeline::lattice
