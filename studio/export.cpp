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
