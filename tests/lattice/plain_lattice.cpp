#include "lattice/plain_lattice.hpp"

#include <utility>

namespace wakeline::lattice::test {
namespace {

constexpr int plain_cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
constexpr int plain_cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
constexpr int plain_opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};

PlainLattice::Cell plain_equilibrium(double rho, double ux, double uy) {
  PlainLattice::Cell feq{};
  for (int q = 0; q < 9; ++q) {
    const double cu = plain_cx[q] * ux + plain_cy[q] * uy;
    feq[q] =
        PlainLattice::weight[q] * rho * (1 + 3 * cu + 4.5 * cu * cu - 1.5 * (ux * ux + uy * uy));
  }
  return feq;
}

}  // namespace

PlainLattice::PlainLattice(Setup setup) : setup_(std::move(setup)) {
  for (int y = 0; y < setup_.ny; ++y) {
    for (int x = 0; x < setup_.nx; ++x) {
      const auto [ux, uy] = setup_.initial_velocity(x, y);
      nodes_.push_back(setup_.node(x, y));
      f_.push_back(plain_equilibrium(1, ux, uy));
    }
  }
  macro_.resize(f_.size(), {0, 0, 1});
}

void PlainLattice::step() {
  const double tau_plus = 0.5 + 3 * setup_.viscosity;
  const double omega_plus = 1 / tau_plus;
  const double omega_minus = setup_.bgk ? omega_plus : 1 / (0.5 + 3. / 16 / (tau_plus - 0.5));

  std::vector<Cell> next = f_;
  for (int node = 0; node < setup_.nx * setup_.ny; ++node) {
    if (nodes_[node] != Node::fluid) continue;
    Cell g = pull(node % setup_.nx, node / setup_.nx);
    if (setup_.inlet_speed) open_boundaries(node % setup_.nx, node / setup_.nx, g);

    double rho = 0, jx = 0, jy = 0;
    for (int q = 0; q < 9; ++q) {
      rho += g[q];
      jx += plain_cx[q] * g[q];
      jy += plain_cy[q] * g[q];
    }
    macro_[node] = {jx / rho, jy / rho, rho};

    const Cell feq = plain_equilibrium(rho, jx / rho, jy / rho);
    for (int q = 0; q < 9; ++q) {
      const int o = plain_opposite[q];
      next[node][q] = g[q] - omega_plus / 2 * (g[q] + g[o] - feq[q] - feq[o]) -
                      omega_minus / 2 * (g[q] - g[o] - feq[q] + feq[o]);
    }
  }
  f_ = next;
}

PlainLattice::Cell PlainLattice::pull(int x, int y) const {
  const int nx = setup_.nx, ny = setup_.ny;
  Cell g{};
  for (int q = 0; q < 9; ++q) {
    const int source = (y - plain_cy[q] + ny) % ny * nx + (x - plain_cx[q] + nx) % nx;
    g[q] = nodes_[source] == Node::fluid ? f_[source][q] : populations(x, y)[plain_opposite[q]];
    // With the reference density, 1, in place of the local one.
    if (nodes_[source] == Node::lid) g[q] += 6 * weight[q] * plain_cx[q] * setup_.lid_speed;
  }
  return g;
}

void PlainLattice::open_boundaries(int x, int y, Cell& g) const {
  if (x == 0) {
    const double u = setup_.inlet_speed(y);
    const double rho = (g[0] + g[2] + g[4] + 2 * (g[3] + g[6] + g[7])) / (1 - u);
    g[1] = g[3] + 2 * rho * u / 3;
    g[5] = g[7] + (g[4] - g[2]) / 2 + rho * u / 6;
    g[8] = g[6] + (g[2] - g[4]) / 2 + rho * u / 6;
  }
  if (x == setup_.nx - 1) {
    const double u = -1 + g[0] + g[2] + g[4] + 2 * (g[1] + g[5] + g[8]);
    g[3] = g[1] - 2 * u / 3;
    g[7] = g[5] + (g[2] - g[4]) / 2 - u / 6;
    g[6] = g[8] + (g[4] - g[2]) / 2 - u / 6;
  }
}

}  // namespace wakeline::lattice::test
