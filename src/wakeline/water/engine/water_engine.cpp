#include "wakeline/water/engine/water_engine.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/io/series_reader.hpp"
#include "wakeline/run/series_files.hpp"
#include "wakeline/water/case/limits.hpp"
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

class EventLog final : public OwnOutput {
 public:
  explicit EventLog(WaterEngine& engine) : engine_(engine), solver_(engine.solver()) {}

  std::vector<SeriesFile> logs() const override {
    return {
        {file, {"time", "event", "id", "x", "y", "power", "roll", "azimuth", "width", "height"}}};
  }

  /// A stored series keeps the columns that it has.
  void open(ResultsFolder* folder, bool is_resumed) override {
    has_sizes_ = !is_resumed || read_column_names(folder->path() / file).back() == "height";
  }

  void add_step(SeriesFiles* series) override {
    for (const water::Event& event : solver_.events().last_taken()) {
      fmt::memory_buffer line;
      fmt::format_to(std::back_inserter(line), "{},{},{},{},{},{},{},{}",
                     double(solver_.step() - 1) * solver_.model().time_step,
                     water::Event::kind_names[int(event.kind)], event.id, event.place.x(),
                     event.place.y(), event.power, event.roll, event.azimuth);
      if (has_sizes_) {
        fmt::format_to(std::back_inserter(line), ",{},{}", event.size.x(), event.size.y());
      } else if (event.size != Vec2{} && std::ranges::count(engine_.events(), no_sizes) == 0) {
        engine_.note(no_sizes);
      }
      line.push_back('\n');
      series->add_line(series->size() - 1, {line.data(), line.size()});
    }
  }

 private:
  static constexpr const char* file = "events.csv";
  static constexpr const char* no_sizes =
      "events.csv was begun without columns for the sizes of blobs, so its replay will differ";

  WaterEngine& engine_;
  water::Solver& solver_;
  bool has_sizes_ = true;
};

/// Those in the water that a TUIO tracker put there, and not a recording of one.
std::vector<double> tracked_ids(const water::Solver& solver) {
  std::vector<double> ids = solver.ids_in_the_water();
  std::erase_if(ids, [&](double id) {
    const auto has_it = [&](const water::RecordedEvent& each) { return each.event.id == id; };
    return id < cases::first_tuio_id || std::ranges::any_of(solver.model().recording, has_it);
  });
  return ids;
}

class WaterControls final : public LiveControls {
 public:
  explicit WaterControls(WaterEngine& engine)
      : LiveControls(engine.definition()), events_(engine.solver().events()) {}

  void stir(const std::string& kind, double id, Vec2 place) override {
    events_.push({water::Event::kind_named(kind), id, place});
  }

 private:
  water::EventQueue& events_;
};

}  // namespace

WaterEngine::WaterEngine(Case given, const exec::Execution& execution)
    : Engine(std::move(given)),
      solver_(definition().as<WaterCase>().model, on_one_rank(execution)) {
  const auto& part = definition().as<WaterCase>();
  solver_.events().count(&water::EventCounts::malformed, part.unread_events);
  publish(water_channels());
  for (const OscPort& port : part.ports) listeners_.emplace_back(port, input_);
}

Channels WaterEngine::water_channels() {
  Channels all{.groups = {"probes"}, .inspection_interval = inspection_interval};
  for (std::size_t n = 0; n < model().probes.size(); ++n) {
    Channel& probe = all.stepped.emplace_back(Channel{"probes", model().probes[n].name});
    for (const WaterQuantity& each : water_quantities()) {
      probe.quantities.push_back(
          {each.field.name, each.field.unit, each.use,
           [this, n, value = each.value] { return value(solver_.probes()[n]); }});
    }
  }
  all.monitor = {
      "monitor",
      "",
      {{"kinetic_energy", "J/kg", Quantity::averaged,
        [this] { return inspection().kinetic_energy; }},
       {"wake_energy", "J/kg", Quantity::recorded, [this] { return inspection().wake_energy; }},
       {"rms_height", "m", Quantity::recorded, [this] { return inspection().rms_height; }},
       {"rms_divergence", "1/s", Quantity::recorded,
        [this] { return inspection().rms_divergence; }}}};
  return all;
}

std::unique_ptr<LiveControls> WaterEngine::live_controls() {
  return std::make_unique<WaterControls>(*this);
}

std::unique_ptr<OwnOutput> WaterEngine::own_output() {
  if (!definition().as<WaterCase>().records_events) return Engine::own_output();
  return std::make_unique<EventLog>(*this);
}

std::vector<std::pair<std::string, double>> WaterEngine::pass_seconds() const {
  std::vector<std::pair<std::string, double>> all;
  all.reserve(water::pass_names.size());
  for (const char* name : water::pass_names) all.emplace_back(name, solver_.seconds()[all.size()]);
  return all;
}

std::int64_t WaterEngine::steps_between_pauses() const {
  const double updates = execution().device ? 2e8 : 8e6;
  const double steps =
      listeners_.empty() ? updates / double(definition().cell_count()) : 0.1 / model().time_step;
  return std::llround(clamped(steps, 1, 256));
}

void WaterEngine::advance(std::int64_t /*end*/, const Observers& observers) {
  input_.prepare_step(step());
  solver_.advance();
  note_dropped_messages();
  end_step(observers);
  if (step() % inspection_interval != 0) return;
  inspection();
  end_inspection(observers);
}

void WaterEngine::note_dropped_messages() {
  for (std::string& complaint : input_.take_complaints()) {
    // A resumed run has the notes of the earlier one.
    if (std::ranges::count(events(), complaint) == 0) note(std::move(complaint));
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

void WaterEngine::describe(Json& summary, const Averages& /*averages*/) {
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

void WaterEngine::take_over_solver(Engine& earlier) {
  require_unstarted(earlier);
  water::Solver& other = dynamic_cast<WaterEngine&>(earlier).solver_;
  for (const water::Event& event : other.events().withdraw()) solver_.events().push(event);
  solver_.mask().take_over(other.mask());
}

void WaterEngine::save_solver(StateWriter* writer) {
  writer->store("solver", solver_);
  for_each_water_field(model(), [&](water::Field field, const char* name, FieldShape shape) {
    writer->begin_field(name, shape, model().precision);
    solver_.read(
        field, [&](int j, std::span<const double> row) { writer->add_row(j, std::as_bytes(row)); });
  });
}

void WaterEngine::load_solver(const StateReader& checkpoint) {
  solver_.lift_obstacles();  // which a checkpoint need not mention
  checkpoint.load("solver", solver_);
  for_each_water_field(model(), [&](water::Field field, const char* name, FieldShape shape) {
    const StateReader::Field stored = checkpoint.field(name, shape);
    solver_.write(field, [&](int j, std::span<double> row) {
      stored.read_row(j, std::as_writable_bytes(row));
    });
  });
  solver_.backend().find_walls();
  inspected_step_ = -1;
  if (!listeners_.empty()) input_.disown(tracked_ids(solver_));
}

}  // namespace wakeline
