#include <fmt/format.h>

#include "wakeline/case/case.hpp"
#include "wakeline/case/schema.hpp"
#include "wakeline/case/wording.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline {
namespace cases {
namespace {

constexpr std::string_view page_origin =
    R"(<!-- Generated from the schemas and reference_page.cpp in src/wakeline/case. To refresh it, run the
     case_tests program with WAKELINE_UPDATE_DOCS=1. -->
)";

constexpr std::string_view page_on_wind = R"(# Wind case reference

{}
The keys of `solver = "wind"`. The [general rules](case-reference.md) for cases and `--set` apply, and
so do those for [tables](tables.md). z points up.
A formula may also use `z`, and `h` for the height of the ground under the point.
)";

constexpr std::string_view page_on_water = R"(# Water case reference

{}
The keys of `solver = "water"`. The [general rules](case-reference.md) for cases and `--set` apply, and
[the guide](water.md) explains the passes and the events.
)";

constexpr std::string_view page_introduction = R"(# Case reference

{}
This page has the rules for all cases, and the keys of `solver = "lattice"`. Those of
[wind](wind-reference.md) and [water](water-reference.md) have their own pages, as do
[tables](tables.md) in CSV files.

A case is a TOML file in UTF-8 and SI units. Angles are in degrees, anticlockwise. Paths are relative
to the case file. Choices may be in any letter case; keys are in lower case. Named tables, such as
bodies, keep the order in which they are written.

A formula is text in quotes, in `x`, `y`, `t` and `pi`, with `+ - * / ^`, comparisons, `a ? b : c`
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

std::string default_in_words(const Key& key) {
  if (!key.fallback.empty()) return fmt::format("`{}`", key.fallback);
  if (!key.required) return std::string(key.absent);
  Words instead = key.alternatives;
  std::erase_if(instead, [&](std::string_view name) {
    return !keys_named({.pattern = key.parent(), .schema = key.schema}, name).front()->required;
  });
  return instead.empty() ? "required" : "required, or " + listed(instead, "or", "`");
}

std::string page_row(const Key& key) {
  std::string name = fmt::format("`{}`", key.name());
  if (!key.when.key.empty()) name += fmt::format(" ({})", listed(key.when.values, "or"));

  std::string value = key.type_in_words();
  if (const std::string range = key.range_in_words(); !range.empty()) value += ", " + range;

  std::string meaning(key.description);
  if (!key.needs.empty()) meaning += fmt::format(" Needs `{}`.", key.needs);
  if (!key.required && !key.alternatives.empty()) {
    meaning += fmt::format(" Not with {}.", listed(key.alternatives, "or", "`"));
  }
  return fmt::format("| {} | {} | {} | {} | {} |\n", name, value, key.unit, default_in_words(key),
                     meaning);
}

std::string page_table(const Key& parent) {
  std::string table =
      "| Key | Value | Unit | Default | Meaning |\n| --- | --- | --- | --- | --- |\n";
  for (const Key* key : keys_in(parent)) {
    if (key->type != Type::table) table += page_row(*key);
  }
  return table;
}

std::string page_section(const Key& table) {
  std::string text(table.description);
  if (!table.choices.empty()) text += fmt::format(" SIDE is {}.", listed(table.choices, "or", "`"));
  return fmt::format("\n## `[{}]`\n\n{}\n\n{}", pattern_in_words(table.pattern), text,
                     page_table(table));
}

std::string page_on_keys(const Schema& schema) {
  std::string page = "\n## Top level\n\n" + page_table(schema.root);
  for (const Key& key : schema.keys) {
    if (key.type == Type::table && !key.description.empty()) page += page_section(key);
  }
  return page;
}

std::string page_on_wind_limits() {
  return fmt::format(R"(
## Limits

| What | Limit |
| --- | --- |
| Turbines, planes | {}, {} |
| Cells along an axis | from 3 (1 if periodic) to {} |
| A layout or curves file | {} MiB |
| A height file | {} MiB |
| A deck | {} files and {} MiB, nested {} deep |
| The ground | slopes up to {}, with a warning over {}; heights up to {} of the domain's |
| A rotor | at least {} cells across, with a warning under {}, or if it blocks over {:g} % of the flow |
)",
                     max_turbines, max_planes, max_cells_along_axis,
                     max_turbine_table_bytes / mebibyte, max_height_file_bytes / mebibyte,
                     max_deck_files, max_deck_bytes / mebibyte, max_nesting, max_slope, steep_slope,
                     max_ground_share, min_rotor_cells, coarse_rotor_cells, 100 * high_blockage);
}

