#include "wakeline/geometry/svg_body.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <span>
#include <utility>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/enclosure.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/svg_page.hpp"

namespace wakeline::svg {
namespace {

// These are shares of the drawing's size.
constexpr double curve_tolerance = 1e-5;  ///< how far edges may stray from curves
constexpr double edge_margin = 2e-4;      ///< a line this near an edge lies along it
constexpr double thin_stroke = 0.02;      ///< up to this width, an outline only marks an edge

/// One coat of paint. Paper takes away the ink beneath it.
struct Coat {
  Area ink, paper;
};

/// The coats, from the bottom up, as one. Halving keeps the time near linear in their number.
Coat flattened(std::span<const Coat> coats, Overlay& overlay, bool needs_paper = false) {
  const auto has = [&](Area Coat::*paint) {
    return std::ranges::any_of(coats, [&](const Coat& coat) { return !(coat.*paint).empty(); });
  };
  const auto all = [&](Area Coat::*paint) {
    std::vector<Area> areas(coats.size());
    std::ranges::transform(coats, areas.begin(), paint);
    return overlay.united(std::move(areas));
  };
  if (coats.size() < 2 || !has(&Coat::ink) || !has(&Coat::paper)) {
    return {all(&Coat::ink), needs_paper ? all(&Coat::paper) : Area{}};
  }
  Coat below = flattened(coats.first(coats.size() / 2), overlay, needs_paper);
  const Coat above = flattened(coats.subspan(coats.size() / 2), overlay, true);
  return {overlay.united({overlay.without(std::move(below.ink), above.paper), above.ink}),
          needs_paper ? overlay.united({below.paper, above.paper}) : Area{}};
}

geos::Line loop_of(Ring ring) {
  if (ring.size() > 1) ring.push_back(ring.front());
  return ring;
}

/// Twice the area over the perimeter, which for a strip is its width.
double mean_thickness(const Island& island) {
  double area = 0, perimeter = 0;
  GEOSArea_r(geos::context(), island.polygon.get(), &area);
  GEOSLength_r(geos::context(), island.polygon.get(), &perimeter);
  return 2 * area / perimeter;
}

/// Paints the figures in order, in a frame where the drawing is centred and of unit size.
class Painter {
 public:
  Painter(const std::vector<Figure>& figures, std::string paper, const Box2& box, double size)
      : figures_(figures),
        paper_(std::move(paper)),
        center_(box.center()),
        scale_(Affine::scale({1 / size, -1 / size})),
        thin_width_(std::min(thin_stroke, std::min(box.size().x(), box.size().y()) / size / 4)) {}

  std::vector<Ring> outline() {
    for (const Figure& figure : figures_) paint(figure);
    Enclosure enclosure = enclosed_by(outlines_, overlay_);
    fill_outlines(std::move(enclosure.area));
    Area body = flattened(coats_, overlay_).ink;
    if (widen_free_lines(body, enclosure.ajar)) body = flattened(coats_, overlay_).ink;
    return overlay_.outline(body);
  }

 private:
  /// A thin stroke, which has its width only where it is not the edge of something solid.
  struct ThinLine {
    const Figure* figure;
    geos::Line line;
    std::size_t coat;
  };

  bool is_ink(const Paint& paint) const { return paint.is_visible() && paint.colour != paper_; }
  bool is_paper(const Paint& paint) const { return paint.is_opaque() && paint.colour == paper_; }

  Box2 placed(const Box2& box) const {
    return bounds_of(Ring{scale_(box.low - center_), scale_(box.high - center_)});
  }

  Pen pen_of(const Figure& figure) const {
    Pen pen = figure.pen;
    pen.nib = scale_ * pen.nib;
    return pen;
  }

  std::vector<Ring> rings_in(const Figure& figure) {
    // Only a clip can be larger than the drawing.
    const Vec2 size = placed(figure.bounds()).size();
    const double tolerance = curve_tolerance * std::max({1.0, size.x() / 2, size.y() / 2});
    std::vector<Ring> rings;
    for (Contour contour : figure.contours) {
      contour.transform(Affine::shift(-center_));
      contour.transform(scale_);
      vertices_ += rings.emplace_back(contour.flattened(tolerance)).size();
      check_vertex_count(vertices_, {});
    }
    return rings;
  }

  void paint(const Figure& figure) {
    const std::vector<Ring> rings = rings_in(figure);
    if (figure.strokes_first) paint_stroke(figure, rings);
    if (is_ink(figure.fill) || is_paper(figure.fill)) {
      coats_.push_back(coat_of(figure, figure.fill, overlay_.fill(rings, figure.rule)));
    }
    if (!figure.strokes_first) paint_stroke(figure, rings);
  }

  void paint_stroke(const Figure& figure, const std::vector<Ring>& rings) {
    const double width = pen_of(figure).width();
    const bool is_thin = width <= thin_width_;
    for (std::size_t i = 0; i < rings.size(); ++i) {
      const bool is_closed = figure.contours[i].is_closed();
      const geos::Line line = is_closed ? loop_of(rings[i]) : rings[i];
      const bool edges_a_fill = is_closed && figure.fill.is_visible();
      if (is_paper(figure.stroke) && !(is_thin && edges_a_fill)) {
        coats_.push_back(stroke_coat(figure, line));
      }
      if (!is_ink(figure.stroke)) continue;
      if (is_thin) {
        check_unclipped(figure, line);
        thin_lines_.push_back({&figure, line, coats_.size()});
        outlines_.thin_width = std::max(outlines_.thin_width, width);
      }
      coats_.push_back(is_thin ? Coat{} : stroke_coat(figure, line));
      if (line.size() == 1 || (is_closed && is_ink(figure.fill))) continue;
      (is_thin ? outlines_.thin : outlines_.wide).push_back(line);
      coats_below_outlines_ = coats_.size();
    }
  }

