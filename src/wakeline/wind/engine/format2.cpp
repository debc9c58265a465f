// The wind's share of the migration of checkpoints of format 2.
#include <fmt/format.h>

#include "wakeline/core/words.hpp"
#include "wakeline/run/format2.hpp"
#include "wakeline/wind/case/site/text_raster.hpp"
#include "wakeline/wind/case/turbines/curves.hpp"
#include "wakeline/wind/case/turbines/layout.hpp"
#include "wakeline/wind/engine/wind_engine.hpp"

namespace wakeline {
namespace {

constexpr const char* old_loads =
    "thrust torque power rotor_speed sampled_speed free_speed correction force*3";

/// A rotor's state was one of its turbine's files. A prescribed disk had none.
void name_rotor(Format2& checkpoint, std::size_t turbine) {
  const auto entry = [&](const auto& name) { return fmt::format("turbines/{}/{}", turbine, name); };
  const std::string names = checkpoint.text(entry("names"));
  const std::vector<std::string_view> files = split_words(names, "/");
  const std::vector<double> numbers = turbine::doubles_in(
      checkpoint.text(entry(std::ranges::find(files, ".wakeline-rotor") - files.begin())));
  if (numbers.empty()) return;
  turbine::Files added;
  turbine::add_rotor_values(
      Format2::named(numbers, fmt::format("loads({}) line*(corrections[*3])", old_loads)), added);
  std::string& all_names = checkpoint.texts[entry("names")] = names;
  for (std::size_t index = files.size(); const auto& [name, contents] : added) {
    all_names += name + '/';
    checkpoint.texts[entry(index++)] = contents;
  }
}

class WindMigration final : public Migration {
 public:
  void name_values(Format2& checkpoint) const override {
    checkpoint.name("controls", "yaws[[*1]] accelerations[[*3]]");
    checkpoint.name("mesh", "cells*3 size*3 levels[*1] has_temperature reference_temperature");
    checkpoint.name("averages", Format2::averages());
    checkpoint.name("means", fmt::format("samples profile_sums[*1] wake_speeds[{}]",
                                         Format2::statistics))["from"] =
        checkpoint.numbers("means_from");
    const NamedValues& solver = checkpoint.name(
        "solver",
        fmt::format(
            "readings(step farm(loads[{0}] source*3) probes[{1}] sensors[{1}]) sides(outlet*[*1])",
            old_loads, "velocity*3 pressure temperature"));
    for (std::size_t n = 0; n < std::size_t(solver.at("readings.farm.loads").front()); ++n)
      name_rotor(checkpoint, n);
  }

  void require_read_alike(const Case& now) const override {
    const auto& given = now.as<WindCase>();
    if (given.is_lined_up_with_terrain) {
      throw InputError(
          {}, "the release that began this run did not line its layout up with its terrain",
          remedy);
    }
    for (const Setting& path : now.settings) {
      if (!path.input) continue;
      if (path.key == "farm.layout") require_table_alike(now, path, cases::layout_form());
      if (path.key == "terrain.path") require_table_alike(now, path, cases::heights_form());
      if ((path.key.starts_with("turbine.") || path.key == "farm.path") &&
          !given.model.uses_openfast())
        require_table_alike(now, path, cases::curves_form());
    }
  }
};

}  // namespace

const Migration& wind_migration() {
  static const WindMigration migration;
  return migration;
}

}  // namespace wakeline
