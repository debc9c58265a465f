// Lattice cases on nested levels, and in the streams that the program lays out.
#include <fmt/format.h>

#include "wakeline/examples/examples.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline {
namespace {

Comparisons refined_channel(CaseRunner& run) {
  const Outcome uniform = run(example("channel-cylinder").read());
  const Outcome nested =
      run(example("channel-cylinder")
              .read({"domain.spacing=0.01",
                     "refine.near={center=[0.2025, 0.2], size=[0.155, 0.15], level=2}"}));
  const auto peak = [](const Outcome& outcome, const char* load) {
    return outcome.average("cylinder", load).max();
  };
  return {{"Cd max, to uniform", peak(nested, "cd"), peak(uniform, "cd"), 0.004},
          {"Cl max, to uniform", peak(nested, "cl"), peak(uniform, "cl"), 0.01},
          {"Cd max", peak(nested, "cd"), 3.2274, 0.01},
          {"Cl max", peak(nested, "cl"), 0.9866, 0.01},
          {"Strouhal number", nested.number("/bodies/cylinder/strouhal"), 0.3018, 0.01}};
}

Comparisons cylinder(CaseRunner& run) {
  const Outcome steady = run(example("cylinder").read({"fluid.reynolds=40"})),
                shedding = run(example("cylinder").read());
  return {{"Cd, Re 40", steady.average("cylinder", "cd").mean(), 1.493, 0.01},
          {"Cd, Re 100", shedding.average("cylinder", "cd").mean(), 1.318, 0.01},
          {"St, Re 100", shedding.number("/bodies/cylinder/strouhal"), 0.1649, 0.01}};
}

/// The bounds are those of the uniform grid.
Comparisons vibrating_stream(CaseRunner& run) {
  Comparisons comparisons;
  for (int reduced_velocity = 3; const double published : vibration_amplitudes) {
    const Outcome outcome = run(
        example("cylinder")
            .read({"fluid.reynolds=150",
                   fmt::format("body.cylinder.motion={{type=spring, axes=[y], mass_ratio=2.546, "
                               "reduced_velocity={}, frequency_in=vacuum, max_offset={{y=1}}}}",
                               reduced_velocity)}));
    comparisons.push_back({fmt::format("A/D, Ur {}", reduced_velocity),
                           outcome.number("/bodies/cylinder/amplitude_y"), published,
                           reduced_velocity <= 6 ? 0.04 : 0.07, absolute});
    ++reduced_velocity;
  }
  return comparisons;
}

Comparisons sphere(CaseRunner& run) {
  return {{"Cd", run(example("sphere").read()).average("ball", "cd").mean(), 1.0852, 0.015}};
}

/// The published spreads, widened by 1 %.
Comparisons shedding_sphere(CaseRunner& run) {
  const Outcome outcome = run(example("sphere").read({"fluid.reynolds=300"}));
  const auto mean = [&](const char* load) { return outcome.average("ball", load).mean(); };
  return {within("Cd", mean("cd"), 0.99 * 0.655, 1.01 * 0.671),
          within("side force", std::hypot(mean("cl"), mean("cs")), 0.99 * 0.065, 1.01 * 0.070),
          within("Strouhal number", outcome.number("/bodies/ball/strouhal"), 0.99 * 0.132,
                 1.01 * 0.137)};
}

Comparisons turbulent_cylinder(CaseRunner& run) {
  const Outcome outcome =
      run(example("cylinder")
              .read({"fluid.reynolds=3900", "stream.span=3", "stream.cells=32", "time.end=150"}));
  return {{"Cd", outcome.average("cylinder", "cd").mean(), 0.99, 0.07},
          {"Strouhal number", outcome.number("/bodies/cylinder/strouhal"), 0.208, 0.03}};
}

}  // namespace

std::span<const Validation> stream_validations() {
  static constexpr std::array all{
      Validation{"refined-channel", "The channel cylinder on three levels, and on the finest alone",
                 true, refined_channel},
      Validation{"cylinder",
                 "A cylinder in an unbounded stream (Gautier et al. 2013; Qu et al. 2013)", true,
                 cylinder},
      Validation{"vibrating-stream",
                 "The cylinder on a spring, in an unbounded stream (Ahn & Kallinderis 2006)", false,
                 vibrating_stream},
      Validation{"sphere", "A sphere in an unbounded stream, Re 100 (Fornberg 1988)", false,
                 sphere},
      Validation{"shedding-sphere", "The same at Re 300 (Johnson & Patel 1999, and others)", false,
                 shedding_sphere},
      Validation{"turbulent-cylinder",
                 "A cylinder at Re 3900, over a span of three diameters (Parnaudeau et al. 2008)",
                 false, turbulent_cylinder}};
  return all;
}

}  // namespace wakeline
