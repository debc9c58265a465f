#pragma once

#include "wakeline/geometry/contour.hpp"
#include "wakeline/geometry/overlay.hpp"

namespace wakeline {

/// What draws a stroke, as SVG defines it.
struct Pen {
  enum class Cap { butt, round, square };
  enum class Join { miter, round, bevel };

  Affine nib;  ///< takes the unit circle to the nib, which a transform may have made an ellipse
  Cap cap = Cap::butt;
  Join join = Join::miter;
  double miter_limit = 4;

  /// Of its widest line.
  double width() const;
};

/// What `pen` covers along `line`, which may be one point. Round parts are true to `tolerance`.
Area stroke_of(geos::Line line, const Pen& pen, double tolerance, Overlay& overlay);

}  // namespace wakeline
