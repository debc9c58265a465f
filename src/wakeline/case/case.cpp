#include "wakeline/case/case.hpp"

#include <fmt/format.h>

#include <numeric>

#include "wakeline/case/conform.hpp"
#include "wakeline/case/continuation.hpp"
#include "wakeline/case/lattice_case.hpp"
#include "wakeline/case/limits.hpp"
#include "wakeline/case/overrides.hpp"
#include "wakeline/case/toml_text.hpp"
#include "wakeline/case/water/water_case.hpp"
#include "wakeline/case/wind/wind_case.hpp"
#include "wakeline/core/text_file.hpp"

namespace wakeline {
namespace {

void require_loads_for_a_tolerance(const cases::Node& time, const Case& given) {
  if (!given.timing.mean_tolerance) return;
  if (given.is_wind() ? !given.wind_model().turbines.empty()
                      : !given.lattice_model().bodies.empty())
    return;
  throw InputError(time.at("mean_tolerance").where(),
                   "time.mean_tolerance applies to loads, and the case has no body or turbine",
                   given.is_wind() ? "remove it" : "use time.steady_tolerance");
}

}  // namespace

std::filesystem::path Case::InitialCheckpoint::find_file() const {
  const std::filesystem::path inside = checkpoint_path;
  for (const auto& file : {path, path / inside, path / inside.filename()}) {
    std::error_code unreadable;
    if (is_regular_file(file, unreadable)) return file;
  }
  throw InputError(where, fmt::format("there is no checkpoint at {}", path.string()),
                   "give the results folder of an earlier run, relative to the case file");
}

double Case::time_step() const {
  if (is_water()) return water_model().time_step;
  return is_wind() ? wind_model().time_step : lattice_model().units().time;
}

std::vector<int> Case::cells() const {
  const auto listed = [](const auto& grid) {
    return std::vector(grid.cells.begin(), grid.cells.end());
  };
  if (is_water()) return listed(water_model().grid);
  return is_wind() ? listed(wind_model().mesh.grid()) : listed(lattice_model().grid);
}

std::int64_t Case::cell_count() const {
  const std::vector<int> counts = cells();
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{1}, std::multiplies());
}

double Case::memory_bytes() const {
  return std::visit([](const auto& each) { return each.memory_bytes(); }, model);
}

CaseSource read_source(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides) {
  return {read_text_file(file, cases::max_case_bytes), file, overrides};
}

Case read_case(const std::filesystem::path& file, const std::vector<std::string>& overrides,
               double memory) {
  return parse_case(read_source(file, overrides), memory);
}

Case parse_case(std::string_view text, const std::filesystem::path& file,
                const std::vector<std::string>& overrides, double memory,
                const std::optional<std::filesystem::path>& fence) {
  return parse_case(CaseSource{std::string(text), file, overrides}, memory, fence);
}

Case parse_case(CaseSource source, double memory,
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
  for (const std::string& assignment : source.overrides) cases::apply_override(root, assignment);
  for (const std::string& addition : source.additions) cases::apply_addition(root, addition);
  cases::Faults faults;
  cases::conform(root, faults);

  const cases::Folder folder{file.parent_path(), fence};
  const std::string& solver = root.at("solver").text;
  if (solver != "lattice") faults.report();
  Case result = solver == "lattice"
                    ? cases::compile_lattice_case(root, folder, memory, faults)
                    : (solver == "wind" ? cases::compile_wind_case : cases::compile_water_case)(
                          root, folder, memory);
  result.name = file.stem();
  require_loads_for_a_tolerance(root.at("time"), result);
  cases::conform(root);  // puts the defaults that were worked out in their places
  result.resolved = cases::toml_document(root);
  result.settings = cases::physical_settings(root, result.inputs);
  result.source = std::move(source);
  return result;
}

}  // namespace wakeline
