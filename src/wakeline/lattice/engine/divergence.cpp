#include "wakeline/lattice/engine/divergence.hpp"

#include <fmt/format.h>

#include <optional>

#include "wakeline/lattice/case/resolution.hpp"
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
constexpr const char* slow_down =
    "lower lattice.speed, or raise reference.speed to the flow's top speed";

std::optional<Side> nearby_side(const Model& model, const Cell3& cell) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const Side side : {Side{axis, false}, Side{axis, true}}) {
      const Boundary::Type type = model.boundaries[side.number()].type;
      if (type == Boundary::Type::periodic || type == Boundary::Type::interface) continue;
      if ((side.high ? model.grid.cells[axis] - 1 - cell[axis] : cell[axis]) < near_cells)
        return side;
    }
  }
  return std::nullopt;
}

std::string landmark(const lattice::Solver& solver, const Cell3& cell) {
  const Model& model = solver.model();
  const lattice::Obstacles obstacles = solver.obstacles();
  const auto nearest = lattice::nearest(obstacles, lattice::center_of(cell));
  if (nearest && nearest.distance < near_cells) {
    return fmt::format(", beside body \"{}\"", model.bodies[nearest.obstacle->body].name);
  }
  const std::optional<Side> side = nearby_side(model, cell);
  return side ? fmt::format(", near {}", side->name()) : "";
}

/// The highest speed that the sides impose now or the flow had at the start, in m/s.
double top_drive(const Model& model, double time) {
  constexpr int samples = 64;
  double top = 0;
  for (int i = 0; i < samples; ++i) {
    const double share = (i + 0.5) / samples;
    for (int number = 0; number < model.sides(); ++number) {
      const Boundary& boundary = model.boundaries[number];
      const Vec3 velocity =
          boundary.velocity.at(model.grid.on_side(Side::numbered(number), share), time);
      top = std::max(top, boundary.ramp_factor(time) * norm(velocity));
    }
    for (int j = 0; j < samples; ++j) {
      const Cell3 cell{int(share * model.grid.cells[0]), j * model.grid.cells[1] / samples,
                       (i + j) % samples * model.grid.cells[2] / samples};
      top = std::max(top, norm(model.initial_velocity.at(model.grid.center(cell), 0)));
    }
  }
  return top;
}

/// The highest speed on a body's surface but for its jets, in m/s, or a little more.
double top_surface_speed(const lattice::Body& body, const Box3& domain, const DofVector& velocity,
                         double time) {
  const double spin = body.motion ? norm(angular_part(velocity)) : body.angular_velocity({}, time);
  double blowing = 0;
  for (const Vec3& at : body.shape.surface_points(domain))
    blowing = std::max(blowing, norm(body.surface_velocity.at(at, time)));
  return norm(linear_part(velocity)) + std::abs(spin) * body.radius() + blowing;
}

/// In m/s, if the body is a circle.
double peak_speed(const lattice::Jet& jet, const lattice::Body& body, double time) {
  const double width = jet.arc * body.radius();
  return std::numbers::pi / 2 * std::abs(jet.flow_rate({}, time)) / width;
}

/// The speed that the strongest force gives a fluid that it carries across the domain, in m/s.
double top_fall(const lattice::Solver& solver) {
  const Model& model = solver.model().whole();
  const std::vector<Vec3> accelerations = solver.accelerations(solver.time());
  double top = norm(lattice::driving_gravity(model));
  for (std::size_t i = 0; i < accelerations.size(); ++i)
    top =
        std::max(top, norm(lattice::driving_part(model, model.forces[i].region, accelerations[i])));
  return std::sqrt(2 * top * norm(model.grid.bounds().size()));
}

/// A side, body or jet that is too fast for the lattice.
std::optional<Diagnosis> blame_a_drive(const lattice::Solver& solver) {
  const Model& model = solver.model();
  std::optional<Diagnosis> fastest;
  double top = fast_drive * model.units().speed();
  const auto suspect = [&](double speed, const std::string& deed, const std::string& remedy) {
    if (speed <= top) return;
    top = speed;
    fastest = {fmt::format("{} at {:.3g} m/s, which is {:.2f} in lattice units", deed, speed,
                           speed / model.units().speed()),
               remedy};
  };
  suspect(top_drive(model.whole(), solver.time()), "the case drives the flow", slow_down);
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    suspect(top_surface_speed(body, model.grid.bounds(), solver.readings().bodies[i].velocity,
                              solver.time()),
            fmt::format("the surface of body \"{}\" moves", body.name), slow_down);
    for (const lattice::Jet& jet : body.jets) {
      suspect(peak_speed(jet, body, solver.time()),
              fmt::format(R"(jet "{}" of body "{}" flows)", jet.name, body.name),
              "widen its arc, or lower its flow_rate or lattice.speed");
    }
  }
  return fastest;
}

Diagnosis diagnose(const lattice::Solver& solver, const Cell3& cell, double mean_density) {
  if (const std::optional<Diagnosis> drive = blame_a_drive(solver)) return *drive;
  const Model& model = solver.model();
  if (top_fall(solver) > fast_drive * model.units().speed())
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
              "use the non-reflecting outlet"};
    }
    if (boundary.type == Boundary::Type::outlet) {
      return {"the wake is too strong where it meets the outlet, or flows back in through it",
              "lengthen the domain, or refine domain.spacing"};
    }
  }
  if (model.relaxation_time() < thin_relaxation_time) {
    return {
        fmt::format("the grid is too coarse for Re = {:.4g}: the relaxation time is {:.4f}",
                    model.reynolds(), model.relaxation_time()),
        fmt::format("refine {} or {}", cases::resolution_key(model),
                    model.collision == lattice::Collision::parametrised_cumulant
                        ? "use lattice.collision = \"cumulant\""
                    : is_central(model.collision) ? "raise lattice.smagorinsky"
                                                  : "use lattice.collision = \"central-moment\"")};
  }
  return {"the flow became too fast or too compressed for the lattice", slow_down};
}

}  // namespace

std::string explain_divergence(const lattice::Solver& solver, const Cell3& cell,
                               double mean_density) {
  const Vec3 place = solver.model().setting.patch.grid.center(cell);
  const std::string event = fmt::format(
      "the speed or density left the lattice's range around x = {:.4g} m, y = {:.4g} m{}{}",
      place.x(), place.y(),
      solver.model().is_plane() ? "" : fmt::format(", z = {:.4g} m", place.z()),
      landmark(solver, cell));
  return divergence_message(solver.time(), solver.step() / solver.model().substeps(), event,
                            diagnose(solver, cell, mean_density));
}

}  // namespace wakeline
