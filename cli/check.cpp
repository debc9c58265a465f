#include <fmt/format.h>

#include "messages.hpp"

namespace wakeline::cli {

Exit check(const Case& definition) {
  const lattice::Model& model = definition.model;
  const Timing& timing = definition.timing;
  const Vec2 size = model.grid.bounds().size();
  const double time_step = model.units().time;

  const auto line = [](std::string_view name, const std::string& value) {
    fmt::print("{:17} {}\n", name, value);
  };
  line("cells", fmt::format("{} x {}", model.grid.cells[0], model.grid.cells[1]));
  line("size", fmt::format("{:.6g} x {:.6g} m", size.x(), size.y()));
  line("spacing", fmt::format("{:.6g} m", model.grid.spacing));
  line("time step", fmt::format("{:.6g} s", time_step));
  line("steps",
       fmt::format("{}, to t = {:.6g} s; averaged from t = {:.6g} s", timing.steps,
                   double(timing.steps) * time_step, double(timing.average_from) * time_step));
  line("reference",
       fmt::format("{:.6g} m/s, {:.6g} m", model.reference_speed, model.reference_length));
  line("Reynolds number", fmt::format("{:.6g}", model.reynolds()));
  line("Mach number", fmt::format("{:.4f}", model.mach()));
  line("relaxation time", fmt::format("{:.5f}", model.relaxation_time()));
  line("memory", fmt::format("{:.1f} MB", 1e-6 * model.memory_bytes()));
  for (const lattice::Body& body : model.bodies) {
    const Vec2 extent = body.shape.bounds().size() / model.grid.spacing;
    line("body " + body.name, fmt::format("{:.1f} x {:.1f} cells, area {:.6g} m^2", extent.x(),
                                          extent.y(), body.shape.area()));
  }
  print_warnings(definition.warnings);
  return Exit::done;
}

}  // namespace wakeline::cli
