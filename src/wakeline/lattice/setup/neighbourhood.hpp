#pragma once

#include <span>
#include <string>
#include <vector>

#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// Whether a moving body runs through a wall or a slip side and keeps its depth there, as a shaft
/// does through a lid.
bool pierces(const Model& model, const Body& body, Side side);

/// A moving body and the thing that it is nearest to.
struct Encounter {
  enum class With { nothing, side, interface, body, own_image };

  double room;  ///< how many cells nearer it may come
  int body = 0;
  With with = With::nothing;
  int other = 0;      ///< the side's number, or the body's
  double margin = 0;  ///< the cells that it must keep from that

  /// Such as `the side y_min`.
  std::string what(const Model& model) const;
};

/// Keeps the moving bodies of one patch from each other, the fixed bodies, the sides and the
/// interfaces. Nearer than that, the links of two surfaces would read each other's cells, and the
/// film between them would not be resolved.
class Neighbourhood {
 public:
  /// Where a moving body is, to within `doubt` cells.
  struct Stance {
    Placement placement;
    double doubt = 0;
  };

  /// `model` must outlive it.
  explicit Neighbourhood(const Model& model);

  /// The one with the least room, if that is under `enough`. `stances` are by moving body.
  Encounter closest(std::span<const Stance> stances, double enough) const;

 private:
  /// A tree of balls over points of a surface, in depth-first order. A leaf is one point.
  struct Ball {
    Vec3 center;
    double radius;
    std::size_t next;  ///< the first that is not below it
  };
  struct Mover {
    int body;
    std::vector<Ball> balls;
    std::array<bool, 6> pierces;
  };
  class Search;

  static void add_balls(std::span<Vec3> points, std::vector<Ball>& balls);

  const Model& model_;
  std::vector<Mover> movers_;
};

}  // namespace wakeline::lattice
