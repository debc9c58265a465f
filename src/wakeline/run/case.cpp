#include "wakeline/run/case.hpp"

#include <fmt/format.h>

#include <numeric>

#include "wakeline/core/text_file.hpp"
#include "wakeline/run/continuation.hpp"
#include "wakeline/run/solver_kind.hpp"
#include "wakeline/schema/conform.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/overrides.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline {

std::filesystem::path Case::InitialCheckpoint::find_file() const {
  const std::filesystem::path inside = checkpoint_path;
  for (const auto& file : {path, path / inside, path / inside.filename()}) {
    std::error_code unreadable;
    if (is_regular_file(file, unreadable)) return file;
  }
  throw InputError(where, fmt::format("there is no checkpoint at {}", path.string()),
                   "give the results folder of an earlier run, relative to the case file");
}

std::string_view Case::solver() const { return kind->schema().solver; }

std::int64_t Case::cell_count() const {
  return std::accumulate(cells().begin(), cells().end(), std::int64_t{1}, std::multiplies());
}

CaseSource read_source(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides) {
  return {read_text_file(file, cases::max_case_bytes), file, overrides};
}

const SolverKind& solver_named_in(SolverList solvers, const cases::Node& root) {
  const cases::Node* name = root.find("solver");
  for (const SolverKind* kind : solvers) {
    if (name != nullptr && cases::lower_case(name->text) == kind->schema().solver) return *kind;
  }
  return *solvers.front();
}

cases::Node keys_of(SolverList solvers, std::string_view text, const std::string& origin) {
  cases::Node root = cases::parse_toml(text, origin);
  cases::conform(root, solver_named_in(solvers, root).schema());
  return root;
}

Case with_overrides(const Case& given, std::span<const std::string> overrides, double memory) {
  CaseSource source = given.source;
  source.overrides.insert(source.overrides.end(), overrides.begin(), overrides.end());
  return compile_case(given.solvers, std::move(source), memory);
}

Case compile_case(SolverList solvers, CaseSource source, double memory,
                  const std::optional<std::filesystem::path>& fence) {
  const std::string& text = source.text;
  const std::filesystem::path& file = source.file;
  if (text.size() > cases::max_case_bytes) {
    throw InputError(
        {file},
        fmt::format("the case has {} bytes; the limit is {}", text.size(), cases::max_case_bytes),
        "move large outlines into SVG or airfoil files");
  }
  cases::Node root = cases::parse_toml(text, file);
  for (const std::string& assignment : source.overrides)
    cases::apply_override(root, solver_named_in(solvers, root).schema(), assignment);
  for (const std::string& addition : source.additions) cases::apply_addition(root, addition);
  const SolverKind& kind = solver_named_in(solvers, root);
  cases::Faults faults;
  cases::conform(root, kind.schema(), faults);

  if (cases::Node* fluid = root.find("fluid")) cases::complete_fluid(*fluid);

  Case result = kind.read(root, {file.parent_path(), fence}, memory, faults);
  result.name = file.stem();
  result.kind = &kind;
  result.solvers = solvers;
  cases::conform(root, kind.schema());  // puts the defaults that were worked out in their places
  result.resolved = cases::toml_document(root);
  result.settings = physical_settings(kind, root, result.inputs);
  result.source = std::move(source);
  return result;
}

}  // namespace wakeline
