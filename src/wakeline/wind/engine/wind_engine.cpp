#include "wakeline/wind/engine/wind_engine.hpp"

#include <fmt/format.h>

#include <bit>

#include "wakeline/core/stopwatch.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/stream/duration.hpp"

namespace wakeline {

WindEngine::WindEngine(Case given, Inflow inflow, const exec::Execution& execution) try
    : Engine(std::move(given)),
      inflow_(std::move(inflow)),
      solver_(model(), execution, timed_inflow()),
      means_(solver_, definition()) {
  means_.from = definition().timing.average_from;
  if (const auto& initial = definition().initial_checkpoint) start_from(*initial);
  require_stable_start();
  publish(wind_channels(*this));
} catch (const wind::Breakdown& breakdown) {
  throw InputError({}, breakdown.what(), breakdown.remedy);
}

wind::InflowSource WindEngine::timed_inflow() {
  if (!inflow_.planes) return {};
  return [this](double at) {
    const Stopwatch stopwatch;
    wind::InflowPlane plane = inflow_.planes(at);
    inflow_seconds_ += stopwatch.seconds();
    return plane;
  };
}

/// The case reader sees neither a checkpoint's flow, nor planes, nor what the projection adds.
void WindEngine::require_stable_start() {
  const double courant = solver_.inspect().courant;
  if (courant <= model().max_courant()) return;
  throw InputError(
      {},
      fmt::format("with time.step = {}, the Courant number of the initial flow is {:.3g}, "
                  "over its limit of {}",
                  model().time_step, courant, model().max_courant()),
      fmt::format("use time.step = {}", cases::rounded_down(0.7 * model().time_step / courant)));
}

std::int64_t WindEngine::steps_between_pauses() const {
  if (model().uses_openfast()) return 1;
  const std::uint64_t updates =
      (execution().device ? 200'000'000ULL : 8'000'000ULL) * execution().ranks.count();
  return std::clamp<std::int64_t>(
      std::bit_floor(updates / std::uint64_t(definition().cell_updates())), 1, 256);
}

void WindEngine::advance(std::int64_t /*end*/, const Observers& observers) {
  try {
    solver_.advance();
  } catch (const wind::Breakdown& breakdown) {
    return break_down(breakdown);
  }
  end_step(observers);
  if (step() % inspection_interval != 0) return;
  inspection();
  sample_if_due();
  end_inspection(observers);
}

void WindEngine::sample_if_due() {
  if (step() % inspection_interval == 0 && averaging() && !divergence()) means_.add_sample();
}

/// A flow that has blown up also breaks turbines and projections, and is then the real cause.
void WindEngine::break_down(const wind::Breakdown& breakdown) {
  if (is_healthy()) {
    diverge(fmt::format("the run stopped at t = {:.6g} s (step {}): {}\n  help: {}", time(), step(),
                        breakdown.what(), breakdown.remedy));
  }
  fail(divergence().value_or(""));
}

std::string WindEngine::shorter_step() const {
  return fmt::format("use time.step = {}", cases::rounded_down(model().time_step / 2));
}

const wind::Inspection& WindEngine::inspection() {
  if (std::exchange(inspected_step_, step()) == step()) return inspection_;
  inspection_ = solver_.inspect();
  if (std::isfinite(inspection_.kinetic_energy)) hot_spot_ = inspection_.fastest;
  if (inspection_.is_healthy) return inspection_;

  const std::string place = hot_spot_
                                ? fmt::format(" around x = {:.4g} m, y = {:.4g} m, z = {:.4g} m",
                                              hot_spot_->x(), hot_spot_->y(), hot_spot_->z())
                                : "";
  const bool is_undamped =
      model().advection == wind::Advection::centered && model().closure == wind::Closure::none;
  diverge(divergence_message(
      time(), step(), "the velocity grew without bound" + place,
      is_undamped
          ? Diagnosis{"nothing damps the shortest waves, or the flow outran the time step",
                      "choose a wind.closure or an upwind wind.advection, or " + shorter_step()}
          : Diagnosis{"the flow, or its eddy viscosity, outran the time step", shorter_step()}));
  return inspection_;
}

std::vector<WatchedMean> WindEngine::watched_means(const Averages& averages) const {
  std::vector<WatchedMean> means;
  const auto watch = [&](std::size_t n, std::string_view quantity, std::string_view owner) {
    const std::vector<Quantity>& all = channels().stepped[n].quantities;
    const TimeAverage& average =
        averages.channels[n][std::ranges::find(all, quantity, &Quantity::name) - all.begin()];
    means.push_back(
        {fmt::format("the mean {} of {}", quantity, owner), &average, root_mean_square(average)});
  };
  const std::size_t turbines = model().turbines.size();
  if (stream() && turbines > 0) watch(turbines, "power", "the farm");
  for (std::size_t n = 0; n < turbines && !stream(); ++n) {
    for (const char* quantity : {"thrust", "power"})
      watch(n, quantity, '"' + channels().stepped[n].name + '"');
  }
  return means;
}

double WindEngine::shortest_window() const {
  if (const auto& given = stream()) return cases::shortest_stream_window(*given, model());
  // The time that the wind takes through the domain.
  return model().mesh.size().x() / model().reference_speed;
}

void WindEngine::add_warnings(std::vector<std::string>& warnings) const {
  std::ranges::copy(solver_.turbines().warnings.all(), std::back_inserter(warnings));
  if (lost_temperature_) {
    warnings.emplace_back(
        "initial.checkpoint has a temperature, which is dropped because this case has no heating "
        "or stratification");
  }
  if (inflow_.lacks_driving && model().atmosphere.coriolis != 0 && !model().has_own_drive()) {
    warnings.emplace_back(
        "the inflow planes are of format 1 and lack their driving force, so the Coriolis force "
        "turns the wind; run the precursor again");
  }
  if (means_.from != definition().timing.average_from) {
    warnings.push_back(
        fmt::format("mean fields, profiles and wake lines cannot be counted again, so they are "
                    "from t = {:.6g} s on",
                    double(means_.from) * model().time_step));
  }
  if (!divergence() && inspection_.courant > model().max_courant()) {
    warnings.push_back(
        fmt::format("the Courant number has reached {:.3g}, past its limit of {}; {}",
                    inspection_.courant, model().max_courant(), shorter_step()));
  }
  for (std::size_t n = 0; n < model().turbines.size(); ++n) {
    const turbine::Turbine& turbine = model().turbines[n];
    const auto* coupled = turbine.openfast();
    const double travel = std::abs(solver_.readings().farm.loads[n].rotor_speed) *
                          turbine.radius() * model().time_step /
                          model().spacing_on(model().anchor_level);
    if (coupled == nullptr || coupled->actuator != turbine::OpenFastModel::Actuator::line ||
        travel <= 1)
      continue;
    warnings.push_back(
        fmt::format("turbine \"{}\" has sped up, and its tips now move {:.3g} cells a step; "
                    "a shorter time.step keeps that under 1",
                    turbine.name, travel));
  }
}

}  // namespace wakeline
