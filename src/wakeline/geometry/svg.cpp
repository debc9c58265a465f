#include "wakeline/geometry/svg.hpp"

#include <utility>
#include <vector>

#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/svg_body.hpp"
#include "wakeline/geometry/svg_drawing.hpp"
#include "wakeline/geometry/svg_page.hpp"

namespace wakeline {

Shape parse_svg(std::string_view text, const std::string& file, double width) {
  std::vector<Ring> rings = blaming({file}, [&] {
    svg::Drawing drawing = svg::read_drawing(text);
    const std::string paper = svg::take_background(drawing);
    return svg::body_outline(drawing.figures, paper);
  });
  if (rings.empty()) {
    throw InputError({file}, "the drawing encloses no area that is visible",
                     "give the body a fill or a stroke, in a colour other than the page's");
  }
  const Box2 box = bounds_of(rings);
  for (Ring& ring : rings) {
    for (Vec2& point : ring) point = width * ((point - box.center()) / box.size().x());
  }
  return Shape::polygon(std::move(rings));
}

}  // namespace wakeline
