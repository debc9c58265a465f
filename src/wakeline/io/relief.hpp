#pragma once

#include <functional>

#include "wakeline/io/canvas.hpp"

namespace wakeline {

/// Paints the whole pixels of `frame` with terrain, lit from the top left, and its contours. It
/// must come before any drawing. `height_at` takes pixels and gives metres, or NaN for a blank.
/// Slopes are taken over `smoothing` metres. Returns the contours' interval, or 0 if it is flat.
double paint_relief(Canvas& canvas, const Box2& frame, const std::function<double(Vec2)>& height_at,
                    double metres_a_pixel, double smoothing);

}  // namespace wakeline
