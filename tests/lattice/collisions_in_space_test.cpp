#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "wakeline/core/random.hpp"

// The collisions on D3Q27, against their formulas as the papers give them.
namespace wakeline::lattice::test {
namespace {

/// Whole populations, or moments with their orders along x, y and z as digits in base 3.
using Table27 = std::array<double, 27>;

constexpr Cell3 digits_of(int n) { return {n % 3, n / 3 % 3, n / 9}; }
constexpr Vec3 lattice_velocity(int q) { return as_vec(digits_of(q)) - Vec3{1, 1, 1}; }

double lattice_weight(int q) {
  double weight = 1;
  for (const int digit : digits_of(q)) weight *= digit == 1 ? 2.0 / 3 : 1.0 / 6;
  return weight;
}

Table27 random_cell(int seed) {
  const Vec3 u = 0.08 * Vec3{random_at({seed, -1}), random_at({seed, -2}), random_at({seed, -3})};
  Table27 f;
  for (int q = 0; q < 27; ++q)
    f[q] = lattice_weight(q) * (1 + 3 * dot(lattice_velocity(q), u) + 0.2 * random_at({seed, q}));
  return f;
}

Table27 moments_about(const Table27& f, const Vec3& u) {
  Table27 sums{};
  for (int n = 0; n < 27; ++n) {
    for (int q = 0; q < 27; ++q) {
      double term = f[q];
      for (const int axis : {0, 1, 2})
        term *= std::pow(lattice_velocity(q)[axis] - u[axis], digits_of(n)[axis]);
      sums[n] += term;
    }
  }
  return sums;
}

double density_of(const Table27& f) { return moments_about(f, {})[0]; }

Vec3 mean_velocity(const Table27& f) {
  const Table27 m = moments_about(f, {});
  return Vec3{m[1], m[3], m[9]} / m[0];
}

/// By the solver's own kernel.
Table27 collided(Table27 f, const Relaxation& relaxation, const Vec3& acceleration) {
  for (int q = 0; q < 27; ++q) f[q] -= lattice_weight(q);
  std::visit(
      [&](const auto& collision) {
        const auto cell = collision.prepare(f);
        f = acceleration == Vec3{} ? collision.relax(cell)
                                   : collision.relax(cell, to_vector(acceleration));
      },
      make_collision<D3Q27, double>(relaxation));
  for (int q = 0; q < 27; ++q) f[q] += lattice_weight(q);
  return f;
}

/// With Guo's source term.
Table27 textbook_trt(const Table27& f, double even_time, double odd_time, const Vec3& a) {
  const double rho = density_of(f);
  const Vec3 u = mean_velocity(f) + 0.5 * a;
  Table27 after;
  for (int q = 0; q < 27; ++q) {
    const double w = lattice_weight(q) * rho, cu = dot(lattice_velocity(q), u),
                 ca = dot(lattice_velocity(q), a);
    const double even = (f[q] + f[26 - q]) / 2 - w * (1 + 4.5 * cu * cu - 1.5 * dot(u, u));
    const double odd = (f[q] - f[26 - q]) / 2 - 3 * w * cu;
    after[q] = f[q] - even / even_time - odd / odd_time +
               (1 - 0.5 / even_time) * w * (9 * cu * ca - 3 * dot(u, a)) +
               (1 - 0.5 / odd_time) * 3 * w * ca;
  }
  return after;
}

/// By Leibniz's rule on dM = M dC, where M = exp C generates the moments.
Table27 moments_from_cumulants(const Table27& cumulants) {
  Table27 m{1};
  for (int n = 1; n < 27; ++n) {
    const int unit = n % 3 != 0 ? 1 : n % 9 != 0 ? 3 : 9, rest = n - unit;
    for (int part = 0; part <= rest; ++part) {
      int ways = 1;
      for (const int axis : {0, 1, 2}) {
        const int of = digits_of(rest)[axis], taken = digits_of(part)[axis];
        ways *= taken > of ? 0 : of == 2 && taken == 1 ? 2 : 1;
      }
      m[n] += ways * cumulants[part + unit] * m[rest - part];
    }
  }
  return m;
}

/// The cumulants after a collision, over the density (Geier et al. 2015, 2017).
Table27 textbook_cumulants(const Table27& f, const Vec3& acceleration, double tau,
                           double smagorinsky, bool parametrised) {
  const Vec3 u = mean_velocity(f) + acceleration;
  Table27 k = moments_about(f, mean_velocity(f)), c{};
  for (double& moment : k) moment /= density_of(f);
  constexpr int x = 1, y = 3, z = 9;
  const double trace = k[2 * x] + k[2 * y] + k[2 * z];
  double squares = 0;  // of the stress's deviator
  for (const int a : {x, y, z}) {
    for (const int b : {x, y, z}) squares += squared(k[a + b] - (a == b ? trace / 3 : 0));
  }
  const double w = 1 / (tau + 3 * squared(smagorinsky) * 1.5 / tau * std::sqrt(2 * squares));

  const double gx = -w * (2 * k[2 * x] - k[2 * y] - k[2 * z]) / 2 - (trace - 1) / 2;
  const Vec3 g{gx, gx + 1.5 * w * (k[2 * x] - k[2 * y]), gx + 1.5 * w * (k[2 * x] - k[2 * z])};
  const auto advected = [&](int axis) { return parametrised ? u[axis] * u[axis] * g[axis] : 0; };
  const double x_y =
      (1 - w) * (k[2 * x] - k[2 * y]) - 3 * (1 - w / 2) * (advected(0) - advected(1));
  const double x_z =
      (1 - w) * (k[2 * x] - k[2 * z]) - 3 * (1 - w / 2) * (advected(0) - advected(2));
  c[2 * x] = (1 - 1.5 * (advected(0) + advected(1) + advected(2)) + x_y + x_z) / 3;
  c[2 * y] = c[2 * x] - x_y;
  c[2 * z] = c[2 * x] - x_z;
  for (const int n : {x + y, y + z, x + z}) c[n] = (1 - w) * k[n];
  if (!parametrised) return c;

  const auto relaxed = [](double value, double rate) {
    return (1 - (rate + (1 - rate) * std::abs(value) / (0.01 + std::abs(value)))) * value;
  };
  const double w3 = 8 * (w - 2) * (1 + 2 * w) / (7 * w * w - 14 * w - 8);
  const double w4 = 8 * (w - 2) * (4 * w - 7) / (9 * w * w - 50 * w + 56);
  const double w5 =
      24 * (w - 2) * (3 * w * w - 7 * w - 2) / (29 * w * w * w - 130 * w * w + 152 * w + 48);
  const double divisor = 5 * w * w - 7 * w + 2;
  const double big_a = (4 + 2 * w - 3 * w * w) / divisor,
               big_b = (4 + 28 * w - 14 * w * w) / (3 * divisor);
  c[x + y + z] = relaxed(k[x + y + z], w5);
  for (int axis = 0; axis < 3; ++axis) {
    constexpr std::array units{x, y, z, x, y};
    const int p = units[axis], q = units[axis + 1], r = units[axis + 2];
    const double sum = relaxed(k[p + 2 * q] + k[p + 2 * r], w3);
    const double difference = relaxed(k[p + 2 * q] - k[p + 2 * r], w4);
    c[p + 2 * q] = (sum + difference) / 2;
    c[p + 2 * r] = (sum - difference) / 2;
    c[2 * p + 2 * q] = -2.0 / 3 * (tau - 0.5) * big_a * (g[axis] + g[(axis + 1) % 3]);
    c[2 * p + q + r] = -1.0 / 3 * (tau - 0.5) * big_b * (-3 * w * k[q + r]);
  }
  return c;
}

constexpr std::array<Vec3, 2> some_accelerations{Vec3{}, Vec3{1e-3, -2e-3, 3e-3}};

/// A force moves the populations as a whole, so the moments are taken about the new velocity.
void expect_textbook_cumulants(const Relaxation& relaxation, bool parametrised) {
  for (int seed = 0; seed < 10; ++seed) {
    const Table27 f = random_cell(seed);
    const double density = density_of(f);
    for (const Vec3& a : some_accelerations) {
      const Table27 wanted = moments_from_cumulants(
          textbook_cumulants(f, a, relaxation.time, relaxation.smagorinsky, parametrised));
      const Table27 got = moments_about(collided(f, relaxation, a), mean_velocity(f) + a);
      for (int n = 0; n < 27; ++n)
        ASSERT_NEAR(got[n], density * wanted[n], 2e-15) << "moment " << n << ", seed " << seed;
    }
  }
}

TEST(CollisionInSpace, KeepsTheMassAndAddsTheForceToTheMomentum) {
  for (const Collision collision : collisions_in_space) {
    for (int seed = 0; seed < 10; ++seed) {
      const Vec3& a = some_accelerations[seed % 2];
      const Table27 f = random_cell(seed), after = collided(f, {collision, 0.52, 0}, a);
      EXPECT_NEAR(density_of(after), density_of(f), 1e-15) << name(collision);
      EXPECT_LT(norm(mean_velocity(after) - mean_velocity(f) - a), 1e-15) << name(collision);
    }
  }
}

TEST(CollisionInSpace, TrtAndBgkAreTheTextbooks) {
  for (const Collision collision : {Collision::trt, Collision::bgk}) {
    for (int seed = 0; seed < 12; ++seed) {
      const double tau = std::array{0.51, 0.8, 2.0}[seed % 3];
      const double odd_time = collision == Collision::bgk ? tau : 0.5 + 3.0 / 16 / (tau - 0.5);
      const Vec3& a = some_accelerations[seed % 2];
      const Table27 got = collided(random_cell(seed), {collision, tau, 0}, a);
      const Table27 wanted = textbook_trt(random_cell(seed), tau, odd_time, a);
      for (int q = 0; q < 27; ++q) ASSERT_NEAR(got[q], wanted[q], 1e-15) << q << ", seed " << seed;
    }
  }
}

TEST(CollisionInSpace, PlainCumulantsAreTheTextbooks) {
  expect_textbook_cumulants({Collision::cumulant, 0.503, 0}, false);
  expect_textbook_cumulants({Collision::cumulant, 0.51, 0.2}, false);
  expect_textbook_cumulants({Collision::central_moment, 1.3, 0}, false);
}

TEST(CollisionInSpace, ParametrisedCumulantsAreTheTextbooksBelowTheirPole) {
  expect_textbook_cumulants({Collision::parametrised_cumulant, 0.503, 0}, true);
  expect_textbook_cumulants({Collision::parametrised_cumulant, 0.55, 0}, true);
  expect_textbook_cumulants({Collision::parametrised_cumulant, 0.56, 0}, false);
}

TEST(CollisionInSpace, AUniformForceAcceleratesTheFluidExactly) {
  for (const Collision collision : collisions_in_space) {
    Model model = box_in_space({5, 4, 3}, Type::periodic, 0.01);
    model.collision = collision;
    model.forces = {{model.grid.bounds(), {1e-4, -2e-4, 3e-4}}};
    model.probes = {{"anywhere", {0.1, 3.9, 2.8}}};
    EXPECT_LT(norm(readings_after(model, 100).probes[0].velocity - Vec3{0.01, -0.02, 0.03}), 1e-13)
        << name(collision);
  }
}

/// In per cent, from the decay of a shear wave along `axis`, at a relaxation time of 0.503.
double viscosity_error(Collision collision, int cells, int axis) {
  constexpr double viscosity = 0.001;
  const double k = 2 * std::numbers::pi / cells;
  Cell3 size{2, 2, 2};
  size[axis] = cells;
  Model model = box_in_space(size, Type::periodic, viscosity);
  model.collision = collision;
  model.initial_velocity.components[(axis + 1) % 3] =
      Formula(fmt::format("1e-4 * sin({} * {})", k, "xyz"[axis]), {});
  Solver solver(model, {.threads = 1});
  solver.advance(2000);  // until the stresses have stopped ringing
  const double before = solver.inspect(false).kinetic_energy;
  solver.advance(1000);
  const double rate = std::log(before / solver.inspect(false).kinetic_energy) / 1000;
  return 100 * std::abs(rate / (2 * k * k * viscosity) - 1);
}

TEST(CollisionInSpace, AShearWaveDecaysAtTheGivenViscosity) {
  for (const int axis : {0, 1, 2}) {
    EXPECT_NEAR(viscosity_error(Collision::cumulant, 16, axis), 1.28, 0.02) << axis;
    EXPECT_NEAR(viscosity_error(Collision::cumulant, 32, axis), 0.32, 0.01) << axis;
    EXPECT_LT(viscosity_error(Collision::parametrised_cumulant, 16, axis), 0.25) << axis;
    EXPECT_LT(viscosity_error(Collision::parametrised_cumulant, 32, axis), 0.035) << axis;
  }
  EXPECT_NEAR(
      std::log2(viscosity_error(Collision::trt, 16, 2) / viscosity_error(Collision::trt, 32, 2)), 2,
      0.1);
}

}  // namespace
}  // namespace wakeline::lattice::test
