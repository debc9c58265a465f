#include "wakeline/run/simulation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/app/refusals.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/io/memory_state.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/field_files.hpp"
#include "wakeline/run/logbook.hpp"
#include "wakeline/run/summary.hpp"
#include "wakeline/schema/picture_options.hpp"

namespace wakeline {
namespace {

constexpr const char* what_can_be_restored =
    "restore a whole state that was saved with the same grid, physics and parts";

exec::DeviceChoice choice_of(SimulationOptions::Device device) {
  if (device == SimulationOptions::Device::cpu) return exec::DeviceChoice::cpu;
  if (device == SimulationOptions::Device::cuda) return exec::DeviceChoice::cuda;
  return exec::DeviceChoice::automatic;
}

/// The last readings of one channel.
class ChannelValues {
 public:
  /// Throws InputError if there is none. `kind` is one of the `group`.
  ChannelValues(const Engine& engine, std::string_view group, std::string_view kind,
                std::string_view name) {
    const Channels& channels = engine.channels();
    if (std::ranges::count(channels.groups, group) == 0) throw lacking(engine, group);
    std::vector<std::string_view> names;
    for (std::size_t n = 0; n < channels.stepped.size(); ++n) {
      if (channels.stepped[n].group != group ||
          names.emplace_back(channels.stepped[n].name) != name)
        continue;
      quantities_ = channels.stepped[n].quantities;
      values_ = std::span(engine.readings()[n]).subspan(1);
      return;
    }
    throw unknown_name(kind, name, names);
  }

  /// Zero for one that the channel lacks.
  double operator[](std::string_view quantity) const {
    const auto found = std::ranges::find(quantities_, quantity, &Quantity::name);
    return found == quantities_.end() ? 0 : values_[found - quantities_.begin()];
  }
  ProbeValues flow() const {
    return {(*this)["ux"], (*this)["uy"], (*this)["pressure"], (*this)["uz"]};
  }

 private:
  std::span<const Quantity> quantities_;
  std::span<const double> values_;
};

void require_usable(const Engine& engine) {
  if (const auto& failure = engine.failure()) {
    throw UnusableError("the simulation failed and cannot be used again: " + *failure);
  }
}

/// For work on the flow itself. Once that has failed, nothing says how much of it was done.
void fail_closed(Engine& engine, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    engine.fail(error.what());
  }
  require_usable(engine);
}

/// The same, for work that an InputError can only stop before it has touched the flow.
void refuse_or_fail_closed(Engine& engine, const std::function<void()>& work) {
  std::optional<InputError> refusal;
  fail_closed(engine, [&] {
    try {
      work();
    } catch (const InputError& error) {
      refusal = error;
    }
  });
  if (refusal) throw InputError(*refusal);
}

std::unique_ptr<Engine> engine_for(Case definition, const SimulationOptions& options) {
  definition.source.file = absolute(definition.source.file);  // add() reads the case again
  return make_engine(
      std::move(definition),
      exec::choose_execution({}, choice_of(options.device), options.threads).execution);
}

void require_healthy(Engine& engine) {
  fail_closed(engine, [&] { engine.is_healthy(); });
  if (const auto& divergence = engine.divergence()) throw DivergenceError(*divergence);
}

void require_same_inputs(const Case& now, const Case& extended) {
  for (const InputFile& input : now.inputs) {
    if (std::ranges::count(extended.inputs, input.contents, &InputFile::contents) > 0) continue;
    throw InputError({}, fmt::format("{} has changed since the simulation read it", input.name),
                     "put it back as it was, or start a new simulation");
  }
}

void require_same_case(const Engine& engine, const StateReader& stored) {
  try {
    require_same_physics(engine, stored);
  } catch (const InputError& error) {
    throw InputError(error.where(), error.cause(), what_can_be_restored);
  }
}

}  // namespace

Simulation::Simulation(std::unique_ptr<Engine> engine, SimulationOptions options)
    : engine_(std::move(engine)),
      options_(std::move(options)),
      logbook_(std::make_unique<Logbook>(*engine_, options_.history)) {}

Simulation::Simulation(const std::filesystem::path& case_file, const SimulationOptions& options)
    : Simulation(engine_for(read_case(case_file, options.overrides), options), options) {}

