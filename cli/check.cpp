#include <fmt/format.h>
#include <fmt/ranges.h>

#include "messages.hpp"
#include "wakeline/run/solver_kind.hpp"

namespace wakeline::cli {
namespace {

void print_line(std::string_view name, const std::string& value) {
  show("{:17} {}\n", name, value);
}

void print_steps(const Case& definition) {
  const Timing& timing = definition.timing;
  const double time_step = definition.time_step();
  print_line("cells", fmt::format("{}", fmt::join(definition.cells(), " x ")));
  print_line("size", fmt::format("{:.6g} m", fmt::join(definition.discretisation.size, " x ")));
  print_line("spacing", fmt::format("{:.6g} m", definition.discretisation.spacing));
  print_line("time step", fmt::format("{:.6g} s", time_step));
  if (timing.is_endless) return print_line("steps", "until it is stopped");
  if (timing.finds_window) {
    return print_line(
        "steps", fmt::format("until the means are known to {:g} %; at most {}, to t = {:.6g} s",
                             100 * timing.mean_tolerance.value_or(0), timing.steps,
                             double(timing.steps) * time_step));
  }
  print_line("steps", fmt::format("{}{}, to t = {:.6g} s; averaged from t = {:.6g} s",
                                  timing.mean_tolerance ? "at most " : "", timing.steps,
                                  double(timing.steps) * time_step,
                                  double(timing.average_from) * time_step));
}

}  // namespace

Exit check(const Case& definition) {
  const Facts facts = definition.kind->check(definition);
  print_steps(definition);
  for (const auto& [label, value] : facts) print_line(label, value);
  print_warnings(definition.warnings);
  return Exit::done;
}

}  // namespace wakeline::cli