  Coat stroke_coat(const Figure& figure, const geos::Line& line, bool is_thin = false) {
    if (figure.is_dashed) {
      throw InputError({"", figure.line}, "a dashed stroke is not supported",
                       "delete it if it is a centre line or a guide; else convert it to a path");
    }
    Area area = stroke_of(line, pen_of(figure), curve_tolerance, overlay_);
    return is_thin ? Coat{.ink = std::move(area)} : coat_of(figure, figure.stroke, std::move(area));
  }

  Coat coat_of(const Figure& figure, const Paint& paint, Area area) {
    if (is_paper(paint) && coats_.empty()) return {};
    if (figure.clip) {
      for (Ring& ring : rings_of(area)) check_unclipped(figure, loop_of(std::move(ring)));
    }
    return is_ink(paint) ? Coat{.ink = std::move(area)} : Coat{.paper = std::move(area)};
  }

  /// Exporters clip to the page or the plot as a matter of course, which changes nothing.
  void check_unclipped(const Figure& figure, const geos::Line& line) {
    for (const Clip* clip = figure.clip.get(); clip != nullptr; clip = clip->outer.get()) {
      if (!windows_.contains(clip)) {
        std::vector<Area> areas;
        areas.reserve(clip->figures.size());
        for (const Figure& part : clip->figures) {
          areas.push_back(overlay_.fill(rings_in(part), part.rule));
        }
        windows_.try_emplace(clip, overlay_.united(std::move(areas)), edge_margin, overlay_);
      }
      overlay_.spend(static_cast<double>(line.size()));
      if (windows_.at(clip).holds(line)) continue;
      throw InputError({"", figure.line}, "a clip-path cuts this shape, which is not supported",
                       "release the clip, or intersect the shape with it to make one path");
    }
  }

  /// Line drawings show a body by its outline. A hole that paper made stays one if it is outlined.
  void fill_outlines(Area enclosed) {
    if (enclosed.empty()) return;
    check_no_frame(enclosed);
    std::vector<Area> inked;
    for (const Coat& coat : std::span(coats_).first(coats_below_outlines_)) {
      inked.push_back(coat.ink);
    }
    const Area painted = flattened(std::span(coats_).first(coats_below_outlines_), overlay_).ink;
    const Area holes = overlay_.without(overlay_.united(std::move(inked)), painted);
    coats_.insert(coats_.begin() + static_cast<std::ptrdiff_t>(coats_below_outlines_),
                  {.ink = overlay_.without(std::move(enclosed), holes)});
    for (ThinLine& thin : thin_lines_) thin.coat += thin.coat >= coats_below_outlines_ ? 1 : 0;
  }

  void check_no_frame(const Area& enclosed) const {
    const Island& largest = *std::ranges::max_element(
        enclosed, {}, [](const Island& island) { return norm(island.bounds.size()); });
    if (!is_upright_rectangle(geos::rings_of(largest.polygon).front())) return;
    for (const Figure& figure : figures_) {
      if (!is_ink(figure.fill) && !is_ink(figure.stroke)) continue;
      if (!surrounds(largest.bounds, placed(figure.bounds()), edge_margin)) continue;
      throw InputError({"", figure.line},
                       "this shape lies inside a rectangular outline, which may be a frame or the "
                       "body",
                       "delete the outline if it is a frame; if it is the body, delete what is "
                       "inside it, or combine them into one path");
    }
  }

  [[noreturn]] void refuse_ajar(const geos::Line& line) const {
    const auto distance = [&](const ThinLine& thin) {
      return std::min(norm(thin.line.front() - line.front()),
                      norm(thin.line.back() - line.front()));
    };
    throw InputError({"", std::ranges::min_element(thin_lines_, {}, distance)->figure->line},
                     "this thin line nearly encloses an area, so it may be a body's outline or an "
                     "open wall",
                     "close it or fill it if it is an outline; if it is a wall, convert its stroke "
                     "to a path");
  }

  /// Returns whether there were any.
  bool widen_free_lines(Area body, const std::vector<geos::Line>& ajar) {
    if (thin_lines_.empty()) return false;
    std::erase_if(body, [&](const Island& island) {
      return 4 * mean_thickness(island) < outlines_.thin_width;
    });
    const Cover solid(body, edge_margin, overlay_);
    for (const geos::Line& line : ajar) {
      if (!solid.holds(line)) refuse_ajar(line);
    }
    bool found = false;
    for (const ThinLine& thin : thin_lines_) {
      if (solid.holds(thin.line)) continue;
      coats_[thin.coat] = stroke_coat(*thin.figure, thin.line, true);
      found = true;
    }
    return found;
  }

  const std::vector<Figure>& figures_;
  std::string paper_;
  Vec2 center_;
  Affine scale_;
  double thin_width_;
  Overlay overlay_;
  std::size_t vertices_ = 0;
  std::vector<Coat> coats_;
  std::vector<ThinLine> thin_lines_;
  LineWork outlines_;
  std::size_t coats_below_outlines_ = 0;
  std::map<const Clip*, Cover> windows_;
};

}  // namespace

std::vector<Ring> body_outline(const std::vector<Figure>& figures, const std::string& paper) {
  if (figures.empty()) return {};
  Box2 box = figures.front().bounds();
  double widest = 0;
  for (const Figure& figure : figures) {
    box = box.joined(figure.bounds());
    if (figure.stroke.is_visible()) widest = std::max(widest, figure.pen.width());
  }
  const double size = std::max({box.size().x(), box.size().y(), widest});
  if (size < 1e-40) return {};  // a clip, scaled likewise, could overflow
  return Painter(figures, paper, box, size).outline();
}

}  // namespace wakeline::svg
