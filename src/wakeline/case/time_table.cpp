#include "wakeline/case/time_table.hpp"

#include <algorithm>

#include "wakeline/case/column_table.hpp"

namespace wakeline::cases {

bool TimeTable::extends(const TimeTable& earlier) const {
  const auto starts_with = [](const std::vector<double>& now, const std::vector<double>& before) {
    return now.empty() == before.empty() && std::ranges::mismatch(now, before).in2 == before.end();
  };
  return starts_with(times, earlier.times) &&
         std::ranges::equal(columns, earlier.columns, starts_with);
}

TimeTable parse_time_table(std::string_view text, const std::string& file) {
  static const std::array<Quantity, 1 + Freedom::count> quantities{{
      {.names = {"time", "t"}, .units = {"s", "sec", "seconds"}, .rises = true},
      {{"offset_x", "x"}, metres},
      {{"offset_y", "y"}, metres},
      {{"angle"}, {"deg", "degrees", "degree", "°"}, radians(1)},
  }};
  std::optional<ColumnTable> table = parse_columns(text, file, quantities);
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
  return {std::move(columns[0]),
          {std::move(columns[1]), std::move(columns[2]), std::move(columns[3])},
          table->lines.front(),
          table->lines.back()};
}

}  // namespace wakeline::cases
