#include "wakeline/wind/turbine/openfast.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <limits>
#include <utility>

#include "wakeline/core/text_file.hpp"
#include "wakeline/wind/turbine/crash_report.hpp"
#include "wakeline/wind/turbine/deck.hpp"
#include "wakeline/wind/turbine/openfast_library.hpp"

namespace wakeline::turbine {
namespace {

/// OpenFAST's checkpoints hold the paths of its files. Padding every folder's path to one length
/// lets a restart put another in its place. It is short because ROSCO's paths end at 128 letters.
constexpr std::size_t folder_length = 72;
constexpr const char* checkpoint_root = ".wakeline-state";
constexpr const char* folder_entry = ".wakeline-folder";
constexpr const char* library_entry = ".wakeline-library";
constexpr const char* last_time_entry = ".wakeline-last-time";

std::mutex in_use;

std::string whole_file(const std::filesystem::path& file) {
  return read_text_file(file, std::numeric_limits<std::size_t>::max());
}

const std::string& library_fingerprint() {
  static const std::string fingerprint = [] {
    const std::string code = whole_file(OpenFastLibrary::get().file);
    return fmt::format("{:016x}", XXH3_64bits(code.data(), code.size()));
  }();
  return fingerprint;
}

std::string replaced(std::string text, std::string_view old, std::string_view replacement) {
  for (auto at = text.find(old); at != std::string::npos;
       at = text.find(old, at + replacement.size())) {
    text.replace(at, old.size(), replacement);
  }
  return text;
}

struct Outcome {
  static constexpr int warning = 2, fatal = 4;

  int status = 0;
  FortranText message;

