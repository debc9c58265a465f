#include "wakeline/run/divergence.hpp"

#include <fmt/format.h>

#include <optional>

#include "wakeline/lattice/setup/obstacles.hpp"

namespace wakeline {
namespace {

using lattice::Boundary;
using lattice::Model;

constexpr int near_cells = 8;
/// Below this relaxation time, an under-resolved flow is the usual reason for an instability.
constexpr double thin_relaxation_time = 0.53;
/// Flow speeds up around bodies, so a drive above this lattice speed can trip the guard.
constexpr double fast_drive = 0.15;

std::optional<Side> nearby_side(const Model& model, Cell2 cell) {
  for (int axis = 0; axis < 2; ++axis) {
    if (model.grid.periodic[axis]) continue;
    if (cell[axis] < near_cells) return Side{axis, false};
    if (cell[axis] >= model.grid.cells[axis] - near_cells) return Side{axis, true};
  }
  return std::nullopt;
}

std::string landmark(const Model& model, Cell2 cell) {
  const lattice::Obstacles obstacles = lattice::fixed_obstacles(model);
  const auto nearest = lattice::nearest(obstacles, lattice::center_of(cell));
  if (nearest && nearest->distance < near_cells) {
    return fmt::format(", beside body \"{}\"", model.bodies[nearest->obstacle->body].name);
  }
  const std::optional<Side> side = nearby_side(model, cell);
  return side ? fmt::format(", near {}", side->name()) : "";
}

/// The highest speed that the case imposes now or imposed at the start, in m/s.
double top_drive(const Model& model, double time) {
  constexpr int samples = 64;
  double top = 0;
  for (int i = 0; i < samples; ++i) {
    const double share = (i + 0.5) / samples;
    for (int number = 0; number < 4; ++number) {
      const Boundary& boundary = model.boundaries[number];
      const Vec2 velocity =
          boundary.velocity(model.grid.on_side(Side::numbered(number), share), time);
      top = std::max(top, boundary.ramp_factor(time) * norm(velocity));
    }
    for (int j = 0; j < samples; ++j) {
      const Cell2 cell{int(share * model.grid.cells[0]), j * model.grid.cells[1] / samples};
      top = std::max(top, norm(model.initial_velocity(model.grid.center(cell), 0)));
    }
  }
  for (const lattice::Body& body : model.bodies) {
    top =
        std::max(top, std::abs(body.angular_velocity({}, 0)) * body.shape.bounds().size().x() / 2);
  }
  return top;
}

/// The speed that the strongest force gives a fluid that it carries across the domain, in m/s.
double top_fall(const Model& model) {
  double top = 0;
  for (const lattice::Force& force : model.forces) top = std::max(top, norm(force.acceleration));
  return std::sqrt(2 * top * norm(model.grid.bounds().size()));
}

struct Diagnosis {
  std::string cause, remedy;
};

Diagnosis diagnose(const Model& model, double time, Cell2 cell, double mean_density) {
  const std::string slow_down =
      "lower lattice.speed, or raise reference.speed to the flow's top speed";
  const double drive = top_drive(model, time), fast = fast_drive * model.units().speed();
  if (drive > fast) {
    return {fmt::format("the case drives the flow at {:.3g} m/s, which is {:.2f} in lattice units",
                        drive, drive / model.units().speed()),
            slow_down};
  }
  if (top_fall(model) > fast)
    return {"a force has made the flow too fast for the lattice", slow_down};
  if (mean_density > 1.2 * model.density) {
    return {
        "pressure has built up: bodies block the flow, or the fluid is too viscous for its speed",
        "leave a way to the outlet, or lower lattice.speed"};
  }
  if (const std::optional<Side> side = nearby_side(model, cell)) {
    const Boundary& boundary = model.boundaries[side->number()];
    if (boundary.type == Boundary::Type::outlet && boundary.zou_he) {
      return {"the zou-he outlet reflects sound and vortices back in",
              "use the non-reflecting outlet, or give the inlet a ramp"};
    }
    if (boundary.type == Boundary::Type::outlet) {
      return {"the wake is too strong where it meets the outlet, or flows back in through it",
              "lengthen the domain, or refine domain.spacing"};
    }
  }
  if (model.relaxation_time() < thin_relaxation_time) {
    return {fmt::format("the grid is too coarse for Re = {:.4g}: the relaxation time is {:.4f}",
                        model.reynolds(), model.relaxation_time()),
            "refine domain.spacing, and give the inlet a ramp if it has none"};
  }
  return {"the flow became too fast or too compressed for the lattice", slow_down};
}

}  // namespace

std::string explain_divergence(const Model& model, std::int64_t step, Cell2 cell,
                               double mean_density) {
  const double time = double(step) * model.units().time;
  const Vec2 place = model.grid.center(cell);
  const Diagnosis diagnosis = diagnose(model, time, cell, mean_density);
  return fmt::format(
      "the run diverged by t = {:.6g} s (step {}): the speed or density left the lattice's range "
      "around x = {:.4g} m, y = {:.4g} m{}\n  likely cause: {}\n  help: {}",
      time, step, place.x(), place.y(), landmark(model, cell), diagnosis.cause, diagnosis.remedy);
}

}  // namespace wakeline
