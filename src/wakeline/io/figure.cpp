#include "wakeline/io/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

using Align = Canvas::Align;

// Lengths are in units.
constexpr double page_long_side = 1600;
constexpr double min_page_width = 720;
constexpr double min_page_height = 600;
constexpr double bar_below_page_width = 1200;
constexpr double min_plot_side = 56;
constexpr double page_padding = 40;
constexpr double heading_room = 96;
constexpr double y_axis_room = 132;
constexpr double x_axis_room = 100;
constexpr double bar_below_room = 84;
constexpr double bar_beside_room = 200;
constexpr double bar_thickness = 22;
constexpr double tick_length = 7;
constexpr double axis_tick_spacing = 84;
constexpr double label_gap = 14;

constexpr Inks paper_inks;

/// The middle of the pixel at `coordinate`, where a thin line is crisp.
double crisp(double coordinate) { return std::floor(coordinate) + 0.5; }

/// Draws ticks at least `spacing` apart under `box`, whose width spans `low` to `high`.
void draw_ticks_below(Canvas& canvas, const Inks& inks, const Box2& box, double low, double high,
                      double spacing) {
  const double per_pixel = (high - low) / box.size().x();
  const double least_step = std::min(spacing * per_pixel, high - low);
  for (const Tick& tick : round_ticks(low, high, least_step)) {
    const double x = crisp(box.low.x() + (tick.value - low) / per_pixel);
    canvas.trace_line({x, box.high.y()}, {x, box.high.y() + tick_length});
    canvas.stroke(inks.rule, 1);
    canvas.text(tick.label, {x, box.high.y() + label_gap + 8}, Align::center, inks.tick_style());
  }
}

/// Draws ticks to the left (-1) or right (+1) of `box`, whose height spans `low` to `high`.
/// Returns where a label beyond them is centred.
Vec2 draw_ticks_beside(Canvas& canvas, const Inks& inks, const Box2& box, int side, double low,
                       double high, double least_step) {
  const double per_pixel = (high - low) / box.size().y();
  const double x = side < 0 ? box.low.x() : box.high.x();
  double widest = 0;
  for (const Tick& tick : round_ticks(low, high, least_step)) {
    const double y = crisp(box.high.y() - (tick.value - low) / per_pixel);
    canvas.trace_line({x, y}, {x + side * tick_length, y});
    canvas.stroke(inks.rule, 1);
    canvas.text(tick.label, {x + side * label_gap, y}, side < 0 ? Align::right : Align::left,
                inks.tick_style());
    widest = std::max(widest, canvas.text_width(tick.label, inks.tick_style()));
  }
  return {x + side * (label_gap + widest + 26), std::round(box.center().y())};
}

Vec2 page_margins(bool bar_below) {
  return {y_axis_room + (bar_below ? 1.5 * page_padding : bar_beside_room),
          heading_room + x_axis_room + (bar_below ? bar_below_room : 0)};
}

/// Units a metre, of the largest plot that a page has room for.
double fit_on(Vec2 page, Vec2 domain, bool bar_below) {
  const Vec2 room = page - page_margins(bar_below);
  return std::min(room.x() / domain.x(), room.y() / domain.y());
}

double unit_of(const PageSize& page) {
  // A small page has fewer units, so that its letters can be read.
  const int pixels = page.exactly ? std::ranges::max(*page.exactly) : page.long_side;
  const double unit = pixels / clamped(1.25 * pixels, bar_below_page_width + 1, page_long_side);
  if (!page.exactly) return unit;
  const auto [width, height] = *page.exactly;
  return std::min({unit, width / min_page_width, height / min_page_height});
}

}  // namespace

void draw_heading(Canvas& canvas, const Inks& inks, const std::string& title,
                  const std::string& note, const std::array<double, 2>& ends, double y) {
  const auto [left, right] = ends;
  const double room = right - left - canvas.text_width(note, inks.label_style()) - page_padding;
  canvas.text(canvas.fitted(title, room, inks.title_style()), {left, y}, Align::left,
              inks.title_style());
  canvas.text(note, {right, y + 3}, Align::right, inks.label_style());
}

void draw_color_bar(Canvas& canvas, const Inks& inks, const Box2& bar, const ColorScale& colors,
                    const std::string& label) {
  const bool is_level = bar.size().x() > bar.size().y();
  const auto [thickness, length] = std::ranges::minmax(bar.size().components);
  const Vec2 along = is_level ? Vec2{1, 0} : Vec2{0, -1};
  const Vec2 across = 0.5 * thickness * perpendicular(along);
  const Vec2 start = bar.center() - 0.5 * length * along;
  const Vec2 end = start + length * along;

  // A pointed end says that values go on beyond it.
  const Vec2 low_tip = start - (colors.clipped_low() ? thickness : 0) * along;
  const Vec2 high_tip = end + (colors.clipped_high() ? thickness : 0) * along;
  const Vec2 edge = (1 + 1 / thickness) * across;
  const std::array outline{start + edge, low_tip, start - edge, end - edge, high_tip, end + edge};
  std::array<Color, 65> stops{};
  for (std::size_t n = 0; n < stops.size(); ++n)
    stops[n] = colors(std::lerp(colors.low(), colors.high(), double(n) / (stops.size() - 1)));
  canvas.trace(outline, true);
  canvas.fill(stops, start, end);
  canvas.trace(outline, true);
  canvas.stroke(inks.rule, 1);

  if (is_level) {
    draw_ticks_below(canvas, inks, bar, colors.low(), colors.high(), std::max(length / 7, 64.0));
    canvas.text(label, start - 2 * thickness * along, Align::right, inks.label_style());
  } else {
    const double least_step = (colors.high() - colors.low()) * std::max(0.1, 28 / length);
    const Vec2 anchor =
        draw_ticks_beside(canvas, inks, bar, 1, colors.low(), colors.high(), least_step);
    canvas.upright_text(label, anchor, inks.label_style());
  }

  if (colors.has_non_finite()) {
    const Vec2 swatch = is_level ? end + 72 * along : start - 64 * along;
    canvas.trace(Box2{swatch, swatch}.grown(thickness / 2));
    canvas.fill(ColorScale::not_finite);
    canvas.text("not finite", swatch + Vec2{thickness, 0}, Align::left, inks.tick_style());
  }
}

