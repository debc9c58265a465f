#include "wakeline/geometry/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <pugixml.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/merge.hpp"
#include "wakeline/geometry/svg_figures.hpp"
#include "wakeline/geometry/svg_style.hpp"
#include "wakeline/geometry/svg_syntax.hpp"

namespace wakeline {
namespace {

/// How far edges may stray from curves, as a fraction of the drawing's size.
constexpr double curve_tolerance = 1e-5;

/// One element's outline, in the document's frame.
struct Figure {
  std::vector<Contour> contours;
  svg::Style style;
};

/// Walks a document as a browser would, collecting what it draws.
class SvgReader {
 public:
  SvgReader(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {
    const pugi::xml_parse_result result = document_.load_buffer(text.data(), text.size());
    if (result.status != pugi::status_ok) {
      throw InputError(location(result.offset),
                       fmt::format("this is not well-formed XML: {}", result.description()),
                       "export the drawing again as plain, uncompressed SVG");
    }
  }

  std::vector<Figure> figures() {
    const pugi::xml_node root = current_ = document_.document_element();
    const std::string_view name = root.name();
    prefix_ = name.substr(0, name.find(':') + 1);
    try {
      if (tag_of(root) != "svg") {
        throw InputError({}, fmt::format("the document is <{:.40}>, not <svg>", name),
                         "check that this is the drawing, and not a page that shows it");
      }
      index(root, 1);
      draw(root, {}, {}, 1);
    } catch (const InputError& error) {
      throw InputError(location(current_.offset_debug()), error.cause(), error.remedy());
    }
    return std::move(figures_);
  }

 private:
  Location location(std::ptrdiff_t offset) const {
    const std::string_view before = text_.substr(0, static_cast<std::size_t>(offset));
    const char line_end = before.find('\n') == std::string_view::npos ? '\r' : '\n';
    return {file_, 1 + static_cast<int>(std::count(before.begin(), before.end(), line_end))};
  }

  /// Without the namespace prefix that the root has, if any.
  std::string_view tag_of(pugi::xml_node element) const {
    const std::string_view name = element.name();
    return name.starts_with(prefix_) ? name.substr(prefix_.size()) : name;
  }

  void enter(pugi::xml_node element, int depth) {
    current_ = element;
    if (depth <= max_svg_depth) return;
    throw InputError({}, fmt::format("elements nest more than {} deep", max_svg_depth),
                     "ungroup them, and check that no <use> refers to a group that holds it");
  }

  /// Ids and style sheets apply to the whole document, wherever they stand in it.
  void index(pugi::xml_node element, int depth) {
    enter(element, depth);
    if (const pugi::xml_attribute id = element.attribute("id")) ids_.emplace(id.value(), element);
    for (const pugi::xml_node child : element.children()) {
      if (child.type() == pugi::node_element) {
        index(child, depth + 1);
      } else if (tag_of(element) == "style") {
        styles_.add(child.value());
      }
    }
  }

  void count_markup(pugi::xml_node node) {
    markup_bytes_ += std::strlen(node.name()) + std::strlen("<>");
    for (const pugi::xml_attribute attribute : node.attributes()) {
      markup_bytes_ += std::strlen(attribute.name()) + std::strlen(attribute.value());
    }
    if (markup_bytes_ <= max_svg_expanded_bytes) return;
    throw InputError(
        {}, fmt::format("<use> expands the drawing to more than {} bytes", max_svg_expanded_bytes),
        "use fewer copies");
  }

  void draw(pugi::xml_node element, const Affine& outer, const svg::Style& inherited, int depth,
            bool is_used = false) {
    count_markup(element);
    if (element.type() != pugi::node_element || is_private(element)) return;
    enter(element, depth);
    const std::string_view tag = tag_of(element);
    const svg::Style style = styles_.style_of(element, tag, inherited);
    if (!style.displayed) return;
    Affine map = outer * svg::parse_transform(element.attribute("transform").value());

    const bool is_viewport = depth > 1 && (tag == "svg" || (tag == "symbol" && is_used));
    if (is_viewport && !element.attribute("viewBox").empty()) {
      throw InputError({}, fmt::format("an inner <{}> with a viewBox is not supported", tag),
                       "unlink the clones and ungroup them, or put the shapes in a <g>");
    }
    if (is_viewport || tag == "use") map = map * Affine::shift(svg::position_of(element, "x", "y"));

    if (tag == "use") {
      draw(target_of(element), map, style, depth + 1, true);
    } else if (depth == 1 || is_viewport || tag == "g" || tag == "a" || tag == "switch") {
      for (const pugi::xml_node child : element.children()) {
        draw(child, map, style, depth + 1);
        if (tag == "switch" && !is_private(child)) break;
      }
    } else if (style.visible) {
      add_figure({svg::contours_of(element, tag), style}, map);
    }
  }

  /// Meant only for the program that wrote the file.
  static bool is_private(pugi::xml_node element) {
    return !element.attribute("requiredExtensions").empty();
  }

  pugi::xml_node target_of(pugi::xml_node use) const {
    const std::string_view link =
        use.attribute("href").as_string(use.attribute("xlink:href").value());
    const auto target = link.starts_with('#') ? ids_.find(link.substr(1)) : ids_.end();
    if (target != ids_.end()) return target->second;
    throw InputError({}, fmt::format("<use> refers to \"{:.40}\", which is not in this file", link),
                     "put the shape itself in its place");
  }

  void add_figure(Figure figure, const Affine& map) {
    std::erase_if(figure.contours, [](const Contour& contour) { return contour.curves() == 0; });
    for (Contour& contour : figure.contours) {
      curves_ += contour.curves();
      check_vertex_count(curves_, {});
      contour.transform(map);
      for (const Vec2 control : contour.controls()) {
        if (norm(control) < 1e100) continue;
        throw InputError({}, "this element's coordinates are too large",
                         "check its numbers and the transforms around it");
      }
    }
    if (!figure.contours.empty()) figures_.push_back(std::move(figure));
  }

  std::string_view text_;
  std::string file_;
  pugi::xml_document document_;
  std::string_view prefix_;
  std::unordered_map<std::string_view, pugi::xml_node> ids_;
  svg::StyleSheet styles_;
  pugi::xml_node current_;  ///< the element to blame
  std::size_t markup_bytes_ = 0;
  std::size_t curves_ = 0;
  std::vector<Figure> figures_;
};

/// Icons and exports often carry a frame with neither fill nor stroke, which would hide the rest.
void drop_unpainted(std::vector<Figure>& figures) {
  const auto unpainted = [](const Figure& figure) {
    return !figure.style.filled && !figure.style.stroked;
  };
  if (!std::all_of(figures.begin(), figures.end(), unpainted)) std::erase_if(figures, unpainted);
}

std::vector<Fill> flattened_fills(const std::vector<Figure>& figures, const Location& where) {
  if (figures.empty()) return {};
  Box2 box = bounds_of(figures.front().contours.front().controls());
  for (const Figure& figure : figures) {
    for (const Contour& contour : figure.contours) box = box.joined(bounds_of(contour.controls()));
  }
  const double size = std::max(box.size().x(), box.size().y());
  if (!std::isnormal(size)) return {};

  std::vector<Fill> fills;
  std::size_t vertices = 0;
  for (const Figure& figure : figures) {
    fills.push_back({.rule = figure.style.rule});
    for (Contour contour : figure.contours) {
      contour.transform(Affine::shift(-box.center()));
      contour.transform(Affine::scale({1 / size, -1 / size}));
      fills.back().rings.push_back(contour.flattened(curve_tolerance));
      vertices += fills.back().rings.back().size();
      check_vertex_count(vertices, where);
    }
  }
  return fills;
}

}  // namespace

Shape parse_svg(std::string_view text, const std::string& file, double width) {
  std::vector<Figure> figures = SvgReader(text, file).figures();
  drop_unpainted(figures);
  std::vector<Ring> rings = merged_outline(flattened_fills(figures, {file}), {file});
  if (rings.empty()) {
    throw InputError({file}, "the drawing encloses no area",
                     "draw the body as a closed, visible path; convert a stroke to a path");
  }
  const Box2 box = bounds_of(rings);
  for (Ring& ring : rings) {
    for (Vec2& point : ring) point = width * ((point - box.center()) / box.size().x());
  }
  return Shape::polygon(std::move(rings));
}

}  // namespace wakeline
