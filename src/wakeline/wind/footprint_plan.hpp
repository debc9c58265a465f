#pragma once

#include <span>
#include <vector>

#include "wakeline/wind/backend.hpp"
#include "wakeline/wind/kernels/spreading.hpp"

namespace wakeline::wind {

/// In units of tiles.
Block tiles_over(const Block& faces);

/// Which of a rank's faces of one grid the actuator points reach. Its cost grows with the number of
/// points, and not with the mesh.
class FootprintPlan {
 public:
  FootprintPlan(const Part& part, int grid);

  /// Returns whether they differ from the last ones.
  bool place(std::span<const ActuatorPoint> actuators);
  /// Lists each tile's images, in the points' order.
  std::vector<int> bin_images();

  /// The number of the tile that holds a face, which must be in one.
  int tile_of(const Cell3& face) const { return numbers_[key_of(face)]; }

  std::vector<int> moved;  ///< the points that differ
  std::vector<Image> images;
  std::vector<Falloff> falloffs;
  std::vector<int> first_images;  ///< by point, and then their count
  std::vector<Tile> tiles;        ///< by y, z and x
  std::vector<int> first_tiles;   ///< by slab of tiles along y, likewise

 private:
  std::ptrdiff_t key_of(const Cell3& face) const {
    return keys_.place({face[x] / Tile::side, face[y] / Tile::side, face[z] / Tile::side});
  }
  void add_image(int point, const Vec3& at, double width);
  void lay_tiles();

  MeshView mesh_;
  Vec3 size_;
  int grid_;
  Block open_faces_;  ///< this rank's, less those on the domain's sides
  Block keys_;        ///< of all the tiles that it could have
  std::vector<int> numbers_;
  std::vector<ActuatorPoint> actuators_;
};

}  // namespace wakeline::wind
