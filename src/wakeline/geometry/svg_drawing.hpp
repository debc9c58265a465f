#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "wakeline/geometry/contour.hpp"
#include "wakeline/geometry/stroke.hpp"
#include "wakeline/geometry/svg_paint.hpp"

namespace wakeline::svg {

struct Clip;

/// What one element draws, in the document's frame.
struct Figure {
  int line = 0;
  std::vector<Contour> contours;  ///< none for a rectangle that is 100 % of the page
  FillRule rule = FillRule::nonzero;
  Paint fill, stroke;
  Pen pen;
  bool is_dashed = false;
  bool strokes_first = false;
  std::shared_ptr<const Clip> clip;

  bool is_painted() const { return fill.is_visible() || stroke.is_visible(); }
  /// Around the contours' control points.
  Box2 bounds() const;
};

/// Only what lies inside these figures, and inside the `outer` clip, is shown.
struct Clip {
  std::vector<Figure> figures;
  std::shared_ptr<const Clip> outer;
};

struct Drawing {
  std::vector<Figure> figures;  ///< from the bottom up
  std::optional<Box2> page;
  std::string page_colour = "white";
};

/// Throws InputError, with a line but no file, for anything drawn that a Figure cannot hold.
Drawing read_drawing(std::string_view text);

}  // namespace wakeline::svg
