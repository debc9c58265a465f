#include "wakeline/geometry/svg_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/svg_document.hpp"
#include "wakeline/geometry/svg_figures.hpp"
#include "wakeline/geometry/svg_syntax.hpp"

namespace wakeline::svg {
namespace {

/// What an element takes over from those around it.
struct Setting {
  Affine map;
  Style style;
  double opacity = 1;
  std::shared_ptr<const Clip> clip;
  const char* effect = nullptr;     ///< a mask or filter that applies
  const char* plot_part = nullptr;  ///< the part of a Matplotlib figure, if it is not the data
  bool is_in_plot = false;
  bool is_in_clip = false;
  int depth = 0;
};

bool is_one_of(std::string_view tag, std::initializer_list<std::string_view> tags) {
  return std::ranges::find(tags, tag) != tags.end();
}

/// Meant only for the program that wrote the file.
bool is_private(pugi::xml_node element) { return !element.attribute("requiredExtensions").empty(); }

bool is_whole_page(pugi::xml_node element) {
  return std::string_view(element.attribute("width").value()) == "100%" &&
         std::string_view(element.attribute("height").value()) == "100%";
}

/// The root's width or height, if it is an absolute length.
std::optional<double> page_length(pugi::xml_node root, const char* name) {
  const std::string_view text = root.attribute(name).value();
  if (text.empty() || text.find_first_of("%aevw") != std::string_view::npos) return std::nullopt;
  return parse_length(text, name);
}

/// Matplotlib writes axes and letters as plain paths, but names their groups.
void note_plot_part(std::string_view id, Setting& setting) {
  if (id == "figure_1") setting.is_in_plot = true;
  if (!setting.is_in_plot) return;
  if (id.starts_with("matplotlib.axis")) setting.plot_part = "axis";
  if (id.starts_with("legend_")) setting.plot_part = "legend";
  if (id.starts_with("text_")) setting.plot_part = "text";
}

void check_readable(std::string_view tag, const Setting& setting) {
  const auto refuse = [tag](const char* remedy) {
    throw InputError({}, fmt::format("<{}> has no outline to fill", tag), remedy);
  };
  if (is_one_of(tag, {"text", "flowRoot"})) refuse("convert the text to a path, or delete it");
  if (is_one_of(tag, {"image", "foreignObject"})) refuse("trace it as a path, or delete it");
  if (setting.effect != nullptr) {
    throw InputError({}, fmt::format("this shape has a {}, which is not supported", setting.effect),
                     "remove it, or trace what it shows as a path");
  }
  if (setting.plot_part != nullptr) {
    throw InputError({}, fmt::format("this is part of a plot's {}", setting.plot_part),
                     "save the figure with axis(\"off\"), and with no title or legend");
  }
  const Style& style = setting.style;
  if (!is_one_of(tag, {"path", "line", "polyline", "polygon"})) return;
  for (const std::string* marker :
       {&style.marker, &style.marker_start, &style.marker_mid, &style.marker_end}) {
    if (*marker == "none") continue;
    throw InputError({}, "this line has a marker, such as an arrowhead, which is not supported",
                     "delete it if it is a dimension; else convert its stroke to a path");
  }
}

/// `map` takes the frame in which the stroke has its width to the document's.
Pen pen_for(const Style& style, const Affine& map) {
  const double radius = std::max(parse_length(style.stroke_width, "stroke-width"), 0.0) / 2;
  const double limit = parse_length(style.miter_limit, "stroke-miterlimit");
  Pen pen{.nib = {radius * map.x_axis, radius * map.y_axis},
          .miter_limit = std::clamp(limit, 1.0, 1e3)};
  if (style.cap == "round") pen.cap = Pen::Cap::round;
  if (style.cap == "square") pen.cap = Pen::Cap::square;
  if (style.join == "round") pen.join = Pen::Join::round;
  if (style.join == "bevel") pen.join = Pen::Join::bevel;
  return pen;
}

void check_magnitude(double length) {
  if (length < 1e100) return;
  throw InputError({}, "this element's coordinates are too large",
                   "check its numbers and the transforms around it");
}

/// Walks a document as a browser would, collecting what it draws.
class Walker {
 public:
  explicit Walker(std::string_view text) : document_(text), current_(document_.root()) {}

