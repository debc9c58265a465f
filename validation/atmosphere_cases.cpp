// Boundary layers, buoyancy, terrain and wakes in turbulent inflow.
#include <fmt/format.h>

#include "wakeline/core/frequency.hpp"
#include "wakeline/core/interpolation.hpp"
#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/validation/wind_runs.hpp"

namespace wakeline {
namespace {

/// A pressure gradient drives it, which fixes the friction velocity at 0.45 m/s.
Comparisons log_law(CaseRunner& run) {
  constexpr double depth = 1000, roughness = 0.1, friction = 0.45;
  constexpr std::string_view text = R"toml(
    format = 1
    solver = "wind"
    fluid = { density = 1.225, dynamic_viscosity = 1.8e-5 }
    domain = { size = [4000, 2000, 1000], spacing = 31.25, periodic = ["x", "y"] }
    boundary = { z_min = { type = "wall", roughness = 0.1 }, z_max = { type = "slip" } }
    force.pressure.acceleration = [2.025e-4, 0, 0]
    initial = { velocity = ["0.45 / 0.41 * log(z / 0.1)", 0, 0], noise = "z < 600 ? 2 : 0" }
    time = { step = 2.5, end = 80000, average_from = 40000 }
    output.mean_fields = false
  )toml";
  const NumberTable profiles = run_wind(run, parse_case(text, "log-law.toml"))->means().profiles();
  const std::vector<double> heights = profiles.column("z"), speeds = profiles.column("ux");
  Comparisons comparisons;
  for (std::size_t k = 2; heights[k] < depth / 5; ++k) {
    comparisons.push_back({fmt::format("wind at {:.0f} m", heights[k]), speeds[k],
                           friction / 0.41 * std::log(heights[k] / roughness), 0.08});
  }
  const std::vector<double> faces = profiles.column("z_face"), fluxes = profiles.column("flux_ux");
  double worst = 0;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    worst = larger_or_nan(worst, std::abs(-fluxes[k] / squared(friction) - (1 - faces[k] / depth)));
  }
  comparisons.push_back({"stress, off its line", worst, 0, 0.05, absolute});
  return comparisons;
}

/// Columns twenty times as tall as they are wide oscillate at 0.99875 of the buoyancy frequency.
Comparisons buoyancy_wave(CaseRunner& run) {
  constexpr std::string_view text = R"toml(
    format = 1
    solver = "wind"
    fluid = { density = 1.225, dynamic_viscosity = 1.8e-5 }
    domain = { size = [100, 3.125, 1000], spacing = 3.125, vertical_spacing = 25, periodic = ["x", "y"] }
    boundary = { z_min = { type = "slip" }, z_max = { type = "slip" } }
    atmosphere = { potential_temperature = "300 * exp(1e-4 * z / 9.81)", density = "hydrostatic" }
    initial.warming = "0.01 * cos(2 * pi * x / 100) * sin(pi * z / 1000)"
    time = { step = 5, end = 5000 }
    probe.middle.at = [0, 0, 500]
  )toml";
  FrequencyMeter meter;
  run.watch(parse_case(text, "buoyancy-wave.toml"), [&](const Engine& now) {
    meter.add(dynamic_cast<const WindEngine&>(now).solver().readings().probes[0].velocity.z());
  });
  return {{"frequency, rad/s", 2 * std::numbers::pi * meter.frequency(1e-4).value_or(0) / 5, 0.01,
           0.02}};
}

/// Potential flow over h / (1 + (x/a)²), with h = a/50, has u' = U h a ((z+a)² - x²) / ((z+a)² +
/// x²)².
Comparisons low_ridge(CaseRunner& run) {
  constexpr std::string_view text = R"toml(
    format = 1
    solver = "wind"
    fluid = { density = 1.225, dynamic_viscosity = 1e-20 }
    domain = { size = [6000, 10, 3000], spacing = 10, vertical_spacing = "5 + 0.06 * z", periodic = ["y"] }
    terrain.height = "2 / (1 + ((x - 3000) / 100)^2)"
    boundary.x_min = { type = "inlet", speed = 10 }
    boundary.x_max.type = "outlet"
    boundary.z_min.type = "slip"
    boundary.z_max.type = "slip"
    initial.velocity = [10, 0, 0]
    wind = { closure = "none", advection = "upwind5" }
    time = { step = 0.5, end = 600 }
  )toml";
  const auto engine = run_wind(run, parse_case(text, "low-ridge.toml"));
  const wind::Mesh& mesh = engine->model().mesh;
  const Block near =
      mesh.cells().along(wind::x, 250, 350).along(wind::z, 0, mesh.cell_at({0, 0, 300})[wind::z]);
  Comparisons comparisons;
  for (const int c : {wind::x, wind::z}) {
    const std::vector<double> values = engine->solver().subdomain().gather(wind::Field(c), near);
    double largest = 0, worst = 0;
    near.for_each([&](const Cell3& face) {
      const Vec3 at = mesh.view().position(c, face);
      const double across = at.x() - 3000, up = at.z() - mesh.ground_at({at.x(), 0}) + 100;
      const double exact = 2000 *
                           (c == wind::x ? squared(up) - squared(across) : -2 * across * up) /
                           squared(squared(up) + squared(across));
      largest = larger_or_nan(largest, std::abs(exact));
      worst = larger_or_nan(worst,
                            std::abs(values[near.place(face)] - (c == wind::x ? 10 : 0) - exact));
    });
    comparisons.push_back(
        {fmt::format("largest error in {}'", "uvw"[c]), worst / largest, 0, 0.05, absolute});
  }
  return comparisons;
}

