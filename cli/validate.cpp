#include <fmt/format.h>

#include "messages.hpp"
#include "progress.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline::cli {
namespace {

struct Interrupted {};

std::vector<Validation> chosen_validations(const ValidateArguments& arguments) {
  const std::vector<Validation> all = validations();
  std::vector<Validation> chosen;
  if (arguments.names.empty()) {
    std::ranges::copy_if(all, std::back_inserter(chosen),
                         [&](const Validation& each) { return each.quick || !arguments.quick; });
  }
  for (const std::string& name : arguments.names) {
    const auto found = std::ranges::find(all, name, &Validation::name);
    if (found == all.end()) {
      throw InputError({}, fmt::format("there is no validation case \"{}\"", name),
                       "`wakeline validate --list` lists them");
    }
    chosen.push_back(*found);
  }
  return chosen;
}

void print_comparison(const Comparison& comparison) {
  if (!comparison.is_judged()) {
    return show("  {:28}{:>12.5g}{:36}  {}\n", comparison.quantity, comparison.result, "",
                comparison.passed() ? "reported" : "FAIL");
  }
  const bool relative = comparison.scale == Comparison::Scale::relative;
  show("  {:28}{:>12.5g}{:>12.5g}{:>12}{:>12}  {}\n", comparison.quantity, comparison.result,
       comparison.reference,
       relative ? fmt::format("{:+.2f} %", 100 * comparison.error())
                : fmt::format("{:+.2g}", comparison.error()),
       relative ? fmt::format("{:g} %", 100 * comparison.tolerance)
                : fmt::format("{:g}", comparison.tolerance),
       comparison.passed() ? "pass" : "FAIL");
}

/// Runs the cases of one validation. If results are kept, they go to NAME, NAME-2 and so on.
class Runner final : public CaseRunner {
 public:
  Runner(const Validation& validation, const OutputArguments& output,
         const exec::Execution& execution)
      : name_(validation.name), output_(output), execution_(execution) {}

  std::unique_ptr<Engine> start(const Case& definition) override {
    return make_engine(definition, execution_);
  }

  std::unique_ptr<Engine> watch(const Case& definition, const StepObserver& observe) override {
    if (!output_.folder) {
      Progress progress;
      std::unique_ptr<Engine> engine = start(definition);
      run_to_end(*engine, progress.supervisor(), observe);
      return completed(std::move(engine));
    }
    const std::string name = ++runs_ == 1 ? name_ : fmt::format("{}-{}", name_, runs_);
    FinishedRun run = run_in(std::filesystem::path(*output_.folder) / name, definition, observe);
    picture_ = run.picture;
    return completed(std::move(run.engine));
  }

  std::unique_ptr<Engine> keep(const Case& definition,
                               const std::filesystem::path& folder) override {
    return completed(run_in(folder, definition, {}).engine);
  }

  const std::optional<std::filesystem::path>& picture() const { return picture_; }

 private:
  FinishedRun run_in(const std::filesystem::path& folder, const Case& definition,
                     const StepObserver& observe) const {
    Progress progress;
    return run_case(definition,
                    {execution_, folder, mode_of(output_), progress.supervisor(), {}, observe});
  }

  static std::unique_ptr<Engine> completed(std::unique_ptr<Engine> engine) {
    if (const auto& limit = engine->limit_reached()) throw Error(limit->cause());
    if (engine->status() == Status::interrupted) throw Interrupted{};
    if (const auto& divergence = engine->divergence()) throw DivergenceError(*divergence);
    return engine;
  }

  std::string name_;
  const OutputArguments& output_;
  const exec::Execution& execution_;
  int runs_ = 0;
  std::optional<std::filesystem::path> picture_;
};

/// A validation that has no reference can fail, by giving no number, but cannot pass.
enum Verdict : std::uint8_t { passed, reported, failed };

Verdict judge(const Validation& validation, Runner runner) {
  show("{}: {}\n", validation.name, validation.description);
  std::fflush(stdout);
  const std::vector<Comparison> comparisons = validation.compare(runner);
  show("  {:28}{:>12}{:>12}{:>12}{:>12}  {}\n", "", "result", "reference", "error", "tolerance",
       "verdict");
  std::ranges::for_each(comparisons, print_comparison);
  if (const auto& picture = runner.picture()) show("Picture: {}\n", picture->string());
  if (!std::ranges::all_of(comparisons, &Comparison::passed)) return failed;
  return std::ranges::any_of(comparisons, &Comparison::is_judged) ? passed : reported;
}

}  // namespace

Exit validate(const ValidateArguments& arguments, const OutputArguments& output,
              const exec::Execution& execution) {
  const std::vector<Validation> chosen = chosen_validations(arguments);
  if (arguments.list) {
    for (const Validation& each : chosen) {
      show("{:24} {}{}\n", each.name, each.description, each.quick ? "" : "; takes minutes");
    }
    return Exit::done;
  }
  std::array<int, 3> counts{};
  try {
    for (const Validation& each : chosen) {
      ++counts[judge(each, Runner(each, output, execution))];
      if (chosen.size() > 1) show("\n");
    }
  } catch (const Interrupted&) {
    return Exit::interrupted;
  }
  if (chosen.size() > 1) {
    show("{} passed, {} failed{}\n", counts[passed], counts[failed],
         counts[reported] > 0 ? fmt::format(", {} reported with no reference", counts[reported])
                              : "");
  }
  return counts[failed] == 0 ? Exit::done : Exit::failed;
}

}  // namespace wakeline::cli
