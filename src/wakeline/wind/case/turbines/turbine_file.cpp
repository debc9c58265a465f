#include "wakeline/wind/case/turbines/turbine_file.hpp"

#include "wakeline/core/words.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/file_kind.hpp"
#include "wakeline/wind/case/turbines/yaml.hpp"

namespace wakeline::cases {
namespace {

/// Tables and OpenFAST's modules share the extension .dat, so only the banner tells them apart.
bool has_openfast_banner(std::string_view text) {
  const std::string banner = lower_case(take_line(text).substr(0, 200));
  return banner.starts_with("--") && banner.find("input") != std::string::npos;
}

}  // namespace

const TurbineFile::Performance& TurbineFile::table_for(double density) const {
  return *std::ranges::min_element(
      tables, {}, [&](const Performance& table) { return std::abs(table.density - density); });
}

TurbineFile read_turbine_file(Node& path, InputReader& inputs, std::vector<std::string>& warnings) {
  const std::string remedy =
      "give a CSV table of wind_speed, thrust_coefficient and power (kW), a windIO or FLORIS "
      ".yaml, or a WAsP .wtg; for OpenFAST, set model = \"openfast\" and deck to the .fst";
  const FileKind kind = require_kind(path.text, {FileKind::text, FileKind::yaml, FileKind::wtg},
                                     "a turbine's curves", path.where(), remedy);
  if (kind == FileKind::yaml) return yaml_turbine(read_yaml(path, inputs));
  const InputReader::Input input = inputs.read(path, max_turbine_table_bytes);
  if (kind == FileKind::wtg) return parse_wtg(input.contents, input.file);
  try {
    return {{{TurbineCurves(input.contents, input.file, warnings)}}};
  } catch (const InputError&) {
    if (!has_openfast_banner(input.contents)) throw;
    throw InputError({input.file, 1},
                     "this is an input file of an OpenFAST module such as AeroDyn, which is not "
                     "read as a turbine's curves",
                     remedy);
  }
}

}  // namespace wakeline::cases
