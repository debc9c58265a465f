#include "wakeline/run/history_charts.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "wakeline/core/frequency.hpp"
#include "wakeline/io/series_reader.hpp"

namespace wakeline {
namespace {

/// One column, thinned as it is read: to its envelope, and to block means in the window.
class Trace {
 public:
  Trace(std::size_t column, const Json& summary)
      : column_(column),
        time_step_(summary.at("setup").at("time_step")),
        window_start_(summary.at("setup").at("average_from")),
        stretch_length_(1 + summary.at("steps").get<std::int64_t>() / 800) {
    const double window = std::max(summary.at("time").get<double>() - window_start_, 0.0);
    block_length_ += std::int64_t(window / time_step_ / 8192);
  }

  std::size_t column() const { return column_; }
  bool is_zero() const { return range_.min() == 0 && range_.max() == 0; }
  double swing() const { return range_.max() - range_.min(); }

  void add(std::span<const double> row) {
    const Vec2 point{row.front(), row[column_]};
    range_.add(point.y());
    if (rows_++ % stretch_length_ == 0) envelope_.insert(envelope_.end(), 2, point);
    Vec2 &low = envelope_.end()[-2], &high = envelope_.back();
    if (point.y() < low.y()) low = point;
    if (point.y() > high.y()) high = point;
    if (point.x() < window_start_) return;
    block_.add(point.y());
    if (block_.count() == block_length_) block_means_.push_back(std::exchange(block_, {}).mean());
  }

  Chart history(const std::string& title) const {
    Chart chart{title, "time, s", {{.points = envelope_}}, {}, window_start_};
    std::ranges::sort(chart.lines.front().points, {}, &Vec2::x);
    // The start's spike would flatten all the rest.
    if (!envelope_.empty()) chart.fitted_from = envelope_.back().x() / 10;
    return chart;
  }

  /// Up to six times its highest peak's frequency.
  Chart spectrum() const {
    Chart chart{"Its spectrum in the averaging window", "frequency, Hz", {{}}};
    const std::vector<Vec2> all = amplitude_spectrum(block_means_);
    const auto peak = std::ranges::max_element(all, {}, &Vec2::y) - all.begin();
    for (std::ptrdiff_t n = 0; n < std::min(std::ssize(all), 6 * peak + 64); ++n) {
      chart.lines.front().points.push_back(
          {all[n].x() / (double(block_length_) * time_step_), all[n].y()});
    }
    return chart;
  }

 private:
  std::size_t column_;
  double time_step_, window_start_;
  std::int64_t stretch_length_, block_length_ = 1, rows_ = 0;
  std::vector<Vec2> envelope_;
  Statistics range_, block_;
  std::vector<double> block_means_;
};

}  // namespace

std::vector<Chart> history_charts(const Json& summary, const std::filesystem::path& file) {
  const std::vector<std::string> columns = read_column_names(file);
  const std::map<std::string, std::string> units{{"cd", ""},
                                                 {"cl", ""},
                                                 {"cs", ""},
                                                 {"cm", ""},
                                                 {"offset_x", ", m"},
                                                 {"offset_y", ", m"},
                                                 {"offset_z", ", m"},
                                                 {"angle", ", degrees"},
                                                 {"thrust", ", N"},
                                                 {"power", ", W"},
                                                 {"ux", ", m/s"},
                                                 {"uy", ", m/s"},
                                                 {"uz", ", m/s"},
                                                 {"yaw", ", degrees"},
                                                 {"rotor_speed", ", rpm"},
                                                 {"pitch", ", degrees"},
                                                 {"root_flap_moment", ", N m"},
                                                 {"root_edge_moment", ", N m"}};
  std::vector<Trace> traces;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (units.contains(columns[column])) traces.emplace_back(column, summary);
  }
  if (traces.empty()) return {};
  read_series(file, traces.back().column() + 1, [&](std::span<const double> row) {
    for (Trace& trace : traces) trace.add(row);
  });
  std::vector<Chart> charts;
  for (const Trace& trace : traces) {
    const std::string& name = columns[trace.column()];
    // A turbine's settings are often fixed, and the table then says all.
    const bool is_setting = name == "yaw" || name == "rotor_speed" || name == "pitch";
    if (trace.is_zero() || (is_setting && trace.swing() < 0.01)) continue;
    const bool is_per_span = name == "power" && summary.at("cells").size() == 2;
    charts.push_back(trace.history(fmt::format("{}: {}{}{}", file.stem().string(), name,
                                               units.at(name), is_per_span ? "/m" : "")));
    charts.push_back(trace.spectrum());
  }
  return charts;
}

}  // namespace wakeline