/// The boundary layer of an example, without its turbines, recorded once it has developed.
class Precursor {
 public:
  Precursor(CaseRunner& run, double duration) {
    constexpr double spin_up = 4800;
    const std::vector<std::string> overrides{"turbine={}",
                                             fmt::format("time.end={}", spin_up + duration),
                                             fmt::format("time.average_from={}", spin_up),
                                             fmt::format("output.inflow_from={}", spin_up),
                                             "output.inflow_every=0.6",
                                             "output.fields_every=false",
                                             "output.pictures_every=false"};
    profiles_ = as<WindEngine>(run.keep(example("boundary-layer").read(overrides), folder_.path()))
                    ->means()
                    .profiles();
  }

  std::string inlet() const {
    return fmt::format("boundary.x_min={{type='inlet', planes='{}'}}", folder_.path().string());
  }
  double at_hub(const char* quantity) const {
    return Interval::around(70, profiles_.column("z")).of(profiles_.column(quantity));
  }
  double intensity() const { return std::sqrt(at_hub("variance_ux")) / at_hub("ux"); }

 private:
  ScratchFolder folder_;
  NumberTable profiles_;
};

/// A periodic precursor has lasting fast and slow streaks. So the deficit is against the same
/// inflow with no thrust, and is the mean over four places across it.
Comparisons single_wake(CaseRunner& run) {
  constexpr int places = 4;
  const Precursor precursor(run, 1200);
  const auto turbine_at = [](int place, double coefficient) {
    return fmt::format(
        "turbine.t{}={{model=disk, hub=[320, {}, 70], diameter=80, kernel_width=1.5, "
        "local_thrust_coefficient={}}}",
        place, 80 + 160 * place, coefficient);
  };
  const auto fed = [&](std::vector<std::string> overrides) {
    overrides.insert(overrides.begin(),
                     {precursor.inlet(), "boundary.x_max.type=outlet", "domain.periodic=[y]",
                      "domain.size=[1440, 640, 400]", "atmosphere={}", "time.end=1200",
                      "time.average_from=240", "output.wake_distances=[5, 7, 10]", "turbine={}"});
    return run_wind(run, example("boundary-layer").read(overrides));
  };
  const auto empty = fed({turbine_at(0, 0), turbine_at(1, 0), turbine_at(2, 0), turbine_at(3, 0)});
  const std::vector<double> distances = empty->means().wake_lines(0).column("downwind");
  std::vector<double> deficits(distances.size());
  for (int place = 0; place < places; ++place) {
    const auto free = empty->means().wake_lines(place).column("mean");
    const auto waked = fed({turbine_at(place, 1.528)})->means().wake_lines(0).column("mean");
    for (std::size_t n = 0; n < deficits.size(); ++n) {
      deficits[n] += (free.at(n) - waked.at(n)) / (places * precursor.at_hub("ux"));
    }
  }

  const wind::Mesh& mesh = empty->model().mesh;
  const Block hub_line = mesh.cells().layer(wind::x, 32).along(wind::z, 6, 8);
  Statistics means, variances;
  for (const double mean : empty->solver().subdomain().gather(wind::Field::mean_u, hub_line))
    means.add(mean);
  for (const double each : empty->solver().subdomain().gather(wind::Field::variance_u, hub_line))
    variances.add(each);
  Comparisons comparisons{
      {"intensity, 4 D from the inlet",
       std::sqrt(variances.mean() + squared(means.standard_deviation())) / means.mean(),
       precursor.intensity(), 0.1}};

  constexpr double thrust = 0.8, growth = 0.040;
  const double beta = (1 + std::sqrt(1 - thrust)) / (2 * std::sqrt(1 - thrust));
  for (const double distance : {5.0, 7.0, 10.0}) {
    double peak = 0;
    for (std::size_t n = 0; n < deficits.size(); ++n) {
      if (distances[n] == distance) peak = larger_or_nan(peak, deficits[n]);
    }
    const double width = growth * distance + 0.2 * std::sqrt(beta);
    comparisons.push_back({fmt::format("peak deficit at {} D", distance), peak,
                           1 - std::sqrt(1 - thrust / (8 * squared(width))), 0.2});
  }
  return comparisons;
}

/// The measurements take in a spread of wind directions, which fills the wakes in.
Comparisons row_of_ten(CaseRunner& run) {
  const auto engine = run_wind(run, example("row-of-ten").read());
  Comparisons comparisons;
  for (const auto& [position, measured] :
       {std::pair{2, 0.697}, {3, 0.694}, {5, 0.687}, {8, 0.662}, {10, 0.629}}) {
    comparisons.push_back({fmt::format("power {}, measured {:.2f}", position, measured),
                           engine->average(fmt::format("t{:02}", position), "power").mean() /
                               engine->average("t01", "power").mean()});
  }
  return comparisons;
}

constexpr Validation atmosphere_cases[] = {
    {"log-law", "A neutral boundary layer over a rough wall (the log law)", false, log_law},
    {"buoyancy-wave", "An oscillation in stratified air (Brunt-Väisälä)", true, buoyancy_wave},
    {"low-ridge", "Inviscid flow over a low ridge (linear theory)", true, low_ridge},
    {"single-wake", "A wake in a precursor's inflow (Bastankhah & Porté-Agel 2014, case 3)", false,
     single_wake},
    {"row-of-ten", "Power along a row, over the first turbine's (Horns Rev)", false, row_of_ten},
};

}  // namespace

std::span<const Validation> atmosphere_validations() { return atmosphere_cases; }

}  // namespace wakeline
