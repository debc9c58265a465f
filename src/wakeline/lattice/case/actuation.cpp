#include "wakeline/lattice/case/actuation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/geometry/sector.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/motions.hpp"
#include "wakeline/lattice/case/resolution.hpp"
#include "wakeline/lattice/case/sampling.hpp"
#include "wakeline/lattice/case/speeds.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// The change of the mean density, in a domain with no way out, that is worth a warning.
constexpr double notable_filling = 0.01;

double top_magnitude(const Formula& in_time, double duration) {
  double top = 0;
  for (const double time : instants(in_time.is_constant(), duration)) {
    top = std::max(top, std::abs(in_time({}, time)));
  }
  return top;
}

double top_surface_speed(const lattice::Body& body, const Grid3& grid, double duration) {
  const std::vector<double> times = instants(!body.surface_velocity.uses('t'), duration);
  double top = 0;
  for (const Vec3& point : body.shape.surface_points(grid.bounds())) {
    for (const double time : times)
      top = std::max(top, norm(body.surface_velocity.at(point, time)));
  }
  return top;
}

lattice::Jet read_jet(const Node& table, const Shape& shape, const lattice::Model& model,
                      double duration, DrivenSpeeds& speeds) {
  const Node& arc = table.at("arc");
  lattice::Jet jet{.name = table.key,
                   .angle = shape.pose().angle + radians(table.at("angle").number),
                   .arc = radians(arc.number),
                   .flow_rate = table.at("flow_rate").formula()};
  const double width = length_in_sector(shape, jet.angle, jet.arc);
  if (width == 0) {
    throw InputError(blame({&table.at("angle"), &arc}),
                     fmt::format("{} meets no surface", table.path),
                     "aim its angle at the outline, as seen from the body's center");
  }
  if (const double cells = width / model.grid.spacing; cells < min_slot_cells) {
    throw InputError(arc.where(),
                     fmt::format("{} is {} cells wide; the least is {}", table.path,
                                 rounded_down(cells), min_slot_cells),
                     fmt::format("widen its arc, or use {}, or a finer one",
                                 setting_for(model, width / min_slot_cells)));
  }
  const double peak = std::numbers::pi / 2 * top_magnitude(jet.flow_rate, duration) / width;
  speeds.push_back({&table, peak, "widen the arc or lower the flow_rate"});
  return jet;
}

void check_fixed_in_place(const Node& table) {
  const Node& jets = table.at("jet");
  const Node* actuator =
      jets.children.empty() ? table.find("surface_velocity") : &jets.children.front();
  if (actuator == nullptr) return;
  throw InputError(
      blame({actuator, &mover_of(table)}),
      fmt::format("{} needs a fixed body, but {} moves it", actuator->path, mover_of(table).path),
      "remove one of them");
}

void warn_if_jets_fill(const lattice::Model& model, double duration,
                       std::vector<std::string>& warnings) {
  if (model.count_sides(lattice::Boundary::Type::outlet) > 0) return;
  const std::vector<double> times = instants(false, duration);
  double net = 0, gross = 0;
  for (const lattice::Body& body : model.bodies) {
    for (const lattice::Jet& jet : body.jets) {
      for (const double time : times) {
        net += jet.flow_rate({}, time) / double(times.size());
        gross += std::abs(jet.flow_rate({}, time)) / double(times.size());
      }
    }
  }
  const Vec3 size = model.grid.bounds().size();
  const double filling = net * duration / (size.x() * size.y());
  // So few samples leave a pulsing jet a small false mean.
  if (std::abs(filling) <= notable_filling || std::abs(net) < 0.1 * gross) return;
  warnings.push_back(fmt::format(
      "there is no outlet, and the jets' net flow of {:.3g} m²/s will change the density by {:.3g} "
      "%; add an outlet, or balance the jets",
      net, 100 * filling));
}

}  // namespace

void read_actuation(const Node& tables, lattice::Model& model, double duration,
                    DrivenSpeeds& speeds, std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const Node& table = tables.children[i];
    lattice::Body& body = model.bodies[i];
    if (body.motion) {
      check_fixed_in_place(table);
      continue;
    }
    const double radius = body.length() / 2;
    speeds.push_back(
        {&table.at("angular_velocity"), top_magnitude(body.angular_velocity, duration) * radius});
    if (const Node* velocity = table.find("surface_velocity")) {
      body.surface_velocity = velocity->vector_formula();
      speeds.push_back({velocity, top_surface_speed(body, model.grid, duration), "lower it"});
    }
    for (const Node& jet : table.at("jet").children) {
      body.jets.push_back(
          read_jet(jet, body.outline(), model.on_level(model.level_of(body)), duration, speeds));
    }
  }
  warn_if_jets_fill(model, duration, warnings);
}

}  // namespace wakeline::cases
