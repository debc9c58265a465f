#include "wakeline/water/case/recording.hpp"

#include <fmt/format.h>

#include "wakeline/schema/table/column_table.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/water/event_queue.hpp"

namespace wakeline::cases {
namespace {

struct EventColumn {
  enum { time, x, y, id, power, roll, azimuth, kind, width, height };
};

const TableForm& events_form() {
  constexpr double nowhere = -1;
  static const TableForm form{
      .quantities = {{.names = {"time", "t"},
                      .aliases = {"timestamp", "elapsed", "elapsed_time", "seconds"},
                      .measure = Measure::time},
                     {.names = {"x"}, .measure = Measure::ratio, .blank = nowhere},
                     {.names = {"y"}, .measure = Measure::ratio, .blank = nowhere},
                     {.names = {"id"},
                      .aliases = {"pointer_id", "track_id", "touch_id"},
                      .measure = Measure::ratio,
                      .blank = 0},
                     {.names = {"power"}, .measure = Measure::ratio, .blank = 1},
                     {.names = {"roll"}, .measure = Measure::angle, .blank = 0},
                     {.names = {"azimuth"}, .measure = Measure::angle, .blank = 0},
                     {.names = {"event", "kind", "type"}, .measure = Measure::text},
                     {.names = {"width"}, .blank = 0},
                     {.names = {"height"}, .blank = 0}},
      .drops_bad_rows = true};
  return form;
}

/// A tracker may log sizes in units of its own, which only a blob would need.
TableForm form_without_sizes() {
  TableForm form = events_form();
  form.quantities.erase(form.quantities.begin() + EventColumn::width, form.quantities.end());
  form.quantities[EventColumn::x].derived = {"width", "height"};
  return form;
}

std::optional<ColumnTable> parse_events(const InputReader::Input& input,
                                        std::vector<std::string>& warnings) {
  std::vector<std::string> without_sizes = warnings;
  std::optional<ColumnTable> table =
      parse_columns(input.contents, input.file, form_without_sizes(), without_sizes);
  if (table && std::ranges::any_of(table->texts, [](const std::string& kind) {
        return lower_case(kind) == "blob";
      }))
    return parse_columns(input.contents, input.file, events_form(), warnings);
  warnings = std::move(without_sizes);
  return table;
}

water::Event event_in(const ColumnTable& table, std::size_t row) {
  const auto value = [&](int column) {
    const std::vector<double>& values = table.numbers[column];
    return values.empty() ? events_form().quantities[column].blank.value_or(0) : values[row];
  };
  const std::string name = table.texts.empty() ? "" : lower_case(table.texts[row]);
  const auto kind = name.empty() ? water::Event::Kind::pointer : water::Event::kind_named(name);
  const bool is_blob = kind == water::Event::Kind::blob;
  return {.kind = kind,
          .id = value(EventColumn::id),
          .place = {value(EventColumn::x), value(EventColumn::y)},
          .power = value(EventColumn::power),
          .roll = value(EventColumn::roll),
          .azimuth = value(EventColumn::azimuth),
          .size = is_blob ? Vec2{value(EventColumn::width), value(EventColumn::height)} : Vec2{}};
}

/// Why the water will not act on an event of that step, or nothing if it will.
std::string_view flaw_of(const water::Event& event, double step) {
  if (step < 0) return "its time is negative";
  return water::flaw_of(event).value_or(water::Flaw{}).why;
}

}  // namespace

Recording read_recording(const InputReader::Input& input, double time_step,
                         std::vector<std::string>& warnings) {
  const std::optional<ColumnTable> table = parse_events(input, warnings);
  const auto has = [&](int column) { return table->numbers[column].size() == table->lines.size(); };
  if (!table || !has(EventColumn::x) || !has(EventColumn::y)) {
    throw InputError({input.file, 1}, "there is no header with time, x and y",
                     "put one such as time,event,id,x,y,power above the events");
  }

  Recording recording{.dropped = table->dropped};
  int flawed = 0;
  std::string first_flaw;
  for (std::size_t row = 0; row < table->lines.size(); ++row) {
    const double step = std::round(table->numbers[EventColumn::time][row] / time_step);
    const water::Event event = event_in(*table, row);
    if (const std::string_view flaw = flaw_of(event, step); !flaw.empty() && flawed++ == 0)
      first_flaw = fmt::format("line {}: {}", table->lines[row], flaw);
    // The solver counts the other flaws, as it does those of live events.
    if (step >= 0) {
      recording.events.push_back({std::llround(std::min(step, max_steps)), event});
    } else {
      ++recording.dropped;
    }
  }
  if (flawed > 0) {
    warn_of_table(
        input.file,
        fmt::format("some rows have no effect ({} in all), the first on {}", flawed, first_flaw),
        warnings);
  }
  std::ranges::stable_sort(recording.events, {}, &water::RecordedEvent::step);
  return recording;
}

}  // namespace wakeline::cases
