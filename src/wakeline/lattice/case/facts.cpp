// What `wakeline check` says of a lattice case.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include "wakeline/exec/machine.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/lattice/patch_model.hpp"
#include "wakeline/lattice/setup/obstacles.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/freedoms.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

void add_freedom(Facts& facts, const lattice::Motion& motion, const MotionFigures& figures,
                 int freedom, bool is_plane) {
  const bool turns = freedom == Dof::angle;
  const double unit = offset_in_si(freedom, 1);
  const double low = motion.range.low[freedom] / unit, high = motion.range.high[freedom] / unit;
  const auto& spring = motion.springs[freedom];
  if (low == 0 && high == 0) return;

  std::string range = std::isinf(high)
                          ? "any"
                          : fmt::format("{:.6g} to {:.6g} {}", low, high, turns ? "degrees" : "m");
  if (!spring && figures.frequency[freedom] > 0) {
    range += fmt::format(", at {:.4g} Hz", figures.frequency[freedom]);
  }
  facts.emplace_back(fmt::format("  {}", freedom_names[freedom]), range);
  if (!spring || (spring->stiffness == 0 && spring->damping == 0)) return;
  const std::string_view load = turns && !is_plane ? "N m" : "N", per = turns      ? "rad"
                                                                        : is_plane ? "m^2"
                                                                                   : "m";
  facts.emplace_back("    stiffness", fmt::format("{:.6g} {}/{}", spring->stiffness, load, per));
  facts.emplace_back("    damping", fmt::format("{:.6g} {} s/{}", spring->damping, load, per));
  facts.emplace_back("    frequency",
                     fmt::format("{:.6g} Hz in vacuum, {:.6g} Hz in fluid",
                                 figures.frequency_in_vacuum[freedom], figures.frequency[freedom]));
}

/// `model` is that of the body's patch.
void add_shape(Facts& facts, const lattice::Model& model, int index,
               const lattice::Obstacles& obstacles) {
  const lattice::Body& body = model.bodies[index];
  Vec3 size = body.shape.bounds().size();
  if (body.shape.is_endless()) size[2] = model.grid.bounds().high.z();
  const Vec3 cells = size / model.grid.spacing;
  facts.emplace_back("body " + body.name,
                     model.is_plane()
                         ? fmt::format("{:.1f} x {:.1f} cells, area {:.6g} m^2", cells.x(),
                                       cells.y(), body.outline().area())
                         : fmt::format("{:.1f} cells, {:.4g} m", fmt::join(cells.components, " x "),
                                       fmt::join(size.components, " x ")));
  if (model.is_plane()) return;
  facts.emplace_back("  frontal area", fmt::format("{:.4g} m^2", frontal_area(body, model)));
  const Mesh* mesh = body.shape.mesh();
  if (mesh == nullptr) return;
  facts.emplace_back("  triangles", std::to_string(mesh->triangles()));
  facts.emplace_back("  parts", std::to_string(mesh->parts()));
  facts.emplace_back("  open edges", std::to_string(mesh->open_edges()));
  if (body.motion) return;
  std::int64_t pockets = 0, pocket_cells = 0;
  for (const lattice::Obstacle& image : obstacles) {
    if (image.body != index) continue;
    pockets += image.voxels()->pockets();
    pocket_cells += image.voxels()->pocket_cells();
  }
  facts.emplace_back("  sealed pockets",
                     pockets == 0
                         ? "none"
                         : fmt::format("{}, of {:.3g} m^3 in all, taken as solid", pockets,
                                       double(pocket_cells) * std::pow(model.grid.spacing, 3)));
}

void add_levels(Facts& facts, const Case& given) {
  const lattice::Model& model = given.as<LatticeCase>().model;
  for (const Patch& patch : model.patches()) {
    const lattice::Model level = model.on_level(patch.level);
    facts.emplace_back(
        fmt::format("level {}", patch.level),
        fmt::format("{} cells of {:.4g} m, {}, at {}",
                    fmt::join(std::span(patch.grid.cells).first(model.dimensions()), " x "),
                    patch.grid.spacing, name(level.collision),
                    span_in_words(patch.grid.bounds(), patch.grid)));
  }
}

/// The rates are those of a laptop's core with levels, within a factor of two.
void add_cost(Facts& facts, const Case& given) {
  const lattice::Model& model = given.as<LatticeCase>().model;
  const double rate = model.is_plane() ? 400e6 : 80e6,
               updates = model.cell_updates() * double(given.timing.steps);
  const bool may_stop = given.timing.mean_tolerance || given.timing.steady_tolerance;
  const double seconds = updates / rate;
  facts.emplace_back(
      "cost", fmt::format("{}{:.2g} cell updates: about {} on one core{}",
                          may_stop ? "at most " : "", updates,
                          seconds < 120    ? fmt::format("{} s", to_digits(seconds, 2))
                          : seconds < 7200 ? fmt::format("{} min", to_digits(seconds / 60, 2))
                                           : fmt::format("{} h", to_digits(seconds / 3600, 2)),
                          given.timing.finds_window ? ", and often a fifth of that" : ""));
}

