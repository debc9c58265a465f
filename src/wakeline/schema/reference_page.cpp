#include <fmt/format.h>

#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

std::string default_in_words(const Key& key) {
  if (!key.fallback.empty()) return fmt::format("`{}`", key.fallback);
  if (!key.required) return std::string(key.absent);
  Words instead = key.alternatives;
  std::erase_if(instead, [&](std::string_view name) {
    return !keys_named({.pattern = key.parent(), .schema = key.schema}, name).front()->required;
  });
  if (!key.given_by.empty() && !key.absent.empty())
    return fmt::format("required; with `{}`, {}", key.given_by, key.absent);
  if (!key.given_by.empty()) instead.push_back(key.given_by);
  return instead.empty() ? "required" : "required, or " + listed(instead, "or", "`");
}

std::string page_row(const Key& key) {
  std::string name = fmt::format("`{}`", key.name());
  if (!key.when.key.empty()) name += fmt::format(" ({})", listed(key.when.values, "or"));

  std::string value = key.type_in_words();
  if (const std::string range = key.range_in_words(); !range.empty()) value += ", " + range;

  std::string meaning(key.description);
  if (!key.needs.empty()) meaning += fmt::format(" Needs `{}`.", key.needs);
  if (!key.required && !key.alternatives.empty()) {
    meaning += fmt::format(" Not with {}.", listed(key.alternatives, "or", "`"));
  }
  return fmt::format("| {} | {} | {} | {} | {} |\n", name, value, key.unit, default_in_words(key),
                     meaning);
}

std::string page_table(const Key& parent) {
  std::string table =
      "| Key | Value | Unit | Default | Meaning |\n| --- | --- | --- | --- | --- |\n";
  for (const Key* key : keys_in(parent)) {
    if (key->type != Type::table) table += page_row(*key);
  }
  return table;
}

std::string page_section(const Key& table) {
  std::string text(table.description);
  if (!table.choices.empty()) text += fmt::format(" SIDE is {}.", listed(table.choices, "or", "`"));
  return fmt::format("\n## `[{}]`\n\n{}\n\n{}", pattern_in_words(table.pattern), text,
                     page_table(table));
}

}  // namespace

std::string reference_page(const Schema& schema, std::string_view introduction) {
  constexpr std::string_view origin =
      R"(<!-- Generated from the keys and reference.cpp in src/wakeline/{}/case. To refresh it, run the
     case_tests program with WAKELINE_UPDATE_DOCS=1. -->
)";
  std::string page = fmt::format(fmt::runtime(introduction), fmt::format(origin, schema.solver)) +
                     "\n## Top level\n\n" + page_table(schema.root);
  for (const Key& key : schema.keys) {
    if (key.type == Type::table && !key.description.empty()) page += page_section(key);
  }
  return page;
}

}  // namespace wakeline::cases
