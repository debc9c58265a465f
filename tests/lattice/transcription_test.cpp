#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "lattice/plain_lattice.hpp"
#include "wakeline/core/statistics.hpp"

namespace wakeline::lattice::test {
namespace {

using Node = PlainLattice::Node;

/// The largest difference in any population of any fluid cell. The plain lattice's solid border is
/// `border` nodes thick.
double largest_difference(const Solver& solver, const PlainLattice& plain, Cell2 border) {
  double largest = 0;
  Backend::Row row;
  for (int y = 0; y < solver.model().grid.cells[1]; ++y) {
    solver.subdomain().read_row(y, row);
    for (int x = 0; x < std::ssize(row) / 9; ++x) {
      for (int q = 0; q < 9 && !solver.plan().solid({x, y, 0}); ++q) {
        const double expected = plain.populations(x + border[0], y + border[1])[q];
        const double difference = std::abs(row[9 * x + q] + PlainLattice::weight[q] - expected);
        largest = larger_or_nan(largest, difference);
      }
    }
  }
  return largest;
}

void expect_agreement(Model model, PlainLattice::Setup setup, Cell2 border) {
  constexpr int steps = 150;
  model.walls = Walls::stair_stepped;
  for (const Collision collision : {Collision::trt, Collision::bgk}) {
    model.collision = collision;
    setup.bgk = collision == Collision::bgk;
    PlainLattice plain(setup);
    for (int step = 0; step < steps; ++step) plain.step();

    for (const exec::InstructionSet set : exec::supported_instruction_sets()) {
      for (const Precision precision : {Precision::float64, Precision::float32}) {
        model.precision = precision;
        Solver solver(model, {.instruction_set = set});
        solver.advance(steps);
        EXPECT_LT(largest_difference(solver, plain, border),
                  precision == Precision::float64 ? 1e-14 : 1e-6)
            << name(set) << (setup.bgk ? ", BGK" : ", TRT");
      }
    }
  }
}

bool in_disc(int x, int y, Vec2 center, double radius) {
  return norm(Vec2{x + 0.5, y + 0.5} - center) < radius;
}

std::array<double, 2> at_rest(int /*x*/, int /*y*/) { return {0, 0}; }

Model zou_he_tunnel() {
  Model model = channel(45, 22, 0.02);
  model.boundaries[x_min].zou_he = model.boundaries[x_max].zou_he = true;
  add_body(model, Shape::circle(7), {14.2, 10.3});
  return model;
}

PlainLattice::Setup plain_tunnel() {
  return {.nx = 45,
          .ny = 24,
          .viscosity = 0.02,
          .node =
              [](int x, int y) {
                const bool wall = y == 0 || y == 23;
                return wall || in_disc(x, y - 1, {14.2, 10.3}, 3.5) ? Node::solid : Node::fluid;
              },
          .initial_velocity = at_rest,
          .inlet_speed =
              [](int y) {
                const double t = (y - 0.5) / 22;
                return 0.05 * 4 * t * (1 - t);
              }};
}

TEST(Transcription, TunnelWithWallsAndAParabolicInlet) {
  expect_agreement(zou_he_tunnel(), plain_tunnel(), {0, 1});
}

TEST(Transcription, TunnelWithPeriodicSidesAndAUniformInlet) {
  Model model = zou_he_tunnel();
  set_sides(model, 1, {}, {});
  model.boundaries[x_min].velocity = velocity("0.04");
  PlainLattice::Setup setup = plain_tunnel();
  setup.ny = 22;
  setup.node = [](int x, int y) {
    return in_disc(x, y, {14.2, 10.3}, 3.5) ? Node::solid : Node::fluid;
  };
  setup.inlet_speed = [](int) { return 0.04; };
  expect_agreement(model, setup, {0, 0});
}

TEST(Transcription, Cavity) {
  Model model = closed_box(19, 33, Type::wall, 0.02);
  model.boundaries[y_max].velocity = velocity("0.08");
  const auto node = [](int x, int y) {
    if (x == 0 || x == 20 || y == 0) return Node::solid;
    return y == 34 ? Node::lid : Node::fluid;
  };
  expect_agreement(model, {21, 35, 0.02, false, 0.08, node, at_rest}, {1, 1});
}

TEST(Transcription, PeriodicBox) {
  for (const int columns : {2, 16, 37}) {
    Model model = periodic_box(columns, 20, 0.1);
    model.initial_velocity = velocity("0.05 * sin(x + 2*y)", "0.03 * cos(3*x - y)");
    const auto initial = [](int i, int j) {
      const double x = i + 0.5, y = j + 0.5;
      return std::array{0.05 * std::sin(x + 2 * y), 0.03 * std::cos(3 * x - y)};
    };
    expect_agreement(
        model, {columns, 20, 0.1, false, 0, [](int, int) { return Node::fluid; }, initial}, {0, 0});
  }
}

/// The same tunnel with cells of 1 cm, steps of 2 ms and the density of water.
Model tunnel_in_si() {
  Model model = zou_he_tunnel();
  model.walls = Walls::stair_stepped;
  model.change_metrics = true;
  model.grid.spacing = 0.01;
  model.density = 1000;
  model.reference_speed = 0.25;
  model.viscosity = 0.02 * 0.01 * 5;
  model.boundaries[x_min].velocity = velocity("y/0.22 * (1 - y/0.22)");
  model.bodies[0].shape = Shape::circle(0.07).placed({{0.142, 0.103}});
  return model;
}

TEST(Transcription, FieldsInSiUnits) {
  Solver solver(tunnel_in_si(), {});
  PlainLattice plain(plain_tunnel());
  solver.advance(100);
  for (int step = 0; step < 100; ++step) plain.step();

  const auto at = [&](int x, int y) {
    return plain.macroscopic(std::clamp(x, 0, 44), std::clamp(y, 0, 21) + 1);
  };
  double largest = 0;
  for (const FlowRow& row : flow_of(solver)) {
    for (int x = 0, y = row.y; x < 45; ++x) {
      const double curl = at(x + 1, y)[1] - at(x - 1, y)[1] - at(x, y + 1)[0] + at(x, y - 1)[0];
      for (const double error : {row.ux[x] - 5 * at(x, y)[0], row.uy[x] - 5 * at(x, y)[1],
                                 row.pressure[x] - (at(x, y)[2] - 1) * 1000 * 25 / 3,
                                 row.solid[x] ? 0 : row.vorticity[x] - curl / (2 * 0.002)})
        largest = larger_or_nan(largest, std::abs(error));
    }
  }
  EXPECT_LT(largest, 1e-9);
}

TEST(Transcription, ChangeMetricsAndMachNumber) {
  Solver solver(tunnel_in_si(), {});
  PlainLattice plain(plain_tunnel());
  solver.advance(40);
  solver.inspect(true);
  for (int step = 0; step < 40; ++step) plain.step();
  const PlainLattice before = plain;
  solver.advance(30);
  solver.inspect(false);  // must not move the baseline
  solver.advance(30);
  for (int step = 0; step < 60; ++step) plain.step();

  std::array<double, 3> squares{};
  double top_speed = 0;
  for (int node = 0; node < 45 * 24; ++node) {
    const auto& now = plain.macroscopic(node % 45, node / 45);
    for (int i = 0; i < 3; ++i) {
      squares[i] += std::pow(now[i] - before.macroscopic(node % 45, node / 45)[i], 2);
    }
    top_speed = larger_or_nan(top_speed, std::hypot(now[0], now[1]));
  }
  const auto rate = [&](int i) {
    return std::sqrt(squares[i] / double(solver.plan().fluid_cells)) / 60;
  };
  const Inspection inspection = solver.inspect(true);
  ASSERT_TRUE(inspection.change);
  EXPECT_NEAR(inspection.change->ux, rate(0) / 0.05, 1e-14);
  EXPECT_NEAR(inspection.change->uy, rate(1) / 0.05, 1e-14);
  EXPECT_NEAR(inspection.change->density, rate(2), 1e-14);
  EXPECT_NEAR(inspection.max_mach, std::sqrt(3) * top_speed, 1e-13);
}

}  // namespace
}  // namespace wakeline::lattice::test
