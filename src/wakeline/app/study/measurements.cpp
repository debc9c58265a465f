#include "wakeline/app/study/measurements.hpp"

#include "wakeline/core/frequency.hpp"
#include "wakeline/core/short_average.hpp"
#include "wakeline/io/series_reader.hpp"

namespace wakeline::study {
namespace {

/// The averaging window, in parts that should each give the same statistics.
struct Parts {
  std::vector<double> starts;
  double end;

  double length() const { return end - starts.front(); }
};

/// The longest, in seconds, with which any body's lift or motion repeats; or 0.
double period_of(const Json& summary) {
  double longest = 0;
  const Json& setup = summary.at("setup");
  for (const Json& body : summary.value("bodies", Json::object())) {
    const double per_strouhal =
        setup.at("reference_speed").get<double>() / setup.at("reference_length").get<double>();
    for (const std::string key : {"strouhal", "frequency_x", "frequency_y", "frequency_angle"}) {
      if (const std::optional<double> value = Place{{key}}.in(body))
        longest = std::max(longest, 1 / (*value * (key == "strouhal" ? per_strouhal : 1)));
    }
  }
  return longest;
}

Parts parts_of(const Json& summary, bool stopped_when_steady) {
  constexpr int most_parts = 6, quiet_steps = 2048;
  const double end = summary.at("time"), time_step = summary.at("setup").at("time_step");
  const double start = stopped_when_steady ? end - quiet_steps * time_step
                                           : summary.at("setup").at("average_from").get<double>();
  double period = stopped_when_steady ? 0 : period_of(summary);
  double cycles = period > 0 ? std::floor((end - start) / period + 0.02) : 0;
  if (cycles < 3) {
    cycles = most_parts;
    period = (end - start) / cycles;
  }
  Parts parts{{}, end};
  const int count = int(std::min<double>(cycles, most_parts));
  for (int part = count; part > 0; --part)
    parts.starts.push_back(end - period * std::round(cycles * part / count) + time_step / 2);
  return parts;
}

/// The statistics of a signal over the window, and over each of its parts.
struct Samples {
  using Read = double (Statistics::*)() const;

  Statistics whole;
  std::vector<Statistics> parts;

  void add(std::size_t part, double value) {
    whole.add(value);
    parts[part].add(value);
  }

  Statistics over_parts(Read read) const {
    Statistics values;
    for (const Statistics& part : parts) {
      if (part.count() > 0) values.add((part.*read)());
    }
    return values;
  }

  /// Student's interval from the parts or, if it is more, how far the last has drifted.
  Measurement averaged(Read read) const {
    constexpr std::array student{12.706, 4.303, 3.182, 2.776, 2.571};
    const Statistics values = over_parts(read);
    const double value = (whole.*read)();
    if (values.count() < 2) return {value, std::abs(value)};
    const double interval = student.at(values.count() - 2) * values.standard_deviation() /
                            std::sqrt(double(values.count() - 1));
    return {value, std::max(interval, std::abs(values.last() - value))};
  }

  Measurement extreme(Read read) const {
    const Statistics values = over_parts(read);
    return {(whole.*read)(), values.max() - values.min()};
  }
};

/// One column of a series over the window.
class Column {
 public:
  explicit Column(const Parts& parts)
      : window_(parts), raw_{{}, std::vector<Statistics>(parts.starts.size())}, smoothed_(raw_) {}

  /// The spread and the extremes are then those of a short average over that many rows.
  void smooth_over(double rows) { short_average_.emplace(rows); }

  void add(double time, double value) {
    const auto part = std::ranges::upper_bound(window_.starts, time) - window_.starts.begin();
    if (part == 0) return;
    raw_.add(part - 1, value);
    if (const auto mean = short_average_ ? short_average_->add(value) : std::nullopt)
      smoothed_.add(part - 1, *mean);
    const double share = (time - window_.starts.front()) / window_.length();
    if (share < 0.75) early_.add(value);
    if (share > 0.25) late_.add(value);
  }

  /// By its name in a summary.
  std::optional<Measurement> statistic(std::string_view name) const {
    if (raw_.whole.count() == 0) return std::nullopt;
    const Samples& swing = smoothed_.whole.count() > 0 ? smoothed_ : raw_;
    if (name == "mean") return raw_.averaged(&Statistics::mean);
    if (name == "std") return swing.averaged(&Statistics::standard_deviation);
    if (name == "min") return swing.extreme(&Statistics::min);
    if (name == "max") return swing.extreme(&Statistics::max);
    if (name == "last") return Measurement{raw_.whole.last(), raw_.whole.max() - raw_.whole.min()};
    return std::nullopt;
  }

  double spread() const { return raw_.whole.standard_deviation(); }

  Measurement amplitude() const {
    const Measurement low = raw_.extreme(&Statistics::min), high = raw_.extreme(&Statistics::max);
    return {(high.value - low.value) / 2, (high.error + low.error) / 2};
  }

  /// The share by which its frequency changes over the window; all of it, if that is too short.
  double frequency_drift() const {
    const auto early = early_.frequency(0), late = late_.frequency(0);
    return early && late ? 4 * std::abs(*late / *early - 1) : 1;
  }

