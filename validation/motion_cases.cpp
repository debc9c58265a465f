// Prescribed and free motion against published results and finer grids.
#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/validation/history.hpp"

namespace wakeline {
namespace {

using std::numbers::pi;

/// The Fourier fundamental of the in-line force, over the last two periods.
std::complex<double> oscillating_force(CaseRunner& run, const std::vector<std::string>& overrides) {
  return History(run, example("oscillating-cylinder").read(overrides), {"fx"}).harmonic("fx", 0.2);
}

/// Morison's F = -cd u|u| / 2 - ci (pi / 4) du/dt, where u = -sin(2 pi t / 5).
Comparisons oscillating_cylinder(CaseRunner& run) {
  const std::complex<double> force = oscillating_force(run, {});
  return {{"cd", -force.imag() * 3 * pi / 4, 2.09, 0.03},
          {"ci", force.real() / (pi / 4 * 2 * pi / 5), 1.45, 0.03}};
}

/// Diffusive scaling, at the example's relaxation time.
Comparisons oscillating_refinement(CaseRunner& run) {
  const auto force_at = [&](int cells) {
    return oscillating_force(run, {fmt::format("domain.spacing={}", 1.0 / cells),
                                   fmt::format("lattice.speed={}", 0.64 / cells)});
  };
  const auto coarse = force_at(20), medium = force_at(40), fine = force_at(80);
  const auto small = oscillating_force(run, {"lattice.speed=0.01"});
  const auto large = oscillating_force(
      run, {"lattice.speed=0.01", "domain.size=[24, 24]", "body.cylinder.center=[12, 12]"});
  return {{"amplitude, 20 cells", std::abs(coarse)},
          {"phase, 20 to 40", std::arg(medium / coarse) / radians(1)},
          {"amplitude, 40 to 80", std::abs(fine), std::abs(medium), 0.02},
          {"phase, 40 to 80", std::arg(fine / medium) / radians(1), 0, 2, absolute},
          {"amplitude, larger box", std::abs(large), std::abs(small), 0.01}};
}

/// Amplitude is half of peak to peak, over the averaging window.
struct Vibration {
  double amplitude, frequency;
  double spread;  ///< of the last five cycles' amplitudes, over the last
};

Vibration vibration(CaseRunner& run, const std::vector<std::string>& overrides) {
  constexpr double missing = std::numeric_limits<double>::quiet_NaN();
  const History history(run, example("vibrating-cylinder").read(overrides), {"offset_y"});
  Vibration result{history.outcome().number("/bodies/cylinder/amplitude_y"),
                   history.outcome().number("/bodies/cylinder/frequency_y"), missing};
  const std::vector<double> cycles = cycle_amplitudes(history.of("offset_y"));
  if (cycles.size() >= 5) {
    const auto [least, most] = std::minmax_element(cycles.end() - 5, cycles.end());
    result.spread = (*most - *least) / cycles.back();
  }
  return result;
}

Comparisons vibrating_cylinder(CaseRunner& run) {
  Comparisons comparisons;
  int reduced_velocity = 3;
  for (const double published : vibration_amplitudes) {
    const Vibration got =
        vibration(run, {fmt::format("body.cylinder.motion.reduced_velocity={}", reduced_velocity)});
    comparisons.push_back({fmt::format("A/D, Ur {}", reduced_velocity), got.amplitude, published,
                           reduced_velocity <= 6 ? 0.04 : 0.07, absolute});
    ++reduced_velocity;
  }
  return comparisons;
}

Comparisons vibrating_refinement(CaseRunner& run) {
  const auto vibration_at = [&](int cells) {
    return vibration(run, {fmt::format("domain.spacing={}", 1.0 / cells),
                           fmt::format("lattice.speed={}", 1.28 / cells), "time.end=110",
                           "time.average_from=80"});
  };
  const Vibration coarse = vibration_at(40), fine = vibration_at(80);
  return {{"amplitude, 40 to 80", fine.amplitude, coarse.amplitude, 0.02},
          {"frequency, 40 to 80", fine.frequency, coarse.frequency, 0.01},
          {"five cycles, 40 cells", coarse.spread, 0, 0.01, absolute},
          {"five cycles, 80 cells", fine.spread, 0, 0.01, absolute}};
}

Comparisons leontini(CaseRunner& run) {
  Comparisons comparisons;
  for (const double reduced_velocity : {4.6, 5.5}) {
    const Vibration got = vibration(
        run, {"fluid.reynolds=200", "time.end=300", "time.average_from=260",
              "body.cylinder.motion.mass_ratio=10", "body.cylinder.motion.damping_ratio=0.01",
              "body.cylinder.motion.frequency_in=fluid",
              fmt::format("body.cylinder.motion.reduced_velocity={}", reduced_velocity)});
    comparisons.push_back({fmt::format("A/D, U* {}", reduced_velocity), got.amplitude});
    comparisons.push_back(
        {fmt::format("f/fN, U* {}", reduced_velocity), got.frequency * reduced_velocity});
  }
  return comparisons;
}

/// An unstable coupling makes the velocity zigzag from step to step, long before it blows up.
Comparisons light_cylinder(CaseRunner& run) {
  const History history(
      run,
      example("vibrating-cylinder")
          .read({"domain.size=[20, 10]", "domain.spacing=0.05", "time.end=80",
                 "time.average_from=50", "body.cylinder.center=[6, 5]",
                 "body.cylinder.motion.mass_ratio=0.1", "body.cylinder.motion.frequency_in=fluid",
                 "body.cylinder.motion.reduced_velocity=5"}),
      {"velocity_y"});
  return {{"A/D", history.outcome().number("/bodies/cylinder/amplitude_y")},
          {"change of speed a step", roughness_of(history.of("velocity_y")), 0, 0.01, absolute}};
}

Comparisons weathervane(CaseRunner& run) {
  const Statistics angle = run(example("weathervane").read()).average("vane", "angle");
  return {{"largest angle, degrees", larger_or_nan(-angle.min(), angle.max()), 0, 1, absolute}};
}

/// In still fluid the loads repeat, so those of the last five turns are those of turns 41 to 45.
Comparisons close_pass(CaseRunner& run) {
  constexpr std::string_view text = R"(
    format = 1
    solver = "lattice"
    fluid = { density = 1, reynolds = 40 }
    domain = { size = [4, 4], spacing = 0.03125, periodic = ["x", "y"] }
    reference = { speed = 1, length = 1 }
    time = { end = 157.0796, average_from = 125.6637 }
    body.blade = { shape = "rectangle", center = [2, 2], size = [0.96, 0.28], angular_velocity = 2 }
    body.post = { shape = "circle", center = [2.675, 2.50625], diameter = 0.5 }
  )";
  const std::vector<double> torques =
      History(run, parse_case(text, "close-pass.toml"), {"torque"}).of("torque");
  const auto middle = torques.begin() + std::ssize(torques) / 2;
  return {
      {"mean torque", mean_of({middle, torques.end()}), mean_of({torques.begin(), middle}), 0.01}};
}

constexpr Validation motion_cases[] = {
    {"oscillating-cylinder",
     "Cylinder oscillating in still fluid, Re 100, KC 5 (Dütsch et al. 1998)", true,
     oscillating_cylinder},
    {"oscillating-refinement", "The same on finer grids and in a larger box", false,
     oscillating_refinement},
    {"vibrating-cylinder", "Vortex-induced vibration, Re 150 (Ahn & Kallinderis 2006)", false,
     vibrating_cylinder},
    {"vibrating-refinement", "The same on a finer grid", false, vibrating_refinement},
    {"leontini", "Vibration at Re 200, as set up by Leontini, Thompson & Hourigan (2006)", false,
     leontini},
    {"light-cylinder", "Vibration at a mass ratio of 0.1", true, light_cylinder},
    {"weathervane", "A pivoted ellipse settles into the stream", true, weathervane},
    {"close-pass", "A blade passes a post at three cells, for 50 turns", true, close_pass},
};

}  // namespace

std::span<const Validation> motion_validations() { return motion_cases; }

}  // namespace wakeline
