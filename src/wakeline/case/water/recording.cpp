#include "wakeline/case/water/recording.hpp"

#include <fmt/format.h>

#include "wakeline/case/column_table.hpp"
#include "wakeline/case/wording.hpp"

namespace wakeline::cases {
namespace {

struct EventColumn {
  enum { time, x, y, id, power, roll, azimuth, kind, count };
};

const std::array<Quantity, EventColumn::count>& event_quantities() {
  constexpr double nowhere = -1;
  static const Words share{"0 to 1", "0_to_1", "0_1", ""}, degrees{"degrees", "deg", "°"};
  static const std::array<Quantity, EventColumn::count> quantities{{
      {.names = {"time", "t"}, .units = {"s", "sec", "seconds"}, .multiples = {{"ms", 1e-3}}},
      {.names = {"x"}, .units = share, .blank = nowhere},
      {.names = {"y"}, .units = share, .blank = nowhere},
      {.names = {"id"}, .units = {"whole numbers"}, .blank = 0},
      {.names = {"power"}, .units = share, .blank = 1},
      {.names = {"roll"}, .units = degrees, .blank = 0},
      {.names = {"azimuth"}, .units = degrees, .blank = 0},
      {.names = {"event", "kind", "type"}, .units = {"text"}, .is_text = true},
  }};
  return quantities;
}

water::Event event_in(const ColumnTable& table, std::size_t row) {
  const auto value = [&](int column) {
    const std::vector<double>& values = table.numbers[column];
    return values.empty() ? event_quantities()[column].blank.value_or(0) : values[row];
  };
  const std::string kind = table.texts.empty() ? "" : lower_case(table.texts[row]);
  return {.kind = kind.empty() ? water::Event::Kind::pointer : water::Event::kind_named(kind),
          .id = value(EventColumn::id),
          .place = {value(EventColumn::x), value(EventColumn::y)},
          .power = value(EventColumn::power),
          .roll = value(EventColumn::roll),
          .azimuth = value(EventColumn::azimuth)};
}

}  // namespace

Recording read_recording(const InputReader::Input& input, double time_step,
                         std::vector<std::string>& warnings) {
  const std::optional<ColumnTable> table =
      parse_columns(input.contents, input.file, event_quantities(), BadRows::drop);
  const auto has = [&](int column) { return table->numbers[column].size() == table->lines.size(); };
  if (!table || !has(EventColumn::x) || !has(EventColumn::y)) {
    throw InputError({input.file, 1}, "there is no header with time, x and y",
                     "put one such as time,event,id,x,y,power above the events");
  }
  const std::string name = input.file.filename();
  if (const auto& first = table->first_dropped) {
    if (table->lines.empty()) throw InputError(*first);
    warnings.push_back(fmt::format(
        "rows of {} that cannot be read are dropped ({} in all), the first on line {}: {}", name,
        table->dropped, first->where().line, first->cause()));
  }
  if (!table->unread.empty()) {
    warnings.push_back(
        fmt::format("{} has columns that are not read: {}", name, fmt::join(table->unread, ", ")));
  }

  Recording recording{.dropped = table->dropped};
  for (std::size_t row = 0; row < table->lines.size(); ++row) {
    const double step = std::round(table->numbers[EventColumn::time][row] / time_step);
    if (step >= 0) {
      recording.events.push_back({std::llround(std::min(step, max_steps)), event_in(*table, row)});
    } else {
      ++recording.dropped;
    }
  }
  std::ranges::stable_sort(recording.events, {}, &water::RecordedEvent::step);
  return recording;
}

}  // namespace wakeline::cases
