#include "wakeline/lattice/case/boundaries.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/schema/domain.hpp"

namespace wakeline::cases {
namespace {

using lattice::Boundary;

Boundary::Type boundary_type(std::string_view name) {
  if (name == "wall") return Boundary::Type::wall;
  if (name == "slip") return Boundary::Type::slip;
  return name == "inlet" ? Boundary::Type::inlet : Boundary::Type::outlet;
}

/// The velocity across `side` of an inlet that is given by its speed and profile.
Formula inward_velocity(const Node& inlet, const Node& sides, Side side, const Grid3& grid) {
  const Node& speed = inlet.at("speed");
  std::string text = fmt::format("{}({})", side.high ? "-" : "", speed.formula().text());
  if (inlet.at("profile").text != "parabolic") return {text, speed.where()};
  const std::size_t uniform = text.size();
  for (const int along : axes_across(side.axis)) {
    const auto is_wall = [&](bool high) {
      const Node* end = sides.find(Side{along, high}.name());
      return end != nullptr && end->at("type").text == "wall";
    };
    if (dimensions_of(grid) == 2 ? along < 2 : is_wall(false) || is_wall(true))
      text += fmt::format(" * 4 * ({0} - ({2}))/{1} * (1 - ({0} - ({2}))/{1})", "xyz"[along],
                          grid.bounds().size()[along], grid.origin[along]);
  }
  if (text.size() == uniform) {
    throw InputError(inlet.at("profile").where(), inlet.path + " is parabolic, but meets no wall",
                     "give its speed as a formula in x, y and z");
  }
  return {text, speed.where()};
}

Boundary read_side(const Node& table, const Node& sides, Side side, const Grid3& grid) {
  Boundary boundary{.type = boundary_type(table.at("type").text)};
  if (const Node* scheme = table.find("scheme")) boundary.zou_he = scheme->text == "zou-he";
  if (const Node* pressure = table.find("pressure")) boundary.pressure = pressure->formula();
  if (const Node* ramp = table.find("ramp")) boundary.ramp = ramp->number;
  if (const Node* velocity = table.find("velocity")) boundary.velocity = velocity->vector_formula();
  if (table.find("speed") != nullptr) {
    boundary.velocity.components[side.axis] = inward_velocity(table, sides, side, grid);
  }
  return boundary;
}

void check_corners(const Node& table, const std::array<Boundary, 6>& boundaries) {
  for (int first = 0; first < 6; ++first) {
    for (int second = first / 2 * 2 + 2; second < 6; ++second) {
      const Side across = Side::numbered(first), along = Side::numbered(second);
      if (!boundaries[across.number()].zou_he || !boundaries[along.number()].zou_he) continue;
      throw InputError(
          blame({&table.at(along.name()).at("scheme"), &table.at(across.name()).at("scheme")}),
          fmt::format("{} and {} share a corner, which cannot obey two \"zou-he\" schemes",
                      across.name(), along.name()),
          "remove the scheme from one of them");
    }
  }
}

}  // namespace

std::array<Boundary, 6> read_boundaries(const Node& table, const Grid3& grid) {
  std::array<Boundary, 6> boundaries;
  for (int number = 0; number < std::ssize(boundaries); ++number) {
    const Side side = Side::numbered(number);
    if (side.axis == 2) refuse_in_a_plane(table, side.name(), grid);
    const Node* given = table_of_side(table, side, grid.periodic[side.axis]);
    if (given != nullptr) boundaries[number] = read_side(*given, table, side, grid);
  }
  check_corners(table, boundaries);
  return boundaries;
}

}  // namespace wakeline::cases
