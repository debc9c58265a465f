#include "wakeline/app/starter.hpp"

#include <fmt/format.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/geometry/mesh_file.hpp"
#include "wakeline/run/solver_kind.hpp"
#include "wakeline/schema/comments.hpp"
#include "wakeline/schema/conform.hpp"
#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/overrides.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline {
namespace {

constexpr auto starter_text =
    R"(# The loads on a body in an unbounded stream along +x. The program lays out the rest.
format = 1
solver = "lattice"

[fluid]
name = "air" # or "water" or "seawater"

[stream]
speed = 1.0 # m/s

[body.{}]
path = {}
{}
)";

constexpr auto eddy_remark =
    R"(# At these sizes the boundary layer is too thin to resolve, so this is a large-eddy simulation.
# Its loads are estimates: run it with more stream.cells as well, and compare.
)";

/// A stream that needs more than half of this to be resolved would run for days.
constexpr double memory_for_a_plane = 2e8, memory_for_a_solid = 2e9;

std::string extension_of(const std::filesystem::path& file) {
  return cases::lower_case(file.extension().string());
}

const char* keys_of_shape(const std::filesystem::path& file) {
  if (is_mesh_file(file))
    return "shape = \"mesh\"\nscale = 1.0 # metres to a unit of the file: 0.001 for millimetres";
  if (extension_of(file) == ".svg") return "shape = \"svg\"\nwidth = 0.1 # m";
  return "shape = \"airfoil\"\nchord = 0.1 # m\nangle_of_attack = 0.0 # degrees";
}

}  // namespace

std::string with_settings(const std::string& text, std::span<const std::string> settings) {
  cases::Node root = cases::parse_toml(text, "");
  for (const std::string& setting : settings)
    cases::apply_override(root, solver_named_in(solvers(), root).schema(), setting);
  return cases::with_comments(root, text);
}

bool is_shape_file(const std::filesystem::path& file) {
  return is_mesh_file(file) || extension_of(file) == ".svg" || extension_of(file) == ".dat";
}

std::string name_of_body(const std::filesystem::path& file) {
  std::string name = file.stem().string().substr(0, cases::max_name_bytes);
  for (std::size_t n = 0; n < name.size(); ++n) {
    const bool is_inner_dash = name[n] == '-' && n > 0 && n + 1 < name.size();
    if (std::isalnum(static_cast<unsigned char>(name[n])) == 0 && !is_inner_dash) name[n] = '_';
  }
  return name;
}

Case case_around(const std::filesystem::path& file, std::span<const std::string> overrides,
                 double share) {
  const std::string plain = fmt::format(starter_text, name_of_body(file),
                                        cases::toml_string(file.string()), keys_of_shape(file));
  CaseSource source{plain, file.stem().string() + ".toml"};
  // A plane flow that is not resolved needs an eddy viscosity, and is refused without one.
  const cases::Node given = cases::parse_toml(with_settings(plain, overrides), "");
  const bool is_plane =
      cases::dimensions_of(given, solver_named_in(solvers(), given).schema()) == 2;
  if (is_plane) source.overrides = {"lattice.collision=central-moment", "lattice.smagorinsky=0.1"};
  std::vector<std::string> eddy_settings = source.overrides;
  source.overrides.insert(source.overrides.end(), overrides.begin(), overrides.end());
  const bool has_cells = given.at("stream").find("cells") != nullptr;
  const Case trial = parse_case(source, has_cells  ? exec::memory_limit()
                                        : is_plane ? memory_for_a_plane
                                                   : share * memory_for_a_solid);

  source.text = with_settings(plain, overrides);
  if (std::ranges::count(trial.validities, Validity::under_resolved, &Validity::verdict) > 0) {
    const cases::Node chosen = cases::parse_toml(trial.resolved, "");
    eddy_settings.push_back(fmt::format("stream.cells={}", chosen.at("stream").at("cells").number));
    eddy_settings.emplace_back("time.mean_tolerance=0.05");
    source.text = with_settings(with_settings(plain, eddy_settings), overrides);
    source.text.insert(source.text.find("format"), eddy_remark);
  }
  source.overrides.clear();
  return parse_case(source, exec::memory_limit());
}

}  // namespace wakeline
