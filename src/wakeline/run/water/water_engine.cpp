#include "wakeline/run/water/water_engine.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/output/video.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline {
namespace {

const exec::Execution& on_one_rank(const exec::Execution& execution) {
  if (execution.ranks.count() == 1) return execution;
  throw InputError({}, "water runs in one process, on its threads or a GPU",
                   "start it without mpirun or srun");
}

/// Calls `visit` with each field of the state, its name in a checkpoint and its shape.
void for_each_water_field(const water::Model& model,
                          const std::function<void(water::Field, const char*, FieldShape)>& visit) {
  constexpr std::array<const char*, water::state_fields> names{
      "u", "v", "dye", "bloom", "foam", "height", "earlier_height", "pressure", "nearness"};
  for (int n = 0; n < water::state_fields; ++n) {
    const Cell2 extent = extent_of(water::Field(n), model.grid.cells);
    visit(water::Field(n), names[n], {extent[1], extent[0], 1});
  }
}

}  // namespace

std::vector<Channel> WaterEngine::channels_of(const water::Model& model) {
  std::vector<Channel> channels;
  for (const water::Probe& probe : model.probes) {
    channels.push_back({"probes",
                        probe.name,
                        {{"ux", "m/s", true},
                         {"uy", "m/s", true},
                         {"pressure", "Pa"},
                         {"height", "m", true},
                         {"dye"}}});
  }
  return channels;
}

WaterEngine::WaterEngine(Case given, const exec::Execution& execution)
    : Engine(std::move(given)),
      solver_(model(), on_one_rank(execution)),
      channels_(channels_of(model())),
      readings_(channels_.size()),
      averages_(channels_, definition().timing.average_from) {
  solver_.events().count_malformed(definition().unread_events);
  read_probes();
  if (const auto& port = definition().osc_port) listener_.emplace(*port, solver_.events());
}

std::int64_t WaterEngine::steps_between_pauses() const {
  const double updates = execution().device ? 2e8 : 8e6;
  const double steps =
      listener_ ? 0.1 / model().time_step : updates / double(definition().cell_count());
  return std::llround(clamped(steps, 1, 256));
}

void WaterEngine::advance(std::int64_t /*end*/, const Observers& observers) {
  if (keeps_to_the_clock_) wait_for_the_clock();
  solver_.advance();
  read_probes();
  if (averaging()) averages_.add(readings_);
  if (observers.step) observers.step();
  if (step() % inspection_interval != 0) return;
  inspection();
  if (averaging()) averages_.kinetic_energy.add(inspection_.kinetic_energy);
  if (observers.inspection) observers.inspection();
}

/// A short delay is made up. After a longer one the water goes on from there, and does not race.
void WaterEngine::wait_for_the_clock() {
  constexpr std::chrono::milliseconds longest_delay(100);
  if (Clock::now() > next_step_ + longest_delay) next_step_ = Clock::now();
  std::this_thread::sleep_until(next_step_);
  next_step_ +=
      std::chrono::round<Clock::duration>(std::chrono::duration<double>(model().time_step));
}

void WaterEngine::read_probes() {
  for (std::size_t n = 0; n < readings_.size(); ++n) {
    const water::Sample at = solver_.sample(model().probes[n].at);
    readings_[n] = {at.velocity.x(), at.velocity.y(), at.pressure, at.height, at.dye};
  }
}

const water::Inspection& WaterEngine::inspection() {
  if (std::exchange(inspected_step_, step()) == step()) return inspection_;
  inspection_ = solver_.inspect();
  if (!std::isfinite(inspection_.kinetic_energy + inspection_.rms_height + inspection_.dye)) {
    diverge(divergence_message(time(), step(), "the water is no longer finite",
                               {"a fault in Wakeline or the machine, as every pass is bounded",
                                "go on from the last checkpoint, and report the case"}));
  }
  return inspection_;
}

bool WaterEngine::is_healthy() {
  inspection();
  return !divergence();
}

/// Before the window starts, they are over the last step alone.
ChannelAverages WaterEngine::averages() {
  ChannelAverages averages = averages_;
  if (!averaging() && step() > 0) averages.add(readings_);
  if (averages.kinetic_energy.count() == 0 || step() % inspection_interval != 0) {
    averages.kinetic_energy.add(inspection().kinetic_energy);
  }
  return averages;
}

void WaterEngine::describe(Json& summary) {
  summary["setup"] = {
      {"precision", model().precision == Precision::float32 ? "float" : "double"},
      {"size", model().size().components},
      {"spacing", model().grid.spacing},
      {"time_step", model().time_step},
      {"average_from", double(definition().timing.average_from) * model().time_step}};
  summary["probes"] = Json::object();
  describe_channels(channels_, averages(), summary);
  const water::EventCounts counts = solver_.event_counts();
  summary["events"] = {{"accepted", counts.accepted},
                       {"malformed", counts.malformed},
                       {"not_finite", counts.not_finite},
                       {"off_floor", counts.off_floor},
                       {"over_rate", counts.over_rate}};
  summary["diagnostics"] = {{"wake_energy", inspection().wake_energy},
                            {"rms_height", inspection().rms_height},
                            {"rms_divergence", inspection().rms_divergence}};
}

void WaterEngine::add_warnings(std::vector<std::string>& warnings) const {
  if (const water::EventCounts counts = solver_.event_counts(); counts.dropped() > 0) {
    warnings.push_back(
        fmt::format("events were dropped: {} malformed, {} not finite, {} off the floor (x and y "
                    "run from 0 to 1), {} over the limits",
                    counts.malformed, counts.not_finite, counts.off_floor, counts.over_rate));
  }
  if (solver_.shortfalls() > 0) {
    warnings.push_back(fmt::format(
        "in {} steps the projection did not cut the divergence a hundredfold in {} iterations",
        solver_.shortfalls(), water::limits::max_iterations));
  }
}

void WaterEngine::check_recording() const {
  if (definition().output.video) Video::require_encoder();
}

std::vector<SeriesFile> WaterEngine::step_series() const { return series_of(channels_); }

void WaterEngine::read_step(const RowSink& take) const { read_channels(time(), readings_, take); }

bool WaterEngine::drop_stale_averages() { return averages_.drop_if_stale(definition(), channels_); }

void WaterEngine::take_over(Engine& earlier) {
  require_unstarted(earlier);
  for (const water::Event& event : dynamic_cast<WaterEngine&>(earlier).solver_.events().withdraw())
    solver_.events().push(event);
}

void WaterEngine::save(StateWriter* writer) {
  writer->add_numbers("solver", Archive::save(solver_));
  writer->add_numbers("averages", Archive::save(averages_));
  for_each_water_field(model(), [&](water::Field field, const char* name, FieldShape shape) {
    writer->begin_field(name, shape, model().precision);
    solver_.read(
        field, [&](int j, std::span<const double> row) { writer->add_row(j, std::as_bytes(row)); });
  });
}

void WaterEngine::load(const StateReader& checkpoint) {
  Archive::load(checkpoint.numbers("solver"), solver_, checkpoint.format());
  Archive::load(checkpoint.numbers("averages"), averages_, checkpoint.format());
  for_each_water_field(model(), [&](water::Field field, const char* name, FieldShape shape) {
    const StateReader::Field stored = checkpoint.field(name, shape);
    solver_.write(field, [&](int j, std::span<double> row) {
      stored.read_row(j, std::as_writable_bytes(row));
    });
  });
  solver_.backend().find_walls();
  read_probes();
  inspected_step_ = -1;
}

}  // namespace wakeline
