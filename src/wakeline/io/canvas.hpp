#pragma once

#include <cairo.h>

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "wakeline/core/vector.hpp"
#include "wakeline/io/color_scale.hpp"

namespace wakeline {

struct TextStyle {
  double size = 0;  ///< pixels
  Color color = 0;
  bool bold = false;
};

/// A white image to draw on with cairo, in pixels from the top left.
class Canvas {
 public:
  enum class Align { left, center, right };

  Canvas(int width, int height);
  explicit Canvas(Image image);

  /// For direct access, which must come before any drawing.
  std::span<Color> pixel_row(int y);

  /// Adds a line to the path that the next `stroke` or `fill` uses up.
  void trace(std::span<const Vec2> points, bool closed = false);
  void trace(const Box2& box);
  void trace_line(Vec2 from, Vec2 to);
  void trace_circle(Vec2 center, double radius);
  void stroke(Color color, double width, double opacity = 1);
  /// By the even-odd rule.
  void fill(Color color, double opacity = 1);
  /// With colours that are evenly spaced from one point to another.
  void fill(std::span<const Color> stops, Vec2 from, Vec2 to);
  void clip(const Box2& box);
  void unclip();
  /// All that is drawn from now on.
  void magnify(double factor);

  double text_width(const std::string& text, const TextStyle& style);
  /// The middle of the capitals is level with `anchor`.
  void text(const std::string& text, Vec2 anchor, Align align, const TextStyle& style);
  /// Centred on `anchor`, and read from the bottom up.
  void upright_text(const std::string& text, Vec2 anchor, const TextStyle& style);
  /// `text` as valid UTF-8 on one line, cut short with an ellipsis if it is wider than `width`.
  std::string fitted(std::string text, double width, const TextStyle& style);

  Image image() &&;
  /// Either of these uses up the drawing.
  std::string png();
  void write_png(const std::filesystem::path& path);

 private:
  void use(Color color, double opacity);
  void use(const TextStyle& style);

  Image image_;
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_;
};

}  // namespace wakeline
