#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "wakeline/geometry/merge.hpp"

namespace wakeline::svg {

/// The properties that decide whether and how an element counts.
struct Style {
  bool displayed = true;
  bool visible = true;
  bool filled = true;
  bool stroked = false;
  FillRule rule = FillRule::nonzero;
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
