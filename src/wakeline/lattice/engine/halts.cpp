#include "wakeline/lattice/engine/halts.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/engine/divergence.hpp"
#include "wakeline/schema/freedoms.hpp"

namespace wakeline {

namespace {

InputError explain_contact(const lattice::Hierarchy& solver, const lattice::Halt& halt) {
  const lattice::Encounter& met = halt.encounter;
  return {
      {},
      fmt::format("body \"{}\" came within {:.3g} cells of {} at t = {:.6g} s (step {})",
                  solver.model().bodies[halt.body].name, met.margin,
                  met.what(solver.body(halt.body).solver.model()), solver.time(), solver.step()),
      met.with == lattice::Encounter::With::interface ? "a moving body stays on one level; enlarge "
                                                        "the box around it"
                                                      : "contact is not modelled; end the case "
                                                        "sooner, or give it finer cells to come "
                                                        "nearer"};
}

}  // namespace

InputError explain_limit(const lattice::Hierarchy& solver, const lattice::Halt& halt) {
  if (halt.reason == lattice::Halt::Reason::contact) return explain_contact(solver, halt);
  const std::string& body = solver.model().bodies[halt.body].name;
  const lattice::Readings::Load& load = solver.readings().bodies[halt.body];
  const std::string_view axis = cases::freedom_names[halt.freedom];
  const std::string place =
      halt.freedom == Dof::angle
          ? fmt::format("{:.4g} degrees", load.displacement[Dof::angle] / radians(1))
          : fmt::format("{:.4g} m", load.displacement[halt.freedom]);
  if (halt.sampled) {
    return {
        {},
        fmt::format("body \"{}\" reached the end of its range in {}, {}, at t = {:.6g} s (step {})",
                    body, axis, place, solver.time(), solver.step()),
        "that range is found up to time.end, so set a later one"};
  }
  return {{},
          fmt::format("body \"{}\" reached its max_offset in {}, {}, at t = {:.6g} s (step {})",
                      body, axis, place, solver.time(), solver.step()),
          fmt::format("raise body.{}.motion.max_offset.{}", body, axis)};
}

std::string explain_broken_step(const lattice::Hierarchy& solver, const lattice::Halt& halt) {
  const lattice::Model& model = solver.model();
  const std::string& body = model.bodies[halt.body].name;
  if (halt.reason == lattice::Halt::Reason::contact) {
    const InputError contact = explain_contact(solver, halt);
    return divergence_message(solver.time(), solver.step(), contact.cause(),
                              {"it gained speed too suddenly for the run to stop before",
                               "lower lattice.speed, or give it more room"});
  }
  if (halt.reason == lattice::Halt::Reason::max_offset) {
    return divergence_message(solver.time(), solver.step(),
                              fmt::format("body \"{}\" passed its max_offset within a step", body),
                              {"it gained speed too suddenly for the run to stop before",
                               fmt::format("raise body.{}.motion.max_offset", body)});
  }
  if (halt.reason == lattice::Halt::Reason::no_donor) {
    return divergence_message(
        solver.time(), solver.step(),
        fmt::format("body \"{}\" uncovered a cell with no fluid beside it", body),
        {"the body has a notch or a gap about a cell wide, which the fluid cannot refill",
         "refine domain.spacing, or fill the notch in"});
  }
  return divergence_message(
      solver.time(), solver.step(),
      fmt::format("the surface of body \"{}\" passed {:.3g} m/s, the lattice's top speed", body,
                  lattice::limits::max_speed * model.units().speed()),
      {"the body swings much faster than reference.speed, or the flow around it became unstable",
       "lower lattice.speed; if the loads had grown erratic, refine domain.spacing"});
}

}  // namespace wakeline
