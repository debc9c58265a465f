#pragma once

#include <string>

#include "wakeline/core/vector.hpp"
#include "wakeline/io/canvas.hpp"
#include "wakeline/io/color_scale.hpp"

namespace wakeline {

/// The page around a plot of the domain: its layout, heading, axes and colour bar.
class Figure {
 public:
  /// `domain` is the size in metres.
  explicit Figure(Vec2 domain);

  Canvas blank_canvas() const;
  /// Where the domain lies on the page, in whole pixels.
  const Box2& plot() const { return plot_; }
  /// Pixels a metre along each axis.
  const Vec2& scale() const { return scale_; }
  Vec2 to_pixels(Vec2 point) const;

  void draw_heading(Canvas& canvas, const std::string& title, double time) const;
  void draw_axes(Canvas& canvas, char across, char upward, Vec2 origin) const;
  void draw_color_bar(Canvas& canvas, const ColorScale& colors, const std::string& label) const;

 private:
  Vec2 domain_;
  Vec2 stretch_{1, 1};  ///< above 1 only across a domain too thin to see
  Vec2 scale_;
  Vec2 page_;
  Box2 plot_;
  Box2 bar_;
  bool bar_below_;
};

}  // namespace wakeline
