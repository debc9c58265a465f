#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "wakeline/core/error.hpp"

namespace wakeline::cli {
namespace {

constexpr int max_threads = 1024;

void add_case(CLI::App& command, CaseArguments& input) {
  command.add_option("CASE", input.file, "The case file")->required();
  command.add_option("--set", input.overrides, "Change or add a key of the case")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_output(CLI::App& command, OutputArguments& output, const std::string& description) {
  command.add_option("--out", output.folder, description)->type_name("DIR");
  command.add_flag("--overwrite", output.overwrite, "Replace earlier results in that folder");
}

void add_execution(CLI::App& command, exec::Execution& execution) {
  command.add_option("--threads", execution.threads, "By default, one for each core")
      ->check(CLI::Range(1, max_threads));
}

Exit dispatch(int argc, char** argv) {
  CLI::App app("Wakeline computes the loads on bodies in a flow, and the wakes behind them.",
               "wakeline");
  app.set_version_flag("--version", "wakeline " WAKELINE_VERSION);
  app.require_subcommand(0, 1);

  CaseArguments input;
  OutputArguments output;
  exec::Execution execution;
  std::optional<Exit> exit;

  CLI::App* command = app.add_subcommand("run", "Run a case and write its results");
  add_case(*command, input);
  add_output(*command, output, "The results folder; by default, a new one under results/");
  add_execution(*command, execution);
  command->callback([&] { exit = run(input, output, execution); });

  command = app.add_subcommand("check", "Check a case and print its derived numbers");
  add_case(*command, input);
  command->callback([&] { exit = check(input); });

  std::optional<std::string> example;
  command = app.add_subcommand("new", "List the built-in examples, or write EXAMPLE.toml");
  command->add_option("EXAMPLE", example, "The example to write");
  command->callback([&] { exit = new_case(example); });

  ValidateArguments validation;
  command = app.add_subcommand("validate", "Compare results with published and exact values");
  command->add_option("NAME", validation.names, "The cases to run; by default, all");
  command->add_flag("--quick", validation.quick, "Only those that take seconds");
  command->add_flag("--list", validation.list, "List the cases and run none");
  add_output(*command, output, "Keep the results, in a folder for each case under DIR");
  add_execution(*command, execution);
  command->callback([&] { exit = validate(validation, output, execution); });

  BenchArguments benchmark;
  command = app.add_subcommand("bench", "Measure the solver's speed on this machine");
  command->add_option("NAME", benchmark.names, "box, cylinder or channel; by default, all");
  command->add_option("--cells", benchmark.cells, "Along each side of box and cylinder")
      ->check(CLI::Range(128, 65536))
      ->capture_default_str();
  command->add_flag("--json", benchmark.json, "Print JSON instead of a table");
  add_execution(*command, execution);
  command->callback([&] { exit = bench(benchmark, execution); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  if (!exit) fmt::print(stderr, "{}", app.help());
  return exit.value_or(Exit::bad_input);
}

Exit report_errors(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    std::fputs("error: out of memory\n  help: use a larger domain.spacing\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  return Exit::failed;
}

}  // namespace
}  // namespace wakeline::cli

int main(int argc, char** argv) {
  return static_cast<int>(wakeline::cli::report_errors(argc, argv));
}