Figure::Figure(Vec2 domain, const PageSize& page)
    : domain_(domain), unit_(unit_of(page)), bar_below_(domain.x() > 1.5 * domain.y()) {
  Vec2 room = page.long_side / unit_ * Vec2{1, 1};
  if (page.exactly) {
    room = Vec2{double((*page.exactly)[0]), double((*page.exactly)[1])} / unit_;
    bar_below_ =
        room.x() > bar_below_page_width && fit_on(room, domain, true) > fit_on(room, domain, false);
  }
  const double fit = fit_on(room, domain, bar_below_);
  Vec2 size;  // in pixels, as is the rest
  for (int axis = 0; axis < 2; ++axis) {
    const double side = fit * domain[axis];
    if (side < min_plot_side) stretch_[axis] = round_step(2 * min_plot_side / side);
    size[axis] = std::round(
        std::min(side * stretch_[axis], (room - page_margins(bar_below_))[axis]) * unit_);
    scale_[axis] = size[axis] / domain[axis];
  }
  const Vec2 used = size + unit_ * page_margins(bar_below_);
  pixels_ = page.exactly.value_or(Cell2{
      int(std::lround(std::max(used.x(), unit_ * min_page_width))), int(std::lround(used.y()))});
  plot_.low = {std::round(unit_ * y_axis_room + (pixels_[0] - used.x()) / 2),
               std::round(unit_ * heading_room + (pixels_[1] - used.y()) / 2)};
  plot_.high = plot_.low + size;
}

Vec2 Figure::to_pixels(Vec2 point) const {
  return {plot_.low.x() + scale_.x() * point.x(), plot_.high.y() - scale_.y() * point.y()};
}

void Figure::draw_margins(Canvas& canvas, const Picture& picture, const ColorScale& colors,
                          const std::string& label) const {
  canvas.magnify(unit_);
  draw_title(canvas, picture.title, picture.time);
  draw_axes(canvas, picture.across, picture.upward, picture.origin);
  draw_color_bar(canvas, paper_inks, bar(), colors, label);
}

Box2 Figure::bar() const {
  const Box2 plot = plot_in_units();
  if (bar_below_) {
    return Box2{{-320, 0}, {320, bar_thickness}}.shifted(
        {std::round(plot.center().x()), plot.high.y() + x_axis_room});
  }
  const double length = std::round(clamped(0.7 * plot.size().y(), 160, 720));
  return Box2{{}, {bar_thickness, length}}.shifted(
      {plot.high.x() + 36, std::round(plot.center().y() - length / 2)});
}

void Figure::draw_title(Canvas& canvas, const std::string& title, double time) const {
  const Box2 plot = plot_in_units();
  std::string clock = fmt::format("t = {:.5g} s", time);
  for (int axis = 0; axis < 2; ++axis) {
    if (stretch_[axis] > 1)
      clock += fmt::format(", {} stretched ×{:g}", "xy"[axis], stretch_[axis]);
  }
  draw_heading(canvas, paper_inks, title, clock,
               plot.size().x() < min_page_width
                   ? std::array{page_padding, pixels_[0] / unit_ - page_padding}
                   : std::array{plot.low.x(), plot.high.x()},
               plot.low.y() - 40);
}

void Figure::draw_axes(Canvas& canvas, char across, char upward, Vec2 origin) const {
  const Box2 plot = plot_in_units(), frame = plot.grown(0.5);
  canvas.trace(frame);
  canvas.stroke(paper_inks.rule, 1);
  draw_ticks_below(canvas, paper_inks, frame, origin.x(), origin.x() + domain_.x(),
                   axis_tick_spacing);
  canvas.text(across + std::string(" (m)"), {plot.center().x(), plot.high.y() + 58}, Align::center,
              paper_inks.label_style());
  // The same step as along x, unless that would leave too few ticks.
  const double metres = unit_ / scale_.y();
  const double least_step =
      std::min(axis_tick_spacing * metres, std::max(domain_.y() / 5, 28 * metres));
  const Vec2 anchor = draw_ticks_beside(canvas, paper_inks, frame, -1, origin.y(),
                                        origin.y() + domain_.y(), least_step);
  canvas.upright_text(upward + std::string(" (m)"), anchor, paper_inks.label_style());
}

}  // namespace wakeline
