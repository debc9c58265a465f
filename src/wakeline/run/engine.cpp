#include "wakeline/run/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <thread>

#include "wakeline/core/stopwatch.hpp"
#include "wakeline/io/stored_state.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline {
namespace {

std::string why_not_on_device(const Case& definition, const exec::Execution& execution) {
  if (!execution.device) return {};
  const exec::Device& device = *execution.device;
  std::string why = definition.kind->needs_fft() ? device.why_no_fft() : "";
  if (const double share = definition.memory_bytes() / execution.ranks.count() +
                           definition.kind->buffer_bytes(definition);
      share > device.capacity()) {
    why =
        fmt::format("the grid needs {} of the {}, which has {} free", cases::bytes_in_words(share),
                    device.model(), cases::bytes_in_words(device.capacity()));
  }
  return execution.ranks.first_text(why);
}

std::string name_of_window(std::size_t n) { return fmt::format("later_averages_{}", n); }

void add_readings(const std::vector<std::vector<double>>& readings, Averages& averages) {
  for (std::size_t channel = 0; channel < readings.size(); ++channel)
    averages.add(channel, std::span(readings[channel]).subspan(1));
}

/// Those of quantities that the stored run did not have yet start empty.
Averages stored_averages(const StateReader& stored, const std::string& name,
                         const Channels& channels) {
  const Averages empty(channels, 0);
  Averages loaded = empty;
  stored.load(name, loaded);
  constexpr auto size = std::ranges::size;
  if (!std::ranges::equal(loaded.channels, empty.channels, std::less_equal(), size, size)) {
    throw InputError({stored.file()}, "the stored run recorded other quantities than this one does",
                     "start a new case from its flow with initial.checkpoint");
  }
  for (std::size_t n = 0; n < empty.channels.size(); ++n) {
    std::vector<Average>& own = loaded.channels[n];
    own.insert(own.end(), empty.channels[n].begin() + std::ssize(own), empty.channels[n].end());
  }
  return loaded;
}

void warn_of_late_quantities(const Channels& channels, const Averages& averages,
                             std::vector<std::string>& warnings) {
  std::set<std::string> late;
  for (std::size_t c = 0; c < averages.channels.size(); ++c) {
    for (std::size_t n = 0; n < averages.channels[c].size(); ++n) {
      const Quantity& quantity = channels.stepped[c].quantities[n];
      if (quantity.is(Quantity::averaged) &&
          averages.channels[c][n].count() < averages.channels[c].front().count())
        late.insert(quantity.name);
    }
  }
  if (late.empty()) return;
  warnings.push_back(
      fmt::format("the resumed run kept no statistics of {}, so those leave out its steps",
                  fmt::join(late, ", ")));
}

}  // namespace

std::vector<double> NumberTable::column(std::string_view heading) const {
  const auto index = std::ranges::find(columns, heading) - columns.begin();
  std::vector<double> values;
  values.reserve(rows.size());
  for (const std::vector<double>& row : rows) values.push_back(row.at(index));
  return values;
}

SeriesFile series_of(const Channel& channel) {
  SeriesFile file{channel.group + (channel.name.empty() ? "" : "/" + channel.name) + ".csv",
                  {"time"}};
  std::ranges::transform(channel.quantities, std::back_inserter(file.columns), &Quantity::name);
  return file;
}

std::string divergence_message(double time, std::int64_t step, std::string_view event,
                               const Diagnosis& diagnosis) {
  return fmt::format(
      "the run diverged by t = {:.6g} s (step {}): {}\n  likely cause: {}\n  help: {}", time, step,
      event, diagnosis.cause, diagnosis.remedy);
}

Status Engine::status() const {
  if (divergence_) return Status::diverged;
  if (steady() || has_settled_) return Status::steady;
  return step() >= definition_.timing.steps ? Status::finished : Status::interrupted;
}

void Engine::run(std::int64_t steps, const Observers& observers) {
  check_run(steps);
  limit_reached_.reset();
  const Stopwatch stopwatch;
  const std::int64_t end = step() + steps;
  while (step() < end && !divergence_ && !limit_reached_ && status() != Status::steady) {
    if (keeps_to_the_clock_) wait_for_the_clock();
    advance(end, observers);
  }
  stepping_seconds_ += stopwatch.seconds();
}

/// A short delay is made up. After a longer one the run goes on from there, and does not race.
void Engine::wait_for_the_clock() {
  constexpr std::chrono::milliseconds longest_delay(100);
  if (Clock::now() > next_step_ + longest_delay) next_step_ = Clock::now();
  std::this_thread::sleep_until(next_step_);
  next_step_ +=
      std::chrono::round<Clock::duration>(std::chrono::duration<double>(definition_.time_step()));
}

