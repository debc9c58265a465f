#include "wakeline/studio/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/io/vtk.hpp"
#include "wakeline/run/field_files.hpp"

namespace wakeline::studio {

std::filesystem::path export_vtk(const Engine& engine, std::filesystem::path stem) {
  const std::unique_ptr<FieldSet> scene = engine.fields().on_scene();
  const CellGrid grid = (scene ? *scene : engine.fields()).grid();
  write_fields(engine, {.box = grid.cells,
                        .fields = scene.get(),
                        .vtk = stem.replace_extension(VtkWriter::extension(grid))});
  return stem;
}

std::filesystem::path export_patches(const Engine& engine, ResultsFolder& folder) {
  const std::vector<Patch> patches = engine.fields().patches();
  const CellGrid root = engine.fields().grid();
  std::vector<std::string> files;
  for (int n = 0; n < std::ssize(patches); ++n) {
    const std::unique_ptr<FieldSet> fields = engine.fields().on_patch(n);
    files.push_back(fmt::format("flow.{}.{}", n, VtkWriter::extension(root)));
    write_fields(engine, {.box = fields->grid().cells,
                          .fields = fields.get(),
                          .as_cells = root.is_even,
                          .vtk = folder.claim(files.back())});
  }
  std::filesystem::path index = folder.claim(fmt::format("flow.{}", patch_index_extension(root)));
  write_patch_index(index, root, patches, files);
  return index;
}

void export_csv(const Engine& engine, const Cut& cut, const std::filesystem::path& file) {
  const std::unique_ptr<FieldSet> scene = engine.fields().on_scene();
  const FieldSet& fields = scene ? *scene : engine.fields();
  if (fields.has(OutputField::Kind::mask))  // or else solids are marked by NaN

    return write_fields(engine, {.box = fields.grid().cells, .fields = &fields, .csv = file});
  const Grid2 grid = fields.cells_of(cut);
  const Window window{{0, 0}, grid.cells};
  const std::vector<SampledField> samples = fields.sample(cut, window);
  OutputFile out(file);
  std::string line = fmt::format("{},{}", "xyz"[cut.across()], "xyz"[cut.upward()]);
  for (const SampledField& field : samples) line += ',' + field.name;
  out.write(line + '\n');
  window.for_each([&](Cell2 cell, std::size_t n) {
    line = fmt::format("{:.9g}", fmt::join(grid.center(cell).components, ","));
    for (const SampledField& field : samples) line += fmt::format(",{}", field.values[n]);
    out.write(line + '\n');
  });
  out.close();
}

}  // namespace wakeline::studio
