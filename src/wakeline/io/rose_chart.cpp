#include "wakeline/io/rose_chart.hpp"

#include <fmt/format.h>

#include "wakeline/io/figure.hpp"
#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

constexpr Inks rose_inks;
constexpr Vec2 rose_center{440, 490};
constexpr double rose_radius = 350;
constexpr Color petal_color = 0xc9d3df;

Vec2 on_compass(double degrees, double pixels) {
  return rose_center + pixels * Vec2{std::sin(radians(degrees)), -std::cos(radians(degrees))};
}

/// The values from the centre to the rim, which always take in 1.
struct RadialAxis {
  explicit RadialAxis(const RoseChart& rose) {
    for (const Chart::Line& line : rose.lines) {
      for (const Vec2 point : line.points) {
        low = std::min(low, point.y());
        high = std::max(high, point.y());
      }
    }
    // The least value keeps clear of the centre, where directions cannot be told apart.
    low = std::max(low - std::max(0.6 * (high - low), 0.05), std::min(low, 0.0));
    step = round_step((high - low) / 6);
    low = step * std::floor(low / step + 1e-9);
    high = step * std::ceil(high / step - 1e-9);
  }

  double pixels(double value) const { return rose_radius * (value - low) / (high - low); }

  double low = 1, high = 1, step = 0;
};

void draw_petals(Canvas& canvas, const RoseChart& rose) {
  double most = 0;
  for (const Vec2 petal : rose.petals) most = std::max(most, petal.y());
  for (const Vec2 petal : rose.petals) {
    std::vector<Vec2> outline{rose_center};
    for (int n = -4; n <= 4; ++n) {
      outline.push_back(on_compass(petal.x() + 0.11 * n * rose.petal_width,
                                   0.6 * rose_radius * petal.y() / most));
    }
    canvas.trace(outline, true);
    canvas.fill(petal_color, 0.8);
  }
}

void draw_compass(Canvas& canvas, const RadialAxis& axis) {
  for (int degrees = 0; degrees < 360; degrees += 30) {
    canvas.trace_line(rose_center, on_compass(degrees, rose_radius));
    canvas.stroke(rose_inks.rule, 1, 0.25);
    const bool is_cardinal = degrees % 90 == 0;
    canvas.text(is_cardinal ? std::string(1, "NESW"[degrees / 90]) : fmt::format("{}°", degrees),
                on_compass(degrees, rose_radius + 32), Canvas::Align::center,
                is_cardinal ? TextStyle{22, rose_inks.title, true} : rose_inks.tick_style());
  }
  for (const Tick& tick : round_ticks(axis.low, axis.high, axis.step)) {
    canvas.trace_circle(rose_center, axis.pixels(tick.value));
    canvas.stroke(rose_inks.rule, 1, std::abs(tick.value - 1) < 1e-9 ? 1 : 0.3);
    canvas.text(fmt::format("{:.4g} %", 100 * tick.value),
                on_compass(15, axis.pixels(tick.value)) + Vec2{0, 13}, Canvas::Align::center,
                {16, rose_inks.tick});
  }
}

/// Linear in the direction between its points, but for a gap that a sweep of one sector leaves.
void draw_around(Canvas& canvas, const RadialAxis& axis, std::span<const Vec2> points,
                 Color color) {
  constexpr double widest_gap = 120;
  for (std::size_t n = 0; n < points.size(); ++n) {
    const Vec2 from = points[n];
    const Vec2 to = n + 1 < points.size() ? points[n + 1] : points.front() + Vec2{360, 0};
    if (const double gap = to.x() - from.x(); gap <= widest_gap) {
      const int pieces = 1 + int(gap);
      std::vector<Vec2> arc;
      for (int piece = 0; piece <= pieces; ++piece) {
        const Vec2 point = from + double(piece) / pieces * (to - from);
        arc.push_back(on_compass(point.x(), axis.pixels(point.y())));
      }
      canvas.trace(arc);
      canvas.stroke(color, 2.2);
    }
    canvas.trace_circle(on_compass(from.x(), axis.pixels(from.y())), points.size() > 90 ? 2 : 4.5);
    canvas.fill(color);
  }
}

}  // namespace

std::string draw_rose(const RoseChart& rose) {
  std::vector<std::pair<std::string, Color>> legend;
  for (std::size_t n = 0; n < std::min(rose.lines.size(), line_colors.size()); ++n) {
    if (!rose.lines[n].name.empty()) legend.emplace_back(rose.lines[n].name, line_colors[n]);
  }
  if (!rose.petals.empty()) legend.emplace_back(rose.petal_name, petal_color);

  constexpr int width = 880, legend_top = 920, row_height = 30;
  Canvas canvas(width, legend_top + row_height * int(legend.size()));
  draw_heading(canvas, rose_inks, rose.title, "", {40, width - 40}, 46);
  const RadialAxis axis(rose);
  draw_petals(canvas, rose);
  draw_compass(canvas, axis);
  for (std::size_t n = 0; n < rose.lines.size(); ++n)
    draw_around(canvas, axis, rose.lines[n].points, line_color(n));
  for (int n = 0; n < std::ssize(legend); ++n) {
    const Vec2 start{40, double(legend_top + row_height * n)};
    canvas.trace_line(start, start + Vec2{28, 0});
    canvas.stroke(legend[n].second, 6);
    canvas.text(canvas.fitted(legend[n].first, width - 120, rose_inks.tick_style()),
                start + Vec2{38, 0}, Canvas::Align::left, rose_inks.tick_style());
  }
  return canvas.png();
}

}  // namespace wakeline
