#include "wakeline/schema/cuts.hpp"

#include "wakeline/schema/common_keys.hpp"

namespace wakeline::cases {
namespace {

constexpr int max_points_on_a_line = 4096, most_default_points = 1001;

}  // namespace

// clang-format off
std::vector<Key> cut_keys(const char* where_a_plane_lies) {
  return {
      {.pattern = "line", .fallback = "{}"},
      {.pattern = "line.*", .range = {0, max_lines},
       .description = "A row of points at which the mean and rms flow are kept."},
      {.pattern = "line.*.from", .type = Type::vector, .unit = "m", .required = true,
       .description = "Its first point."},
      {.pattern = "line.*.to", .type = Type::vector, .unit = "m", .required = true,
       .description = "Its last."},
      {.pattern = "line.*.points", .type = Type::integer,
       .absent = "one a cell of the finest level, up to 1001", .range = {2, max_points_on_a_line},
       .description = "How many it has."},

      {.pattern = "plane", .fallback = "{}"},
      {.pattern = "plane.*", .range = {0, max_planes},
       .description = "One layer of cells, written as a field with its means."},
      {.pattern = "plane.*.normal", .type = Type::choice, .required = true,
       .choices = {"x", "y", "z"}, .description = "The axis that it lies across."},
      {.pattern = "plane.*.at", .type = Type::number, .unit = "m", .required = true,
       .description = where_a_plane_lies},
  };
}
// clang-format on

OutputOptions::Line read_line(const Node& table, const Vec3& from, const Vec3& to, double spacing) {
  if (from == to)
    throw InputError(table.at("to").where(), table.path + " ends where it starts",
                     "move one of its ends, or use a probe");
  const double cells =
      std::clamp(std::round(norm(to - from) / spacing), 1.0, most_default_points - 1.0);
  return {table.key, from, to, int(table.number_or("points", cells + 1))};
}

}  // namespace wakeline::cases
