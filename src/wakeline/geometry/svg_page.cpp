#include "wakeline/geometry/svg_page.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "wakeline/core/error.hpp"

namespace wakeline::svg {
namespace {

using Figures = std::span<const Figure>;

bool is_filled_rectangle(const Figure& figure) {
  return figure.fill.is_visible() && figure.contours.size() == 1 &&
         is_upright_rectangle(figure.contours.front().controls());
}

bool fills_page(const Figure& figure, const std::optional<Box2>& page) {
  if (figure.contours.empty()) return true;
  for (const Clip* clip = figure.clip.get(); clip != nullptr; clip = clip->outer.get()) {
    // Through any other clip it shows as a shape.
    if (clip->figures.size() != 1 || !is_filled_rectangle(clip->figures.front())) return false;
  }
  return page && is_filled_rectangle(figure) &&
         surrounds(figure.bounds(), *page, -0.01 * norm(page->size()));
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

/// White on a coloured page may be a body or a hole. An outline of another colour settles it.
void check_white_on(const Figure& page, Figures figures) {
  if (page.contours.empty() && !any_shows_against(figures, "white")) return;
  for (const Figure& figure : figures) {
    if (!figure.fill.is_visible() || !figure.fill.is_white()) continue;
    if (shows_against(figure.stroke, "white")) continue;
    throw InputError({"", figure.line},
                     "this white shape lies on a coloured rectangle that fills the page, so it "
                     "may be a body or a hole",
                     "delete the rectangle if it is a background; if it is the body, make the page "
                     "larger than it");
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
  std::string paper = page != nullptr ? page->fill.colour : "white";
  if (page != nullptr && paper != "white") check_white_on(*page, rest);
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
  return room.contains(inner.low) && room.contains(inner.high);
}

}  // namespace wakeline::svg