Simulation Simulation::from_text(std::string toml, const std::filesystem::path& file,
                                 const SimulationOptions& options) {
  return {engine_for(parse_case({std::move(toml), file, options.overrides}), options), options};
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Engine& Simulation::engine() const {
  require_usable(*engine_);
  return *engine_;
}

void Simulation::run(std::int64_t steps) {
  Engine& running = engine();
  if (steps < 0) {
    throw InputError({}, fmt::format("cannot run {} steps", steps), "a run only goes forward");
  }
  running.check_run(steps);  // here, where a refusal does no harm
  const Engine::Observers observers{[this] { logbook_->record(*engine_); }};
  const std::int64_t slice = options_.pause ? running.steps_between_pauses() : steps;
  for (std::int64_t left = steps;; options_.pause()) {
    const std::int64_t count = std::min(left, slice);
    fail_closed(running, [&] { running.run(count, observers); });
    if (const auto& divergence = running.divergence()) throw DivergenceError(*divergence);
    if (const auto& limit = running.limit_reached()) throw InputError(*limit);
    left -= count;
    if (left == 0 || running.status() == Status::steady) return;
  }
}

void Simulation::run_until(double seconds) {
  const double step = std::round(seconds / engine().definition().time_step());
  if (!(step >= double(steps()) && step < 0x1p53)) {
    throw InputError({}, fmt::format("cannot run until t = {}", seconds),
                     fmt::format("give a finite time from {} on", time()));
  }
  run(static_cast<std::int64_t>(step) - steps());
}

void Simulation::run_to_end() {
  run(std::max<std::int64_t>(engine().definition().timing.steps - steps(), 0));
}

void Simulation::add(std::string toml) {
  require_healthy(engine());
  const Case& now = engine_->definition();
  if (now.is_exclusive) {
    throw InputError({}, "a simulation that holds an OSC port or OpenFAST takes no new parts",
                     "put them in its case");
  }
  CaseSource source = now.source;
  source.additions.push_back(std::move(toml));
  if (steps() > 0)
    std::ranges::copy(choices_in(now, now.resolved, source.file),
                      std::back_inserter(source.overrides));
  Case extended = parse_case(std::move(source));
  require_same_inputs(now, extended);
  if (steps() > 0) extended.initial_checkpoint.reset();
  Simulation next(make_engine(std::move(extended), engine_->execution()), options_);
  next.engine_->take_over(*engine_);
  next.logbook_->take_over(*logbook_);
  *this = std::move(next);
}

std::int64_t Simulation::steps() const { return engine().step(); }

double Simulation::time() const { return engine().time(); }

double Simulation::time_step() const { return engine().definition().time_step(); }

std::string Simulation::resolved_case() const { return engine().definition().resolved; }

Loads Simulation::loads(std::string_view body) const {
  const ChannelValues on(engine(), "bodies", "body", body);
  const int dimensions = int(engine().definition().cells().size());
  const double torque = on[dimensions == 2 ? "torque" : "torque_z"];
  return {.fx = on["fx"],
          .fy = on["fy"],
          .torque = torque,
          .cd = on["cd"],
          .cl = on["cl"],
          .fz = on["fz"],
          .torque_x = on["torque_x"],
          .torque_y = on["torque_y"],
          .torque_z = torque,
          .cs = on["cs"],
          .dimensions = dimensions};
}

ProbeValues Simulation::probe(std::string_view name) const {
  return ChannelValues(engine(), "probes", "probe", name).flow();
}

ProbeValues Simulation::sensor(std::string_view name) const {
  return ChannelValues(engine(), "sensors", "sensor", name).flow();
}

TurbineLoads Simulation::turbine(std::string_view name) const {
  const ChannelValues on(engine(), "turbines", "turbine", name);
  return {on["thrust"], on["torque"], on["power"]};
}

WaterPicture Simulation::picture() const {
  const auto [width, height] = engine().fields().painted_size();
  const std::span<const std::uint32_t> pixels = frame(width, height);
  return {width, height, {pixels.begin(), pixels.end()}};
}

std::span<const std::uint32_t> Simulation::frame(int width, int height) const {
  if (!engine().definition().is_for_display) throw lacking(*engine_, "live picture");
  if (std::min(width, height) < 1 || std::max(width, height) > most_picture_side) {
    throw InputError({}, fmt::format("a picture cannot have {} × {} pixels", width, height),
                     fmt::format("give it from 1 to {} along each side", most_picture_side));
  }
  std::span<const std::uint32_t> pixels;
  fail_closed(*engine_, [&] { pixels = engine_->fields().paint({width, height}); });
  return pixels;
}

int Simulation::patches() const { return std::max(int(engine().fields().patches().size()), 1); }

FlowField Simulation::field(std::string_view name, int patch) const {
  FlowField field;
  refuse_or_fail_closed(engine(), [&] { field = read_field(engine_->fields(), name, patch); });
  return field;
}

TimeSeries Simulation::series(std::string_view name) const {
  engine();
  std::vector<std::string> names;
  std::vector<std::size_t> matches;
  for (const SeriesFile& each : logbook_->series()) {
    const std::filesystem::path whole = each.path.parent_path() / each.path.stem();
    if (whole == name) return {each.columns, logbook_->rows(names.size())};
    if (whole.filename() == name) matches.push_back(names.size());
    names.push_back(whole);
  }
  if (matches.size() != 1) {
    throw InputError({}, fmt::format("\"{}\" names {} series", name, matches.size()),
                     fmt::format("use one of [{}]", fmt::join(names, ", ")));
  }
  return {logbook_->series()[matches.front()].columns, logbook_->rows(matches.front())};
}

TimeSeries Simulation::table(std::string_view name) const {
  std::vector<NumberTable> tables;
  refuse_or_fail_closed(engine(), [&] { tables = engine_->tables(); });
  std::vector<std::string> names;
  for (const NumberTable& table : tables) {
    if (table.rows.empty() || names.emplace_back(table.name) != name) continue;
    TimeSeries found{table.columns};
    for (const std::vector<double>& row : table.rows)
      found.values.insert(found.values.end(), row.begin(), row.end());
    return found;
  }
  throw InputError({}, fmt::format("the case has no table \"{}\"", name),
                   fmt::format("use one of [{}]", fmt::join(names, ", ")));
}

std::vector<std::int64_t> Simulation::triangles(std::string_view body) const {
  std::vector<SurfaceMap> maps;
  refuse_or_fail_closed(engine(), [&] { maps = engine_->fields().surfaces(true); });
  const auto map = std::ranges::find(maps, body, &SurfaceMap::name);
  if (map == maps.end())
    throw InputError({}, fmt::format("the case has no body \"{}\" with a surface", body),
                     "name a body of a lattice case");
  std::vector<std::int64_t> corners;
  for (const auto& triangle : map->triangles)
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  return corners;
}

Simulation::Snapshot Simulation::snapshot() const {
  require_healthy(engine());
  const auto state = std::make_shared<MemoryState>();
  save_state(*engine_, *state);
  return Snapshot(state);
}

void Simulation::save(const std::filesystem::path& file) const {
  require_healthy(engine());
  if (is_directory(file) || !is_directory(absolute(file).parent_path())) {
    throw InputError({file}, "a state cannot be saved here", "name a file in a folder that exists");
  }
  CheckpointWriter writer(file, file.string() + ".partial");
  save_state(*engine_, writer);
  writer.commit();
}

void Simulation::load(const StateReader& stored) {
  restore_state(*engine_, stored);
  if (engine_->drop_stale_averages() != nullptr &&
      steps() > engine_->definition().timing.average_from) {
    engine_->note(fmt::format(
        "the restored state had another time.average_from, so statistics start at t = {:.6g} s",
        time()));
  }
  logbook_->clear();
}

void Simulation::restore(const Snapshot& snapshot) {
  require_same_case(engine(), *snapshot.state_);
  refuse_or_fail_closed(*engine_, [&] { load(*snapshot.state_); });
}

/// A file can turn out to be damaged half way, so the present state is kept until it is read.
void Simulation::restore(const std::filesystem::path& path) try {
  const auto file = open_checkpoint(Case::InitialCheckpoint{path}.find_file(), solvers());
  const StateReader& checkpoint = *file;
  if (std::optional<Case> chosen = as_chosen_in(checkpoint, engine())) {
    chosen->chosen_keys.clear();
    Simulation next(make_engine(std::move(*chosen), engine_->execution()), options_);
    next.restore(path);
    *this = std::move(next);
    return;
  }
  require_same_case(engine(), checkpoint);
  MemoryState present;
  save_state(*engine_, present);
  const std::optional<std::string> divergence = engine_->divergence();
  try {
    load(checkpoint);
  } catch (const Error&) {
    fail_closed(*engine_, [&] { restore_state(*engine_, present); });
    if (divergence) engine_->diverge(*divergence);
    throw;
  }
} catch (const InputError& error) {
  throw InputError(error.where(), error.cause(), what_can_be_restored);
}

std::string Simulation::summary() const {
  std::string text;
  fail_closed(engine(), [&] { text = summarise(*engine_); });
  return text;
}

}  // namespace wakeline
