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

/// Of a body of unit diameter.
Comparisons steady_wake(const Outcome& outcome, const std::string& body, const Comparison& length,
                        const Comparison& separation) {
  const auto number = [&](const char* key) { return outcome.number("/bodies/" + body + key); };
  Comparisons all{length, separation};
  all[0].result = number("/recirculation_length");
  all[1].result = number("/separation/0/angle");
  all.push_back({"surface's Cd", number("/surface_cd"), number("/cd/mean"), 0.02});
  return all;
}

/// The pressures are digitised from Li et al. 2016.
Comparisons cylinder_surface(CaseRunner& run) {
  const Outcome outcome = run(example("cylinder").read({"fluid.reynolds=40", "stream.cells=40"}));
  Comparisons all = steady_wake(outcome, "cylinder", {"recirculation", 0, 2.236, 0.02},
                                {"separation, degrees", 0, 126.4, 1, absolute});
  const NumberTable surface = outcome.table("surfaces/cylinder");
  const std::vector<double> s = surface.column("s"), cp = surface.column("cp");
  for (const auto& [angle, published] : {std::pair{0, 1.13},
                                         {30, 0.54},
                                         {45, 0.0},
                                         {60, -0.5},
                                         {89, -0.89},
                                         {120, -0.72},
                                         {150, -0.56},
                                         {180, -0.49}}) {
    const double at = radians(angle) / 2;
    const auto n = std::max<std::ptrdiff_t>(std::ranges::lower_bound(s, at) - s.begin(), 1);
    const double share = std::max(at - s[n - 1], 0.0) / (s[n] - s[n - 1]);
    all.push_back({fmt::format("Cp at {}°", angle), std::lerp(cp[n - 1], cp[n], share), published,
                   0.03, absolute});
  }
  return all;
}

Comparisons flapping_foil(CaseRunner& run) {
  Comparisons all;
  for (const auto& [frequency, pitch, efficiency, drag, tolerance] :
       {std::array{0.14, 76.33, 0.337, 2.014, 0.04}, {0.18, 60, 0.114, 0.69, 0.06}}) {
    const Outcome outcome = run(
        example("flapping-foil")
            .read({fmt::format(R"-(body.foil.motion.offset=[0, "cos(2*pi*{}*t)"])-", frequency),
                   fmt::format(R"-(body.foil.motion.angle="{}*sin(2*pi*{}*t)")-", pitch, frequency),
                   fmt::format("time.end={}", 6 / frequency)}));
    all.push_back({fmt::format("efficiency, {}°", pitch), outcome.number("/bodies/foil/efficiency"),
                   efficiency, tolerance});
    all.push_back(
        {fmt::format("Cd, {}°", pitch), outcome.average("foil", "cd").mean(), drag, tolerance});
  }
  return all;
}

Comparisons cylinder(CaseRunner& run) {
  const Outcome steady = run(example("cylinder").read({"fluid.reynolds=40"})),
                shedding = run(example("cylinder").read());
  return {
      {"Cd, Re 40", steady.average("cylinder", "cd").mean(), 1.493, 0.01},
      {"recirculation, Re 40", steady.number("/bodies/cylinder/recirculation_length"), 2.236, 0.02},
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

Comparisons sphere_surface(CaseRunner& run) {
  const Outcome outcome = run(example("sphere").read({"stream.cells=32"}));
  Comparisons all = steady_wake(outcome, "ball", {"recirculation", 0, 0.874, 0.03},
                                {"separation, degrees", 0, 127, 2, absolute});
  all.insert(all.begin(), {"Cd", outcome.average("ball", "cd").mean(), 1.0852, 0.015});
  return all;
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
      Validation{"cylinder-surface",
                 "Its surface and its wake at Re 40 (Gautier et al. 2013; Li et al. 2016)", false,
                 cylinder_surface},
      Validation{"flapping-foil", "A foil that takes power from a stream (Kinsey & Dumas 2008)",
                 false, flapping_foil},
      Validation{"vibrating-stream",
                 "The cylinder on a spring, in an unbounded stream (Ahn & Kallinderis 2006)", false,
                 vibrating_stream},
      Validation{"sphere", "A sphere in an unbounded stream, Re 100 (Fornberg 1988)", false,
                 sphere},
      Validation{"sphere-surface", "Its surface and its wake, at 32 cells (Johnson & Patel 1999)",
                 false, sphere_surface},
      Validation{"shedding-sphere", "The same at Re 300 (Johnson & Patel 1999, and others)", false,
                 shedding_sphere},
      Validation{"turbulent-cylinder",
                 "A cylinder at Re 3900, over a span of three diameters (Parnaudeau et al. 2008)",
                 false, turbulent_cylinder}};
  return all;
}

}  // namespace wakeline
