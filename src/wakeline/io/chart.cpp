#include "wakeline/io/chart.hpp"

#include <fmt/format.h>

#include <utility>

#include "wakeline/io/canvas.hpp"
#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

constexpr Vec2 panel_size{720, 400};
constexpr double left_margin = 116;
constexpr TextStyle chart_title{18, 0x1c2430, true}, chart_label{17, 0x2c3644};
constexpr Color level_color = 0x009e73;

bool is_drawn(Vec2 point) { return std::abs(point.x()) < 1e100 && std::abs(point.y()) < 1e100; }

/// Of all that is drawn.
Box2 extent_of(const Chart& chart) {
  Box2 range{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (const Chart::Line& line : chart.lines) {
    for (std::size_t n = 0; n < line.points.size(); ++n) {
      const Vec2 point = line.points[n], bar{0, line.errors.empty() ? 0 : line.errors[n]};
      if (!is_drawn({point.x(), 0})) continue;
      range.low[0] = std::min(range.low[0], point.x());
      range.high[0] = std::max(range.high[0], point.x());
      if (!is_drawn(point + bar)) continue;
      if (point.x() >= chart.fitted_from) range = range.joined({point - bar, point + bar});
    }
    for (const Vec2 point : line.trend) range = range.joined({point, point});
  }
  if (const auto& level = chart.level) {
    range.low[1] = std::min(range.low[1], level->value - level->uncertainty);
    range.high[1] = std::max(range.high[1], level->value + level->uncertainty);
  }
  return range;
}

Box2 range_of(const Chart& chart) {
  Box2 range = extent_of(chart);
  if (!is_drawn(range.size())) return {{0, 0}, {1, 1}};
  for (const int axis : {0, 1}) {
    const double least = std::max(1e-4 * std::abs(range.center()[axis]), 1e-30);
    const double size = range.size()[axis];
    const double margin = size > 0 ? std::max((axis == 0 ? 0.03 : 0.08) * size, least)
                                   : std::max(1e3 * least, range.low[axis] == 0 ? 1.0 : 0.0);
    range.low[axis] -= margin;
    range.high[axis] += margin;
  }
  return range;
}

class Panel {
 public:
  Panel(Canvas& canvas, const Chart& chart, Vec2 corner)
      : canvas_(canvas),
        chart_(chart),
        frame_{corner + Vec2{left_margin, 44}, corner + panel_size - Vec2{24, 62}},
        range_(range_of(chart)) {}

  void draw() {
    canvas_.text(canvas_.fitted(chart_.title, frame_.size().x(), chart_title),
                 frame_.low - Vec2{0, 20}, Canvas::Align::left, chart_title);
    if (chart_.shaded_from) {
      const double start = to_pixels({*chart_.shaded_from, 0}).x();
      canvas_.trace(
          Box2{{clamped(start, frame_.low.x(), frame_.high.x()), frame_.low.y()}, frame_.high});
      canvas_.fill(0xeef3f8);
    }
    draw_axes();
    canvas_.clip(frame_);
    if (chart_.level) draw_level(*chart_.level);
    for (std::size_t n = 0; n < chart_.lines.size(); ++n) draw_line(chart_.lines[n], line_color(n));
    canvas_.unclip();
  }

 private:
  /// Cairo's coordinates have a limited range.
  Vec2 to_pixels(Vec2 point) const {
    const auto share = [&](int axis) {
      return clamped((point[axis] - range_.low[axis]) / range_.size()[axis], -20, 20);
    };
    return {frame_.low.x() + share(0) * frame_.size().x(),
            frame_.high.y() - share(1) * frame_.size().y()};
  }

  std::vector<Tick> x_ticks() {
    const std::vector<std::string>& names = chart_.x_names;
    if (names.empty()) return round_ticks(range_.low.x(), range_.high.x(), range_.size().x() / 7);
    std::vector<Tick> ticks;
    for (std::size_t n = 0; n < names.size(); n += 1 + names.size() / 7)
      ticks.push_back({double(n), canvas_.fitted(names[n], 110, chart_label)});
    return ticks;
  }

  void draw_axes() {
    for (const Tick& tick : x_ticks()) {
      const double x = to_pixels({tick.value, 0}).x();
      canvas_.trace_line({x, frame_.low.y()}, {x, frame_.high.y()});
      canvas_.stroke(0xdde2e8, 1);
      canvas_.text(tick.label, {x, frame_.high.y() + 16}, Canvas::Align::center, chart_label);
    }
    for (const Tick& tick : round_ticks(range_.low.y(), range_.high.y(), range_.size().y() / 7)) {
      const double y = to_pixels({0, tick.value}).y();
      canvas_.trace_line({frame_.low.x(), y}, {frame_.high.x(), y});
      canvas_.stroke(0xdde2e8, 1);
      canvas_.text(tick.label, {frame_.low.x() - 8, y}, Canvas::Align::right, chart_label);
    }
    canvas_.trace(frame_);
    canvas_.stroke(0x6b7686, 1);
    canvas_.text(canvas_.fitted(chart_.x_label, frame_.size().x(), chart_label),
                 {frame_.center().x(), frame_.high.y() + 42}, Canvas::Align::center, chart_label);
    canvas_.upright_text(canvas_.fitted(chart_.y_label, frame_.size().y(), chart_label),
                         {frame_.low.x() - left_margin + 18, frame_.center().y()}, chart_label);
  }

  void draw_level(const Chart::Level& level) {
    const auto across = [&](double offset) {
      const double y = to_pixels({0, level.value + offset}).y();
      return std::array<Vec2, 2>{Vec2{frame_.low.x(), y}, Vec2{frame_.high.x(), y}};
    };
    canvas_.trace(Box2{across(level.uncertainty)[0], across(-level.uncertainty)[1]});
    canvas_.fill(level_color, 0.16);
    canvas_.trace(across(0));
    canvas_.stroke(level_color, 1.6);
  }

  /// Towards the middle, so that it stays in the frame, and off a line that rises.
  void draw_label(const std::string& label, Vec2 at, Color color) {
    const bool is_right = at.x() > frame_.center().x();
    canvas_.text(canvas_.fitted(label, 110, chart_label),
                 at + (is_right ? Vec2{-8, -11} : Vec2{9, 9}),
                 is_right ? Canvas::Align::right : Canvas::Align::left, {15, color});
  }

  void draw_line(const Chart::Line& line, Color color) {
    std::vector<Vec2> run;
    run.reserve(line.trend.size());
    for (const Vec2 point : line.trend) run.push_back(to_pixels(point));
    if (!run.empty()) {
      canvas_.trace(std::exchange(run, {}));
      canvas_.stroke(color, 1.2, 0.7);
    }
    for (std::size_t n = 0; line.is_joined && n <= line.points.size(); ++n) {
      if (n < line.points.size() && is_drawn(line.points[n])) {
        run.push_back(to_pixels(line.points[n]));
      } else if (!run.empty()) {
        canvas_.trace(std::exchange(run, {}));
        canvas_.stroke(color, 1.6);
      }
    }
    for (std::size_t n = 0; n < line.errors.size(); ++n) {
      const Vec2 point = line.points[n], bar{0, line.errors[n]};
      if (!is_drawn(point + bar)) continue;
      canvas_.trace_line(to_pixels(point - bar), to_pixels(point + bar));
      canvas_.stroke(color, 1.6);
      canvas_.trace_circle(to_pixels(point), 4);
      canvas_.fill(color);
      if (n < line.labels.size()) draw_label(line.labels[n], to_pixels(point), color);
    }
  }

  Canvas& canvas_;
  const Chart& chart_;
  Box2 frame_, range_;
};

constexpr int legend_row = 28;

/// How many of the entries go in a row.
int legend_columns(std::span<const Chart::Line> lines, int width) {
  const bool are_short =
      std::ranges::all_of(lines, [](auto& line) { return line.name.size() <= 24; });
  return width / int(panel_size.x()) * (are_short ? 2 : 1);
}

void draw_legend(Canvas& canvas, std::span<const Chart::Line> lines, int width) {
  const int columns = legend_columns(lines, width);
  const double pitch = (width - left_margin) / columns;
  for (int n = 0; n < std::ssize(lines); ++n) {
    const auto [row, column] = std::div(n, columns);
    const Vec2 start{left_margin + pitch * column, legend_row * (row + 0.7)};
    canvas.trace_line(start, start + Vec2{28, 0});
    canvas.stroke(line_colors[n], 3);
    canvas.text(canvas.fitted(lines[n].name, pitch - 44, chart_label), start + Vec2{38, 0},
                Canvas::Align::left, chart_label);
  }
}

}  // namespace

std::string draw_charts(std::span<const Chart> charts) {
  const int count = std::max(1, int(charts.size()));
  const int height = (count + 1) / 2 * int(panel_size.y());
  std::span<const Chart::Line> named;
  if (!charts.empty() && charts.front().lines.size() > 1) named = charts.front().lines;
  named = named.first(std::min(named.size(), line_colors.size()));
  const int width = std::min(count, 2) * int(panel_size.x());
  const int columns = legend_columns(named, width);
  const int top = (int(named.size()) + columns - 1) / columns * legend_row;
  Canvas canvas(width, top + height);
  draw_legend(canvas, named, width);
  for (int n = 0; n < std::ssize(charts); ++n) {
    const auto [row, column] = std::div(n, 2);
    Panel(canvas, charts[n], {column * panel_size.x(), top + row * panel_size.y()}).draw();
  }
  return canvas.png();
}

}  // namespace wakeline
