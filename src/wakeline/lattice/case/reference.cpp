// The manual's page on lattice cases.
#include <fmt/format.h>

#include "wakeline/geometry/limits.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/schema/cuts.hpp"

namespace wakeline::cases {
namespace {

constexpr std::string_view page_introduction = R"(# Case reference

{}
This page has the rules for all cases, and the keys of `solver = "lattice"`. Those of
[wind](wind-reference.md) and [water](water-reference.md) have their own pages, as do
[tables](tables.md) in CSV files.

A case is a TOML file in UTF-8 and SI units. Angles are in degrees, anticlockwise. Paths are relative
to the case file. Choices may be in any letter case; keys are in lower case. Named tables, such as
bodies, keep the order in which they are written.

A formula is text in quotes, in `x`, `y`, `z`, `t` and `pi`, with `+ - * / ^`, comparisons, `a ? b : c`
and functions such as `sin`, `exp`, `sqrt`, `min` and `max`: `"sin(pi * y / 0.41) * 1.5"`.

Every run saves its case as `case.toml`, with defaults and `--set` applied and its files copied to
`inputs/`. Running that file repeats the run.
)";

constexpr std::string_view page_on_overrides = R"(
## Changing a case with `--set`

```sh
wakeline run case.toml --set domain.cells=440 --set lattice.collision=bgk --set 'body.*.angle=5'
```

- `--set KEY=VALUE` takes a dotted key, whose parts may be in quotes, and a TOML value. It may add a
  key or replace a whole table. Arguments apply from left to right.
- Setting a key removes the keys that it excludes, such as `domain.spacing` for `domain.cells`.
- `*` stands for every name that has the rest of the key, written or as a fixed default. It is an
  error if none has.
- Shells strip quotes, so text and formulas need none: `body.foil.naca=0012`,
  `'domain.periodic=[x,y]'`, `'boundary.y_max={type=slip}'`.
)";

std::string page_on_limits() {
  std::string text = "\n## Limits\n\n| What | Limit |\n| --- | --- |\n";
  const auto row = [&](std::string_view what, const std::string& limit) {
    text += fmt::format("| {} | {} |\n", what, limit);
  };
  row("Case file", fmt::format("{} MiB, {} keys, nested {} deep", max_case_bytes / mebibyte,
                               max_keys, max_nesting));
  row("Bodies, probes, sensors, forces",
      fmt::format("{}, {}, {}, {}", max_bodies, max_probes, max_sensors, max_forces));
  row("Lines, planes", fmt::format("{}, {}", max_lines, max_planes));
  row("Jets",
      fmt::format("{} on a body, each at least {} cells wide", max_jets_on_a_body, min_slot_cells));
  row("NAME",
      fmt::format("{} bytes of letters (in quotes unless ASCII), digits, `_` and `#`, with `-`, "
                  "`.` or spaces only between them; no two that differ only in letter case",
                  max_name_bytes));
  row("SVG and airfoil files",
      fmt::format("{} MiB each; {} MiB in all, counting a file once for each size it is used at",
                  max_shape_file_bytes / mebibyte, max_total_shape_bytes / mebibyte));
  row("Time tables", fmt::format("{} MiB in all; the header within the first {} lines",
                                 max_total_table_bytes / mebibyte, max_title_lines));
  row("Meshes", fmt::format("{} GiB a file, and {} million triangles in all",
                            max_mesh_file_bytes >> 30, max_mesh_triangles / 1'000'000));
  row("Vertices", fmt::format("{} in a body, {} in all", max_vertices, max_total_vertices));
  row("Formula", fmt::format("{} characters; finite wherever it applies", Formula::max_length));
  row("Numbers",
      fmt::format("within ±{}; those above 0 are at least {}", max_magnitude, min_positive));
  row("Cells along an axis", fmt::format("from 3 (2 if periodic) to {}", max_cells_along_axis));
  row("Memory", "the least of the machine's, the control group's and `ulimit -v`");
  row("Steps", fmt::format("{:g}", max_steps));
  row("Relaxation time", fmt::format("from {} ({} with central moments, {} with cumulants in "
                                     "space) to {}; it is 0.5 + 3 ν `lattice.speed` / "
                                     "(`reference.speed` × spacing)",
                                     lattice::limits::min_relaxation_time,
                                     lattice::limits::min_central_relaxation_time,
                                     lattice::limits::min_cumulant_relaxation_time,
                                     lattice::limits::max_relaxation_time));
  row("A body's longest extent",
      fmt::format("at least {} cells, or {} if it moves, with a warning under {}", min_body_cells,
                  lattice::limits::min_moving_size, coarse_body_cells));
  row("A fixed body's place",
      "partly inside the domain; on a periodic axis, within one domain length of it");
  row("A moving body's place",
      "a few cells [clear](moving-bodies.md#contact) of the sides and of other bodies");
  row("A path's range and speed (the pivot's, plus spin × radius)",
      fmt::format("found at every step, or at {} steps spread over a longer run",
                  max_path_samples));
  row("A spring's natural period in vacuum", fmt::format("at least {} steps", min_period_steps));
  row("Speeds", fmt::format("a warning over {} cells a step; those of a moving body, a jet's peak "
                            "and `surface_velocity` must be under {}",
                            compressible_speed, lattice::limits::max_speed));
  row("An oscillation's frequency",
      fmt::format("a warning over {} of the lowest acoustic mode along the motion, unless an "
                  "outlet on that axis lets sound leave",
                  resonant_share));
  return text;
}

}  // namespace

std::string lattice_reference(const Schema& schema) {
  return reference_page(schema, page_introduction) + std::string(page_on_overrides) +
         page_on_limits();
}

}  // namespace wakeline::cases
