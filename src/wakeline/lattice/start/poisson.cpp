#include "wakeline/lattice/start/poisson.hpp"

#include <algorithm>
#include <numeric>

#include "wakeline/core/portable.hpp"

namespace wakeline::lattice {
namespace {

using Field = Poisson::Field;
using Network = Poisson::Network;

constexpr double residual_tolerance = 1e-7;
constexpr int max_iterations = 200;

/// The five- or seven-point stencil of a cell: its index, its neighbours' and the conductances to
/// them.
struct Star {
  int center, faces;
  std::array<int, 6> beyond{};
  std::array<double, 6> conductance{};
  double diagonal;

  WAKELINE_INLINE Star(const Network& network, const Cell3& cell)
      : center((cell[1] * network.cells[2] + cell[2]) * network.cells[0] + cell[0]),
        faces(network.cells[2] > 1 ? 6 : 4) {
    const auto join = [&](int axis, int step) {
      const int count = network.cells[axis], around = (count - 1) * step;
      beyond[2 * axis] = cell[axis] > 0 ? center - step : center + around;
      beyond[2 * axis + 1] = cell[axis] + 1 < count ? center + step : center - around;
      conductance[2 * axis] = network.conductance[axis][beyond[2 * axis]];
      conductance[2 * axis + 1] = network.conductance[axis][center];
      return conductance[2 * axis] + conductance[2 * axis + 1];
    };
    diagonal = join(0, 1) + join(1, network.cells[0] * network.cells[2]);
    if (faces == 6) diagonal += join(2, network.cells[0]);
    diagonal += network.leak[center];
  }

