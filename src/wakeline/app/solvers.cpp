#include "wakeline/app/solvers.hpp"

#include "wakeline/lattice/lattice.hpp"
#include "wakeline/water/water.hpp"
#include "wakeline/wind/wind.hpp"

namespace wakeline {

SolverList solvers() {
  using cases::Type;
  // clang-format off
  static cases::SchemaFamily family{.top_level = {
      {.pattern = "format", .type = Type::integer, .required = true, .range = {.low = 1},
       .description = "The version of the case format, which is 1."},
      {.pattern = "solver", .type = Type::choice, .required = true,
       .choices = {"lattice", "wind", "water"},
       .description = "The method: lattice Boltzmann, large-eddy simulation, or water for "
                      "display."},
      {.pattern = "precision", .type = Type::choice, .fallback = R"("float")",
       .choices = {"float", "double"},
       .description = "The floating-point type of the fields."}}};
  // clang-format on
  static const auto lattice = lattice_solver(family), wind = wind_solver(family),
                    water = water_solver(family);
  static const std::array all{lattice.get(), wind.get(), water.get()};
  return all;
}

Case read_case(const std::filesystem::path& file, const std::vector<std::string>& overrides,
               double memory) {
  return parse_case(read_source(file, overrides), memory);
}

Case parse_case(std::string_view text, const std::filesystem::path& file,
                const std::vector<std::string>& overrides, double memory,
                const std::optional<std::filesystem::path>& fence) {
  return compile_case(solvers(), {std::string(text), file, overrides}, memory, fence);
}

Case parse_case(CaseSource source, double memory) {
  return compile_case(solvers(), std::move(source), memory);
}

}  // namespace wakeline
