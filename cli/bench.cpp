#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "messages.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/run/field_set.hpp"
#include "wakeline/run/summary.hpp"
#include "wakeline/schema/picture_options.hpp"

namespace wakeline::cli {
namespace {

const std::vector<std::string> all_benchmarks{"box",
                                              "cylinder",
                                              "channel",
                                              "channel-central",
                                              "channel-eddies",
                                              "vibrating",
                                              "held",
                                              "box-3d",
                                              "box-3d-trt",
                                              "box-3d-parametrised",
                                              "sphere",
                                              "wind",
                                              "wind-upwind",
                                              "wind-tunnel",
                                              "wind-hill",
                                              "wind-smagorinsky",
                                              "wind-row",
                                              "wind-farm",
                                              "wind-nested",
                                              "wind-unnested",
                                              "water",
                                              "water-red-black",
                                              "water-cursors",
                                              "water-blobs"};

/// A cube of decaying turbulence between walls: periodic, or with an inlet and an outlet, or with
/// hills whose slopes reach 0.3.
Case wind_benchmark(const std::string& name, int cells) {
  std::vector<std::string> overrides{
      fmt::format("domain.cells={}", cells),
      fmt::format("time.step={}", 1.28 / cells),
      "time.steps=1000000",
      "domain.periodic=[x, y]",
      "boundary.z_min.type=wall",
      "boundary.z_max.type=slip",
      "initial.noise=0.1",
      "initial.velocity=[1 + sin(x)*cos(y)*cos(z), -cos(x)*sin(y)*cos(z), 0]",
      "wind={}"};
  if (name == "wind-upwind") overrides.emplace_back("wind.advection=upwind5");
  if (name == "wind-smagorinsky") overrides.emplace_back("wind.closure=smagorinsky");
  if (name == "wind-hill")
    overrides.emplace_back("terrain.height=0.15 * (1 - cos(2*x) * cos(2*y))");
  if (name == "wind-tunnel") {
    overrides.insert(overrides.end(), {"domain.periodic=[]", "boundary.x_min={type=inlet, speed=1}",
                                       "boundary.x_max.type=outlet", "boundary.y_min.type=slip",
                                       "boundary.y_max.type=slip"});
  }
  return example("taylor-green").read(overrides);
}

/// Horns Rev's ten rows of eight, at 8 cells a diameter.
Case farm_benchmark() {
  std::vector<std::string> overrides{"domain.size=[6400, 4480, 320]", "domain.spacing=10",
                                     "turbine={}"};
  for (int n = 0; n < 80; ++n) {
    overrides.push_back(fmt::format(
        "turbine.t{}={{model=disk, hub=[{}, {}, 70], diameter=80, local_thrust_coefficient=1.33}}",
        n, 400 + 560 * (n / 8), 280 + 560 * (n % 8)));
  }
  return example("actuator-disk").read(overrides);
}

/// A periodic cube, or a tunnel with a sphere an eighth as wide.
Case space_benchmark(const std::string& name, int cells) {
  std::vector<std::string> overrides{
      fmt::format("domain.cells={}", cells), "time={steps=1000000, average_from=0}",
      fmt::format("fluid.reynolds={}", 0.4 * cells), "lattice.collision=cumulant"};
  if (name == "sphere") {
    overrides.insert(overrides.end(), {"domain.size=[8, 8, 8]",
                                       "body={ball={shape=sphere, center=[3, 4, 4], diameter=1}}"});
    for (const char* side : {"y_min", "y_max", "z_min", "z_max"})
      overrides.push_back(fmt::format("boundary.{}.type=wall", side));
    return example("open-cylinder").read(overrides);
  }
  overrides.insert(overrides.end(),
                   {"body={}", "force={}", "initial.velocity=[0, 0.04 * sin(2*pi*z), 0]"});
  if (name == "box-3d-trt") overrides.emplace_back("lattice.collision=trt");
  if (name == "box-3d-parametrised")
    overrides.insert(overrides.end(),
                     {"lattice.collision=parametrised-cumulant", "fluid.reynolds=10000"});
  return example("sphere-array").read(overrides);
}

Case water_benchmark(const std::string& name, int cells) {
  // The picture is a projector's, or as large as the grid if that is larger.
  const int pixels = std::clamp(cells, 1920, most_picture_side);
  return example("floor").read(
      {fmt::format("domain.cells={}", cells),
       fmt::format("output.picture_size=[{}, {}]", pixels, pixels * 9 / 16),
       name == "water-red-black" ? "water.pressure=red-black" : "water.pressure=multigrid",
       name == "water-blobs" ? "input.radius=0.18" : "input={}", "rower.stroke={center=[6, 2.7]}"});
}

/// The square cases keep their relaxation time at any size.
Case benchmark_case(const std::string& name, std::optional<int> side) {
  if (name.starts_with("water") && std::ranges::count(all_benchmarks, name) > 0)
    return water_benchmark(name, side.value_or(960));
  if (name == "wind-row") return example("row-of-ten").read();
  if (name == "wind-nested") return example("nested-disk").read();
  if (name == "wind-unnested")
    return example("nested-disk").read({"refine={}", "domain.spacing=7.875"});
  if (name == "wind-farm") return farm_benchmark();
  if (name.starts_with("wind") && std::ranges::count(all_benchmarks, name) > 0)
    return wind_benchmark(name, side.value_or(128));
  if ((name.starts_with("box-3d") || name == "sphere") &&
      std::ranges::count(all_benchmarks, name) > 0)
    return space_benchmark(name, side.value_or(256));
  const int cells = side.value_or(4096);
  const std::vector<std::string> square{fmt::format("domain.cells={}", cells), "domain.size=[1, 1]",
                                        "time.steps=1000000", "time.average_from=0",
                                        fmt::format("fluid.kinematic_viscosity={}", 0.8 / cells)};
  if (name == "box") return example("shear-wave").read(square);
  if (name == "cylinder") {
    std::vector<std::string> overrides = square;
    overrides.insert(overrides.end(),
                     {"body.cylinder.center=[0.25, 0.5]", "probe.front.at=[0.2, 0.5]",
                      "probe.back.at=[0.3, 0.5]", "initial.velocity=[\"6*y*(1-y)\", 0]"});
    return example("channel-cylinder").read(overrides);
  }
  if (name == "channel") return example("channel-cylinder").read({"time.average_from=0"});
  if (name == "channel-central" || name == "channel-eddies") {
    return example("channel-cylinder")
        .read({"time.average_from=0", "lattice.collision=central-moment",
               name == "channel-eddies" ? "lattice.smagorinsky=0.1" : "lattice.smagorinsky=0"});
  }
  if (name == "vibrating" || name == "held") {
    // With TRT, as all the lattice's benchmarks but those of the other collision.
    std::vector<std::string> overrides{"time.average_from=0",
                                       "lattice={speed=0.04, collision=trt}"};
    if (name == "held")
      overrides.emplace_back("body.cylinder={shape=circle, center=[8, 8], diameter=1}");
    return example("vibrating-cylinder").read(overrides);
  }
  throw InputError({}, fmt::format("there is no benchmark \"{}\"", name),
                   fmt::format("use one of {}", fmt::join(all_benchmarks, ", ")));
}

/// Whole inspection intervals for a second or more, so that everything a run does is counted.
double measure(Engine& engine) {
  const exec::Ranks& ranks = engine.execution().ranks;
  while (ranks.any(engine.stepping_seconds() < 1) && !engine.divergence()) {
    engine.run(engine.channels().inspection_interval);
  }
  if (const auto& divergence = engine.divergence()) throw DivergenceError(*divergence);
  return engine.cell_updates_per_second();
}

/// Twenty people, who walk round circles at 1.2 m/s on the floor of the benchmarks.
void report_crowd(LiveControls& controls, const std::string& event, double time) {
  for (int n = 0; n < 20; ++n) {
    const int column = n % 5, row = n / 5;
    const Vec2 at = Vec2{1.2 + 1.8 * column, 0.75 + 1.3 * row} + rotated({0.6, 0}, n + 2 * time);
    controls.stir(event, n, {at.x() / 9.6, at.y() / 5.4});
  }
}

struct PassTime {
  std::string name;
  double median, worst_percent;  ///< in ms
};

/// Ten seconds of water, fetching the picture of each step. The last entry is for all the passes.
std::vector<PassTime> time_passes(Engine& engine, const std::string& benchmark) {
  constexpr int steps = 600;
  std::vector<std::string> names;
  for (const auto& [name, seconds] : engine.pass_seconds()) names.push_back(name);
  names.emplace_back("step");
  std::vector<std::vector<double>> samples(names.size());
  const std::unique_ptr<LiveControls> controls = engine.live_controls();
  engine.run(steps, {[&] {
               if (benchmark == "water-cursors") report_crowd(*controls, "pointer", engine.time());
               if (benchmark == "water-blobs") report_crowd(*controls, "blob", engine.time());
               engine.fields().paint(engine.fields().painted_size());
               double total = 0;
               for (std::size_t n = 0; const auto& [name, seconds] : engine.pass_seconds())
                 total += samples[n++].emplace_back(seconds);
               samples.back().push_back(total);
             }});
  std::vector<PassTime> times;
  for (std::size_t n = 0; n < names.size(); ++n) {
    std::ranges::sort(samples[n]);
    times.push_back(
        {names[n], 1e3 * samples[n].at(steps / 2), 1e3 * samples[n].at(steps * 99 / 100)});
  }
  return times;
}

/// What was measured besides the rate, as JSON.
std::string details(Engine& engine, const std::vector<PassTime>& passes) {
  std::string text;
  const Json performance = Json::parse(summarise(engine)).at("performance");
  if (performance.contains("coupling_seconds")) {
    text =
        fmt::format(R"(, "coupling_share": {:.4f})",
                    performance.at("coupling_seconds").get<double>() / engine.stepping_seconds());
  }
  for (const PassTime& pass : passes) {
    text += fmt::format(R"(, "{}": {{"median_ms": {:.4f}, "p99_ms": {:.4f}}})", pass.name,
                        pass.median, pass.worst_percent);
  }
  return text;
}

}  // namespace

Exit bench(const BenchArguments& arguments, const exec::Execution& execution) {
  const std::vector<std::string>& names =
      arguments.names.empty() ? all_benchmarks : arguments.names;
  std::vector<Case> cases;
  cases.reserve(names.size());
  for (const std::string& name : names) cases.push_back(benchmark_case(name, arguments.cells));

  std::vector<std::string> entries;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::unique_ptr<Engine> engine = make_engine(std::move(cases[i]), execution);
    const bool is_shown = engine->definition().is_for_display;
    const auto passes = is_shown ? time_passes(*engine, names[i]) : std::vector<PassTime>();
    const double rate = is_shown ? engine->cell_updates_per_second() : measure(*engine);
    const std::vector<int>& cells = engine->definition().cells();
    entries.push_back(fmt::format(R"("{}": {{"cells": [{}], "cell_updates_per_second": {:.0f}{}}})",
                                  names[i], fmt::join(cells, ", "), rate,
                                  details(*engine, passes)));
    if (arguments.json) continue;
    show("{:16}{:>18}{:7.0f} million cell updates/s  ({})\n", names[i],
         fmt::to_string(fmt::join(cells, " x ")), 1e-6 * rate, describe(engine->execution()));
    for (const PassTime& pass : passes) {
      show("  {:14}{:8.2f} ms median{:8.2f} ms 99th percentile\n", pass.name, pass.median,
           pass.worst_percent);
    }
    std::fflush(stdout);
  }
  if (arguments.json) show("{{{}}}\n", fmt::join(entries, ", "));
  return Exit::done;
}

}  // namespace wakeline::cli