std::unique_ptr<LiveControls> Engine::live_controls() {
  return std::make_unique<LiveControls>(definition_);
}

void Engine::publish(Channels channels) {
  channels_ = std::move(channels);
  averages_ = {channels_, definition_.timing.average_from};
  for (const Channel& channel : channels_.stepped)
    readings_.emplace_back(1 + channel.quantities.size());
  take_readings();
}

void Engine::take_readings() {
  const double now = time();
  for (std::size_t channel = 0; channel < readings_.size(); ++channel) {
    double* value = readings_[channel].data();
    *value = now;
    for (const Quantity& quantity : channels_.stepped[channel].quantities)
      *++value = quantity.read();
  }
}

void Engine::end_step(const Observers& observers) {
  take_readings();
  if (averaging()) add_readings(readings_, averages_);
  for (Averages& window : later_windows_) add_readings(readings_, window);
  if (observers.step) observers.step();
}

void Engine::end_inspection(const Observers& observers) {
  if (averaging()) {
    const double kinetic_energy = channels_.monitor.quantities.front().read();
    averages_.kinetic_energy.add(kinetic_energy);
    for (Averages& window : later_windows_) window.kinetic_energy.add(kinetic_energy);
    if (definition_.timing.finds_window) move_window_on();
    judge_means();
  }
  if (observers.inspection) observers.inspection();
}

std::vector<SeriesFile> Engine::step_series() const {
  std::vector<SeriesFile> files;
  std::ranges::transform(channels_.stepped, std::back_inserter(files), series_of);
  return files;
}

Averages Engine::averages() {
  Averages all = averages_;
  if (!averaging() && step() > 0) add_readings(readings_, all);
  for (std::size_t channel = 0; channel < all.channels.size(); ++channel) {
    for (std::size_t n = 0; n < all.channels[channel].size(); ++n) {
      Average& average = all.channels[channel][n];
      average.take_spread_of(average.smoothed);
      if (!channels_.stepped[channel].quantities[n].has_interval) average.forget_outline();
    }
  }
  if (failure_) return all;
  // Every rank must inspect, although only the root holds averages that were counted again.
  const double kinetic_energy = channels_.monitor.quantities.front().read();
  if (all.kinetic_energy.count() == 0 || step() % channels_.inspection_interval != 0)
    all.kinetic_energy.add(kinetic_energy);
  return all;
}

std::vector<ResultRow> Engine::rows_of(std::size_t channel, const Averages& averages) const {
  std::vector<ResultRow> rows;
  for (std::size_t n = 0; n < averages.channels[channel].size(); ++n) {
    const Quantity& quantity = channels_.stepped[channel].quantities[n];
    if (!quantity.is(Quantity::printed)) continue;
    rows.push_back({"", quantity.name + (quantity.unit.empty() ? "" : ", ") + quantity.unit,
                    TimeAverage(averages.channels[channel][n])});
  }
  return rows;
}

std::vector<ResultRow> Engine::results() {
  const Averages all = averages();
  std::vector<ResultRow> rows;
  for (std::size_t n = 0; n < channels_.stepped.size(); ++n) {
    const Channel& channel = channels_.stepped[n];
    std::vector<ResultRow> own = rows_of(n, all);
    if (!own.empty()) own.front().name = channel.name.empty() ? channel.group : channel.name;
    rows.insert(rows.end(), own.begin(), own.end());
  }
  rows.push_back({"flow", "energy, J/kg", all.kinetic_energy});
  return rows;
}

std::vector<std::string> Engine::warnings() const {
  std::vector<std::string> warnings = definition_.warnings;
  warnings.insert(warnings.end(), events_.begin(), events_.end());
  if (step() > 0 && !averaging() && !steady()) {
    warnings.push_back(fmt::format(
        "the run stopped before time.average_from, so its statistics are those of step {} alone",
        step()));
  }
  if (!divergence_) warn_of_transient(watched_means(averages_), warnings);
  if (definition_.timing.mean_tolerance && status() == Status::finished) {
    warnings.emplace_back(
        "the run reached its end before its means met time.mean_tolerance; raise time.end");
  }
  warn_of_late_quantities(channels_, averages_, warnings);
  add_warnings(warnings);
  return warnings;
}

double Engine::seconds_in(const Averages& window) const {
  return double(step() - window.from) * definition_.time_step();
}

