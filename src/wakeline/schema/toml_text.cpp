#include "wakeline/schema/toml_text.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "wakeline/schema/limits.hpp"

namespace wakeline::cases {
namespace {

InputError too_intricate(std::string_view before, const Source& source, bool too_many_keys) {
  const Location where = source.is_argument
                             ? Location{source.name}
                             : Location{source.name, 1 + int(std::ranges::count(before, '\n')),
                                        int(before.size() - before.rfind('\n'))};
  return {where,
          too_many_keys ? fmt::format("there are over {} keys", max_keys)
                        : fmt::format("keys or brackets are nested over {} deep", max_nesting),
          "check that this is a case file; no case needs so many"};
}

/// toml++ recurses once for each part of a dotted key, without limit, and takes time quadratic in
/// the number of tables. Both are therefore bounded before it sees the text.
void check_structure(std::string_view text, const Source& source) {
  int depth = 0;
  int dots = 0;
  int keys = 0;
  bool in_key = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char mark = text[at];
    if (mark == '"' || mark == '\'') at = end_of_string(text, at);
    if (mark == '#') at = std::min(text.find('\n', at), text.size()) - 1;
    if (mark == '=' || (mark == '[' && in_key && depth == 0)) ++keys;
    if (mark == '[' || mark == '{') ++depth;
    if (mark == ']' || mark == '}') depth = std::max(depth - 1, 0);
    if (mark == '.') ++dots;
    if (mark == '=' || mark == ',' || mark == '\n') {
      dots = 0;
      in_key = mark == '\n';
    }
    if (depth > max_nesting || dots >= max_nesting || keys > max_keys) {
      throw too_intricate(text.substr(0, at), source, keys > max_keys);
    }
  }
}

Node::Position start_of(const toml::source_region& region) {
  return {int(region.begin.line), int(region.begin.column)};
}

Node to_node(const toml::node& value, const std::shared_ptr<const Source>& source) {
  Node node{.source = source, .position = start_of(value.source())};
  if (const toml::table* table = value.as_table()) {
    for (const auto& [key, child] : *table) {
      Node& entry = node.children.emplace_back(to_node(child, source));
      entry.key = key.str();
      entry.key_position = start_of(key.source());
    }
    std::ranges::sort(node.children, {}, [](const Node& entry) {
      return std::pair(entry.key_position.line, entry.key_position.column);
    });
  } else if (const toml::array* list = value.as_array()) {
    node.kind = Node::Kind::list;
    node.children.reserve(list->size());
    for (const toml::node& item : *list) node.children.push_back(to_node(item, source));
  } else if (value.is_number()) {
    node.kind = Node::Kind::number;
    // Adding 0 turns -0.0, which would not survive being written as "-0", into 0.0.
    node.number = value.is_integer() ? double(value.as_integer()->get())
                                     : value.as_floating_point()->get() + 0.0;
  } else if (value.is_boolean()) {
    node.kind = Node::Kind::boolean;
    node.boolean = value.as_boolean()->get();
  } else if (value.is_string()) {
    node.kind = Node::Kind::text;
    node.text = value.as_string()->get();
  } else {
    node.kind = Node::Kind::date;
  }
  return node;
}

/// `reason` is toml++'s account of the error.
const char* syntax_remedy(std::string_view reason) {
  const auto mentions = [&](const char* clue) { return reason.find(clue) != std::string::npos; };
  if (mentions("redefine")) return "give each key and each table once";
  if (mentions("utf-8")) return "save the file as UTF-8";
  if (mentions("after '\\r'")) return "save the file with LF or CRLF line ends, not CR alone";
  if (mentions("\\u00A0")) return "replace the no-break space there with a plain one";
  if (mentions("'`'")) return "remove the Markdown backticks";
  if (mentions("escape")) return "write paths with / between folders";
  if (mentions("leading zeroes")) return R"(drop the zeros, or quote digits that are text: "0012")";
  return "write one `key = value` a line, with numbers like 0.5 or 1e-3 and no units; put text, "
         "formulas and names that are not plain ASCII in \"straight quotes\"";
}

void move_to(Node& node, Node::Position position) {
  node.position = node.key_position = position;
  for (Node& child : node.children) move_to(child, position);
}

void write_table(const Node& table, const std::string& header, std::string& out) {
  std::string entries;
  for (const Node& child : table.children) {
    if (child.kind == Node::Kind::table) continue;
    entries += fmt::format("{} = {}\n", toml_key(child.key), toml_value(child));
  }
  if (!entries.empty() && !header.empty()) out += fmt::format("\n[{}]\n", header);
  out += entries;
  for (const Node& child : table.children) {
    if (child.kind != Node::Kind::table) continue;
    write_table(child, (header.empty() ? "" : header + ".") + toml_key(child.key), out);
  }
}

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool multiline = text.substr(start).starts_with(triple);
  for (std::size_t at = start + (multiline ? 3 : 1); at < text.size(); ++at) {
    if (text[at] == '\\' && quote == '"') {
      ++at;
    } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
      return at;
    } else if (multiline && text.substr(at).starts_with(triple)) {
      return std::min(text.find_first_not_of(quote, at), text.size()) - 1;
    }
  }
  return text.size();
}

Node parse_toml(std::string_view text, const std::string& file) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    throw InputError({file, 1, 1}, "the file is in UTF-16, or is not text", "save it as UTF-8");
  }
  const auto source = std::make_shared<const Source>(Source{file});
  check_structure(text, *source);
  try {
    return to_node(toml::parse(text), source);
  } catch (const toml::parse_error& error) {
    const auto [line, column] = start_of(error.source());
    throw InputError({file, line, column},
                     fmt::format("this is not valid TOML: {}", error.description()),
                     syntax_remedy(error.description()));
  }
}

std::optional<Node> parse_toml_value(std::string_view text, const Node& place) {
  const std::string document = fmt::format("value = {}", text);
  check_structure(document, *place.source);
  try {
    const toml::table table = toml::parse(document);
    if (table.size() != 1) return std::nullopt;
    Node value = to_node(table.at("value"), place.source);
    move_to(value, place.position);
    return value;
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

std::string toml_document(const Node& root) {
  std::string out;
  write_table(root, "", out);
  return out;
}

std::string toml_value(const Node& value) {
  if (value.kind == Node::Kind::number) return fmt::format("{}", value.number);
  if (value.kind == Node::Kind::boolean) return fmt::format("{}", value.boolean);
  if (value.kind == Node::Kind::text) return toml_string(value.text);
  std::string items;
  const bool is_table = value.kind == Node::Kind::table;
  for (const Node& item : value.children)
    items += (items.empty() ? "" : ", ") + (is_table ? toml_key(item.key) + " = " : "") +
             toml_value(item);
  return is_table ? "{" + items + "}" : "[" + items + "]";
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  const toml::value<std::string> value(text);
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string toml_key(std::string_view name) {
  constexpr std::string_view bare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const bool plain = !name.empty() && name.find_first_not_of(bare) == std::string_view::npos;
  return plain ? std::string(name) : toml_string(name);
}

}  // namespace wakeline::cases
