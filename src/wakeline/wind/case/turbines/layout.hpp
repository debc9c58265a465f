#pragma once

#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/table/column_table.hpp"
#include "wakeline/wind/case/site/coordinates.hpp"

/// What farm.layout gives, in any of its formats. All throw InputError.
namespace wakeline::cases {

struct Layout {
  /// A table of one or more turbines by name. Each entry is placed at its row of the file, and
  /// holds the turbine's east and north, and any hub_height, diameter, yaw and type of its own.
  Node rows;
  /// Of the places as the file gives them. With none, they are metres.
  std::optional<CoordinateSystem> crs;
  /// The YAML of the turbines that the file describes, by type. That of "" is for rows with none.
  std::map<std::string, Node> turbines;

  static Vec2 place_of(const Node& row) { return {row.at("east").number, row.at("north").number}; }
  /// The mean of the places. If they are `in_degrees`, they may lie on both sides of 180°.
  Vec2 middle(bool in_degrees = false) const;
  /// `placed` is a node that has the row's location.
  Node& add_row(const Node& placed, std::string name, Vec2 place);
};

const TableForm& layout_form();

struct LayoutTable : ColumnTable {
  bool is_in_degrees = false;  ///< its first two quantities are longitude and latitude
};

/// Of a table, which has one row or more. With both kinds of place, `prefers_degrees` decides.
LayoutTable parse_layout(std::string_view text, const std::string& file,
                         std::vector<std::string>& warnings, bool has_types = false,
                         bool prefers_degrees = false);

/// From a windIO wind farm or a FLORIS input. A `crs` stands in for the file's own.
Layout yaml_layout(const Node& root, std::optional<CoordinateSystem> crs,
                   std::vector<std::string>& warnings);

Layout read_layout(Node& farm, InputReader& inputs, std::vector<std::string>& warnings);

}  // namespace wakeline::cases
