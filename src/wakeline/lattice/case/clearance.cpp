#include "wakeline/lattice/case/clearance.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/motions.hpp"
#include "wakeline/lattice/patch_model.hpp"
#include "wakeline/lattice/setup/moving_bodies.hpp"
#include "wakeline/lattice/setup/neighbourhood.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

using lattice::Encounter;

constexpr int path_instants = 256;

bool is_foreseeable(const lattice::Body& body) {
  const auto is_sprung = [](const auto& spring) { return spring.has_value(); };
  return !body.motion ||
         (!body.motion->external && std::ranges::none_of(body.motion->springs, is_sprung) &&
          (body.angular_velocity.is_constant() || !body.turns()));
}

Placement placement_at(const lattice::Model& model, const lattice::Body& body, double time) {
  lattice::Kinematics state = lattice::initial_state_of(model, body);
  state.displacement[Dof::angle] += time * body.angular_velocity({}, 0);
  for (int i = 0; i < Dof::measured; ++i) {
    if (const auto& path = body.motion->paths[i])
      state.displacement[i] = path(time) / model.units().displacement(i);
  }
  return lattice::placement_of(model, body, state);
}

std::string remedy_for(const Encounter& met, const lattice::Model& model) {
  const std::string shaft =
      model.is_plane()
          ? ""
          : ". A shaft may run right through a wall or a slip side of the domain, square to it";
  if (met.with == Encounter::With::body)
    return "move " + met.what(model) + (model.bodies[met.other].hollow ? shaft : "");
  if (met.with == Encounter::With::interface) return "enlarge the box around it";
  if (met.with == Encounter::With::side) return "enlarge the domain" + shaft;
  return model.is_plane()
             ? "enlarge the domain"
             : "enlarge the domain. An outline with no span may run through a periodic z";
}

InputError too_near(const Node& root, const lattice::Model& model, const Encounter& met,
                    double time) {
  const Node& table = root.at("body").at(model.bodies[met.body].name);
  const Node& obstacle = met.with == Encounter::With::body
                             ? root.at("body").at(model.bodies[met.other].name)
                             : root.at("domain");
  const double gap = met.room + met.margin;
  return {
      blame({&mover_of(table), &table, &obstacle}),
      fmt::format("{} {} {} at t = {:.3g} s", table.path,
                  gap > 0 ? fmt::format("comes within {} cells of", rounded_down(gap)) : "reaches",
                  met.what(model), time),
      fmt::format("a moving body must stay {:.3g} cells ({:.3g} m) clear; move it, {}or {}",
                  met.margin, met.margin * model.grid.spacing,
                  time > 0 ? "reduce its motion, end sooner, " : "", remedy_for(met, model))};
}

/// The surfaces of two such bodies may be far enough apart. A mesh has no inside yet.
void refuse_swallowed_bodies(const Node& root, const lattice::Model& model) {
  for (const lattice::Body& fixed : model.bodies) {
    if (fixed.motion) continue;
    for (const lattice::Body& body : model.bodies) {
      if (!body.motion || body.shape.mesh() != nullptr) continue;
      const std::vector<Vec3> points = fixed.shape.surface_points(model.grid.bounds());
      if (points.empty() || body.shape.signed_distance(
                                placement_at(model, body, 0).moved_back(points.front()), 0) >= 0)
        continue;
      throw InputError(
          root.at("body").at(fixed.name).where(),
          fmt::format("body.{} lies inside body.{}, which moves", fixed.name, body.name),
          "move it out, or remove it");
    }
  }
}

}  // namespace

void check_clearance(const Node& root, const lattice::Model& model, double duration) {
  for (int patch = 0; patch <= std::ssize(model.nests); ++patch) {
    const lattice::Model own = lattice::model_of_patch(model, patch).model;
    const lattice::Neighbourhood neighbourhood(own);
    const int instants = std::ranges::all_of(own.bodies, is_foreseeable) ? path_instants : 0;
    for (int n = 0; n <= instants; ++n) {
      // Unevenly, so as not to keep time with a period.
      const double early = n % path_instants == 0 ? 0 : std::fmod(n * std::numbers::phi, 1.0);
      const double time = duration * (n - early) / path_instants;
      std::vector<lattice::Neighbourhood::Stance> stances;
      for (const lattice::Body& body : own.bodies) {
        if (body.motion) stances.push_back({placement_at(own, body, time)});
      }
      if (const Encounter met = neighbourhood.closest(stances, 0); met.room < 0)
        throw too_near(root, own, met, time);
    }
  }
  refuse_swallowed_bodies(root, model);
}

}  // namespace wakeline::cases
