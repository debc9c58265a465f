#include "wakeline/io/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

using Align = Canvas::Align;

// Lengths are in pixels.
constexpr double page_long_side = 1600;
constexpr double min_page_width = 720;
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

constexpr Color rule_color = 0x5b6470;
constexpr TextStyle title_style{30, 0x1b2028, true};
constexpr TextStyle label_style{22, 0x2b323c};
constexpr TextStyle tick_style{19, 0x4a525e};

/// The middle of the pixel at `coordinate`, where a thin line is crisp.
double crisp(double coordinate) { return std::floor(coordinate) + 0.5; }

/// Draws ticks at least `spacing` apart under `box`, whose width spans `low` to `high`.
void draw_ticks_below(Canvas& canvas, const Box2& box, double low, double high, double spacing) {
  const double per_pixel = (high - low) / box.size().x();
  const double least_step = std::min(spacing * per_pixel, high - low);
  for (const Tick& tick : round_ticks(low, high, least_step)) {
    const double x = crisp(box.low.x() + (tick.value - low) / per_pixel);
    canvas.trace_line({x, box.high.y()}, {x, box.high.y() + tick_length});
    canvas.stroke(rule_color, 1);
    canvas.text(tick.label, {x, box.high.y() + label_gap + 8}, Align::center, tick_style);
  }
}

/// Draws ticks to the left (-1) or right (+1) of `box`, whose height spans `low` to `high`.
/// Returns where a label beyond them is centred.
Vec2 draw_ticks_beside(Canvas& canvas, const Box2& box, int side, double low, double high,
                       double least_step) {
  const double per_pixel = (high - low) / box.size().y();
  const double x = side < 0 ? box.low.x() : box.high.x();
  double widest = 0;
  for (const Tick& tick : round_ticks(low, high, least_step)) {
    const double y = crisp(box.high.y() - (tick.value - low) / per_pixel);
    canvas.trace_line({x, y}, {x + side * tick_length, y});
    canvas.stroke(rule_color, 1);
    canvas.text(tick.label, {x + side * label_gap, y}, side < 0 ? Align::right : Align::left,
                tick_style);
    widest = std::max(widest, canvas.text_width(tick.label, tick_style));
  }
  return {x + side * (label_gap + widest + 26), std::round(box.center().y())};
}

}  // namespace

Figure::Figure(Vec2 domain) : domain_(domain), bar_below_(domain.x() > 1.5 * domain.y()) {
  const Vec2 margins{y_axis_room + (bar_below_ ? 1.5 * page_padding : bar_beside_room),
                     heading_room + x_axis_room + (bar_below_ ? bar_below_room : 0)};
  const double fit = std::min((page_long_side - margins.x()) / domain.x(),
                              (page_long_side - margins.y()) / domain.y());
  Vec2 size;
  for (int axis = 0; axis < 2; ++axis) {
    const double side = fit * domain[axis];
    if (side < min_plot_side) stretch_[axis] = round_step(2 * min_plot_side / side);
    size[axis] = std::round(side * stretch_[axis]);
    scale_[axis] = size[axis] / domain[axis];
  }
  page_ = size + margins;
  const double spare = std::max(min_page_width - page_.x(), 0.0);
  page_[0] += spare;
  plot_.low = {y_axis_room + std::round(spare / 2), heading_room};
  plot_.high = plot_.low + size;

  if (bar_below_) {
    bar_.low = {std::round(plot_.center().x()) - 320, plot_.high.y() + x_axis_room};
    bar_.high = bar_.low + Vec2{640, bar_thickness};
  } else {
    const double length = std::round(std::min(0.7 * size.y(), 720.0));
    bar_.low = {plot_.high.x() + 36, std::round(plot_.center().y() - length / 2)};
    bar_.high = bar_.low + Vec2{bar_thickness, length};
  }
}

Canvas Figure::blank_canvas() const {
  return {static_cast<int>(page_.x()), static_cast<int>(page_.y())};
}

Vec2 Figure::to_pixels(Vec2 point) const {
  return {plot_.low.x() + scale_.x() * point.x(), plot_.high.y() - scale_.y() * point.y()};
}