  std::string words(std::string_view folder) const {
    std::string text = replaced(replaced(message.letters.data(), folder, ""), "\n", "\n    ");
    text.erase(text.find_last_not_of(" \n") + 1);
    return text;
  }
};

template <class Function, class... Arguments>
Outcome call(Function* function, Arguments*... arguments) {
  Outcome outcome;
  function(arguments..., &outcome.status, &outcome.message);
  return outcome;
}

/// A restart cannot raise the last time, so it is as late as a count of steps in an int allows.
double last_time_of(const OpenFastModel& model) {
  return model.last_time.value_or(1e9 * model.deck->time_step);
}

}  // namespace

OpenFast::OpenFast(std::vector<const Turbine*> turbines, double flow_step)
    : turbines_(std::move(turbines)),
      flow_step_(flow_step),
      exclusive_(in_use, std::try_to_lock),
      inflows_(turbines_.size()),
      abort_level_(Outcome::fatal) {
  if (!exclusive_) {
    throw InputError({}, "OpenFAST is in use by another simulation of this process",
                     "end that one first, or run them in separate processes");
  }
  for (const Turbine* turbine : turbines_) {
    const std::string path = scratch_.path() / std::to_string(folders_.size());
    folders_.push_back(fmt::format("{:/<{}}", path, folder_length));
    last_times_.push_back(last_time_of(*turbine->openfast()));
    // OpenFAST has one level for all its turbines.
    abort_level_ = std::min(abort_level_, turbine->openfast()->deck->abort_level);
  }
  if (folders_.back().back() != '/') {
    throw InputError({scratch_.path()}, "this path is too long for OpenFAST",
                     "set a TMPDIR of under 50 letters");
  }
  const std::string console = scratch_.path() / "console";
  OpenFastLibrary::get().connect(OpenFastLibrary::console_unit, console);
  console_.open(console);
  reserve_units();
  allocate();
  try {
    for (; running_ < std::ssize(turbines_); ++running_) initialise(running_);
  } catch (...) {
    release();
    throw;
  }
  read_console();
}

OpenFast::~OpenFast() { release(); }

template <class Function, class... Arguments>
void OpenFast::run(int slot, Function* function, Arguments*... arguments) {
  const CrashReport report(turbines_[slot]->name, folder(slot));
  const Outcome outcome = call(function, arguments...);
  if (outcome.status < Outcome::warning) return;
  const std::string words = outcome.words(folder(slot));
  if (outcome.status < abort_level_) {
    return warnings_.add(
        fmt::format("OpenFAST warns of turbine \"{}\": {}", turbines_[slot]->name, words));
  }
  throw Error(fmt::format(
      "OpenFAST {} turbine \"{}\": {}",
      outcome.status < Outcome::fatal ? "reached the deck's AbortLevel on" : "failed on",
      turbines_[slot]->name, words));
}

void OpenFast::read_console() {
  int unit = OpenFastLibrary::console_unit;
  OpenFastLibrary::get().flush(&unit);
  console_.clear();
  warnings_.add_printed(std::string(std::istreambuf_iterator<char>(console_), {}));
}

void OpenFast::write_deck(int slot) const {
  const OpenFastModel& model = *turbines_[slot]->openfast();
  const Deck& deck = *model.deck;
  const double degrees = turbines_[slot]->yaw / radians(1);
  // OpenFAST takes it in (-180, 180].
  const std::string yaw = fmt::format("{}", degrees - 360 * std::ceil((degrees - 180) / 360));
  std::filesystem::remove_all(folder(slot));
  std::filesystem::create_directory(folder(slot));
  for (auto [name, text] : deck.files) {
    ask_for_outputs(deck, name, text);
    if (name == deck.main) {
      set_entry(text, "CompInflow", "2");
      if (!deck.states_air_density)
        set_entry(text, "AirDens", fmt::format("{}", turbines_[slot]->density));
    }
    if (name == deck.aerodyn) {
      set_entry(text, "Wake_Mod", model.has_own_induction ? "1" : "0");
      space_tower_stations(text);
    }
    if (model.overrides_yaw && text.find('\0') == std::string::npos) {
      for (const char* key : {"NacYaw", "YawNeut"}) set_entry(text, key, yaw);
    }
    write_text_file(folder(slot) + name, text);
  }
}

/// A checkpoint holds the unit of its turbine's output. Turbines that resume in one process must
/// not share one, so each process leaves alone those of the others' turbines.
void OpenFast::reserve_units() const {
  int number = 0;
  for (const Turbine* own : turbines_) {
    for (; number < own->openfast()->number; ++number) {
      OpenFastLibrary::get().connect(OpenFastLibrary::first_file_unit + number,
                                     (scratch_.path() / fmt::format("unit-{}", number)).string());
    }
    ++number;
  }
}

void OpenFast::allocate() {
  int count = int(turbines_.size());
  run(0, OpenFastLibrary::get().allocate, &count);
  steps_ = 0;
  tables_.assign(turbines_.size(), {});
}

void OpenFast::initialise(int slot) {
  const OpenFastLibrary& library = OpenFastLibrary::get();
  OpenFastModel model = *turbines_[slot]->openfast();
  const Deck& deck = *model.deck;
  ExternalInflow& inflow = inflows_[slot];
  write_deck(slot);

  double last_time = last_times_[slot] = last_time_of(model), step = 0;
  FortranText main(folder(slot) + deck.main), output_root;
  std::array<float, 3> origin{};
  int no_suffix = 0, evenly_spaced = 0, abort_level = 0, inflow_type = 0;
  const CrashReport report(turbines_[slot]->name, folder(slot));
  const Outcome outcome =
      call(library.initialise, &slot, &last_time, &main, &no_suffix, &output_root,
           &model.blade_points, &model.tower_points, origin.data(), &abort_level, &flow_step_,
           &step, &inflow_type, &inflow.blades, &inflow.blade_nodes, &inflow.tower_nodes,
           &evenly_spaced, &inflow.loads, &inflow.wind);
  if (outcome.status < Outcome::fatal && inflow.loads.nodes.size() > 0) return;
  const std::string words = outcome.words(folder(slot));
  const bool is_misread =
      words.find("Read") != std::string::npos || words.find("Parse") != std::string::npos;
  throw InputError(
      deck.where, "OpenFAST refuses this deck: " + words,
      !is_misread
          ? "correct it"
          : fmt::format(
                "correct it. If the fault makes no sense, the versions differ: the deck is in "
                "the format of OpenFAST {}, and the library is {}",
                find_entry(deck.files.at(deck.main), "NRotors") ? "5" : "4 or earlier",
                library.file.string()));
}

void OpenFast::release() {
  const OpenFastLibrary& library = OpenFastLibrary::get();
  bool exit = false;
  for (int slot = 0; slot < running_; ++slot) library.end(&slot, &exit);
  call(library.deallocate);
  running_ = 0;
}

/// Past its last time, OpenFAST would freeze its loads and say nothing.
void OpenFast::require_time_left(std::int64_t steps) const {
  for (int slot = 0; slot < running_; ++slot) {
    const double step = turbines_[slot]->openfast()->deck->time_step;
    if (double(steps_ + steps) <= last_times_[slot] / step + 1e-3) continue;
    throw Error(fmt::format(
        "the waves or ice of turbine \"{}\" were set up until t = {:g} s; start again with a later "
        "TMax or WaveTMax in its deck",
        turbines_[slot]->name, last_times_[slot]));
  }
}

void OpenFast::step(const std::function<void()>& give_wind) {
  const OpenFastLibrary& library = OpenFastLibrary::get();
  // All turbines share one step counter, which moves on after the last.
  const auto for_all = [&](auto* function) {
    give_wind();
    for (int slot = 0; slot < running_; ++slot) run(slot, function, &slot);
  };
  const std::int64_t steps =
      std::llround(flow_step_ / turbines_.front()->openfast()->deck->time_step);
  require_time_left(steps);
  if (!std::exchange(has_started_, true)) for_all(library.first_solution);
  for (std::int64_t n = 0; n < steps; ++n, ++steps_) for_all(library.step);
  read_console();

  library.flush(nullptr);
  for (int slot = 0; slot < running_; ++slot) {
    std::array<float, 3> position{}, spin{};
    std::array<double, 9> orientation{};
    call(library.hub, &slot, position.data(), spin.data(), orientation.data());
    inflows_[slot].angular_velocity = {spin[0], spin[1], spin[2]};
    inflows_[slot].outputs = tables_[slot].latest(table_file(slot));
  }
}

std::filesystem::path OpenFast::table_file(int slot) const {
  return std::filesystem::path(folder(slot) + turbines_[slot]->openfast()->deck->main)
      .replace_extension("out");
}

std::string OpenFast::output(int slot) const {
  OpenFastLibrary::get().flush(nullptr);
  return exists(table_file(slot)) ? whole_file(table_file(slot)) : "";
}

Files OpenFast::save(int slot) {
  if (!has_started_) return {};
  FortranText root(folder(slot) + checkpoint_root);
  run(slot, OpenFastLibrary::get().checkpoint, &slot, &root);
  OpenFastLibrary::get().flush(nullptr);
  Files saved{{folder_entry, folder(slot)},
              {library_entry, library_fingerprint()},
              {last_time_entry, fmt::format("{}", last_times_[slot])}};
  for (const auto& file : std::filesystem::directory_iterator(folder(slot))) {
    const std::string name = file.path().filename();
    if (!file.is_regular_file() || turbines_[slot]->openfast()->deck->files.contains(name))
      continue;
    saved[name] = whole_file(file);
  }
  return saved;
}

void OpenFast::restore(std::span<const Files> saved, const Location& origin) {
  if (!saved.front().contains(library_entry)) {  // it had not started
    if (!std::exchange(has_started_, false)) return;
    release();
    allocate();
    for (; running_ < std::ssize(turbines_); ++running_) {
      inflows_[running_] = {};
      initialise(running_);
    }
    return;
  }
  const OpenFastLibrary& library = OpenFastLibrary::get();
  if (saved.front().at(library_entry) != library_fingerprint()) {
    throw InputError(origin,
                     fmt::format("another build of OpenFAST than {} wrote this checkpoint",
                                 library.file.string()),
                     "set WAKELINE_OPENFAST_LIBRARY to that build, or start a new case from the "
                     "flow with initial.checkpoint");
  }
  release();
  allocate();
  for (; running_ < std::ssize(turbines_); ++running_) {
    int slot = running_, abort_level = 0, steps = 0;
    write_deck(slot);
    for (const auto& [name, contents] : saved[slot]) {
      write_text_file(folder(slot) + std::filesystem::path(name).filename().string(),
                      replaced(contents, saved[slot].at(folder_entry), folder(slot)));
    }
    ExternalInflow& inflow = inflows_[slot] = {};
    FortranText root(folder(slot) + checkpoint_root);
    double step = 0;
    run(slot, library.restart, &slot, &root, &abort_level, &step, &inflow.blades,
        &inflow.blade_nodes, &inflow.tower_nodes, &steps, &inflow.loads, &inflow.wind);
    steps_ = steps;
    if (const auto last = saved[slot].find(last_time_entry); last != saved[slot].end()) {
      last_times_[slot] = std::stod(last->second);
    }
    // OpenFAST may have left it open, and could then not write the next.
    std::filesystem::remove(folder(slot) + checkpoint_root + ".chkp");
  }
  has_started_ = true;
}

}  // namespace wakeline::turbine
