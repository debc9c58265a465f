#include "wakeline/studio/subject.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/output/output_file.hpp"

namespace wakeline::studio {

void Subject::write_csv(const std::filesystem::path& file, const View& view) {
  const Grid2 grid = plane(view);
  const Samples samples = sample(view, {{0, 0}, grid.cells, 1});
  OutputFile out(file);
  std::string line = fmt::format("{}", fmt::join(axes(view), ","));
  for (const Samples::Field& field : samples.fields) line += fmt::format(",{}", field.name);
  out.write(line + '\n');
  samples.window.for_each([&](Cell2 cell, std::size_t n) {
    line = fmt::format("{:.9g}", fmt::join(grid.center(cell).components, ","));
    for (const Samples::Field& field : samples.fields) line += fmt::format(",{}", field.values[n]);
    out.write(line + '\n');
  });
  out.close();
}

std::unique_ptr<Subject> make_subject(Engine& engine) {
  if (engine.definition().is_water()) return make_water_subject(engine);
  return engine.definition().is_wind() ? make_wind_subject(engine) : make_lattice_subject(engine);
}

}  // namespace wakeline::studio
