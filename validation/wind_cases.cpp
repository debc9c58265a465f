// The wind solver and its prescribed disks.
#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline {
namespace {

/// The dissipation is -dE/dt between inspections.
Comparisons taylor_green(CaseRunner& run) {
  std::vector<double> energies;
  const Outcome outcome = Outcome(run.watch(example("taylor-green").read(), [&](const Engine& now) {
    if (now.step() % 10 != 0) return;
    energies.push_back(quantity_named(now, "kinetic_energy").read());
  }));
  double peak = 0;
  for (std::size_t n = 1; n < energies.size(); ++n) {
    peak = larger_or_nan(
        peak, (energies[n - 1] - energies[n]) / (10 * outcome.engine().definition().time_step()));
  }
  return {{"energy at t = 10", energies.back(), 0.07448, 0.06},
          {"peak dissipation", peak, 0.01285, 0.1}};
}

/// In units of the half height and the friction velocity. The two halves are averaged.
Comparisons turbulent_channel(CaseRunner& run) {
  constexpr double reynolds = 178.12;
  const NumberTable profiles = run(example("turbulent-channel").read()).table("profiles");
  const std::vector<double> heights = profiles.column("z"), speeds = profiles.column("ux");
  Comparisons comparisons;
  for (const auto& [plus, published] : {std::pair{5.3381, 5.1133},
                                        {10.412, 8.7741},
                                        {19.019, 12.066},
                                        {30.019, 13.87},
                                        {49.118, 15.264},
                                        {98.037, 17.094},
                                        {178.12, 18.301}}) {
    const double height = plus / reynolds;
    const double speed = (Interval::around(height, heights).of(speeds) +
                          Interval::around(2 - height, heights).of(speeds)) /
                         2;
    comparisons.push_back({fmt::format("U+ at y+ = {:.1f}", plus), speed, published, 0.05});
  }
  return comparisons;
}

double disk_power(CaseRunner& run, int cells) {
  return run(example("actuator-disk").read({fmt::format("domain.spacing={}", 126.0 / cells)}))
      .average("disk", "power")
      .mean();
}

constexpr double momentum_power = 0.5625 * 0.5 * 1.225 * std::numbers::pi * 63 * 63 * 512;

Comparisons actuator_disk(CaseRunner& run) {
  const Outcome outcome = run(example("actuator-disk").read());
  return {{"power, W", outcome.average("disk", "power").mean(), momentum_power, 0.05},
          {"thrust, N", outcome.average("disk", "thrust").mean(), momentum_power / 6, 0.05}};
}

Comparisons disk_refinement(CaseRunner& run) {
  Comparisons comparisons;
  Statistics powers;
  for (const int cells : {8, 12, 16, 20}) {
    powers.add(disk_power(run, cells));
    comparisons.push_back(
        {fmt::format("power, {} cells", cells), powers.last(), momentum_power, 0.05});
  }
  comparisons.push_back({"largest over smallest", powers.max() / powers.min(), 1, 0.03});
  return comparisons;
}

/// Against the same case with the nest's cells everywhere.
template <int Level>
Comparisons nested_disk(CaseRunner& run) {
  const Example& given = example("nested-disk");
  const Outcome nested = run(given.read({fmt::format("refine.wake.level={}", Level)}));
  const Outcome uniform =
      run(given.read({"refine={}", fmt::format("domain.spacing={}", 31.5 / (1 << Level))}));
  const auto power = [](const Outcome& of) { return of.average("disk", "power").mean(); };
  const auto deficit = [](const Outcome& of, double distance) {
    const NumberTable lines = of.table("wakes/disk");
    const std::vector<double> downwind = lines.column("downwind"), speeds = lines.column("mean");
    double peak = 0;
    for (std::size_t n = 0; n < speeds.size(); ++n) {
      if (downwind[n] == distance) peak = larger_or_nan(peak, 1 - speeds[n] / 8);
    }
    return peak;
  };
  Comparisons comparisons{{"power, W", power(nested), power(uniform), 0.01}};
  for (const double distance : {1, 3, 5, 7}) {
    comparisons.push_back({fmt::format("peak deficit at {} D", distance), deficit(nested, distance),
                           deficit(uniform, distance), 0.05});
  }
  return comparisons;
}

/// The domain turns too.
Comparisons turned_disk(CaseRunner& run) {
  const auto thrust = [&](int quarters) {
    const Vec2 along = std::array{Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}[quarters];
    const Vec2 size{quarters % 2 == 0 ? 756.0 : 504.0, quarters % 2 == 0 ? 504.0 : 756.0};
    const Vec2 hub = size / 2 - 120 * along + 30 * perpendicular(along);
    const Side inlet{quarters % 2, quarters >= 2}, outlet{inlet.axis, !inlet.high};
    return run(example("actuator-disk")
                   .read({"precision=double", "domain.spacing=15.75", "time={step=1, end=60}",
                          fmt::format("domain.size=[{}, {}, 378]", size.x(), size.y()),
                          "boundary.x_min={type=slip}", "boundary.x_max={type=slip}",
                          fmt::format("boundary.{}={{type=inlet, speed=8}}", inlet.name()),
                          fmt::format("boundary.{}={{type=outlet}}", outlet.name()),
                          fmt::format("initial.velocity=[{}, {}, 0]", 8 * along.x(), 8 * along.y()),
                          fmt::format("turbine.disk.hub=[{}, {}, 100]", hub.x(), hub.y()),
                          fmt::format("turbine.disk.yaw={}", 90 * quarters)}))
        .average("disk", "thrust")
        .mean();
  };
  const double first = thrust(0);
  Comparisons comparisons;
  for (const int quarters : {1, 2, 3}) {
    comparisons.push_back({fmt::format("thrust ratio, {} degrees", 90 * quarters),
                           thrust(quarters) / first, 1, 1e-10, absolute});
  }
  return comparisons;
}

/// The first of two disks, six diameters apart, turns to 25 degrees in ten seconds. Its new wake
/// cannot outrun the wind, and is no slower than momentum theory's far wake, at half of that.
Comparisons wake_steering(CaseRunner& run) {
  constexpr double start = 260, distance = 756, wind = 8, yaw = 25, local_coefficient = 4.0 / 3;
  const auto disk = [&](const char* name, double x, const std::string& more) {
    return fmt::format(
        "{}={{model=disk, hub=[{}, 378, 252], diameter=126, local_thrust_coefficient={}{}}}", name,
        x, local_coefficient, more);
  };
  const std::string schedule = fmt::format(", yaw='{} * min(max(t - {}, 0) / 10, 1)'", yaw, start);
  std::vector<double> times, first, second;
  run.watch(example("actuator-disk")
                .read({"domain={size=[1386, 756, 504], spacing=15.75}", "time={step=1, end=560}",
                       fmt::format("turbine={{{}, {}}}", disk("first", 315, schedule),
                                   disk("second", 315 + distance, ""))}),
            [&](const Engine& now) {
              const std::vector<Quantity>& columns = now.channels().stepped[0].quantities;
              const auto power =
                  1 + (std::ranges::find(columns, "power", &Quantity::name) - columns.begin());
              times.push_back(now.time());
              first.push_back(now.readings()[0][power]);
              second.push_back(now.readings()[1][power]);
            });
  const std::size_t turn = std::ranges::lower_bound(times, start) - times.begin();
  const double rise = second.back() - second[turn];
  double early = 0, arrival = NAN;
  for (std::size_t n = turn; n < times.size(); ++n) {
    const double share = (second[n] - second[turn]) / rise;
    if (times[n] - start <= distance / wind) early = larger_or_nan(early, std::abs(share));
    if (share >= 0.5 && std::isnan(arrival)) arrival = times[n] - start;
  }
  // Heck, Johlas & Howland (2023), for a wake that is turned little.
  const double cosine = std::cos(radians(yaw));
  const double kept =
      std::pow(cosine * (4 + local_coefficient) / (4 + local_coefficient * squared(cosine)), 3);
  return {{"first's power, yawed over straight", first.back() / first[turn], kept, 0.05},
          within("second's gain, over the first's power", rise / first[turn], 0.05, 1),
          within("time to half of that gain, s", arrival, distance / wind, 2 * distance / wind),
          {"share of it before the wind arrives", early, 0, 0.1, absolute},
          {"farm's power, yawed over straight",
           (first.back() + second.back()) / (first[turn] + second[turn])}};
}

constexpr Validation wind_cases[] = {
    {"taylor-green", "Taylor-Green vortex, Re 1600 (Dairay et al. 2017)", true, taylor_green},
    {"turbulent-channel", "Channel flow, friction Re 178 (Moser, Kim & Mansour 1999)", false,
     turbulent_channel},
    {"actuator-disk", "A disk in uniform wind (momentum theory)", true, actuator_disk},
    {"disk-refinement", "The same from 8 to 20 cells a diameter", false, disk_refinement},
    {"short-nested-disk", "A short form of nested-disk", true, nested_disk<1>},
    {"nested-disk", "A disk in two nests, against a grid as fine", false, nested_disk<2>},
    {"turned-disk", "The wind and a disk, turned together (exact)", true, turned_disk},
    {"wake-steering", "The first of two disks yaws on a schedule (Heck, Johlas & Howland 2023)",
     true, wake_steering},
};

}  // namespace

std::span<const Validation> wind_validations() { return wind_cases; }

}  // namespace wakeline