void Figure::draw_heading(Canvas& canvas, const std::string& title, double time) const {
  const bool narrow = plot_.size().x() < min_page_width;
  const double left = narrow ? page_padding : plot_.low.x();
  const double right = narrow ? page_.x() - page_padding : plot_.high.x();
  const double y = heading_room - 40;
  std::string clock = fmt::format("t = {:.5g} s", time);
  for (int axis = 0; axis < 2; ++axis) {
    if (stretch_[axis] > 1)
      clock += fmt::format(", {} stretched ×{:g}", "xy"[axis], stretch_[axis]);
  }
  const double room = right - left - canvas.text_width(clock, label_style) - page_padding;
  canvas.text(canvas.fitted(title, room, title_style), {left, y}, Align::left, title_style);
  canvas.text(clock, {right, y + 3}, Align::right, label_style);
}

void Figure::draw_axes(Canvas& canvas, char across, char upward, Vec2 origin) const {
  const Box2 frame = plot_.grown(0.5);
  canvas.trace(frame);
  canvas.stroke(rule_color, 1);
  draw_ticks_below(canvas, frame, origin.x(), origin.x() + domain_.x(), axis_tick_spacing);
  canvas.text(across + std::string(" (m)"), {plot_.center().x(), plot_.high.y() + 58},
              Align::center, label_style);
  // The same step as along x, unless that would leave too few ticks.
  const double least_step =
      std::min(axis_tick_spacing / scale_.y(), std::max(domain_.y() / 5, 28 / scale_.y()));
  const Vec2 anchor =
      draw_ticks_beside(canvas, frame, -1, origin.y(), origin.y() + domain_.y(), least_step);
  canvas.upright_text(upward + std::string(" (m)"), anchor, label_style);
}

void Figure::draw_color_bar(Canvas& canvas, const ColorScale& colors,
                            const std::string& label) const {
  const Vec2 along = bar_below_ ? Vec2{1, 0} : Vec2{0, -1};
  const Vec2 across = 0.5 * bar_thickness * perpendicular(along);
  const double length = std::abs(dot(bar_.size(), along));
  const Vec2 start = bar_.center() - 0.5 * length * along;
  const Vec2 end = start + length * along;
  for (int pixel = 0; pixel < static_cast<int>(length); ++pixel) {
    const Vec2 middle = start + (pixel + 0.5) * along;
    canvas.trace_line(middle - across, middle + across);
    canvas.stroke(colors(std::lerp(colors.low(), colors.high(), (pixel + 0.5) / length)), 1);
  }

  // A pointed end says that values go on beyond it.
  const Vec2 low_tip = start - (colors.clipped_low() ? bar_thickness : 0) * along;
  const Vec2 high_tip = end + (colors.clipped_high() ? bar_thickness : 0) * along;
  canvas.trace(std::array{start + across, low_tip, start - across});
  canvas.fill(colors(colors.low()));
  canvas.trace(std::array{end - across, high_tip, end + across});
  canvas.fill(colors(colors.high()));
  const Vec2 edge = (1 + 1 / bar_thickness) * across;
  canvas.trace(std::array{start + edge, low_tip, start - edge, end - edge, high_tip, end + edge},
               true);
  canvas.stroke(rule_color, 1);

  if (bar_below_) {
    draw_ticks_below(canvas, bar_, colors.low(), colors.high(), bar_.size().x() / 7);
    canvas.text(label, start - 44 * along, Align::right, label_style);
  } else {
    const double least_step = (colors.high() - colors.low()) / 10;
    const Vec2 anchor = draw_ticks_beside(canvas, bar_, 1, colors.low(), colors.high(), least_step);
    canvas.upright_text(label, anchor, label_style);
  }

  if (colors.has_non_finite()) {
    const Vec2 swatch = bar_below_ ? end + 72 * along : start - 64 * along;
    canvas.trace(Box2{swatch, swatch}.grown(bar_thickness / 2));
    canvas.fill(ColorScale::not_finite);
    canvas.text("not finite", swatch + Vec2{bar_thickness, 0}, Align::left, tick_style);
  }
}

}  // namespace wakeline
