// The inflow and the box that a stream lays out for itself.
#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/validation/published_wakes.hpp"

namespace wakeline {
namespace {

constexpr double report_speed = 8, report_height = 70;

Case stream_case(double intensity, const std::vector<std::string>& overrides) {
  const std::string text = fmt::format(R"(
    format = 1
    solver = "wind"
    fluid.name = "air"
    stream = {{ speed = {}, height = {}, turbulence_intensity = {} }}
    output.mean_fields = false)",
                                       report_speed, report_height, intensity);
  return parse_case(text, "stream", overrides);
}

double column_mean(const NumberTable& table, const char* column, double power) {
  Statistics values;
  for (const double value : table.column(column)) values.add(std::pow(value, power));
  return std::pow(values.mean(), 1 / power);
}

/// Across a rotor's place and a diameter beside it, every kilometre. Probes there get the nest.
Comparisons empty_stream(CaseRunner& run, double intensity, int kilometres, double end) {
  std::vector overrides{fmt::format("time.end={}", end)};
  for (int n = 0; n <= kilometres; ++n) {
    overrides.push_back(fmt::format("probe.p{}.at=[{}, 0, {}]", n, 1000 * n, report_height));
    overrides.push_back(
        fmt::format("line.l{0}={{from=[{1}, -100, {2}], to=[{1}, 100, {2}], points=17}}", n,
                    1000 * n, report_height));
  }
  const Outcome outcome = run(stream_case(intensity, overrides));
  Comparisons comparisons;
  for (int n = 0; n <= kilometres; ++n) {
    const NumberTable line = outcome.table(fmt::format("lines/l{}", n));
    const double speed = column_mean(line, "mean_ux", 1);
    const std::string place = fmt::format("I = {}, {} km", intensity, n);
    comparisons.push_back({place + ": speed", speed, report_speed, 0.02});
    comparisons.push_back(
        {place + ": intensity", column_mean(line, "rms_ux", 2) / speed, intensity, 0.1});
  }
  return comparisons;
}

Comparisons stream_inflow(CaseRunner& run) {
  Comparisons comparisons;
  for (const double intensity : {0.06, 0.1, 0.15})
    std::ranges::move(empty_stream(run, intensity, 3, 8000), std::back_inserter(comparisons));
  return comparisons;
}

/// The range is widened by a `share` of itself. A deficit is against the wind that was asked for.
Comparisons lone_wake(CaseRunner& run, const PublishedWake& published, int cells, double share,
                      double end) {
  const Outcome outcome = run(
      stream_case(published.intensity,
                  {"turbine.t={model=disk, hub=[0, 0, 70], diameter=80, thrust_coefficient=0.8}",
                   fmt::format("stream.cells={}", cells), fmt::format("time.end={}", end)}));
  const NumberTable lines = outcome.table("wakes/t");
  const std::vector<double> downwind = lines.column("downwind"), upward = lines.column("upward"),
                            speeds = lines.column("mean");
  Comparisons comparisons{{fmt::format("I = {}, {} cells: intensity", published.intensity, cells),
                           outcome.number("/turbines/t/turbulence_intensity"), published.intensity,
                           0.1}};
  for (std::size_t n = 0; n < wake_distances.size(); ++n) {
    double peak = 0;
    for (std::size_t row = 0; row < speeds.size(); ++row) {
      if (downwind[row] == wake_distances[n] && upward[row] == 0)
        peak = larger_or_nan(peak, 1 - speeds[row] / report_speed);
    }
    comparisons.push_back(within(fmt::format("  peak deficit at {} D", wake_distances[n]), peak,
                                 (1 - share) * published.lowest[n],
                                 (1 + share) * published.highest[n]));
  }
  return comparisons;
}

/// The allowance is that of single-wake on as many cells.
Comparisons stream_wake(CaseRunner& run) {
  Comparisons comparisons;
  for (const PublishedWake& published : {smooth_land, farmland, rough_land})
    std::ranges::move(lone_wake(run, published, 8, 0.15, 5000), std::back_inserter(comparisons));
  return comparisons;
}

Comparisons fine_stream_wake(CaseRunner& run) { return lone_wake(run, farmland, 16, 0, 4000); }

constexpr Validation site_cases[] = {
    {"stream-inflow", "The wind that a stream asks for, along 3 km of empty ground", false,
     stream_inflow},
    {"stream-wake", "A wake in a stream of three intensities (four published fits)", false,
     stream_wake},
    {"fine-stream-wake", "One of those on 16 cells a diameter", false, fine_stream_wake},
};

}  // namespace

std::span<const Validation> site_validations() { return site_cases; }

}  // namespace wakeline
