// Farms as windIO's plant schema and FLORIS's main input describe them.
#include <fmt/format.h>

#include "wakeline/wind/case/turbines/layout.hpp"
#include "wakeline/wind/case/turbines/yaml.hpp"

namespace wakeline::cases {
namespace {

/// `names` may be null, and the turbines are then numbered from 1.
void add_yaml_rows(const Node& east, const Node& north, const Node* names, Layout& layout) {
  const std::vector<double> eastings = yaml_numbers(east), northings = yaml_numbers(north);
  require_paired(north, east);
  if (names != nullptr) require_paired(*names, east);
  for (std::size_t n = 0; n < eastings.size(); ++n) {
    layout.add_row(east.children[n],
                   names != nullptr ? names->children[n].text : std::to_string(n + 1),
                   {eastings[n], northings[n]});
  }
}

/// `layouts` is one layout, or a list of them, or a mapping of them by name.
const Node& first_windio_layout(const Node& layouts, std::vector<std::string>& warnings) {
  if (layouts.children.empty() || yaml_entry(layouts, "coordinates") != nullptr) return layouts;
  if (layouts.children.size() > 1) {
    warn_of_table(layouts.where().file,
                  fmt::format("only the first of its {} layouts is read", layouts.children.size()),
                  warnings);
  }
  return layouts.children.front();
}

void read_windio_farm(const Node& farm, Layout& layout, std::vector<std::string>& warnings) {
  const Node& chosen = first_windio_layout(required_yaml_entry(farm, "layouts"), warnings);
  const Node& coordinates = required_yaml_entry(chosen, "coordinates");
  const Node& east = required_yaml_entry(coordinates, "x");
  add_yaml_rows(east, required_yaml_entry(coordinates, "y"),
                yaml_entry(chosen, "turbine_identifiers"), layout);
  if (const Node* crs = yaml_entry(coordinates, "crs"); crs != nullptr && !layout.crs)
    layout.crs.emplace(crs->text, crs->where());

  for (const char* key : {"turbine", "turbines"}) {
    if (const Node* turbine = yaml_entry(farm, key)) layout.turbines[""] = *turbine;
  }
  if (const Node* types = yaml_entry(chosen, "turbine_types")) {
    require_paired(*types, east);
    for (std::size_t n = 0; n < east.children.size(); ++n)
      layout.rows.children[n].set_text("type", types->children[n].text);
  }
  const Node* described = yaml_entry(farm, "turbine_types");
  for (std::size_t n = 0; described != nullptr && n < described->children.size(); ++n) {
    const Node& turbine = described->children[n];
    layout.turbines[turbine.key.empty() ? std::to_string(n) : turbine.key] = turbine;
  }
}

/// turbine_type has one entry for all turbines, or one for each: a name in FLORIS's library, or
/// the turbine itself.
void read_floris_farm(const Node& farm, Layout& layout) {
  const Node& east = required_yaml_entry(farm, "layout_x");
  add_yaml_rows(east, required_yaml_entry(farm, "layout_y"), nullptr, layout);
  const Node* types = yaml_entry(farm, "turbine_type");
  if (types == nullptr) return;
  const bool is_shared = types->children.size() == 1;
  if (!is_shared) require_paired(*types, east);
  for (std::size_t n = 0; n < east.children.size(); ++n) {
    const Node& type = types->children[is_shared ? 0 : n];
    const bool is_described = type.kind == Node::Kind::table;
    const std::string& name =
        (is_described ? required_yaml_entry(type, "turbine_type") : type).text;
    layout.rows.children[n].set_text("type", name);
    if (is_described) layout.turbines.try_emplace(name, type);
  }
}

}  // namespace

Layout yaml_layout(const Node& root, std::optional<CoordinateSystem> crs,
                   std::vector<std::string>& warnings) {
  Layout layout{.rows = root.derived(Node::Kind::table), .crs = std::move(crs)};
  if (const Node* floris = yaml_entry(root, "farm")) {
    read_floris_farm(*floris, layout);
  } else if (const Node* of_a_system = yaml_entry(root, "wind_farm")) {
    read_windio_farm(*of_a_system, layout, warnings);
  } else if (yaml_entry(root, "layouts") != nullptr) {
    read_windio_farm(root, layout, warnings);
  } else {
    throw InputError(root.where(), "this has neither windIO's layouts nor FLORIS's farm",
                     "give the farm's file; a turbine's goes in farm.path");
  }
  return layout;
}

}  // namespace wakeline::cases