  Drawing drawing() {
    Drawing drawing;
    try {
      drawing.page = read_page();
      const Style style = document_.style_of(document_.root(), {});
      const Paint background = document_.paint_of(style.background, style);
      if (background.opacity > 0.5) drawing.page_colour = background.colour;
      draw(document_.root(), {}, drawing.figures);
    } catch (const InputError& error) {
      throw InputError({"", document_.line_of(current_)}, error.cause(), error.remedy());
    }
    return drawing;
  }

 private:
  std::optional<Box2> read_page() {
    const pugi::xml_node root = document_.root();
    const std::optional<double> width = page_length(root, "width");
    const std::optional<double> height = page_length(root, "height");
    const std::string_view view_box = root.attribute("viewBox").value();
    if (view_box.empty()) {
      return width && height ? std::optional(Box2{{}, {*width, *height}}) : std::nullopt;
    }
    const Box2 page = parse_view_box(view_box);
    if (width && *width > 0) pixel_ = page.size().x() / *width;
    return page;
  }

  void draw(pugi::xml_node element, const Setting& outer, std::vector<Figure>& figures,
            bool is_used = false) {
    if (element.type() == pugi::node_element) current_ = element;
    document_.visit(element, outer.depth + 1);
    if (element.type() != pugi::node_element || is_private(element)) return;
    const std::string_view tag = document_.tag_of(element);
    const bool is_viewport = outer.depth > 0 && (tag == "svg" || (tag == "symbol" && is_used));
    const bool is_group = outer.depth == 0 || is_viewport || is_one_of(tag, {"g", "a", "switch"});
    if (!is_group &&
        !is_one_of(tag, {"use", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon",
                         "text", "flowRoot", "image", "foreignObject"})) {
      return;
    }
    std::optional<Setting> setting = setting_of(element, outer);
    if (!setting) return;
    if (is_viewport && !element.attribute("viewBox").empty()) {
      throw InputError({}, fmt::format("an inner <{}> with a viewBox is not supported", tag),
                       "unlink the clones and ungroup them, or put the shapes in a <g>");
    }
    if (is_viewport || tag == "use") {
      setting->map = setting->map * Affine::shift(position_of(element, "x", "y"));
    }
    if (setting->style.clip_path != "none") setting->clip = clip_for(*setting);
    current_ = element;

    if (tag == "use") {
      draw(document_.target_of(link_of(element), "<use>"), *setting, figures, true);
    } else if (is_group) {
      draw_children(element, *setting, figures);
    } else if (setting->style.visibility == "visible") {
      add_figure(element, tag, *setting, figures);
    }
  }

  void draw_children(pugi::xml_node group, const Setting& setting, std::vector<Figure>& figures) {
    for (const pugi::xml_node child : group.children()) {
      draw(child, setting, figures);
      if (document_.tag_of(group) == "switch" && !is_private(child)) break;
    }
  }

  /// Nothing if the element is hidden, with all that it holds.
  std::optional<Setting> setting_of(pugi::xml_node element, const Setting& outer) const {
    Setting setting = outer;
    setting.style = document_.style_of(element, outer.style);
    if (setting.style.display == "none") return std::nullopt;
    if (!setting.is_in_clip) setting.opacity *= parse_opacity(setting.style.opacity);
    if (!Paint{.opacity = setting.opacity}.is_visible()) return std::nullopt;
    setting.map = outer.map * parse_transform(element.attribute("transform").value());
    if (setting.style.mask != "none") setting.effect = "mask";
    if (setting.style.filter != "none") setting.effect = "filter";
    note_plot_part(element.attribute("id").value(), setting);
    ++setting.depth;
    return setting;
  }