void add_motion(Facts& facts, const lattice::Model& model, const lattice::Body& body,
                const MotionFigures& figures) {
  const lattice::Motion& motion = *body.motion;
  const lattice::Units units = model.units();
  const std::string_view span = model.is_plane() ? "/m" : "";
  if (!model.is_plane()) {
    facts.emplace_back("  volume", fmt::format("{:.4g} m^3", model.bulk_of(body).volume));
    facts.emplace_back("  pivot", vector_in_words(motion.pivot, model.grid, "{:.6g}") + " m");
  }
  const bool is_sprung = motion.mass > 0;
  facts.emplace_back(
      "  top speed",
      fmt::format("{:.4g} m/s, {:.3g} cells a step{}", figures.top_speed,
                  figures.top_speed / units.speed(), is_sprung ? ", before the flow acts" : ""));
  if (is_sprung) facts.emplace_back("  mass", fmt::format("{:.6g} kg{}", motion.mass, span));
  if (motion.springs[Dof::angle]) {
    facts.emplace_back("  inertia", fmt::format("{:.6g} kg m^2{} about the pivot",
                                                motion.moment_of_inertia(body.axis), span));
  }
  for (const int freedom : listed_freedoms(model.dimensions()))
    add_freedom(facts, motion, figures, freedom, model.is_plane());
  if (motion.tumbles()) facts.emplace_back("  tilt", "any");
}

}  // namespace

Facts lattice_facts(const Case& given) {
  Facts facts;
  const lattice::Model& model = given.as<LatticeCase>().model;
  const std::string& reason = given.as<LatticeCase>().speed_reason;
  facts.emplace_back("reference", fmt::format("{:.6g} m/s, {:.6g} m", model.reference_speed,
                                              model.reference_length));
  if (!model.is_plane() && !model.bodies.empty())
    facts.back().second += fmt::format(", {:.6g} m^2", model.reference_area);
  facts.emplace_back("Reynolds number", fmt::format("{:.6g}", model.reynolds()));
  const auto add_axis = [&](const char* label, const Vec3& axis) {
    facts.emplace_back(
        label, fmt::format("({:.6g})",
                           fmt::join(std::span(axis.components).first(model.dimensions()), ", ")));
  };
  add_axis("drag axis", model.drag_direction);
  if (!model.is_plane()) add_axis("lift axis", model.lift_direction);
  facts.emplace_back("lattice speed", fmt::format("{}{}", model.lattice_speed,
                                                  reason.empty() ? "" : ", since " + reason));
  if (model.stream)
    facts.emplace_back("stream", fmt::format("{:.4g} cells across the reference length",
                                             std::ldexp(model.reference_length / model.grid.spacing,
                                                        model.finest_level())));
  if (!model.nests.empty()) add_levels(facts, given);
  facts.emplace_back("collision", name(model.collision));
  facts.emplace_back("walls", name(model.walls));
  facts.emplace_back("start", fmt::format("{}, {}", model.quiet_start ? "quiet" : "as given",
                                          model.disturbance ? "disturbed" : "undisturbed"));
  facts.emplace_back("Mach number", fmt::format("{:.4f}", model.mach()));
  facts.emplace_back("relaxation time",
                     fmt::format("{:.5f}", model.on_level(model.finest_level()).relaxation_time()));
  facts.emplace_back("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
  if (!given.timing.is_endless) add_cost(facts, given);
  std::deque<lattice::PatchModel> patches;
  std::vector<lattice::Obstacles> obstacles;
  for (std::size_t n = 0; n <= model.nests.size(); ++n) {
    const lattice::Model& own = patches.emplace_back(model_of_patch(model, int(n))).model;
    obstacles.push_back(lattice::fixed_obstacles(own, own.grid, exec::available_threads()));
  }
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    const lattice::PatchModel& patch = patches[body.patch];
    add_shape(facts, patch.model,
              int(std::ranges::find(patch.bodies, int(i)) - patch.bodies.begin()),
              obstacles[body.patch]);
    facts.emplace_back(
        "  loads", fmt::format("{}: {}", given.validities[i].name(), given.validities[i].reason));
    if (body.motion) add_motion(facts, model, body, given.as<LatticeCase>().motions[i]);
  }
  return facts;
}

}  // namespace wakeline::cases
