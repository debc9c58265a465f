#include "wakeline/geometry/svg_style.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/words.hpp"

namespace wakeline::svg {
namespace {

constexpr std::string_view css_spaces = " \t\r\n";
constexpr const char* css_remedy = "export the drawing as plain SVG, with presentation attributes";
constexpr std::array<const char*, 5> style_properties{"display", "visibility", "fill", "stroke",
                                                      "fill-rule"};

std::string without_comments(std::string_view css) {
  std::string plain;
  while (true) {
    const std::size_t open = css.find("/*");
    plain += css.substr(0, open);
    const std::size_t close = open == std::string_view::npos ? open : css.find("*/", open + 2);
    if (close == std::string_view::npos) return plain;
    css.remove_prefix(close + 2);
  }
}

/// In lower case, and cut short: longer values are colours and links, which do not matter.
std::string keyword(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(css_spaces), text.size()));
  std::string word(text.substr(0, std::min<std::size_t>(text.find_first_of(" \t\r\n!"), 16)));
  for (char& c : word) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return word;
}

void apply_property(std::string_view property, std::string_view value, Style& style) {
  if (value.empty() || value == "inherit") return;
  if (property == "display") style.displayed = value != "none";
  if (property == "visibility") style.visible = value == "visible";
  if (property == "fill") style.filled = value != "none" && value != "transparent";
  if (property == "stroke") style.stroked = value != "none" && value != "transparent";
  if (property == "fill-rule") {
    style.rule = value == "evenodd" ? FillRule::even_odd : FillRule::nonzero;
  }
}

}  // namespace

void StyleSheet::add(std::string_view css) {
  const std::string plain = without_comments(css);
  for (const std::string_view rule : split_words(plain, "}")) {
    const std::size_t brace = rule.find('{');
    if (brace == std::string_view::npos) continue;
    const Declarations declarations = parse_block(rule.substr(rule.rfind('{') + 1), ++blocks_);
    if (declarations.empty()) continue;
    for (const std::string_view selector : split_words(rule.substr(0, brace), ",")) {
      const std::vector<std::string_view> parts = split_words(selector, css_spaces);
      if (parts.size() != 1 || parts[0].find_first_of(".#:[>+~", 1) != std::string_view::npos) {
        throw InputError({},
                         fmt::format("the CSS selector \"{:.40}\" is not one tag, class or id",
                                     selector.substr(std::min(
                                         selector.find_first_not_of(css_spaces), selector.size()))),
                         css_remedy);
      }
      overlay(rules_[std::string(parts[0])], declarations, 0);
    }
  }
}

Style StyleSheet::style_of(pugi::xml_node element, std::string_view tag,
                           const Style& parent) const {
  Declarations winners;
  const auto select = [&](std::string_view prefix, std::string_view name, std::size_t specificity) {
    const auto rule = rules_.find(std::string(prefix).append(name));
    if (rule != rules_.end()) overlay(winners, rule->second, specificity);
  };
  select("*", "", 0);
  select("", tag, 1);
  for (const std::string_view name : split_words(element.attribute("class").value(), css_spaces)) {
    select(".", name, 2);
  }
  select("#", element.attribute("id").value(), 3);
  overlay(winners, parse_block(without_comments(element.attribute("style").value()), 0), 4);

  Style style = parent;
  for (const char* property : style_properties) {
    const auto winner = winners.find(property);
    apply_property(property,
                   winner == winners.end() ? keyword(element.attribute(property).value())
                                           : winner->second.second,
                   style);
  }
  if (style.displayed && (winners.contains("transform") || element.attribute("transform-origin"))) {
    throw InputError({}, "CSS transforms and transform-origin are not supported", css_remedy);
  }
  return style;
}

StyleSheet::Declarations StyleSheet::parse_block(std::string_view block, std::size_t order) {
  Declarations declarations;
  for (const std::string_view declaration : split_words(block, ";")) {
    const std::size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string property = keyword(declaration.substr(0, colon));
    const std::string value = keyword(declaration.substr(colon + 1));
    const bool moves = property == "transform" && value != "none";
    if (moves || std::count(style_properties.begin(), style_properties.end(), property) > 0) {
      const std::size_t importance = declaration.find('!') == std::string_view::npos ? 0 : 1;
      declarations[property] = {{importance, 0, order}, value};
    }
  }
  return declarations;
}

void StyleSheet::overlay(Declarations& base, const Declarations& more, std::size_t specificity) {
  for (const auto& [property, declaration] : more) {
    const Rank rank{declaration.first[0], specificity, declaration.first[2]};
    if (rank >= base[property].first) base[property] = {rank, declaration.second};
  }
}

}  // namespace wakeline::svg
