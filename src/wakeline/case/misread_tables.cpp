#include "wakeline/case/misread_tables.hpp"

#include <fmt/format.h>

#include "wakeline/case/table/header.hpp"
#include "wakeline/case/time_table.hpp"
#include "wakeline/case/wind/curves.hpp"
#include "wakeline/case/wind/height_file.hpp"
#include "wakeline/case/wind/layout.hpp"
#include "wakeline/geometry/words.hpp"

namespace wakeline::cases {
namespace {

const TableForm* form_named_by(const std::string& key) {
  if (key.ends_with(".motion.path")) return &time_form();
  if (key == "farm.layout") return &layout_form();
  if (key == "terrain.path") return &heights_form();
  return key.starts_with("turbine.") || key == "farm.path" ? &curves_form() : nullptr;
}

bool was_read_alike(const TableHeader& header, const TableForm& form, std::size_t n) {
  const Quantity& quantity = form.quantities[n];
  if (!header.places[n] || quantity.measure == Measure::text) return true;
  if (form.is_positional) return header.places[n] == n && scale_of(header.units[n], quantity) == 1;
  return header.headings[*header.places[n]].is_one_of(quantity.names) &&
         !is_among(quantity.names[0], {"hub_height", "diameter", "yaw", "power_coefficient"});
}

}  // namespace

void require_tables_read_alike(const Case& now) {
  constexpr const char* remedy =
      "start again with --overwrite, or a new case from that flow with initial.checkpoint";
  if (now.is_lined_up_with_terrain) {
    throw InputError(
        {}, "the release that began this run did not line its layout up with its terrain", remedy);
  }
  for (const Setting& setting : now.settings) {
    const TableForm* form = setting.input ? form_named_by(setting.key) : nullptr;
    if (form == nullptr || (form == &curves_form() && now.wind_model().uses_openfast())) continue;
    const InputFile& input = now.inputs[*setting.input];
    std::vector<std::string> warnings;
    RowCursor rows{plain_text(input.contents, input.name)};
    const std::optional<TableHeader> header = take_header(rows, input.name, *form, warnings);
    for (std::size_t n = 0; header && n < form->quantities.size(); ++n) {
      if (was_read_alike(*header, *form, n)) continue;
      throw InputError(
          setting.where,
          fmt::format("the release that began this run did not read the {} in {} as it is meant",
                      form->quantities[n].names[0], input.name),
          remedy);
    }
  }
}

}  // namespace wakeline::cases
