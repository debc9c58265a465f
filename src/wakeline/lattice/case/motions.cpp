#include "wakeline/lattice/case/motions.hpp"

#include <fmt/format.h>

#include <limits>

#include "wakeline/lattice/case/paths.hpp"
#include "wakeline/lattice/case/speeds.hpp"
#include "wakeline/lattice/case/springs.hpp"
#include "wakeline/lattice/case/travel.hpp"
#include "wakeline/lattice/setup/neighbourhood.hpp"
#include "wakeline/lattice/setup/voxels.hpp"
#include "wakeline/schema/freedoms.hpp"

namespace wakeline::cases {
namespace {

void allow_any_angle(lattice::Motion& motion) {
  motion.range.high[Dof::angle] = std::numeric_limits<double>::infinity();
  motion.range.low[Dof::angle] = -motion.range.high[Dof::angle];
}

/// Each freedom has one master.
void check_rivals(const Node& table, const lattice::Body& body) {
  const Node* given = table.find("motion");
  if (given == nullptr) return;
  const Node* axes = given->find("axes");
  const auto is_sprung = [&](int freedom) { return is_left_to_the_flow(*given, body, freedom); };
  for (int freedom = 0; freedom < Dof::measured; ++freedom) {
    if (!is_sprung(freedom) || !body.motion->paths[freedom]) continue;
    const Node& path = path_formula(*given, freedom);
    throw InputError(
        blame({&path, axes}),
        fmt::format("{} prescribes {}, which is on a spring", path.path, freedom_names[freedom]),
        fmt::format("make it 0, or take \"{}\" out of the axes", freedom_names[freedom]));
  }
  if (!body.angular_velocity.is_zero() &&
      (is_sprung(Dof::angle) || body.motion->paths[Dof::angle])) {
    const Node& spin = table.at("angular_velocity");
    throw InputError(blame({&spin, given}),
                     fmt::format("{} and {} both turn the body", spin.path, given->path),
                     is_sprung(Dof::angle)
                         ? "remove angular_velocity; motion.initial_angular_velocity starts a spin"
                         : "remove angular_velocity, or the motion's angle");
  }
}

void read_external(const Node& table, const Travel& travel, lattice::Body& body,
                   MotionFigures& figures) {
  lattice::Motion& motion = *body.motion;
  const Node& given = table.at("motion");
  motion.external = true;
  motion.max_speed = given.at("max_speed").number;
  figures.top_speed += motion.max_speed;

  DofVector limits;
  for (int freedom = 0; freedom < Dof::measured; ++freedom) {
    limits[freedom] = max_offset_of(given, freedom).value_or(0);
  }
  if (given.at("max_offset").children.empty()) {
    throw InputError(
        given.where(), given.path + " needs max_offset",
        "add max_offset = { x = ..., y = ... }: how far the body may go either way, in m");
  }
  const double turn = std::max(-travel.range.low[Dof::angle], travel.range.high[Dof::angle]);
  if (turn > limits[Dof::angle] && body.turns()) {
    const Node& spin = table.at("angular_velocity");
    throw InputError(blame({&spin, &given}),
                     fmt::format("{} turns the body by {:.4g} degrees, past its max_offset.angle",
                                 spin.path, turn / radians(1)),
                     "raise motion.max_offset.angle, which may be inf");
  }
  motion.range = {-limits, limits};
}

void leave_out_what_pierces(const lattice::Model& model, lattice::Body& body) {
  const Box3 domain = model.grid.bounds();
  Box3 inside = body.shape.bounds();
  for (int axis = 0; axis < model.dimensions(); ++axis) {
    if (pierces(model, body, {axis, false})) inside.low[axis] = domain.low[axis];
    if (pierces(model, body, {axis, true})) inside.high[axis] = domain.high[axis];
  }
  if (!inside.encloses(body.shape.bounds()))
    body.motion->bulk = lattice::measure_bulk(body.shape, inside);
}

MotionFigures read_motion(Node& table, PathReader& paths, lattice::Body& body, Case& result) {
  lattice::Motion& motion = *body.motion;
  Node* given = table.find("motion");
  const std::string type = given != nullptr ? given->at("type").text : "";
  if (type == "prescribed" || type == "spring") motion.paths = paths.read(*given);
  check_rivals(table, body);

  const lattice::Model& whole = result.as<LatticeCase>().model;
  const lattice::Model model = whole.on_level(whole.level_of(body));
  const Travel travel = sample_travel(body, model.units(), result.timing.steps * model.substeps());
  MotionFigures figures{.top_speed = travel.top_speed, .frequency = travel.frequency};
  motion.range = travel.range;
  motion.path_speed = travel.path_speed;
  if (motion.range.size()[Dof::angle] >= 2 * std::numbers::pi) allow_any_angle(motion);
  // Whether it pierces a side depends on where it can go, and its mass depends on that.
  for (int freedom = 0; freedom < Dof::count && given != nullptr; ++freedom) {
    if (is_left_to_the_flow(*given, body, freedom)) motion.leave_to_the_flow(freedom);
  }
  if (type == "external") read_external(table, travel, body, figures);
  leave_out_what_pierces(model, body);
  if (type == "spring" || type == "free")
    read_springs(table, model, body, figures, result.warnings);
  if (!body.turns() && !motion.springs[Dof::angle]) allow_any_angle(motion);
  if (given != nullptr && body.shape.is_endless() && motion.can_move(Dof::z)) {
    throw InputError(given->where(), given->path + " moves an outline with no end along z",
                     model.is_plane() ? "a plane flow has only x, y and angle"
                                      : "give the body a span, or keep it to x, y and angle");
  }
  return figures;
}

/// The middle of a mesh's box is off the shaft of a rotor with three blades. The centroid of its
/// surface is on it.
Vec3 usual_pivot(const Node* given, const lattice::Body& body, const Bulk& bulk) {
  if (given != nullptr && given->at("type").text == "free")
    return point_of(*given, "center_of_mass", body).value_or(bulk.centroid);
  if (body.shape.mesh() == nullptr) return body.shape.center();
  const Vec3 off = shell_of(body.shape).centroid - body.shape.center();
  return body.shape.center() + off - dot(off, body.axis) * body.axis;
}

}  // namespace

std::optional<Vec3> point_of(const Node& motion, std::string_view key, const lattice::Body& body) {
  const Node* given = motion.find(key);
  if (given == nullptr) return std::nullopt;
  return given->children.size() == 3 ? given->vector3()
                                     : in_space(given->vector(), body.shape.center().z());
}

std::optional<lattice::Motion> declared_motion(const Node& table, const lattice::Body& body) {
  const Node* given = table.find("motion");
  if (given == nullptr && (body.angular_velocity.is_zero() || !body.turns())) {
    return std::nullopt;
  }
  if (body.hollow) {
    throw InputError(blame({&mover_of(table), &table.at("hollow")}),
                     fmt::format("{} moves a hollow body", mover_of(table).path),
                     "keep it fixed and move what is inside it; a hollow circle may have an "
                     "angular_velocity, and any hollow body a surface_velocity");
  }
  if (body.shape.is_endless() && std::abs(body.axis.z()) != 1) {
    throw InputError(mover_of(table).where(),
                     table.path + " has no end, so it can turn only about z", "give it a span");
  }
  const Bulk bulk = lattice::measure_bulk(body.shape, body.shape.bounds());
  const auto pivot = given != nullptr ? point_of(*given, "pivot", body) : std::nullopt;
  return lattice::Motion{pivot ? *pivot : usual_pivot(given, body, bulk), bulk};
}

void read_motions(Node& tables, InputReader& inputs, Case& result, DrivenSpeeds& speeds) {
  PathReader paths(inputs, result.as<LatticeCase>().model.dimensions(),
                   result.as<LatticeCase>().model.units().time, result.timing.steps,
                   result.warnings);
  for (std::size_t i = 0; i < tables.children.size(); ++i) {
    lattice::Body& body = result.as<LatticeCase>().model.bodies[i];
    result.as<LatticeCase>().motions.push_back(
        body.motion ? read_motion(tables.children[i], paths, body, result) : MotionFigures{});
    if (body.motion)
      speeds.push_back({&mover_of(tables.children[i]),
                        result.as<LatticeCase>().motions.back().top_speed,
                        "slow the motion and smooth any jump in it"});
  }
}

const Node& mover_of(const Node& table) {
  const Node* motion = table.find("motion");
  return motion != nullptr ? *motion : table.at("angular_velocity");
}

}  // namespace wakeline::cases
