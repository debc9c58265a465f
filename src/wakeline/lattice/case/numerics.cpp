#include "wakeline/lattice/case/numerics.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

using lattice::Collision, lattice::Walls;

/// The highest Reynolds numbers of a cell for TRT. Its odd modes outlive the flow's passage through
/// a cell, and carry the grid's pattern into a body's loads, most of all a small one's. They also
/// grow where fluid enters through an outlet and, at last, anywhere.
constexpr double beside_small_bodies = 1, beside_bodies_or_openings = 3, in_the_open = 10;
constexpr double small_body_cells = 32;
/// Above this, the plain cumulants' own diffusion would damp eddies that the grid can hold.
constexpr double turbulent_cells = 20;

template <class Choice>
Choice named(std::span<const char* const> names, const Node& given) {
  return given.text == "auto" ? Choice{}
                              : Choice(std::ranges::find(names, given.text) - names.begin());
}

/// The relaxation time falls with the speed, and must stay in the collision's range.
double least_speed(const Case& given) {
  const lattice::Model& whole = given.as<LatticeCase>().model;
  const lattice::Model model = whole.on_level(whole.finest_level());
  const bool may_be_central = is_chosen(given, "lattice.collision") || is_central(model.collision);
  const double time = model.least_relaxation_time(may_be_central);
  return std::min(rounded_up((time - 0.5) / 3 * model.cell_reynolds()), usual_lattice_speed);
}

double top_cell_reynolds_of_trt(const lattice::Model& model) {
  const auto is_small = [&](const lattice::Body& body) {
    return body.length() < small_body_cells * model.grid.spacing * (1 - rounding);
  };
  if (model.has_interfaces()) return lattice::limits::max_cell_reynolds_of_nested_trt;
  if (std::ranges::any_of(model.bodies, is_small)) return beside_small_bodies;
  const bool is_open =
      model.bodies.empty() && model.count_sides(lattice::Boundary::Type::outlet) < 2;
  return is_open ? in_the_open : beside_bodies_or_openings;
}

/// A flow is taken to reach twice its reference speed, unless it is known to be `fastest`.
Collision collision_for(const lattice::Model& model, double fastest) {
  const double reynolds =
      model.cell_reynolds() * std::max(1.0, fastest / (2 * model.reference_speed));
  const bool needs_central_moments =
      reynolds > top_cell_reynolds_of_trt(model) * (1 + rounding) ||
      model.relaxation_time() < lattice::limits::min_relaxation_time ||
      model.walls == Walls::quadratic;
  if (!needs_central_moments) return Collision::trt;
  if (model.is_plane()) return Collision::central_moment;
  // The choice holds for the levels that carry the wake too.
  const int coarser = std::min(model.setting.patch.level, lattice::limits::eddy_levels - 1);
  return std::ldexp(reynolds, coarser) > turbulent_cells &&
                 model.relaxation_time() <= lattice::max_parametrised_time
             ? Collision::parametrised_cumulant
             : Collision::cumulant;
}

}  // namespace

void read_numerics(const Node& root, Case& result) {
  lattice::Model& model = result.as<LatticeCase>().model;
  const Node& method = root.at("lattice");
  model.precision = precision_of(root);
  model.lattice_speed = method.number_or("speed", usual_lattice_speed);
  model.collision = named<Collision>(lattice::collision_names, method.at("collision"));
  model.smagorinsky = method.number_or("smagorinsky", 0);
  model.walls = named<Walls>(lattice::wall_names, method.at("walls"));

  std::vector<std::string>& open = result.chosen_keys;
  if (method.find("speed") == nullptr) open.emplace_back("lattice.speed");
  if (method.at("collision").text == "auto") open.emplace_back("lattice.collision");
  if (method.at("walls").text == "auto") open.emplace_back("lattice.walls");
  if (model.walls == Walls::quadratic && !is_central(model.collision) &&
      !is_chosen(result, "lattice.collision")) {
    throw InputError(method.at("walls").where(),
                     fmt::format("quadratic walls are unstable with the collision \"{}\"",
                                 name(model.collision)),
                     "leave out lattice.collision, or use lattice.walls = \"interpolated\"");
  }

  if (model.collision == Collision::parametrised_cumulant && model.is_plane()) {
    throw InputError(method.at("collision").where(),
                     "parametrised cumulants need a case in three dimensions",
                     "use \"central-moment\", or leave out lattice.collision");
  }
  // A case that names its whole method gets just that.
  const bool is_default = !open.empty();
  const auto read_switch = [&](const std::string& key) {
    if (const Node* given = root.at("initial").find(key)) return given->boolean;
    open.push_back("initial." + key);
    return is_default;
  };
  model.quiet_start = read_switch("quiet") && root.at("initial").find("checkpoint") == nullptr;
  model.disturbance = read_switch("disturbance");
}

bool is_chosen(const Case& given, std::string_view key) {
  return std::ranges::count(given.chosen_keys, key) > 0;
}

void choose_numerics(Node& root, const SpeedLimit& needed, Case& result) {
  lattice::Model& model = result.as<LatticeCase>().model;
  Node& method = root.at("lattice");
  if (is_chosen(result, "lattice.speed")) {
    model.lattice_speed = std::max(needed.speed, least_speed(result));
    method.set_number("speed", model.lattice_speed);
    result.as<LatticeCase>().speed_reason = needed.reason;
    if (root.at("time").find("steps") != nullptr && model.lattice_speed < usual_lattice_speed) {
      result.warnings.push_back(fmt::format(
          "{}, so lattice.speed is {} and time.steps covers {:.3g} of the usual time; to run for a "
          "given time, set time.end",
          needed.reason, model.lattice_speed, model.lattice_speed / usual_lattice_speed));
    }
    if (model.lattice_speed > 1.5 * needed.speed) {
      result.warnings.push_back(
          fmt::format("{}, which needs lattice.speed = {}, but the collision allows no less than "
                      "{}; leave lattice.collision to be chosen, or refine domain.spacing",
                      needed.reason, needed.speed, model.lattice_speed));
    }
  }
  if (is_chosen(result, "lattice.collision")) {
    model.collision = collision_for(model.on_level(model.finest_level()), needed.fastest);
    method.set_text("collision", name(model.collision));
  }
  if (is_chosen(result, "lattice.walls")) {
    const Walls linear = model.is_plane() ? Walls::interpolated : Walls::central_linear;
    model.walls = is_central(model.collision) ? Walls::quadratic : linear;
    method.set_text("walls", name(model.walls));
  }
  if (is_chosen(result, "initial.quiet"))
    root.at("initial").set_boolean("quiet", model.quiet_start);
  if (is_chosen(result, "initial.disturbance"))
    root.at("initial").set_boolean("disturbance", model.disturbance);
}

}  // namespace wakeline::cases
