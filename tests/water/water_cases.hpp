#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/settings.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/water/case/water_case.hpp"
#include "wakeline/water/solver.hpp"

namespace wakeline::test {

/// 75 × 45 cells of 0.01 m, at 100 steps a second, so that 1 m/s is one cell a step.
inline constexpr std::string_view pond_text = R"(format = 1
solver = "water"
domain = { size = [0.75, 0.45], spacing = 0.01 }
time = { step = 0.01, steps = 1000 }
)";

/// Still water in double, with every effect switched off.
inline const Settings plain{
    "precision=double",
    "water={carrier=[0, 0], center_dissipation=0, edge_bleed=0, noise=0, dye_fade=0, "
    "confinement=0, wash=0, ripple_damping=0, ripple_coupling=0}"};
inline const Settings small_hull{
    "body.hull={shape=ellipse, center=[0.45, 0.22], size=[0.2, 0.06]}"};
/// Everything at once.
inline const Settings regatta =
    small_hull + Settings{"water.carrier=[-0.7, 0.1]", "water.foam=true", "input.radius=0.02",
                          "rower.a={center=[0.45, 0.22], reach=0.15, period=0.2}"};

/// A field's values, by row.
using WaterField = std::vector<std::vector<double>>;

/// A copy of a picture.
struct WaterFrame {
  /// With j up. Channels count from blue.
  int level(int i, int j, int channel = 1) const {
    return int(pixels.at((size[1] - 1 - j) * size[0] + i) >> 8 * channel & 0xff);
  }
  /// In levels, over all pixels and channels.
  double mean_distance_to(const WaterFrame& other) const {
    double sum = 0;
    for (int n = 0; n < 3 * std::ssize(pixels); ++n) {
      const int i = n / 3 % size[0], j = n / 3 / size[0];
      sum += std::abs(level(i, j, n % 3) - other.level(i, j, n % 3));
    }
    return sum / (3 * double(pixels.size()));
  }

  Cell2 size;
  std::vector<std::uint32_t> pixels;
};

/// A solver with the case that it refers to.
class WaterRun {
 public:
  explicit WaterRun(const Settings& settings, const exec::Execution& execution = {.threads = 1})
      : definition(parse_case(pond_text, "pond.toml", settings)),
        solver(definition.as<WaterCase>().model, execution) {}

  water::Backend& backend() const { return solver.backend(); }
  WaterRun& advance(int steps) {
    for (int n = 0; n < steps; ++n) solver.advance();
    return *this;
  }
  WaterRun& send(const water::Event& event) {
    solver.events().push(event);
    return *this;
  }
  /// Sends a mask with a disc, which is given in metres.
  WaterRun& show_disc(Vec2 center, double radius, Cell2 size = {100, 60}) {
    std::vector<std::uint8_t> pixels;
    for (int row = 0; row < size[1]; ++row) {
      for (int column = 0; column < size[0]; ++column) {
        const Vec2 shares{(column + 0.5) / size[0], 1 - (row + 0.5) / size[1]};
        pixels.push_back(std::uint8_t(norm(solver.model().in_metres(shares) - center) < radius));
      }
    }
    solver.mask().send(pixels, size);
    return *this;
  }
  /// One cell thick, between places in cells.
  void draw_wall(Vec2 from, Vec2 to) const { backend().draw({{{from, to, 0.501, false}}}); }

  WaterFrame picture(Cell2 size) {
    const std::span<const std::uint32_t> pixels = solver.paint(size);
    return {size, {pixels.begin(), pixels.end()}};
  }

  WaterField operator[](water::Field field) const {
    WaterField rows;
    solver.read(field, [&](int, auto row) { rows.emplace_back(row.begin(), row.end()); });
    return rows;
  }
  void fill(water::Field field, const std::function<double(int, int)>& value) {
    solver.write(field, [&](int j, std::span<double> row) {
      for (int i = 0; i < std::ssize(row); ++i) row[i] = value(i, j);
    });
  }
  /// The largest size of `term(i, j, value)` over a field; NaN if one is.
  double largest(
      water::Field field, const std::function<double(int, int, double)>& term =
                              [](int, int, double value) { return value; }) const {
    double most = 0;
    solver.read(field, [&](int j, std::span<const double> row) {
      for (int i = 0; i < std::ssize(row); ++i) {
        const double size = std::abs(term(i, j, row[i]));
        if (size > most || std::isnan(size)) most = size;
      }
    });
    return most;
  }
  double distance_to(const WaterRun& other, water::Field field) const {
    const WaterField theirs = other[field];
    return largest(field, [&](int i, int j, double value) { return value - theirs[j][i]; });
  }

  Case definition;
  water::Solver solver;
};

}  // namespace wakeline::test
