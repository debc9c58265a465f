#pragma once

#include <string>

#include "wakeline/core/vector.hpp"
#include "wakeline/io/canvas.hpp"
#include "wakeline/io/color_scale.hpp"
#include "wakeline/io/picture.hpp"

// A page is laid out in units, of which the usual one is 1600 long and has one to a pixel.
namespace wakeline {

/// The colours of a page's lettering.
struct Inks {
  Color title = 0x1b2028, label = 0x2b323c, tick = 0x4a525e, rule = 0x5b6470;

  TextStyle title_style() const { return {30, title, true}; }
  TextStyle label_style() const { return {22, label}; }
  TextStyle tick_style() const { return {19, tick}; }
};

/// The title starts at the first of the `ends`, and the note stops at the second.
void draw_heading(Canvas& canvas, const Inks& inks, const std::string& title,
                  const std::string& note, const std::array<double, 2>& ends, double y);
/// It runs along the longer side of `bar`.
void draw_color_bar(Canvas& canvas, const Inks& inks, const Box2& bar, const ColorScale& colors,
                    const std::string& label);

/// The page around a plot of the domain: its layout, heading, axes and colour bar.
class Figure {
 public:
  /// `domain` is the size in metres.
  explicit Figure(Vec2 domain, const PageSize& page = {});

  Canvas blank_canvas() const { return {pixels_[0], pixels_[1]}; }
  /// Where the domain lies on the page, in whole pixels.
  const Box2& plot() const { return plot_; }
  /// Pixels a metre along each axis.
  const Vec2& scale() const { return scale_; }
  Vec2 to_pixels(Vec2 point) const;
  /// Pixels a unit.
  double unit() const { return unit_; }

  /// All that is around the plot. It leaves the canvas in units.
  void draw_margins(Canvas& canvas, const Picture& picture, const ColorScale& colors,
                    const std::string& label) const;

 private:
  Box2 plot_in_units() const { return {plot_.low / unit_, plot_.high / unit_}; }
  void draw_title(Canvas& canvas, const std::string& title, double time) const;
  void draw_axes(Canvas& canvas, char across, char upward, Vec2 origin) const;
  Box2 bar() const;

  Vec2 domain_;
  Vec2 stretch_{1, 1};  ///< above 1 only across a domain too thin to see
  double unit_;
  Vec2 scale_;
  Cell2 pixels_{};
  Box2 plot_;
  bool bar_below_;
};

}  // namespace wakeline
