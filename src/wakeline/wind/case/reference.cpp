// The manual's page on wind cases.
#include <fmt/format.h>

#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/wind_case.hpp"

namespace wakeline::cases {
namespace {

constexpr std::string_view page_on_wind = R"(# Wind case reference

{}
The keys of `solver = "wind"`. The [general rules](case-reference.md) for cases and `--set` apply, and
so do those for [tables](tables.md). z points up.
A formula may also use `z`, and `h` for the height of the ground under the point.
)";

std::string page_on_wind_limits() {
  return fmt::format(R"(
## Limits

| What | Limit |
| --- | --- |
| Turbines, planes | {}, {} |
| Cells along an axis | from 3 (1 if periodic) to {} |
| Boxes of finer cells, and their levels | {}, {} |
| A layout or curves file | {} MiB |
| A YAML file | {} MiB; with its aliases and includes, {} values nested {} deep |
| A map | {} MiB; for GeoTIFF and Surfer, {} values |
| A deck | {} files and {} MiB, nested {} deep |
| The ground | slopes up to {}, with a warning over {}; heights up to {} of the domain's |
| A rotor | at least {} cells across, with a warning under {}, or if it blocks over {:g} % of the flow |
)",
                     max_turbines, max_planes, max_cells_along_axis, max_refinements,
                     max_nest_levels, max_turbine_table_bytes / mebibyte, max_yaml_bytes / mebibyte,
                     max_yaml_values, max_yaml_nesting, max_map_bytes / mebibyte, max_raster_values,
                     max_deck_files, max_deck_bytes / mebibyte, max_nesting, max_slope, steep_slope,
                     max_ground_share, min_rotor_cells, coarse_rotor_cells, 100 * high_blockage);
}

}  // namespace

std::string wind_reference(const Schema& schema) {
  return reference_page(schema, page_on_wind) + page_on_wind_limits();
}

}  // namespace wakeline::cases
