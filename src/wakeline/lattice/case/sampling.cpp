#include "wakeline/lattice/case/sampling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/lattice/case/boundaries.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/speeds.hpp"
#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/schema/domain.hpp"

namespace wakeline::cases {
namespace {

using lattice::Boundary;

constexpr int instants_in_a_run = 251;  // a prime, so as not to keep step with a period

/// Along each axis, where a formula is sampled over a side and over the domain.
int intervals_on_a_side(const lattice::Model& model) { return model.is_plane() ? 512 : 32; }
int cells_along_an_axis(const lattice::Model& model) { return model.is_plane() ? 128 : 32; }
/// The share of the gross flow that counts as none.
constexpr double negligible_flow = 1e-4;

bool is_steady(const Boundary& boundary) { return !boundary.velocity.uses('t'); }

/// The velocity along one side at one instant, before its ramp. The solver uses the corners too.
struct SideSample {
  Vec3 integral;              ///< of the velocity over the side
  double speed_integral = 0;  ///< of its magnitude
  double top_speed = 0, top_normal_speed = 0;
};

SideSample sample_side(const lattice::Model& model, Side side, double time) {
  const Boundary& boundary = model.boundaries[side.number()];
  const Vec3 size = model.grid.bounds().size();
  Block points{{}, {1, 1, 1}};
  for (const int along : axes_across(side.axis)) {
    if (boundary.velocity.uses("xyz"[along])) points.high[along] += intervals_on_a_side(model);
  }
  SideSample sample;
  points.for_each([&](const Cell3& index) {
    Vec3 point = model.grid.on_side(side, 0);
    double area = double(cells_along(model.grid, side).count()) * model.units().area();
    for (const int axis : {0, 1, 2}) {  // by Simpson's rule
      const int i = index[axis], last = points.high[axis] - 1;
      if (last == 0) continue;
      point[axis] += size[axis] * i / last;
      area *= (i % last == 0 ? 1 : 2 + 2 * (i % 2)) / (3.0 * last);
    }
    const Vec3 velocity = boundary.velocity.at(point, time);
    sample.integral += area * velocity;
    sample.speed_integral += area * norm(velocity);
    sample.top_speed = std::max(sample.top_speed, norm(velocity));
    sample.top_normal_speed = std::max(sample.top_normal_speed, std::abs(velocity[side.axis]));
  });
  return sample;
}

std::vector<Side> sides_of_type(const lattice::Model& model, Boundary::Type type) {
  std::vector<Side> sides;
  for (int number = 0; number < std::ssize(model.boundaries); ++number) {
    if (model.boundaries[number].type == type) sides.push_back(Side::numbered(number));
  }
  return sides;
}

/// Returns its top speed.
double check_side(const Node& drive, Side side, const lattice::Model& model, double duration) {
  const Boundary& boundary = model.boundaries[side.number()];
  double top_speed = 0;
  for (const double time : instants(is_steady(boundary), duration)) {
    const SideSample sample = sample_side(model, side, time);
    top_speed = std::max(top_speed, sample.top_speed);
    if (boundary.type == Boundary::Type::wall &&
        sample.top_normal_speed > rounding * model.reference_speed) {
      throw InputError(drive.where(), drive.path + " points through the wall",
                       fmt::format("make its {} component 0, or use type = \"inlet\" to let fluid "
                                   "through",
                                   "xyz"[side.axis]));
    }
  }
  return top_speed;
}

void check_way_out(const Node& table, const lattice::Model& model, double duration) {
  const std::vector<Side> inlets = sides_of_type(model, Boundary::Type::inlet);
  if (inlets.empty() || !sides_of_type(model, Boundary::Type::outlet).empty()) return;

  // Ramps that differ unbalance the flow, however brief they are.
  std::vector<double> times = instants(false, duration);
  for (const Side side : inlets) times.push_back(model.boundaries[side.number()].ramp / 2);
  for (const Side side : inlets) times.push_back(model.boundaries[side.number()].ramp);
  for (const double time : times) {
    double net = 0;
    double gross = 0;
    for (const Side side : inlets) {
      const Boundary& inlet = model.boundaries[side.number()];
      const SideSample sample = sample_side(model, side, std::min(time, duration));
      net += inlet.ramp_factor(time) * side.inward() * sample.integral[side.axis];
      gross += inlet.ramp_factor(time) * sample.speed_integral;
    }
    const double noise = rounding * model.reference_speed * model.units().area();
    if (std::abs(net) > negligible_flow * gross + noise) {
      throw InputError(
          table.at(inlets.front().name()).where(),
          fmt::format("there is no outlet, and the inlets' net flow is {:.3g} {}/s at t = {:g}",
                      net, model.is_plane() ? "m²" : "m³", time),
          "make another side { type = \"outlet\" }, or balance the inlets");
    }
  }
}

double top_initial_speed(const lattice::Model& model) {
  const Grid3& grid = model.grid;
  const int count = cells_along_an_axis(model);
  double top = 0;
  Block{{}, {count, count, model.is_plane() ? 1 : count}}.for_each([&](Cell3 cell) {
    for (const int axis : {0, 1, 2})
      cell[axis] = int(std::int64_t{grid.cells[axis] - 1} * cell[axis] / (count - 1));
    const Vec3 point = grid.center(cell);
    const auto covers = [&](const lattice::Body& body) {
      return body.shape.mesh() == nullptr &&
             body.hollow != (body.shape.signed_distance(point, 0) < 0);
    };
    // What a formula gives inside a body, such as a vortex at its core, is never used.
    const double speed = norm(model.initial_velocity.at(point, 0));
    if (speed > top && std::ranges::none_of(model.bodies, covers)) top = speed;
  });
  return top;
}

}  // namespace

std::vector<double> instants(bool steady, double duration) {
  std::vector<double> times(steady ? 1 : instants_in_a_run + 1);
  for (std::size_t i = 0; i < times.size(); ++i)
    times[i] = duration * double(i) / instants_in_a_run;
  return times;
}

void check_velocities(const Node& root, const lattice::Model& model, double duration,
                      DrivenSpeeds& speeds) {
  const Node& table = root.at("boundary");
  for (int number = 0; number < std::ssize(model.boundaries); ++number) {
    const Side side = Side::numbered(number);
    if (const Node* given = table.find(side.name()); given && drive_of(*given)) {
      speeds.push_back({drive_of(*given), check_side(*drive_of(*given), side, model, duration)});
    }
  }
  check_way_out(table, model, duration);
  for (const double time : instants(false, duration))
    lattice::hydrostatic_pressure(model, lattice::accelerations_at(model, time), time);

  if (const Node* initial = root.at("initial").find("velocity")) {
    speeds.push_back({initial, top_initial_speed(model)});
  }
}

double fastest_inflow(const lattice::Model& model, double duration) {
  double fastest = 0;
  for (const Side side : sides_of_type(model, Boundary::Type::inlet)) {
    for (const double time : instants(is_steady(model.boundaries[side.number()]), duration))
      fastest = std::max(
          fastest, norm(velocity_integral(model, side, time)) /
                       (double(cells_along(model.grid, side).count()) * model.units().area()));
  }
  return fastest;
}

Vec3 velocity_integral(const lattice::Model& model, Side side, double time) {
  return sample_side(model, side, time).integral;
}

}  // namespace wakeline::cases