 private:
  const Parts& window_;
  Samples raw_, smoothed_;
  std::optional<ShortAverage> short_average_;
  FrequencyMeter early_, late_;
};

using Columns = std::map<std::string, Column>;

/// In seconds, on average.
double row_interval(const std::filesystem::path& file, std::size_t columns) {
  Statistics times;
  read_series(file, columns, [&](std::span<const double> row) { times.add(row.front()); });
  return (times.max() - times.min()) / double(std::max<std::int64_t>(times.count() - 1, 1));
}

/// `short_window` is that of a moving body's loads, in seconds.
Columns read_columns(const std::filesystem::path& file, const Parts& parts,
                     std::optional<double> short_window) {
  const std::vector<std::string> names = read_column_names(file);
  Columns columns;
  std::vector<Column*> in_order;
  in_order.reserve(names.size());
  for (const std::string& name : names)
    in_order.push_back(&columns.emplace(name, parts).first->second);
  if (short_window) {
    const double rows = *short_window / row_interval(file, names.size());
    for (const char* load : {"fx", "fy", "fz", "torque", "torque_x", "torque_y", "torque_z",
                             "thrust", "cd", "cl", "cs"}) {
      if (rows >= ShortAverage().window() && columns.contains(load))
        columns.at(load).smooth_over(rows);
    }
  }
  read_series(file, names.size(), [&](std::span<const double> row) {
    for (std::size_t n = 1; n < row.size(); ++n) in_order[n]->add(row.front(), row[n]);
  });
  return columns;
}

std::filesystem::path series_with(const Place& place) {
  if (place.keys[0] == "flow") return "monitor.csv";
  if (place.keys[0] == "farm") return "farm.csv";
  return std::filesystem::path(place.keys[0]) / (place.keys[1] + ".csv");
}

/// The one that gives a body's Strouhal number.
const Column& liveliest_lift(const Columns& columns) {
  const Column& lift = columns.at("cl");
  const auto side = columns.find("cs");
  return side != columns.end() && side->second.spread() > lift.spread() ? side->second : lift;
}

std::optional<Measurement> measure_one(const Place& place, double value, const Columns& columns) {
  const std::string& last = place.keys.back();
  const auto of_freedom = [&]() -> const Column& {
    const std::string freedom = last.substr(last.find('_') + 1);
    return columns.at(freedom == "angle" ? freedom : "offset_" + freedom);
  };
  if (last == "strouhal")
    return Measurement{value, value * liveliest_lift(columns).frequency_drift()};
  if (last.starts_with("frequency_"))
    return Measurement{value, value * of_freedom().frequency_drift()};
  if (last.starts_with("amplitude_")) return of_freedom().amplitude();
  const auto column = columns.find(place.keys.end()[-2]);
  return column == columns.end() ? std::nullopt : column->second.statistic(last);
}

/// A run that was stored without mean fields and then resumed has them only for its last steps.
bool has_mean_fields(const Json& summary) {
  const double start = summary.at("setup").at("average_from"), end = summary.at("time");
  const double first = Place{{"setup", "sampled_from"}}.in(summary).value_or(INFINITY);
  return first <= (start + end) / 2;
}

/// A result that the series has no column for keeps the summary's value. It is taken to be as
/// uncertain as the mean load or power that it is a part of, or follows from.
std::optional<Measurement> measure_derived(const Place& place, double value, const Json& summary) {
  const auto error_of = [&](const char* mean) {
    return Place{{"ci95", place.keys[0], place.keys[1], mean}}.in(summary).value_or(0);
  };
  const auto share_of = [&](const char* mean) {
    const double whole =
        Place{{place.keys[0], place.keys[1], mean, "mean"}}.in(summary).value_or(0);
    return whole == 0 ? 0 : std::abs(error_of(mean) / whole);
  };
  const std::string& last = place.keys.back();
  if (last == "efficiency" || (last == "mean" && place.keys[2] == "power_coefficient"))
    return Measurement{value, std::abs(value) * share_of("power")};
  if (last == "mean") return Measurement{value, place.interval().in(summary).value_or(0)};
  if (!has_mean_fields(summary)) return std::nullopt;
  if (last == "cd_pressure" || last == "cd_friction") return Measurement{value, error_of("cd")};
  if (last == "recirculation_length") return Measurement{value, value * share_of("cd")};
  return std::nullopt;
}

}  // namespace

std::map<Place, Measurement> measure(const Json& summary, const std::filesystem::path& folder,
                                     bool stopped_when_steady) {
  const Parts parts = parts_of(summary, stopped_when_steady);
  std::map<Place, Measurement> measurements;
  std::filesystem::path file;
  Columns columns;
  for (const Place& place : places_in(summary)) {
    const std::optional<double> value = place.in(summary);
    if (!value) continue;
    const Place short_window{{place.keys[0], place.keys[1], "short_average", "window"}};
    if (std::exchange(file, series_with(place)) != series_with(place))
      columns = read_columns(folder / file, parts, short_window.in(summary));
    std::optional<Measurement> measurement = measure_one(place, *value, columns);
    if (!measurement && place.keys[0] == "bodies")
      measurement = measure_derived(place, *value, summary);
    if (place == Place{{"farm", "efficiency"}}) {
      // It is taken to be as uncertain as the power.
      const std::optional<Measurement> power = measure_one({{"farm", "power", "mean"}}, 0, columns);
      if (power && power->value != 0)
        measurement = Measurement{*value, std::abs(*value * power->error / power->value)};
    }
    if (measurement) measurements[place] = *measurement;
  }
  return measurements;
}

}  // namespace wakeline::study
