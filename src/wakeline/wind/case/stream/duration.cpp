#include "wakeline/wind/case/stream/duration.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

using StreamGusts = wind::Stream::Gusts;

/// Of the mean wind at a hub. Above it, the Runge-Kutta scheme damps the smallest eddies more than
/// the closure does.
constexpr double hub_courant = 0.6;
/// The sum of the strongest gust's components, in the deviation of the wind along x.
constexpr double peak_gust = 7;
/// In the time that the wind takes through the domain. Wakes are slower than that wind.
constexpr double flush_passes = 1.25;
constexpr double usual_power_tolerance = 0.02;
/// In shortest windows: the most that a run averages, and what it does if it has no power to judge.
constexpr double longest_average = 60, fixed_average = 6;

double wind_at_hubs(const wind::Stream& stream, const wind::Model& model) {
  double sum = 0;
  for (const turbine::Turbine& turbine : model.turbines)
    sum += stream.profile.at(turbine.hub.z() - model.ground_at(in_plane(turbine.hub)));
  return model.turbines.empty() ? stream.profile.speed : sum / double(model.turbines.size());
}

double passage(const wind::Stream& stream, const wind::Model& model) {
  return model.mesh.size().x() / wind_at_hubs(stream, model);
}

/// The wind over a hill gains about its slope.
double speed_up_over(const wind::Mesh& mesh) {
  if (!mesh.has_terrain()) return 1;
  double steepest = 0;
  mesh.cells().layer(wind::z, 0).for_each([&](const Cell3& column) {
    steepest = std::max(steepest, mesh.slope_at(column));
  });
  return 1 + steepest;
}

/// When the last yaw schedule comes to rest. One that goes on turning beyond half of `horizon` has
/// no such time, and does not count.
double end_of_yawing(const wind::Model& model, double horizon) {
  constexpr int samples = 4096;
  double latest = 0;
  for (const turbine::Turbine& turbine : model.turbines) {
    if (!turbine.yaw_schedule) continue;
    const auto yaw = [&, &schedule = *turbine.yaw_schedule](int n) {
      return schedule.at({}, horizon * n / samples);
    };
    int n = samples;
    while (n > 0 && std::abs(yaw(n - 1) - yaw(samples)) < 0.1) --n;
    if (2 * n < samples) latest = std::max(latest, horizon * n / samples);
  }
  return latest;
}

void require_long_file(const Node& time, double end, double flush, const wind::Stream& stream) {
  if (end <= stream.last_time * (1 + rounding)) return;
  throw InputError(
      time.where(),
      fmt::format("the inflow is too short: it lasts {:.4g} s, and the run {:.4g} s, of which "
                  "{:.3g} s flush the domain",
                  stream.last_time, end, flush),
      fmt::format("use a longer file or a periodic one, or time.end = {}",
                  rounded_down(stream.last_time)));
}

}  // namespace

double stream_step(const wind::Stream& stream, const wind::Model& model) {
  double step = hub_courant * model.spacing_on(model.finest_level()) / wind_at_hubs(stream, model);
  for (int patch = 0; patch <= std::ssize(model.nests); ++patch) {
    const wind::Mesh& mesh = model.mesh_of(patch);
    const double fastest =
        std::max(stream.profile.at(mesh.bounds().high.z()), stream.profile.at(mesh.tier(0).center));
    step = std::min(step, 0.8 * model.max_courant() * mesh.grid().spacing /
                              (speed_up_over(mesh) * (fastest + peak_gust * stream.deviation())));
  }
  return step;
}

/// A boundary layer's slowest gusts are some six depths long, which is ten minutes for a turbine.
double shortest_stream_window(const wind::Stream& stream, const wind::Model& model) {
  const double gusts = stream.gusts == StreamGusts::none
                           ? 0
                           : 6 *
                                 std::min(model.mesh.top(), wind::BoundaryLayer::depth() *
                                                                model.mesh.grid().spacing) /
                                 wind_at_hubs(stream, model);
  return std::max(passage(stream, model) / 2, gusts);
}

void complete_stream_time(Node& time, const wind::Stream& stream, const wind::Model& model,
                          std::vector<std::string>& chosen_keys,
                          std::vector<std::string>& warnings) {
  const double flush = rounded_up(flush_passes * passage(stream, model));
  if (time.find("end") == nullptr && time.find("steps") == nullptr) {
    const double window = shortest_stream_window(stream, model);
    if (time.find("average_from") == nullptr) {
      const double yawing = end_of_yawing(model, longest_average * window);
      time.set_number("average_from", yawing > 0 ? rounded_up(yawing + flush) : flush);
    }
    const double from = time.at("average_from").number;
    const bool has_power = !model.turbines.empty();
    const double cap = rounded_up(from + (has_power ? longest_average : fixed_average) * window);
    require_long_file(time, from + passage(stream, model) / 2, flush, stream);
    time.set_number("end", std::min(cap, rounded_down(stream.last_time - model.time_step / 2)));
    if (has_power && time.find("mean_tolerance") == nullptr) {
      time.set_number("mean_tolerance", usual_power_tolerance);
      chosen_keys.emplace_back("time.mean_tolerance");
    }
  }
  const double end = time.number_or("end", time.number_or("steps", 0) * model.time_step);
  require_long_file(time, end, flush, stream);
  if (time.find("average_from") == nullptr && flush < end) time.set_number("average_from", flush);
  if (time.number_or("average_from", 0) >= 0.99 * flush) return;
  warnings.push_back(fmt::format(
      "the means begin before the {} s that flush the domain, so they are not those of developed "
      "wakes; remove [time] to have the run go on until they are known",
      flush));
}

}  // namespace wakeline::cases
