#include "wakeline/geometry/svg_page.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/enclosure.hpp"

namespace wakeline::svg {
namespace {

using Figures = std::span<const Figure>;

/// Its corners may be rounded, by up to a third of its shorter side.
bool is_rectangle(const Figure& figure) {
  if (figure.contours.size() != 1) return false;
  const double tolerance = 1e-4 * norm(figure.bounds().size());
  if (!std::isnormal(tolerance)) return false;
  const Ring ring = figure.contours.front().flattened(tolerance);
  if (is_upright_rectangle(ring)) return true;
  const Box2 box = bounds_of(ring);
  const double radius = std::min(box.size().x(), box.size().y()) / 3;
  const auto is_on_side_or_corner = [&](Vec2 point) {
    const double x = std::min(point.x() - box.low.x(), box.high.x() - point.x());
    const double y = std::min(point.y() - box.low.y(), box.high.y() - point.y());
    return std::min(x, y) <= tolerance || std::max(x, y) <= radius;
  };
  return box.size().x() * box.size().y() - std::abs(signed_area(ring)) < radius * radius &&
         std::ranges::all_of(ring, is_on_side_or_corner);
}

bool is_filled_rectangle(const Figure& figure) {
  return figure.fill.is_visible() && is_rectangle(figure);
}

bool spans_page(const Figure& figure, const Box2& page) {
  return surrounds(figure.bounds(), page, -0.01 * norm(page.size())) && is_rectangle(figure);
}

bool fills_page(const Figure& figure, const std::optional<Box2>& page) {
  if (figure.contours.empty()) return true;
  for (const Clip* clip = figure.clip.get(); clip != nullptr; clip = clip->outer.get()) {
    // Through any other clip it shows as a shape.
    if (clip->figures.size() != 1 || !is_filled_rectangle(clip->figures.front())) return false;
  }
  return page && figure.fill.is_visible() && spans_page(figure, *page);
}

bool shows_against(const Paint& paint, const std::string& colour) {
  return paint.is_visible() && paint.colour != colour;
}

bool any_shows_against(Figures figures, const std::string& colour) {
  return std::ranges::any_of(figures, [&](const Figure& figure) {
    return shows_against(figure.fill, colour) || shows_against(figure.stroke, colour);
  });
}

/// A rectangle that fills the page is the body itself if nothing shows on it.
bool is_background(Figures figures, const std::optional<Box2>& page) {
  const Figure& first = figures.front();
  if (!fills_page(first, page)) return false;
  if (first.contours.empty() || (first.fill.is_white() && !first.stroke.is_visible())) return true;
  return any_shows_against(figures.subspan(1), first.fill.colour);
}

/// A straight line has a fill by default, which shows nothing.
bool fills_an_area(const Figure& figure) {
  const double least = 1e-3 * norm(figure.bounds().size());
  return figure.fill.is_visible() && std::ranges::any_of(figure.contours, [&](const Contour& part) {
           return std::abs(signed_area(part.controls())) > least * least;
         });
}

/// Pale, or as dark as a CAD program's screen. Pure black is any shape's default.
bool is_paper_tone(const std::string& colour) {
  if (colour == "white" || colour == "whitesmoke") return true;
  if (!colour.starts_with('#')) return false;
  unsigned rgb = 0;
  std::from_chars(colour.data() + 1, colour.data() + colour.size(), rgb, 16);
  const auto [least, most] = std::minmax({rgb / 0x10000, rgb / 0x100 % 0x100, rgb % 0x100});
  return least >= 0xe0 || (most > 0 && most <= 0x40);
}

/// Roughly, by the curves' control points.
bool encloses_an_area(Figures figures, const Box2& page) {
  LineWork work;
  for (const Figure& figure : figures) {
    for (const Contour& contour : figure.contours) {
      if (contour.is_closed()) return true;
      geos::Line& line = work.thin.emplace_back(contour.controls());
      for (Vec2& point : line) point = (point - page.center()) / norm(page.size());
    }
  }
  Overlay overlay;
  return !enclosed_by(work, overlay).area.empty();
}

/// A page cropped to a plate looks like a background, with the plate's holes and markings on it.
void check_not_a_plate(const Figure& sheet, Figures figures, const Drawing& drawing) {
  const std::string& colour = sheet.fill.colour;
  const bool is_outlined = shows_against(sheet.stroke, colour);
  if (!is_outlined && (colour == "white" || colour == drawing.page_colour)) return;
  const auto refuse = [](const Figure& figure, const char* cause) {
    throw InputError({"", figure.line}, cause,
                     "delete the rectangle if it is a background; if it is the body, make the page "
                     "a tenth larger on every side");
  };
  bool has_body = false;
  for (const Figure& figure : figures) {
    has_body = has_body || spans_page(figure, sheet.bounds());  // the plate's own outline
    if (!fills_an_area(figure) || figure.fill.colour == colour) continue;
    if (figure.fill.is_white() || figure.fill.colour == drawing.page_colour) {
      refuse(figure,
             "this shape lies on a coloured rectangle that fills the page, so it may be a body or "
             "a hole");
    }
    has_body = true;
  }
  if (has_body) return;
  if (!is_outlined && is_paper_tone(colour) && encloses_an_area(figures, sheet.bounds())) return;
  refuse(sheet,
         "this rectangle fills the page and has only lines on it, so it may be a background or "
         "the body");
}

/// On a coloured page white is solid, but over another colour it may be meant as a hole.
void check_white_on(const std::string& paper, Figures figures) {
  std::optional<Box2> coloured;
  for (const Figure& figure : figures) {
    if (!fills_an_area(figure) || figure.fill.colour == paper) continue;
    const Box2 box = figure.bounds();
    if (!figure.fill.is_white()) {
      coloured = box.joined(coloured.value_or(box));
    } else if (coloured && coloured->overlaps(box)) {
      throw InputError({"", figure.line},
                       "this white shape lies on another, and the page is not white, so it may be "
                       "solid or a hole",
                       "give it the page's colour if it is a hole, or else the other shape's");
    }
  }
}

void check_no_backdrop(Figures figures, const std::string& paper) {
  const Figure& first = figures.front();
  if (!is_filled_rectangle(first) || first.fill.colour == paper) return;
  const Box2 box = first.bounds();
  const auto lies_on_it = [&](const Figure& figure) { return surrounds(box, figure.bounds(), 0); };
  const auto stands_out = [&](const Figure& figure) {
    return shows_against(figure.fill, first.fill.colour) && figure.fill.colour != paper;
  };
  if (!std::ranges::all_of(figures, lies_on_it) || std::ranges::none_of(figures, stands_out))
    return;
  throw InputError({"", first.line},
                   "this rectangle lies behind all the other shapes, so it may be a background or "
                   "the body",
                   "delete it if it is a background; if it is the body, give them all one colour");
}

}  // namespace

std::string take_background(Drawing& drawing) {
  std::vector<Figure>& figures = drawing.figures;
  // Icons often carry a frame with neither fill nor stroke, which would hide the rest.
  if (std::ranges::any_of(figures, &Figure::is_painted)) {
    std::erase_if(figures, [](const Figure& figure) { return !figure.is_painted(); });
  } else {
    for (Figure& figure : figures) figure.fill = {"#000000", 1};
  }

  Figures rest = figures;
  const Figure* page = nullptr;
  for (; !rest.empty() && is_background(rest, drawing.page); rest = rest.subspan(1)) {
    page = &rest.front();
  }
  for (const Figure& figure : rest) {
    if (!figure.contours.empty()) continue;
    throw InputError({"", figure.line}, "this rectangle covers the page and the shapes before it",
                     "delete it, or put it first if it is a background");
  }
  if (page != nullptr && !page->contours.empty()) check_not_a_plate(*page, rest, drawing);
  std::string paper = page != nullptr ? page->fill.colour : drawing.page_colour;
  if (paper != "white") check_white_on(paper, rest);
  if (!any_shows_against(rest, paper)) paper.clear();  // a white icon, meant for a dark page
  if (!rest.empty()) check_no_backdrop(rest, paper);
  figures.erase(figures.begin(), figures.end() - std::ssize(rest));
  return paper;
}

bool is_upright_rectangle(const Ring& ring) {
  const Vec2 size = bounds_of(ring).size();
  return std::abs(signed_area(ring)) > 0.999 * size.x() * size.y();
}

bool surrounds(const Box2& outer, const Box2& inner, double margin) {
  const Box2 room = outer.grown(-margin);
  return room.encloses(inner);
}

}  // namespace wakeline::svg