std::string page_on_water_limits() {
  namespace limits = water::limits;
  return fmt::format(R"(
## Limits

| What | Limit |
| --- | --- |
| Cells along an axis | from {} to {}, each from {} to {} m across |
| The carrier | {} cells a step |
| Ripples | {} substeps in a step; {} sources at once, the oldest giving way |
| Rowers | {} |
| Events | {} a simulated second, in bursts of up to {}; more are dropped |
| Pointers, oars and pens | {} at once; the events of others are dropped |
| Power | more than {} counts as that |
| Drawing | {} strokes a step; up to {} wait their turn |
| A recording | {} MiB, with up to {} rows that cannot be read |
)",
                     limits::min_cells, limits::max_cells, limits::min_spacing, limits::max_spacing,
                     limits::max_carrier, limits::max_ripple_substeps, limits::max_ripples,
                     limits::max_rowers, limits::events_a_second, limits::event_burst,
                     limits::max_pointers, limits::max_power, limits::strokes_a_step,
                     limits::event_burst, max_recording_bytes / mebibyte, max_dropped_rows);
}

std::string page_on_limits() {
  std::string text = "\n## Limits\n\n| What | Limit |\n| --- | --- |\n";
  const auto row = [&](std::string_view what, const std::string& limit) {
    text += fmt::format("| {} | {} |\n", what, limit);
  };
  row("Case file", fmt::format("{} MiB, {} keys, nested {} deep", max_case_bytes / mebibyte,
                               max_keys, max_nesting));
  row("Bodies, probes, sensors, forces",
      fmt::format("{}, {}, {}, {}", max_bodies, max_probes, max_sensors, max_forces));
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
  row("Vertices", fmt::format("{} in a body, {} in all", max_vertices, max_total_vertices));
  row("Formula", fmt::format("{} characters; finite wherever it applies", Formula::max_length));
  row("Numbers",
      fmt::format("within ±{}; those above 0 are at least {}", max_magnitude, min_positive));
  row("Cells along an axis", fmt::format("from 3 (2 if periodic) to {}", max_cells_along_axis));
  row("Memory", "the least of the machine's, the control group's and `ulimit -v`");
  row("Steps", fmt::format("{:g}", max_steps));
  row("Relaxation time",
      fmt::format("from {} ({} with central moments) to {}; it is 0.5 + 3 ν `lattice.speed` / "
                  "(`reference.speed` × spacing)",
                  lattice::limits::min_relaxation_time,
                  lattice::limits::min_central_relaxation_time,
                  lattice::limits::max_relaxation_time));
  row("A body's longest extent",
      fmt::format("at least {} cells, or {} if it moves, with a warning under {}", min_body_cells,
                  lattice::limits::min_moving_size, coarse_body_cells));
  row("A fixed body's place",
      "partly inside the domain; on a periodic axis, within one domain length of it");
  row("A moving body's place",
      fmt::format("the convex hull of all it can sweep, with each freedom anywhere in its range, "
                  "stays {} cells from the domain's edges (periodic too), other bodies and their "
                  "hulls, sensors and forces; probes may lie in it",
                  lattice::limits::band_margin));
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
}  // namespace cases

std::string case_reference() {
  using namespace cases;
  return fmt::format("{}{}{}{}", fmt::format(page_introduction, page_origin),
                     page_on_keys(lattice_schema()), page_on_overrides, page_on_limits());
}

std::string wind_reference() {
  using namespace cases;
  return fmt::format(page_on_wind, page_origin) + page_on_keys(wind_schema()) +
         page_on_wind_limits();
}

std::string water_reference() {
  using namespace cases;
  return fmt::format(page_on_water, page_origin) + page_on_keys(water_schema()) +
         page_on_water_limits();
}

}  // namespace wakeline
