#include "wakeline/lattice/lattice.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wakeline/geometry/mesh_file.hpp"
#include "wakeline/lattice/case/upkeep.hpp"
#include "wakeline/lattice/device/row_cache.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/lattice/engine/sections.hpp"
#include "wakeline/schema/meshes.hpp"

namespace wakeline {
namespace {

class LatticeKind final : public SolverKind {
 public:
  explicit LatticeKind(cases::SchemaFamily& family)
      : SolverKind(family, "lattice", 0, cases::lattice_keys()) {}

  std::string reference_page() const override { return cases::lattice_reference(schema()); }

  Case read(cases::Node& root, const cases::Folder& folder, double memory,
            cases::Faults& faults) const override {
    return cases::compile_lattice_case(root, schema(), folder, memory, faults);
  }

  std::unique_ptr<Engine> start(Case definition, const exec::Execution& execution) const override {
    return std::make_unique<LatticeEngine>(std::move(definition), execution);
  }

  double buffer_bytes(const Case& given) const override {
    return std::min<double>(given.memory_bytes(), lattice::device::RowCache::max_bytes);
  }

  bool gains_from_a_gpu(const Case& given) const override {
    const lattice::Model& model = given.as<LatticeCase>().model;
    double patch_steps = 0;
    for (const Patch& patch : model.patches()) patch_steps += std::ldexp(1, patch.level);
    return model.cell_updates() / patch_steps >= (model.is_plane() ? 100'000 : 10'000);
  }

  const Migration& migration() const override { return lattice_migration(); }

  Facts check(const Case& given) const override { return cases::lattice_facts(given); }

  std::string flow_in_words(const Case& given) const override {
    const lattice::Model& model = given.as<LatticeCase>().model;
    return fmt::format("{}, Re {:.4g}, Mach {:.3f}",
                       model.nests.empty()
                           ? ""
                           : fmt::format(" on the coarsest of {} levels", model.finest_level() + 1),
                       model.reynolds(), model.mach());
  }

  /// Either of these keys adds columns to monitor.csv.
  void add_settings(const cases::Node& root, std::span<const InputFile> /*inputs*/,
                    std::vector<Setting>& settings) const override {
    const cases::Node& metrics = root.at("output").at("change_metrics");
    const cases::Node* tolerance = root.at("time").find("steady_tolerance");
    settings.push_back({"output.change_metrics, which time.steady_tolerance implies,",
                        metrics.boolean || tolerance != nullptr ? "true" : "false",
                        (tolerance != nullptr ? *tolerance : metrics).where()});
  }

  void refine(const Case& given, const cases::Node& root, double factor,
              Variation& variation) const override {
    if (given.as<LatticeCase>().model.stream)
      variation.overrides.push_back(
          fmt::format("stream.cells={}", root.at("stream").at("cells").number / factor));
  }
  std::optional<double> mach_setting(const Case& given) const override {
    return given.as<LatticeCase>().model.lattice_speed;
  }
  std::optional<Variation> other_mach_number(const Case& given) const override {
    return cases::other_mach_number(given);
  }
  std::vector<Variation> widenings(const Case& given, int count) const override {
    return cases::widenings(given, count);
  }

  std::vector<NamedShape> bodies(const Case& given) const override {
    std::vector<NamedShape> all;
    const lattice::Model& model = given.as<LatticeCase>().model;
    if (!model.is_plane()) return all;
    for (const lattice::Body& body : model.bodies)
      all.push_back({body.name, body.outline(), body.hollow});
    return all;
  }

  void describe(const Case& given, Json& description) const override {
    const lattice::Model& model = given.as<LatticeCase>().model;
    description["derived"] = {
        {"Re", model.reynolds(), ""},
        {"Mach", model.mach(), ""},
        {"Relaxation time", model.on_level(model.finest_level()).relaxation_time(), ""}};
    description["reference"] = {{"speed", model.reference_speed},
                                {"length", model.reference_length}};
    const auto corners = [&](const Box3& box) {
      return Json{box.low.components, box.high.components};
    };
    description["finest_spacing"] = refined(model.grid, model.finest_level()).spacing;
    description["origin"] = model.grid.origin.components;
    if (model.stream)
      description["scene"] = corners(model.stream->scene.within(model.grid.bounds()));
    for (const Patch& patch : model.nests)
      description["boxes"].push_back(corners(patch.grid.bounds()));
    for (int normal = 0; normal < 3 && !model.is_plane(); ++normal)
      description["slices_at"].push_back(cut_through_bodies(model, normal).position);
  }

  void prepare_to_watch(Case& given) const override {
    lattice::Model& model = given.as<LatticeCase>().model;
    model.change_metrics = true;
    given.discretisation.memory_bytes = model.memory_bytes();
  }

  FileReader file_reader(cases::InputReader& inputs) const override {
    return [meshes = std::make_shared<cases::MeshReader>(inputs),
            plain = SolverKind::file_reader(inputs)](cases::Node& path) {
      if (!is_mesh_file(path.text)) return plain(path);
      meshes->read(path);
    };
  }

  std::string kept_up(std::string_view before, const std::string& after,
                      const cases::Folder& folder) const override {
    return cases::kept_up(before, after, folder, schema());
  }
};

}  // namespace

std::unique_ptr<const SolverKind> lattice_solver(cases::SchemaFamily& family) {
  return std::make_unique<LatticeKind>(family);
}

}  // namespace wakeline
