#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "messages.hpp"
#include "wakeline/case/freedoms.hpp"
#include "wakeline/output/video.hpp"
#include "wakeline/run/wind/inflow_planes.hpp"
#include "wakeline/run/wind/wind_engine.hpp"
#include "wakeline/turbine/openfast.hpp"

namespace wakeline::cli {
namespace {

void print_line(std::string_view name, const std::string& value) {
  show("{:17} {}\n", name, value);
}

void print_freedom(const lattice::Motion& motion, const MotionFigures& figures, int freedom) {
  const bool turns = freedom == Freedom::angle;
  const double unit = cases::offset_in_si(freedom, 1);
  const double low = motion.range.low[freedom] / unit, high = motion.range.high[freedom] / unit;
  const auto& spring = motion.springs[freedom];
  if (low == 0 && high == 0) return;

  std::string range = std::isinf(high)
                          ? "any"
                          : fmt::format("{:.6g} to {:.6g} {}", low, high, turns ? "degrees" : "m");
  if (!spring && figures.frequency[freedom] > 0) {
    range += fmt::format(", at {:.4g} Hz", figures.frequency[freedom]);
  }
  print_line(fmt::format("  {}", cases::freedom_names[freedom]), range);
  if (!spring) return;
  const std::string_view per = turns ? "rad" : "m^2";
  print_line("    stiffness", fmt::format("{:.6g} N/{}", spring->stiffness, per));
  print_line("    damping", fmt::format("{:.6g} N s/{}", spring->damping, per));
  print_line("    frequency",
             fmt::format("{:.6g} Hz in vacuum, {:.6g} Hz in fluid",
                         figures.frequency_in_vacuum[freedom], figures.frequency[freedom]));
}

void print_motion(const lattice::Motion& motion, const MotionFigures& figures,
                  const lattice::Units& units) {
  const bool is_sprung = motion.mass > 0;
  print_line("  top speed", fmt::format("{:.4g} m/s, {:.3g} cells a step{}", figures.top_speed,
                                        figures.top_speed / units.speed(),
                                        is_sprung ? ", before the flow acts" : ""));
  if (is_sprung) print_line("  mass", fmt::format("{:.6g} kg/m", motion.mass));
  if (motion.springs[Freedom::angle]) {
    print_line("  inertia",
               fmt::format("{:.6g} kg m^2/m about the pivot", motion.moment_of_inertia));
  }
  for (int freedom = 0; freedom < Freedom::count; ++freedom)
    print_freedom(motion, figures, freedom);
}

void print_steps(const Case& definition, std::span<const double> size, double spacing) {
  const Timing& timing = definition.timing;
  const double time_step = definition.time_step();
  print_line("cells", fmt::format("{}", fmt::join(definition.cells(), " x ")));
  print_line("size", fmt::format("{:.6g} m", fmt::join(size, " x ")));
  print_line("spacing", fmt::format("{:.6g} m", spacing));
  print_line("time step", fmt::format("{:.6g} s", time_step));
  if (timing.is_endless) return print_line("steps", "until it is stopped");
  print_line("steps", fmt::format("{}, to t = {:.6g} s; averaged from t = {:.6g} s", timing.steps,
                                  double(timing.steps) * time_step,
                                  double(timing.average_from) * time_step));
}

void check_wind(const Case& definition) {
  const wind::Model& model = definition.wind_model();
  const wind::Mesh& mesh = model.mesh;
  const double spacing = mesh.grid().spacing;
  open_inflow(definition);
  if (definition.initial_checkpoint) check_initial_checkpoint(definition);
  std::set<const turbine::Deck*> tried;
  for (const turbine::Turbine& turbine : model.turbines) {
    if (turbine.openfast() == nullptr || !tried.insert(turbine.openfast()->deck.get()).second)
      continue;
    const turbine::OpenFast trial({&turbine}, model.time_step);
  }

  print_steps(definition, mesh.size().components, spacing);
  print_line("levels", fmt::format("{:.4g} m thick at the bottom, {:.4g} m at the top",
                                   mesh.tiers().front().thickness, mesh.tiers().back().thickness));
  if (mesh.has_terrain()) {
    print_line("ground", fmt::format("from {:.6g} to {:.6g} m", std::ranges::min(mesh.ground()),
                                     std::ranges::max(mesh.ground())));
  }
  print_line("Courant number", fmt::format("{:.3g} at {:.6g} m/s; the limit is {}",
                                           model.reference_speed * model.time_step / spacing,
                                           model.reference_speed, model.max_courant()));
  print_line("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
  for (const turbine::Turbine& turbine : model.turbines) {
    print_line("turbine " + turbine.name,
               fmt::format("{:.1f} cells across, kernel {:.3g} m, hub at ({:.6g}) m",
                           turbine.diameter / spacing, turbine.width,
                           fmt::join(turbine.hub.components, ", ")));
  }
}

void check_water(const Case& definition) {
  const water::Model& model = definition.water_model();
  if (definition.output.video) Video::require_encoder();
  print_steps(definition, model.size().components, model.grid.spacing);
  print_line("carrier",
             fmt::format("{:.3g} cells a step", norm(model.carrier) / model.unit_speed()));
  print_line("ripples",
             fmt::format("{:.3g} cells a step; substeps: {}",
                         model.ripple_speed / model.unit_speed(), model.ripple_substeps()));
  print_line("recorded events", fmt::to_string(model.recording.size()));
  print_line("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
}

void check_lattice(const Case& definition) {
  const lattice::Model& model = definition.lattice_model();
  print_steps(definition, model.grid.bounds().size().components, model.grid.spacing);
  print_line("reference",
             fmt::format("{:.6g} m/s, {:.6g} m", model.reference_speed, model.reference_length));
  print_line("Reynolds number", fmt::format("{:.6g}", model.reynolds()));
  print_line("drag axis",
             fmt::format("({:.6g})", fmt::join(model.drag_direction.components, ", ")));
  print_line(
      "lattice speed",
      fmt::format("{}{}", model.lattice_speed,
                  definition.speed_reason.empty() ? "" : ", since " + definition.speed_reason));
  print_line("collision", name(model.collision));
  print_line("walls", name(model.walls));
  print_line("start", fmt::format("{}, {}", model.quiet_start ? "quiet" : "as given",
                                  model.disturbance ? "disturbed" : "undisturbed"));
  print_line("Mach number", fmt::format("{:.4f}", model.mach()));
  print_line("relaxation time", fmt::format("{:.5f}", model.relaxation_time()));
  print_line("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
  for (std::size_t i = 0; i < model.bodies.size(); ++i) {
    const lattice::Body& body = model.bodies[i];
    const Vec2 extent = body.shape.bounds().size() / model.grid.spacing;
    print_line("body " + body.name, fmt::format("{:.1f} x {:.1f} cells, area {:.6g} m^2",
                                                extent.x(), extent.y(), body.shape.area()));
    print_line("  loads", fmt::format("{}: {}", definition.validities[i].name(),
                                      definition.validities[i].reason));
    if (body.motion) print_motion(*body.motion, definition.motions[i], model.units());
  }
}

}  // namespace

Exit check(const Case& definition) {
  std::array{check_lattice, check_wind, check_water}[definition.model.index()](definition);
  print_warnings(definition.warnings);
  return Exit::done;
}

}  // namespace wakeline::cli
