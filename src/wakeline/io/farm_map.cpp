#include "wakeline/io/farm_map.hpp"

#include <fmt/format.h>

#include "wakeline/io/figure.hpp"
#include "wakeline/io/relief.hpp"
#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

constexpr Inks map_inks;

/// Lengths are in pixels. The frame has the heading above it, the colour bar to its right, and the
/// arrows and the scale below.
class FarmDrawing {
 public:
  explicit FarmDrawing(const FarmMap& map) : map_(map) {
    Box2 farm{map.turbines.front().place, map.turbines.front().place};
    double largest = 0, closest = INFINITY;
    for (const FarmMap::Turbine& turbine : map.turbines) {
      farm = farm.joined({turbine.place, turbine.place});
      largest = std::max(largest, turbine.diameter);
      for (const FarmMap::Turbine& other : map.turbines) {
        if (&other != &turbine) closest = std::min(closest, norm(other.place - turbine.place));
      }
    }
    // Terrain is worth seeing further out.
    const double extent = std::max(farm.size().x(), farm.size().y());
    farm = farm.grown(map.ground ? std::max(0.25 * extent, 4 * largest)
                                 : std::max(0.08 * extent, 1.5 * largest));
    middle_ = farm.center();
    scale_ = std::min(frame_width / farm.size().x(), most_frame_height / farm.size().y());
    frame_.high =
        frame_.low +
        Vec2{frame_width, std::round(std::max(scale_ * farm.size().y(), least_frame_height))};
    radius_ = clamped(0.27 * scale_ * closest, 3, 20);
    has_names_ = map.turbines.size() <= most_named && scale_ * closest > 70;
  }

  std::string png() const {
    Canvas canvas(int(frame_.high.x()) + 180, int(frame_.high.y()) + 120);
    const double contours = draw_ground(canvas);
    draw_heading(canvas, map_inks, map_.title, map_.note, {frame_.low.x(), frame_.high.x()},
                 frame_.low.y() - 38);
    draw_turbines(canvas);
    const double y = frame_.high.y() + 60;
    draw_wind(canvas, {frame_.low.x() + 36, y});
    draw_arrow(canvas, {frame_.center().x(), y}, {0, -1}, 22, map_inks.label);
    canvas.text("N", {frame_.center().x() + 18, y}, Canvas::Align::left, map_inks.label_style());
    if (contours > 0) {
      canvas.text(fmt::format("contours every {:g} m", contours), {frame_.high.x(), y + 36},
                  Canvas::Align::right, map_inks.tick_style());
    }
    draw_scale_bar(canvas, {frame_.high.x(), y + 8});
    return canvas.png();
  }

 private:
  static constexpr double frame_width = 1060, least_frame_height = 360, most_frame_height = 900;
  static constexpr std::size_t most_named = 30;

  static Vec2 flipped(Vec2 vector) { return {vector.x(), -vector.y()}; }
  Vec2 to_pixels(Vec2 place) const { return frame_.center() + scale_ * flipped(place - middle_); }

  /// Returns the contours' interval.
  double draw_ground(Canvas& canvas) const {
    double contours = 0;
    if (map_.ground) {
      const auto height_at = [&](Vec2 pixel) {
        return map_.ground(middle_ + flipped(pixel - frame_.center()) / scale_);
      };
      contours = paint_relief(canvas, frame_, height_at, 1 / scale_, map_.ground_spacing);
    }
    if (contours == 0) {
      canvas.trace(frame_);
      canvas.fill(0xf1f4f8);
    }
    canvas.trace(frame_.grown(0.5));
    canvas.stroke(map_inks.rule, 1);
    return contours;
  }

