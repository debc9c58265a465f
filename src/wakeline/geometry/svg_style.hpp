#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace wakeline::svg {

/// The properties that decide what an element draws. They are in lower case, but for links.
struct Style {
  // These are inherited.
  std::string visibility = "visible", color = "black", paint_order = "normal";
  std::string fill = "black", fill_opacity = "1", fill_rule = "nonzero", clip_rule = "nonzero";
  std::string stroke = "none", stroke_opacity = "1", stroke_width = "1", dashes = "none";
  std::string cap = "butt", join = "miter", miter_limit = "4";
  std::string marker = "none", marker_start = "none", marker_mid = "none", marker_end = "none";
  // These are not.
  std::string display = "inline", opacity = "1", vector_effect = "none";
  std::string clip_path = "none", mask = "none", filter = "none";
  std::string stop_color = "black", stop_opacity = "1", background = "transparent";
};

/// A document's CSS, as far as it bears on Style. Its InputErrors have no location.
class StyleSheet {
 public:
  /// Adds the text of a `style` element.
  void add(std::string_view css);

  /// From the element's attributes, the rules that select it and its own `style`, in rising order.
  Style style_of(pugi::xml_node element, std::string_view tag, const Style& parent) const;

 private:
  /// In CSS, `!important` wins, then the more specific selector, then the later rule.
  using Rank = std::array<std::size_t, 3>;
  /// Values by property.
  using Declarations = std::map<std::string, std::pair<Rank, std::string>, std::less<>>;

  static Declarations parse_block(std::string_view block, std::size_t order);
  static void overlay(Declarations& base, const Declarations& more, std::size_t specificity);

  std::map<std::string, Declarations, std::less<>> rules_;  ///< by selector
  std::size_t blocks_ = 0;
};

}  // namespace wakeline::svg