  std::shared_ptr<const Clip> clip_for(const Setting& user) {
    const pugi::xml_node element = document_.target_of(user.style.clip_path, "the clip-path");
    const Setting inside{.map = user.map * parse_transform(element.attribute("transform").value()),
                         .style = document_.style_of(element, {}),
                         .is_in_clip = true,
                         .depth = user.depth};
    if (user.is_in_clip || inside.style.clip_path != "none" ||
        std::string_view(element.attribute("clipPathUnits").value()) == "objectBoundingBox") {
      throw InputError({}, "a clip-path that is clipped, or scaled to its shape, is not supported",
                       "release the clip, or intersect the shape with it to make one path");
    }
    document_.visit(element, inside.depth);
    Clip clip{.outer = user.clip};
    draw_children(element, inside, clip.figures);
    return std::make_shared<const Clip>(std::move(clip));
  }

  Figure painted(std::string_view tag, const Setting& setting) {
    const Style& style = setting.style;
    const std::string& rule = setting.is_in_clip ? style.clip_rule : style.fill_rule;
    Figure figure{.line = document_.line_of(current_),
                  .rule = rule == "evenodd" ? FillRule::even_odd : FillRule::nonzero,
                  .clip = setting.clip};
    if (setting.is_in_clip || is_one_of(tag, {"image", "foreignObject"})) {
      figure.fill.opacity = 1;
      return figure;
    }
    if (tag != "line") figure.fill = document_.paint_of(style.fill, style);
    figure.fill.opacity *= setting.opacity * parse_opacity(style.fill_opacity);
    figure.stroke = document_.paint_of(style.stroke, style);
    figure.stroke.opacity *= setting.opacity * parse_opacity(style.stroke_opacity);
    if (!figure.stroke.is_visible()) return figure;

    const bool is_in_pixels = style.vector_effect == "non-scaling-stroke";
    figure.pen = pen_for(style, is_in_pixels ? Affine::scale({pixel_, pixel_}) : setting.map);
    check_magnitude(figure.pen.width());
    if (figure.pen.width() == 0) figure.stroke.opacity = 0;
    figure.is_dashed = style.dashes.find_first_of("123456789") != std::string::npos;
    figure.strokes_first = style.paint_order.find("stroke") < style.paint_order.find("fill");
    return figure;
  }

  void add_figure(pugi::xml_node element, std::string_view tag, const Setting& setting,
                  std::vector<Figure>& figures) {
    Figure figure = painted(tag, setting);
    const bool is_text = is_one_of(tag, {"text", "flowRoot"});  // its spans have their own paint
    if (is_text && element.first_child().empty()) return;
    const bool is_bare = setting.style.fill == "none" && setting.style.stroke == "none";
    if (!is_text && !is_bare && !figure.is_painted()) return;
    if (is_text || figure.is_painted()) check_readable(tag, setting);
    if (tag == "rect" && is_whole_page(element) && !setting.is_in_clip) {
      if (figure.fill.is_visible()) figures.push_back(std::move(figure));
      return;
    }
    figure.contours = contours_of(element, tag);
    std::erase_if(figure.contours, [](const Contour& contour) { return contour.curves() == 0; });
    for (Contour& contour : figure.contours) {
      curves_ += contour.curves();
      check_vertex_count(curves_, {});
      contour.transform(setting.map);
      for (const Vec2 control : contour.controls()) check_magnitude(norm(control));
    }
    if (!figure.contours.empty()) figures.push_back(std::move(figure));
  }

  Document document_;
  pugi::xml_node current_;  ///< the element to blame
  double pixel_ = 1;        ///< in the document's units
  std::size_t curves_ = 0;
};

}  // namespace

Box2 Figure::bounds() const {
  Box2 box = bounds_of(contours.front().controls());
  for (const Contour& contour : contours) box = box.joined(bounds_of(contour.controls()));
  return box;
}

Drawing read_drawing(std::string_view text) { return Walker(text).drawing(); }

}  // namespace wakeline::svg
