#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wakeline/geometry/svg_paint.hpp"
#include "wakeline/geometry/svg_style.hpp"

namespace wakeline::svg {

/// An SVG file's elements, with its links and styles resolved. Its InputErrors have no file, and
/// only the constructor's have a line.
class Document {
 public:
  explicit Document(std::string_view text);

  pugi::xml_node root() const { return xml_.document_element(); }
  int line_of(pugi::xml_node element) const { return line_at(element.offset_debug()); }
  /// Without the namespace prefix that the root has, if any.
  std::string_view tag_of(pugi::xml_node element) const;

  /// Counts the element against the limits on nesting and on markup.
  void visit(pugi::xml_node element, int depth);
  Style style_of(pugi::xml_node element, const Style& parent) const;

  /// The element that `link`, "#id" or "url(#id)", names. `user` is what holds the link.
  pugi::xml_node target_of(std::string_view link, std::string_view user) const;
  /// What a `fill` or `stroke` of `value` looks like, in an element of this style.
  Paint paint_of(std::string_view value, const Style& style);

 private:
  int line_at(std::ptrdiff_t offset) const;
  void index(pugi::xml_node element, int depth);
  Paint gradient_paint(pugi::xml_node gradient, int depth);

  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document xml_;
  std::string_view prefix_;
  std::unordered_map<std::string_view, pugi::xml_node> ids_;
  StyleSheet styles_;
  std::size_t markup_bytes_ = 0;
};

/// The element's `href`, or nothing.
std::string_view link_of(pugi::xml_node element);

}  // namespace wakeline::svg