  void draw_turbines(Canvas& canvas) const {
    double most = 0;
    for (const FarmMap::Turbine& turbine : map_.turbines) most = std::max(most, turbine.power);
    const double unit = most >= 1e6 ? 1e6 : (most >= 1e3 ? 1e3 : 1);
    const std::string symbol = most >= 1e6 ? "MW" : (most >= 1e3 ? "kW" : "W");
    std::vector<float> powers;
    powers.reserve(map_.turbines.size());
    for (const FarmMap::Turbine& turbine : map_.turbines)
      powers.push_back(float(turbine.power / unit));
    const ColorScale colors(ColorScale::Kind::sequential, powers, 1);

    for (const FarmMap::Turbine& turbine : map_.turbines) {
      const Vec2 at = to_pixels(turbine.place);
      // The rotor is to scale, unless the dot would hide it.
      const double reach = std::max(scale_ * turbine.diameter / 2, 1.45 * radius_);
      const Vec2 tip = flipped(rotated(Vec2{0, reach}, turbine.yaw));
      canvas.trace_line(at - tip, at + tip);
      canvas.stroke(map_inks.title, clamped(radius_ / 6, 1, 3));
      canvas.trace_circle(at, radius_);
      canvas.fill(colors(turbine.power / unit));
      canvas.trace_circle(at, radius_);
      canvas.stroke(map_inks.title, 1.2);
      if (!has_names_) continue;
      const Vec2 below = at + Vec2{0, std::max(radius_, std::abs(tip.y())) + 14};
      const TextStyle name{17, map_inks.title, true};
      canvas.text(canvas.fitted(turbine.name, 130, name), below, Canvas::Align::center, name);
      if (!std::isfinite(turbine.power)) continue;
      canvas.text(fmt::format("{:.3g} {}", turbine.power / unit, symbol), below + Vec2{0, 20},
                  Canvas::Align::center, {16, map_inks.label});
    }
    const double half = std::round(0.42 * std::min(frame_.size().y(), 720.0));
    const Vec2 bar{frame_.high.x() + 30, std::round(frame_.center().y())};
    draw_color_bar(canvas, map_inks, {bar - Vec2{0, half}, bar + Vec2{22, half}}, colors,
                   "mean electrical power, " + symbol);
  }

  static void draw_arrow(Canvas& canvas, Vec2 middle, Vec2 along, double half, Color color) {
    const Vec2 tip = middle + half * along, neck = tip - 0.75 * half * along;
    const Vec2 barb = 0.33 * half * perpendicular(along);
    canvas.trace_line(middle - half * along, neck + along);
    canvas.stroke(color, half / 7);
    canvas.trace(std::array{tip, neck + barb, neck - barb}, true);
    canvas.fill(color);
  }

  void draw_wind(Canvas& canvas, Vec2 at) const {
    draw_arrow(canvas, at, flipped(map_.wind), 34, 0x0072b2);
    const long from =
        std::lround(std::atan2(map_.wind.x(), map_.wind.y()) / radians(1) + 180) % 360;
    canvas.text(fmt::format("wind from {}°", from), at + Vec2{50, 0}, Canvas::Align::left,
                map_inks.label_style());
  }

  void draw_scale_bar(Canvas& canvas, Vec2 right) const {
    const double metres = round_step(110 / scale_);
    const Vec2 left = right - Vec2{scale_ * metres, 0}, up{0, -9};
    canvas.trace(std::array{left + up, left, right, right + up});
    canvas.stroke(map_inks.label, 2);
    canvas.text(
        metres >= 1e3 ? fmt::format("{:g} km", metres / 1e3) : fmt::format("{:g} m", metres),
        0.5 * (left + right) + 2 * up, Canvas::Align::center, map_inks.label_style());
  }

  const FarmMap& map_;
  Box2 frame_{{40, 84}, {}};
  Vec2 middle_;       ///< the place at the frame's centre
  double scale_ = 1;  ///< pixels a metre
  double radius_ = 0;
  bool has_names_ = false;
};

}  // namespace

std::string draw_farm_map(const FarmMap& map) { return FarmDrawing(map).png(); }

}  // namespace wakeline
