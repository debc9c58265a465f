// What a checkpoint holds of a wind case.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/core/words.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/wind/engine/wind_engine.hpp"
#include "wakeline/wind/resampling.hpp"

namespace wakeline {
namespace {

using wind::Field;

std::string dataset_of(Field field, int patch) {
  constexpr std::array names{"u",      "v",      "w",          "temperature", "pressure",  "mean_u",
                             "mean_v", "mean_w", "variance_u", "variance_v",  "variance_w"};
  return name_in_patch(patch, names[int(field)]);
}

/// What another case needs to know to read the fields.
struct StoredMesh {
  Cell3 cells{};
  Vec3 origin, size;
  std::vector<double> levels;
  bool has_temperature = false;
  double reference_temperature = 0;

  static StoredMesh of(const wind::Model& model, int patch = 0) {
    const wind::Mesh& mesh = model.mesh_of(patch);
    std::vector<double> levels = mesh.faces();
    levels.pop_back();
    return {mesh.grid().cells,
            mesh.bounds().low,
            mesh.size(),
            levels,
            model.atmosphere.carries_heat,
            model.atmosphere.reference_temperature()};
  }
  bool has_cells_of(const StoredMesh& other) const {
    return cells == other.cells && origin == other.origin && size == other.size &&
           levels == other.levels;
  }
  FieldShape shape() const { return {cells[wind::y], cells[wind::z], cells[wind::x]}; }
  void persist(Archive& archive) {
    archive({{"cells", cells},
             {"origin", origin},
             {"size", size},
             {"levels", levels},
             {"has_temperature", has_temperature},
             {"reference_temperature", reference_temperature}});
  }
};

/// From a stored patch with the same cells.
void copy_field(const StateReader& checkpoint, int patch, Field field,
                const wind::Subdomain& subdomain, double offset = 0) {
  const auto stored =
      checkpoint.field(dataset_of(field, patch), StoredMesh::of(subdomain.part().model).shape());
  const Block own = subdomain.part().cells();
  std::vector<double> plane(own.layer(wind::y, 0).count());
  for (int j = own.low[wind::y]; j < own.high[wind::y]; ++j) {
    stored.read_row(j, std::as_writable_bytes(std::span(plane)));
    for (double& value : plane) value += offset;
    subdomain.backend().write(field, own.layer(wind::y, j), plane);
  }
}

/// From the stored root, whose cells are those of `mesh`.
void interpolate_field(const StateReader& checkpoint, const StoredMesh& mesh, Field field,
                       const wind::Subdomain& subdomain, double offset) {
  using wind::x, wind::y, wind::z;
  const wind::Model& model = subdomain.part().model;
  const int grid = wind::grid_of(field);
  std::vector<double> faces = mesh.levels;
  faces.push_back(mesh.size.z());
  const wind::Resampling along(model, grid, x, wind::even_faces(mesh.cells[x], mesh.size.x())),
      across(model, grid, y, wind::even_faces(mesh.cells[y], mesh.size.y())),
      upward(model, grid, z, faces);

  const auto stored = checkpoint.field(dataset_of(field, 0), mesh.shape());
  const Block own = subdomain.part().cells();
  std::vector<double> source(std::size_t(mesh.cells[z]) * mesh.cells[x]), plane;
  for (int j = own.low[y]; j < own.high[y]; ++j) {
    const Block layer = own.layer(y, j);
    plane.assign(layer.count(), offset);
    for (const wind::Resampling::Term& term : across.terms(j)) {
      if (term.weight == 0) continue;
      stored.read_row(term.cell, std::as_writable_bytes(std::span(source)));
      layer.for_each([&](const Cell3& at) {
        plane[layer.place(at)] += term.weight * upward.at(at[z], [&](int k) {
          return along.at(at[x], [&](int i) { return source[std::size_t(k) * mesh.cells[x] + i]; });
        });
      });
    }
    subdomain.backend().write(field, layer, plane);
  }
}

/// The stored patch that has these cells, if any has.
std::optional<int> twin_of(const StoredMesh& own, const StateReader& checkpoint) {
  for (int patch = 0; patch == 0 || checkpoint.has(name_in_patch(patch, "interfaces")); ++patch) {
    StoredMesh stored;
    checkpoint.load(name_in_patch(patch, "mesh"), stored);
    if (stored.has_cells_of(own)) return patch;
  }
  return std::nullopt;
}

void save_patch(const wind::Solver& solver, int patch, bool with_means, StateWriter* writer) {
  const wind::Subdomain& subdomain = solver.subdomain(patch);
  StoredMesh mesh = StoredMesh::of(solver.model(), patch);
  subdomain.ranks().on_root([&] {
    writer->store(name_in_patch(patch, "mesh"), mesh);
    if (patch > 0)
      writer->add_numbers(name_in_patch(patch, "interfaces"),
                          subdomain.backend().interface_values());
  });
  for (const Field field : subdomain.fields(with_means)) {
    if (writer != nullptr)
      writer->begin_field(dataset_of(field, patch), mesh.shape(), solver.model().precision);
    subdomain.stream(field, [&](int j, std::span<const double> plane) {
      writer->add_row(j, std::as_bytes(plane));
    });
  }
}

void load_patch(const wind::Subdomain& subdomain, int patch, bool with_means,
                const StateReader& checkpoint) {
  for (const Field field : subdomain.fields(with_means))
    copy_field(checkpoint, patch, field, subdomain);
  if (patch > 0)
    subdomain.backend().restore_interfaces(checkpoint.numbers(name_in_patch(patch, "interfaces")));
}

void save_turbine(const turbine::Files& files, int number, StateWriter& writer) {
  std::string names;
  int index = 0;
  for (const auto& [name, contents] : files) {
    writer.add_text(fmt::format("turbines/{}/{}", number, index++), contents);
    names += name + '/';
  }
  writer.add_text(fmt::format("turbines/{}/names", number), names);
}

turbine::Files load_turbine(const StateReader& checkpoint, int number) {
  const std::string names = checkpoint.text(fmt::format("turbines/{}/names", number));
  turbine::Files files;
  for (const std::string_view name : split_words(names, "/")) {
    files.emplace(name, checkpoint.text(fmt::format("turbines/{}/{}", number, files.size())));
  }
  return files;
}

/// The ground may differ, since the flow then follows the levels.
StoredMesh matching_mesh(const StateReader& checkpoint, const Case& definition) {
  const Location& where = definition.initial_checkpoint->where;
  require_solver(checkpoint, definition, where);
  const StoredMesh own = StoredMesh::of(definition.as<WindCase>().model);
  StoredMesh stored;
  checkpoint.load("mesh", stored);
  if (norm(stored.size - own.size) <= 1e-9 * norm(own.size)) return stored;
  throw InputError(
      where,
      fmt::format("initial.checkpoint is {:.6g} m large, and this case {:.6g} m",
                  fmt::join(stored.size.components, " x "), fmt::join(own.size.components, " x ")),
      "give both the same domain.size, in whole cells");
}

}  // namespace

void check_initial_checkpoint(const Case& definition) {
  matching_mesh(*open_checkpoint(definition.initial_checkpoint->find_file(), definition.solvers),
                definition);
}

void WindEngine::save_solver(StateWriter* writer) {
  const exec::Ranks& ranks = execution().ranks;
  wind::Controls controls = solver_.controls();
  ranks.on_root([&] {
    writer->store("controls", controls);
    writer->store("solver", solver_);
    writer->store("means", means_);
    const std::vector<std::string>& warnings = solver_.turbines().warnings.all();
    if (!warnings.empty())
      writer->add_text("warnings", fmt::format("{}", fmt::join(warnings, "\n")));
    note_inflow_used(inflow_, time(), *writer);
  });
  for (int n = 0; n < std::ssize(model().turbines); ++n) {
    const turbine::Files files = solver_.turbines().save(n);
    ranks.on_root([&] { save_turbine(files, n, *writer); });
  }
  for (int patch = 0; patch <= std::ssize(model().nests); ++patch)
    save_patch(solver_, patch, means_.samples() > 0, writer);
}

void WindEngine::load_solver(const StateReader& checkpoint) {
  require_same_inflow(definition(), inflow_, checkpoint);
  checkpoint.load("solver", solver_);
  wind::Controls controls;
  checkpoint.load("controls", controls);
  solver_.set_controls(controls);
  means_.clear();
  checkpoint.load("means", means_);
  for (int patch = 0; patch <= std::ssize(model().nests); ++patch)
    load_patch(solver_.subdomain(patch), patch, means_.samples() > 0, checkpoint);
  solver_.turbines().restore([&](int n) { return load_turbine(checkpoint, n); },
                             {checkpoint.file()});
  const std::string warnings = checkpoint.has("warnings") ? checkpoint.text("warnings") : "";
  for (const std::string_view warning : split_words(warnings, "\n")) {
    solver_.turbines().warnings.add(warning);
  }
  solver_.resume();
  inspected_step_ = -1;
  loaded_step_ = step();

  const std::int64_t from = definition().timing.average_from;
  if (from == means_.from || (from < step() && means_.from <= step())) return;
  means_.from = std::max(from, step());
  means_.clear();
  if (step() > 0) sample_if_due();
}

void WindEngine::take_over_solver(Engine& earlier) {
  require_unstarted(earlier);
  solver_.set_controls(dynamic_cast<WindEngine&>(earlier).solver_.controls());
}

void WindEngine::start_from(const Case::InitialCheckpoint& initial) {
  const auto file = open_checkpoint(initial.find_file(), definition().solvers);
  const StateReader& checkpoint = *file;
  const StoredMesh own = StoredMesh::of(model()), stored = matching_mesh(checkpoint, definition());
  lost_temperature_ = stored.has_temperature && !own.has_temperature;
  std::vector fields{Field::u, Field::v, Field::w};
  if (stored.has_temperature && own.has_temperature) fields.push_back(Field::temperature);
  for (int patch = 0; patch <= std::ssize(model().nests); ++patch) {
    const std::optional<int> twin = twin_of(StoredMesh::of(model(), patch), checkpoint);
    for (const Field field : fields) {
      const double offset = field == Field::temperature
                                ? stored.reference_temperature - own.reference_temperature
                                : 0;
      twin ? copy_field(checkpoint, *twin, field, solver_.subdomain(patch), offset)
           : interpolate_field(checkpoint, stored, field, solver_.subdomain(patch), offset);
    }
  }
  solver_.start();
}

}  // namespace wakeline
