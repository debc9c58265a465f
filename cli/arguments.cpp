#include "arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "messages.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/app/study/convergence.hpp"
#include "wakeline/app/study/sweep.hpp"
#include "wakeline/core/command_line.hpp"

namespace wakeline::cli {
namespace {

constexpr int max_threads = 1024;

struct CaseArguments {
  std::string file;
  std::vector<std::string> overrides;
};

struct MachineArguments {
  std::string device = "auto";
  int threads = 0;

  exec::Execution choose(const exec::Ranks& ranks) const {
    auto choice = exec::DeviceChoice::automatic;
    if (device != "auto")
      choice = device == "cpu" ? exec::DeviceChoice::cpu : exec::DeviceChoice::cuda;
    const exec::ChosenExecution chosen = exec::choose_execution(ranks, choice, threads);
    if (!chosen.why_no_gpu.empty()) tell("using the CPU: {}\n", chosen.why_no_gpu);
    return chosen.execution;
  }
};

Deadline deadline_after(const std::optional<std::string>& wall_time) {
  if (!wall_time) return std::nullopt;
  unsigned hours = 0, minutes = 0, seconds = 0;
  int length = 0;
  std::sscanf(wall_time->c_str(), "%5u:%2u:%2u%n", &hours, &minutes, &seconds, &length);
  if (length == 0 || length != std::ssize(*wall_time) || hours > 99'999 || minutes > 59 ||
      seconds > 59) {
    throw InputError({"--max-wall-time"}, fmt::format("\"{}\" is not a duration", *wall_time),
                     "write it as HH:MM:SS, such as 01:30:00");
  }
  return std::chrono::steady_clock::now() +
         std::chrono::seconds((hours * 60 + minutes) * 60 + seconds);
}

void add_overrides(CLI::App& command, CaseArguments& input) {
  command.add_option("--set", input.overrides, "Change or add a key of the case")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_case(CLI::App& command, CaseArguments& input) {
  command.add_option("CASE", input.file, "The case file")->required();
  add_overrides(command, input);
}

void add_output(CLI::App& command, OutputArguments& output, const std::string& description) {
  command.add_option("--out", output.folder, description)->type_name("DIR");
  command.add_flag("--overwrite", output.overwrite, "Replace earlier results in that folder");
}

void add_machine(CLI::App& command, MachineArguments& machine) {
  command.add_option("--device", machine.device, "By default, a GPU if there is one")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  command.add_option("--threads", machine.threads, "Of each rank; by default, one for each core")
      ->check(CLI::Range(1, max_threads));
}

std::array<CLI::Option*, 2> add_listening(CLI::App& command, studio::Listening& listening) {
  return {command.add_option("--port", listening.port, "Of the page; by default, any free one")
              ->check(CLI::Range(0, 65535)),
          command.add_option("--address", listening.address,
                             "To serve the page at; by default, to this machine alone")};
}

/// The options of `run`, which the studies take too.
struct RunOptionsGiven {
  CaseArguments input;
  OutputArguments output;
  MachineArguments machine;
  std::optional<std::string> wall_time;
  studio::Listening listening;
  bool is_live = false;

  void add_to(CLI::App& command) {
    add_case(command, input);
    add_output(command, output, "The results folder; by default, a new one under results/");
    command.add_flag("--resume", output.resume, "Go on from what that folder holds")
        ->needs("--out")
        ->excludes("--overwrite");
    command.add_option("--max-wall-time", wall_time, "Stop with a checkpoint after this long")
        ->type_name("HH:MM:SS");
    CLI::Option* live = command.add_flag("--live", is_live, "Serve a read-only view to a browser");
    for (CLI::Option* option : add_listening(command, listening)) option->needs(live);
    add_machine(command, machine);
  }

  RunArguments choose(Deadline deadline, const exec::Ranks& ranks) const {
    return {output, deadline, is_live ? std::optional(listening) : std::nullopt,
            machine.choose(ranks)};
  }
};

}  // namespace

Exit dispatch(int argc, char** argv, const exec::Ranks& ranks) {
  CLI::App app("Wakeline computes the loads on bodies in a flow, and the wakes behind them.",
               "wakeline");
  app.set_version_flag("--version", "wakeline " WAKELINE_VERSION);
  app.require_subcommand(0, 1);

  CaseArguments input;
  OutputArguments output;
  MachineArguments machine;
  std::optional<Exit> exit;

  RunOptionsGiven given;
  CLI::App* command = app.add_subcommand("run", "Run a case and write its results");
  given.add_to(*command);
  command->callback([&] {
    const Deadline deadline = deadline_after(given.wall_time);
    const RunArguments arguments = given.choose(deadline, ranks);
    exit = run(read_case(given.input.file, given.input.overrides, arguments.execution.memory),
               arguments);
  });

  const auto start_study = [&](const auto& work) {
    const Deadline deadline = deadline_after(given.wall_time);
    const study::Options options{
        .source = read_source(given.input.file, given.input.overrides),
        .command = command_line(std::vector<std::string>(argv + 1, argv + argc))};
    exit = run_study(options, given.choose(deadline, ranks), work);
  };
  std::vector<std::string> varied;
  command = app.add_subcommand("sweep", "Run a case for several values of its keys");
  given.add_to(*command);
  command->add_option("--vary", varied, "The values of a key; several keys make a product")
      ->type_name("KEY=A,B,C|KEY=FIRST:LAST:STEP")
      ->allow_extra_args(false)
      ->required();
  std::optional<std::string> wind_rose;
  command
      ->add_option("--wind-rose", wind_rose,
                   "A table that weights a sweep over farm.wind_from into annual energy")
      ->type_name("FILE");
  command->callback(
      [&] { start_study([&](const auto& options) { return sweep(options, varied, wind_rose); }); });

  study::Depth depth;
  command = app.add_subcommand("converge", "Find a case's loads with their uncertainties");
  given.add_to(*command);
  command->add_option("--grids", depth.grids, "How many to run; by default, 3 to 5 as needed")
      ->check(CLI::Range(3, study::most_study_grids));
  command->add_option("--domains", depth.domains, "How many of an open stream; by default, 3")
      ->check(CLI::Range(3, study::most_study_domains));
  command->callback(
      [&] { start_study([&](const auto& options) { return converge(options, depth); }); });

  command = app.add_subcommand("check", "Check a case and print its derived numbers");
  add_case(*command, input);
  command->callback([&] {
    const Case definition =
        read_case(input.file, input.overrides, ranks.machines() * exec::memory_limit());
    if (definition.initial_checkpoint) definition.initial_checkpoint->find_file();
    exit = check(definition);
  });

  std::optional<std::string> example;
  command = app.add_subcommand("new", "Write a case: an example, or a stream around a shape");
  command->add_option(
      "NAME", example,
      "An example, or a mesh, airfoil (.dat) or SVG file; without it, the examples are listed");
  add_overrides(*command, input);
  command->callback([&] {
    ranks.on_root([&] { new_case(example, input.overrides); });
    exit = Exit::done;
  });

  std::optional<std::string> studio_case;
  studio::Listening listening;
  bool no_browser = false, kiosk = false;
  command = app.add_subcommand("studio", "Draw, run and watch cases in a browser");
  command->add_option("CASE", studio_case, "The case to open; by default, a gallery is shown");
  add_listening(*command, listening);
  command->add_flag("--no-browser", no_browser, "Only print the address");
  command->add_flag("--kiosk", kiosk, "Play at once, with no controls, for a projector");
  add_machine(*command, machine);
  command->callback([&] {
    exit = open_studio({studio_case, kiosk, listening, machine.choose(ranks)}, !no_browser);
  });

  ValidateArguments validation;
  command = app.add_subcommand("validate", "Compare results with published and exact values");
  command->add_option("NAME", validation.names, "The cases to run; by default, all");
  command->add_flag("--quick", validation.quick, "Only those that take seconds");
  command->add_flag("--list", validation.list, "List the cases and run none");
  add_output(*command, output, "Keep the results, in a folder for each case under DIR");
  add_machine(*command, machine);
  command->callback([&] { exit = validate(validation, output, machine.choose(ranks)); });

  BenchArguments benchmark;
  command = app.add_subcommand("bench", "Measure the solver's speed on this machine");
  command->add_option("NAME", benchmark.names,
                      "box, cylinder, channel, channel-central, channel-eddies, vibrating, held, "
                      "wind, wind- and upwind, tunnel, "
                      "hill, row or farm, water, or water-red-black; by default, all");
  command
      ->add_option("--cells", benchmark.cells,
                   "Along each side of the squares (4096) and of the cubes of wind (128), and "
                   "along the floor of water (960)")
      ->check(CLI::Range(128, 65536));
  command->add_flag("--json", benchmark.json, "Print JSON instead of a table");
  add_machine(*command, machine);
  command->callback([&] { exit = bench(benchmark, machine.choose(ranks)); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (ranks.is_root()) app.exit(error);
    return error.get_exit_code() == 0 ? Exit::done : Exit::bad_input;
  }
  if (!exit) tell("{}", app.help());
  return exit.value_or(Exit::bad_input);
}

}  // namespace wakeline::cli