/// Windows start at ever longer intervals. One that holds a transient gives way to the next, as
/// long as that spans a third of the run.
void Engine::move_window_on() {
  if (seconds_in(latest_window()) >= std::max(shortest_window() / 8, time() / 12))
    later_windows_.emplace_back(channels_, step() + 1);
  const exec::Ranks& ranks = execution().ranks;
  while (!later_windows_.empty() &&
         seconds_in(later_windows_.front()) >= std::max(shortest_window(), time() / 3)) {
    const bool gives_way =
        seconds_in(averages_) > time() - shortest_window() / 4 ||
        holds_transient(watched_means(averages_), definition_.timing.mean_tolerance.value_or(0));
    if (!ranks.any(ranks.is_root() && gives_way)) break;
    averages_ = std::move(later_windows_.front());
    later_windows_.erase(later_windows_.begin());
  }
}

/// Only the root holds averages that were counted again.
void Engine::judge_means() {
  const Timing& timing = definition_.timing;
  if (!timing.mean_tolerance || seconds_in(averages_) < shortest_window()) return;
  const std::vector<WatchedMean> means = watched_means(averages_);
  const bool has_settled =
      have_settled(means, *timing.mean_tolerance) && may_settle() &&
      !(timing.finds_window && (holds_transient(means, *timing.mean_tolerance) ||
                                is_developing(means, *timing.mean_tolerance)));
  has_settled_ = execution().ranks.any(execution().ranks.is_root() && has_settled);
}

double Engine::cell_updates_per_second() const {
  if (step() == first_step_) return 0;
  return definition_.cell_updates() * double(step() - first_step_) / stepping_seconds_;
}

void Engine::save(StateWriter* writer) {
  execution().ranks.on_root([&] {
    writer->store("averages", averages_);
    for (std::size_t n = 0; n < later_windows_.size(); ++n)
      writer->store(name_of_window(n), later_windows_[n]);
  });
  save_solver(writer);
}

void Engine::restore(const StateReader& stored, std::vector<std::string> events) {
  has_settled_ = false;
  load_solver(stored);
  averages_ = stored_averages(stored, "averages", channels_);
  later_windows_.clear();
  for (std::size_t n = 0; definition_.timing.finds_window && stored.has(name_of_window(n)); ++n)
    later_windows_.push_back(stored_averages(stored, name_of_window(n), channels_));
  take_readings();
  if (step() % channels_.inspection_interval == 0 && !has_stale_averages()) judge_means();
  events_ = std::move(events);
  divergence_.reset();
  limit_reached_.reset();
  count_speed_from_here();
}

bool Engine::has_stale_averages() const {
  return !definition_.timing.finds_window && averages_.from != definition_.timing.average_from;
}

Averages* Engine::drop_stale_averages() {
  if (!has_stale_averages()) return nullptr;
  averages_ = {channels_, definition_.timing.average_from};
  return &averages_;
}

void Engine::take_over(Engine& earlier) {
  take_over_solver(earlier);
  take_readings();
  if (earlier.step() == 0) return;  // and the time step may have changed
  const std::vector<Channel>& before = earlier.channels_.stepped;
  for (std::size_t now = 0, then = 0; then < before.size(); ++now) {
    const Channel& channel = channels_.stepped.at(now);
    if (channel.group == before[then].group && channel.name == before[then].name)
      averages_.channels[now] = earlier.averages_.channels[then++];
  }
  averages_.kinetic_energy = earlier.averages_.kinetic_energy;
  averages_.from = earlier.averages_.from;
  count_speed_from_here();
}

void Engine::count_speed_from_here() {
  first_step_ = step();
  stepping_seconds_ = 0;
}

void Engine::require_unstarted(const Engine& earlier) {
  if (earlier.step() == 0) return;
  throw InputError(
      {}, fmt::format("a {} case takes no new parts once it runs", earlier.definition().solver()),
      "add them before the first step");
}

std::unique_ptr<Engine> make_engine(Case definition, exec::Execution execution) {
  if (execution.spares_device && !definition.kind->gains_from_a_gpu(definition))
    execution.device.reset();
  if (const std::string why = why_not_on_device(definition, execution); !why.empty()) {
    if (execution.insists_on_device) {
      throw InputError({"--device cuda"}, "the GPU cannot run this case: " + why,
                       "mend that, or use --device cpu");
    }
    definition.warnings.push_back("the run uses the CPU, since " + why);
    execution.device.reset();
  }
  const SolverKind& kind = *definition.kind;
  return kind.start(std::move(definition), execution);
}

}  // namespace wakeline