  WAKELINE_INLINE double inflow(const Field& phi) const {
    const auto along = [&](int face) {
      return conductance[face] * phi[beyond[face]] + conductance[face + 1] * phi[beyond[face + 1]];
    };
    return faces == 6 ? along(0) + along(2) + along(4) : along(0) + along(2);
  }
  double net_outflow(const Field& phi) const { return diagonal * phi[center] - inflow(phi); }
};

template <class Visit>
[[gnu::flatten]] void for_each_stencil(const Network& network, const Visit& visit) {
  Block{{}, network.cells}.for_each([&](const Cell3& cell) { visit(Star(network, cell), cell); });
}

/// Gauss–Seidel over the cells of one colour of a chessboard.
[[gnu::flatten]] void relax(const Network& network, int color, const Field& source, Field& phi) {
  Block{{}, network.cells}.layer(0, 0).for_each([&](Cell3 at) {
    for (at[0] = (at[1] + at[2] + color) % 2; at[0] < network.cells[0]; at[0] += 2) {
      const Star cell(network, at);
      if (cell.diagonal > 0)
        phi[cell.center] = (source[cell.center] + cell.inflow(phi)) / cell.diagonal;
    }
  });
}

std::ptrdiff_t block_of(const Cell3& cell, const Network& coarse) {
  return Block{{}, coarse.cells}.place({cell[0] / 2, cell[1] / 2, cell[2] / 2});
}

/// Halving what crosses a block's faces makes up for its centres being twice as far apart.
Network coarsened(const Network& fine) {
  const Cell3 cells{(fine.cells[0] + 1) / 2, (fine.cells[1] + 1) / 2, (fine.cells[2] + 1) / 2};
  const std::vector<float> zeros(Block{{}, cells}.count());
  Network coarse{cells, {zeros, zeros, zeros}, zeros};
  for_each_stencil(fine, [&](const Star& cell, const Cell3& at) {
    const std::ptrdiff_t block = block_of(at, coarse);
    coarse.leak[block] += fine.leak[cell.center] / 2;
    for (const int axis : {0, 1, 2}) {
      if (cells[axis] > 1 && (at[axis] % 2 == 1 || at[axis] + 1 == fine.cells[axis]))
        coarse.conductance[axis][block] += fine.conductance[axis][cell.center] / 2;
    }
  });
  return coarse;
}

double inner_product(const Field& a, const Field& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

Star mirror_image(const Network& network, int axis, Cell3 at) {
  at[axis] = network.cells[axis] - 1 - at[axis];
  return {network, at};
}

bool is_symmetric(const Network& network, const Field& source, int axis) {
  const double noise = 1e-9 * std::sqrt(inner_product(source, source));
  bool is_alike = true;
  for_each_stencil(network, [&](const Star& cell, const Cell3& at) {
    Star image = mirror_image(network, axis, at);
    std::swap(image.conductance[2 * axis], image.conductance[2 * axis + 1]);
    is_alike = is_alike && cell.conductance == image.conductance &&
               cell.diagonal == image.diagonal &&
               std::abs(source[cell.center] - source[image.center]) <= noise;
  });
  return is_alike;
}

}  // namespace

Poisson::Poisson(Network network) {
  levels_.push_back(std::move(network));
  while (levels_.back().leak.size() > 1) levels_.push_back(coarsened(levels_.back()));
  label_regions();
}

void Poisson::label_regions() {
  const Network& network = levels_.front();
  regions_.assign(network.leak.size(), -1);
  std::vector<int> front;
  const auto flood = [&](int seed, int region) {
    regions_[seed] = region;
    for (front = {seed}; !front.empty();) {
      const Star cell(network, Block{{}, network.cells}.cell_at(front.back()));
      front.pop_back();
      for (int face = 0; face < 6; ++face) {
        if (cell.conductance[face] == 0 || regions_[cell.beyond[face]] >= 0) continue;
        regions_[front.emplace_back(cell.beyond[face])] = region;
      }
    }
  };
  for (int cell = 0; cell < std::ssize(regions_); ++cell) {
    if (regions_[cell] < 0 && network.leak[cell] > 0) flood(cell, 0);
  }
  for (int cell = 0; cell < std::ssize(regions_); ++cell) {
    if (regions_[cell] < 0) flood(cell, region_count_++);
  }
}

void Poisson::remove_free_constants(Field& field) const {
  Field sums(region_count_), counts(region_count_);
  for (std::size_t cell = 0; cell < field.size(); ++cell) {
    sums[regions_[cell]] += field[cell];
    ++counts[regions_[cell]];
  }
  for (std::size_t cell = 0; cell < field.size(); ++cell) {
    if (const int region = regions_[cell]; region != 0)
      field[cell] -= sums[region] / counts[region];
  }
}

void Poisson::cycle(std::size_t level, std::vector<Scratch>& scratch) const {
  const Network& network = levels_[level];
  const Field& source = scratch[level].source;
  Field& phi = scratch[level].solution;
  phi.assign(source.size(), 0);
  for (const int color : {0, 1}) relax(network, color, source, phi);
  if (level + 1 == levels_.size()) return;

  Scratch& coarse = scratch[level + 1];

  coarse.source.assign(levels_[level + 1].leak.size(), 0);
  for_each_stencil(network, [&](const Star& cell, const Cell3& at) {
    coarse.source[block_of(at, levels_[level + 1])] += source[cell.center] - cell.net_outflow(phi);
  });
  cycle(level + 1, scratch);
  for_each_stencil(network, [&](const Star& cell, const Cell3& at) {
    if (cell.diagonal > 0) phi[cell.center] += coarse.solution[block_of(at, levels_[level + 1])];
  });
  for (const int color : {1, 0}) relax(network, color, source, phi);
}

Field Poisson::solve(Field source) const {
  const Network& network = levels_.front();
  remove_free_constants(source);
  const std::array symmetric{is_symmetric(network, source, 0), is_symmetric(network, source, 1),
                             network.cells[2] > 1 && is_symmetric(network, source, 2)};
  const double goal = squared(residual_tolerance) * inner_product(source, source);

  Field phi(source.size()), direction(source.size()), outflow(source.size());
  std::vector<Scratch> scratch(levels_.size());
  Field &residual = scratch[0].source = std::move(source), &guess = scratch[0].solution;
  double fit = 1;
  for (int n = 0; n < max_iterations && inner_product(residual, residual) > goal; ++n) {
    cycle(0, scratch);
    // Polak and Ribière's form, since the cycle is not quite symmetric across a periodic side.
    const double kept = -inner_product(guess, outflow) / fit;
    for (std::size_t i = 0; i < phi.size(); ++i) direction[i] = guess[i] + kept * direction[i];
    for_each_stencil(network, [&](const Star& cell, const Cell3&) {
      outflow[cell.center] = cell.net_outflow(direction);
    });
    fit = inner_product(direction, outflow);
    if (!(fit > 0)) break;
    const double length = inner_product(direction, residual) / fit;
    for (std::size_t i = 0; i < phi.size(); ++i) {
      phi[i] += length * direction[i];
      residual[i] -= length * outflow[i];
    }
  }

  for (const int axis : {0, 1, 2}) {
    if (!symmetric[axis]) continue;
    for_each_stencil(network, [&](const Star& cell, const Cell3& at) {
      double& image = phi[mirror_image(network, axis, at).center];
      phi[cell.center] = image = (phi[cell.center] + image) / 2;
    });
  }
  return phi;
}

}  // namespace wakeline::lattice
