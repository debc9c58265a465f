// For libFuzzer: the reader that WAKELINE_FUZZ names must accept any bytes, or throw InputError.
#include <cstdlib>
#include <functional>
#include <map>

#include "wakeline/app/solvers.hpp"
#include "wakeline/core/scratch_folder.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/geometry/airfoil.hpp"
#include "wakeline/geometry/mesh_file.hpp"
#include "wakeline/geometry/svg.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/schema/time_table.hpp"
#include "wakeline/water/case/recording.hpp"
#include "wakeline/wind/case/site/text_raster.hpp"
#include "wakeline/wind/case/turbines/layout.hpp"
#include "wakeline/wind/case/turbines/turbine_file.hpp"
#include "wakeline/wind/case/turbines/yaml.hpp"
#include "wakeline/wind/inflow/gust_file.hpp"

namespace wakeline {
namespace {

using Reader = void (*)(std::string_view);

void read_a_case(std::string_view text) {
  static const ScratchFolder empty;
  parse_case(text, empty.path() / "case.toml", {}, exec::memory_limit(), empty.path());
}

void read_heights(std::string_view text) {
  std::vector<std::string> warnings;
  cases::Raster map = cases::parse_text_raster(text, "file", cases::heights_form(), warnings);
  map.fill_holes();
  map.at(map.covered().center());
}

void read_events(std::string_view text) {
  std::vector<std::string> warnings;
  cases::read_recording({"file", 0, text}, 0.01, warnings);
}

void read_places(std::string_view text) {
  std::vector<std::string> warnings;
  cases::parse_layout(text, "file", warnings, true);
}

void read_curves(std::string_view text) {
  std::vector<std::string> warnings;
  turbine::PrescribedDisk disk;
  cases::TurbineCurves(text, "file", warnings).give_to(disk, 3000);
}

void use_turbine(const cases::TurbineFile& file) {
  turbine::PrescribedDisk disk{.table_density = 1.225};
  file.table_for(disk.table_density).curves.give_to(disk, file.diameter.value_or(3000));
}

cases::Node yaml_of(std::string_view text) {
  static const ScratchFolder folder;
  write_text_file(folder.path() / "file.yaml", text);
  std::vector<InputFile> files;
  cases::InputReader inputs({folder.path(), folder.path()}, files);
  cases::Node path{.text = "file.yaml", .source = std::make_shared<const cases::Source>()};
  return cases::read_yaml(path, inputs);
}

void read_yaml_farm(std::string_view text) {
  std::vector<std::string> warnings;
  cases::yaml_layout(yaml_of(text), std::nullopt, warnings);
}

std::vector<Reader> chosen_readers() {
  const std::map<std::string, std::vector<Reader>> readers{
      {"case", {read_a_case}},
      {"airfoil", {[](std::string_view text) { parse_airfoil(text, "file", 1); }}},
      {"svg", {[](std::string_view text) { parse_svg(text, "file", 1); }}},
      {"stl", {[](std::string_view bytes) { parse_mesh(bytes, "file.stl"); }}},
      {"obj", {[](std::string_view bytes) { parse_mesh(bytes, "file.obj"); }}},
      {"ply", {[](std::string_view bytes) { parse_mesh(bytes, "file.ply"); }}},
      {"gltf", {[](std::string_view bytes) { parse_mesh(bytes, "file.gltf"); }}},
      {"height", {read_heights}},
      {"bts", {[](std::string_view bytes) { wind::read_turbsim(bytes, "file"); }}},
      {"wtg", {[](std::string_view text) { use_turbine(cases::parse_wtg(text, "file")); }}},
      {"yaml",
       {[](std::string_view text) { use_turbine(cases::yaml_turbine(yaml_of(text))); },
        read_yaml_farm}},
      {"csv",
       {[](std::string_view text) { cases::parse_time_table(text, "file", 3); }, read_events,
        read_places, read_curves}}};
  const char* name = std::getenv("WAKELINE_FUZZ");
  return readers.at(name != nullptr ? name : "case");
}

}  // namespace
}  // namespace wakeline

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const std::vector<wakeline::Reader> readers = wakeline::chosen_readers();
  for (const wakeline::Reader read : readers) {
    try {
      read({bytes, size});
    } catch (const wakeline::InputError&) {
      continue;
    }
  }
  return 0;
}
