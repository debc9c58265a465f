#include "wakeline/case/wind/layout.hpp"

#include <fmt/format.h>

#include <numeric>

#include "wakeline/case/column_table.hpp"

namespace wakeline::cases {

Node read_layout(Node& farm, InputReader& inputs, Vec2 default_center,
                 std::vector<std::string>& warnings) {
  static const std::array<Quantity, 3> quantities{{
      {{"east", "easting", "x"}, metres},
      {{"north", "northing", "y"}, metres},
      {.names = {"name", "turbine", "id", "turbine_id", "turbine_name", "label"},
       .units = {"text"},
       .is_text = true},
  }};
  const InputReader::Input input = inputs.read(farm.at("layout"), max_turbine_table_bytes);
  const std::optional<ColumnTable> table = parse_columns(input.contents, input.file, quantities);
  if (!table || table->numbers[1].empty()) {
    throw InputError({input.file, 1}, "there are no rows under a header with east and north",
                     "put a header such as name,east,north above the turbines");
  }
  if (!table->unread.empty()) {
    warnings.push_back(fmt::format("{} gives only names and places; {} is not read",
                                   input.file.filename().string(), fmt::join(table->unread, ", ")));
  }
  const std::vector<double>&east = table->numbers[0], &north = table->numbers[1];
  const auto mean = [](const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
  };
  const Vec2 middle{mean(east), mean(north)};
  const Vec2 center = farm.find("center") != nullptr ? farm.at("center").vector() : default_center;
  const double turn = radians(farm.at("wind_from").number - 270);

  Node layout{.source = std::make_shared<const Source>(Source{input.file})};
  for (std::size_t row = 0; row < east.size(); ++row) {
    layout.position.line = table->lines[row];
    Node entry = layout.derived(Node::Kind::table);
    entry.key = table->texts.empty() ? std::to_string(row + 1) : table->texts[row];
    entry.path = fmt::format("turbine {}", entry.key);
    const Vec2 place = center + rotated(Vec2{east[row], north[row]} - middle, turn);
    entry.set_number("x", place.x());
    entry.set_number("y", place.y());
    layout.children.push_back(std::move(entry));
  }
  return layout;
}

}  // namespace wakeline::cases
