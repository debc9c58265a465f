#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "wakeline/app/study/study.hpp"
#include "wakeline/exec/execution.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/studio/studio.hpp"

namespace wakeline::cli {

enum class Exit { done = 0, failed = 1, bad_input = 2, diverged = 3, interrupted = 130 };

struct OutputArguments {
  std::optional<std::string> folder;
  bool overwrite = false, resume = false;
};

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

/// What `run` and the studies share.
struct RunArguments {
  OutputArguments output;
  Deadline deadline;
  std::optional<studio::Listening> live;
  exec::Execution execution;
};

struct ValidateArguments {
  std::vector<std::string> names;
  bool quick = false, list = false;
};

struct BenchArguments {
  std::vector<std::string> names;
  std::optional<int> cells;
  bool json = false;
};

Exit run(const Case& given, const RunArguments& arguments);
/// `options` need only the case and the command.
Exit run_study(study::Options options, const RunArguments& arguments,
               const std::function<study::Findings(const study::Options&)>& work);
Exit open_studio(const studio::StudioOptions& options, bool in_browser);
Exit check(const Case& definition);
void new_case(const std::optional<std::string>& name, const std::vector<std::string>& overrides);
Exit validate(const ValidateArguments& arguments, const OutputArguments& output,
              const exec::Execution& execution);
Exit bench(const BenchArguments& arguments, const exec::Execution& execution);

}  // namespace wakeline::cli
