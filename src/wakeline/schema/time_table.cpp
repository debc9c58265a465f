#include "wakeline/schema/time_table.hpp"

#include <algorithm>

#include "wakeline/schema/table/column_table.hpp"

namespace wakeline::cases {

bool TimeTable::extends(const TimeTable& earlier) const {
  const auto starts_with = [](const std::vector<double>& now, const std::vector<double>& before) {
    return now.empty() == before.empty() && std::ranges::mismatch(now, before).in2 == before.end();
  };
  return starts_with(times, earlier.times) &&
         std::ranges::equal(columns, earlier.columns, starts_with);
}

const TableForm& time_form() {
  // Pitch and incidence are not aliases of the angle, since they usually count clockwise.
  static const TableForm form{
      .quantities = {{.names = {"time", "t"},
                      .aliases = {"timestamp", "elapsed", "elapsed_time", "seconds"},
                      .measure = Measure::time,
                      .order = Quantity::Order::rising},
                     {.names = {"offset_x", "x"},
                      .aliases = {"x_offset", "dx", "surge"},
                      .hints = {"*"},
                      .derived = {"velocity_x", "x_velocity", "vx", "ax"}},
                     {.names = {"offset_y", "y"},
                      .aliases = {"y_offset", "dy", "heave"},
                      .hints = {"*"},
                      .derived = {"velocity_y", "y_velocity", "vy", "ay", "z"}},
                     {.names = {"angle"},
                      .aliases = {"theta", "θ", "phi", "rotation", "rotation_angle", "rot", "rz"},
                      .measure = Measure::angle,
                      .hints = {"*"},
                      .derived = {"angular_velocity", "omega"}}},
      .unrelated = {"fx", "fy", "torque", "cd", "cl", "force", "drag", "lift", "moment", "error",
                    "std", "uncertainty", "frame", "step", "sample", "temperature", "pressure",
                    "voltage"}};
  return form;
}

TimeTable parse_time_table(std::string_view text, const std::string& file, int dimensions,
                           bool has_run) {
  TableForm form = time_form();
  if (dimensions == 3) {
    form.quantities[1 + Dof::y].derived.pop_back();
    form.quantities.push_back({.names = {"offset_z", "z"},
                               .aliases = {"z_offset", "dz"},
                               .hints = {"*"},
                               .derived = {"velocity_z", "z_velocity", "vz", "az"}});
  }
  for (Quantity& quantity : form.quantities) {
    if (has_run) quantity.hints.clear();
  }
  std::vector<std::string> warnings;
  std::optional<ColumnTable> table = parse_columns(text, file, form, warnings);
  if (!table) {
    throw InputError({file, 1},
                     "no line heads a time column and one of offset_x, offset_y or angle",
                     "put a header such as time,offset_x,offset_y,angle above the numbers");
  }
  if (table->lines.size() < 2) {
    throw InputError({file, table->lines.empty() ? 0 : table->lines.back()},
                     "the table has fewer than two rows",
                     "give rows from t = 0 to the end of the run");
  }
  auto& columns = table->numbers;
  columns.resize(1 + Dof::measured);
  for (double& angle : columns[1 + Dof::angle]) angle *= radians(1);
  return {
      std::move(columns[0]),
      {std::move(columns[1]), std::move(columns[2]), std::move(columns[3]), std::move(columns[4])},
      table->lines.front(),
      table->lines.back(),
      std::move(warnings)};
}

}  // namespace wakeline::cases
