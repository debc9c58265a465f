#pragma once

#include <array>
#include <functional>
#include <vector>

namespace wakeline::lattice::test {

/// The textbook method with nothing tuned, and no code in common with the solver: two buffers,
/// whole populations, walls as solid nodes, and Zou–He inlet and outlet on the outermost columns.
class PlainLattice {
 public:
  enum class Node { fluid, solid, lid };
  using Cell = std::array<double, 9>;

  struct Setup {
    int nx, ny;
    double viscosity;
    bool bgk = false;
    double lid_speed = 0;
    std::function<Node(int x, int y)> node;
    std::function<std::array<double, 2>(int x, int y)> initial_velocity;
    std::function<double(int y)> inlet_speed;  ///< empty unless it is a tunnel
  };

  static constexpr std::array<double, 9> weight{4. / 9,  1. / 9,  1. / 9,  1. / 9, 1. / 9,
                                                1. / 36, 1. / 36, 1. / 36, 1. / 36};

  explicit PlainLattice(Setup setup);

  void step();

  const Cell& populations(int x, int y) const { return f_[y * setup_.nx + x]; }
  /// ux, uy and density, before the last collision.
  const std::array<double, 3>& macroscopic(int x, int y) const { return macro_[y * setup_.nx + x]; }

 private:
  Cell pull(int x, int y) const;
  void open_boundaries(int x, int y, Cell& g) const;

  Setup setup_;
  std::vector<Node> nodes_;
  std::vector<Cell> f_;
  std::vector<std::array<double, 3>> macro_;
};

}  // namespace wakeline::lattice::test
