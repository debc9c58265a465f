#include "wakeline/wind/case/turbines/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>  // or clang-tidy takes its declaration of Node for a slip
#include <yaml-cpp/parser.h>

#include <set>
#include <sstream>

#include "wakeline/core/words.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/file_kind.hpp"

namespace wakeline::cases {
namespace {

/// What a file has cost so far, with its aliases and includes written out.
struct YamlBudget {
  std::size_t values = 0, bytes = 0;
  int depth = 0;
};

Node read_yaml_within(Node& path, InputReader& inputs, YamlBudget& budget);

/// Builds the tree from yaml-cpp's events, since its own tree has no bound on what aliases make.
class YamlBuilder final : public YAML::EventHandler {
 public:
  YamlBuilder(const InputReader::Input& input, InputReader& inputs, YamlBudget& budget)
      : source_(std::make_shared<const Source>(Source{input.file})),
        text_(plain_text(input.contents, input.file)),
        number_(input.number),
        inputs_(inputs),
        budget_(budget),
        root_(placed({}, Node::Kind::text)) {}

  Node build() try {
    spend(root_, 0, text_.size());
    std::istringstream stream(text_);
    YAML::Parser(stream).HandleNextDocument(*this);
    if (copied_ > 0) inputs_.rewrite(number_, rewritten_ + text_.substr(copied_));
    return std::move(root_);
  } catch (const YAML::Exception& error) {
    throw InputError(placed(error.mark, Node::Kind::text).where(),
                     fmt::format("this is not valid YAML: {:?}", shortened(error.msg)),
                     "check the brackets, and indent with spaces");
  }

  // NOLINTBEGIN(readability-identifier-naming): yaml-cpp's names
  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(placed(mark, Node::Kind::text), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto known = anchors_.find(anchor);
    if (known == anchors_.end()) {
      throw InputError(placed(mark, Node::Kind::text).where(), "this alias lies in what it names",
                       "write the value out");
    }
    add(copy_of(known->second), YAML::NullAnchor);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node scalar = placed(mark, Node::Kind::text);
    scalar.text = value;
    std::string_view rest = value;
    if (const auto number = take_number(rest); number && rest.empty()) {
      scalar.kind = Node::Kind::number;
      scalar.number = *number;
    }
    add(tag == "!include" && is_wanted() ? included(scalar, mark) : std::move(scalar), anchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(placed(mark, Node::Kind::list), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(placed(mark, Node::Kind::table), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }
  // NOLINTEND(readability-identifier-naming)

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;  ///< that awaits its value
    std::set<std::string> keys;
  };

  Node placed(const YAML::Mark& mark, Node::Kind kind) const {
    return {.kind = kind, .source = source_, .position = {mark.line + 1, mark.column + 1}};
  }

  void spend(const Node& at, std::size_t values, std::size_t bytes, int deeper = 0) const {
    budget_.values += values;
    budget_.bytes += bytes;
    if (budget_.values <= max_yaml_values && budget_.bytes <= 16 * max_yaml_bytes &&
        budget_.depth + deeper <= max_yaml_nesting)
      return;
    throw InputError(at.where(),
                     fmt::format("with its aliases and includes written out, this passes the limit "
                                 "of {} values, {} MiB or {} levels",
                                 max_yaml_values, 16 * max_yaml_bytes / mebibyte, max_yaml_nesting),
                     "keep only the turbines and the layout, and let no file include itself");
  }

  void spend_on_all(const Node& tree, int deeper) const {
    spend(tree, 1, tree.text.size() + tree.key.size(), deeper);
    for (const Node& child : tree.children) spend_on_all(child, deeper + 1);
  }

  Node copy_of(const Node& tree) const {
    spend_on_all(tree, 0);
    return tree;
  }

  void open(Node node, YAML::anchor_t anchor) {
    ++budget_.depth;
    spend(node, 0, 0);
    open_.push_back({std::move(node), anchor});
  }

  void close() {
    --budget_.depth;
    Open done = std::move(open_.back());
    open_.pop_back();
    // The key << brings in another mapping's entries, less those that this one has.
    if (const Node* merged = done.node.find("<<")) {
      for (Node& entry : copy_of(*merged).children) {
        if (done.keys.insert(entry.key).second) done.node.children.push_back(std::move(entry));
      }
    }
    add(std::move(done.node), done.anchor);
  }

  void add(Node value, YAML::anchor_t anchor) {
    spend(value, 1, 0);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy_of(value);
    if (open_.empty()) {
      root_ = std::move(value);
      return;
    }
    Open& parent = open_.back();
    if (parent.node.kind == Node::Kind::table && !parent.key) {
      parent.key = std::move(value);
      return;
    }
    value.key = parent.key ? parent.key->text : "";
    if (parent.key && !parent.keys.insert(value.key).second) {
      throw InputError(parent.key->where(),
                       fmt::format("{:?} is given twice", shortened(value.key)),
                       "keep one of them");
    }
    parent.key.reset();
    parent.node.children.push_back(std::move(value));
  }

  /// A site's wind resource or a solver's settings may be large, or not YAML, and are not read.
  bool is_wanted() const {
    return open_.empty() || !open_.front().key ||
           !is_among(open_.front().key->text, {"site", "attributes", "outputs", "simulation_output",
                                               "scada_data", "flow_field", "wake", "solver"});
  }

  Node included(const Node& name, const YAML::Mark& mark) {
    require_kind(name.text, {FileKind::yaml}, "an !include", name.where(),
                 "write its values out in YAML");
    const std::size_t start = text_.find(name.text, text_.find("!include", mark.pos) + 8);
    if (start == std::string::npos || start < copied_) {
      throw InputError(name.where(), "this !include cannot be followed",
                       "write the file's name plainly, on one line");
    }
    Node path = name;
    path.text = absolute(std::filesystem::path(source_->name).parent_path() / name.text);
    ++budget_.depth;
    spend(name, 0, 0);
    Node contents = read_yaml_within(path, inputs_, budget_);
    --budget_.depth;
    rewritten_ += text_.substr(copied_, start - copied_);
    rewritten_ += std::filesystem::path(path.text).filename().string();
    copied_ = start + name.text.size();
    return contents;
  }

  std::shared_ptr<const Source> source_;
  std::string text_, rewritten_;  ///< the second stands for the first up to `copied_`
  std::size_t number_, copied_ = 0;
  InputReader& inputs_;
  YamlBudget& budget_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
};

Node read_yaml_within(Node& path, InputReader& inputs, YamlBudget& budget) {
  return YamlBuilder(inputs.read(path, max_yaml_bytes), inputs, budget).build();
}

}  // namespace

Node read_yaml(Node& path, InputReader& inputs) {
  YamlBudget budget;
  Node root = read_yaml_within(path, inputs, budget);
  if (root.kind == Node::Kind::table) return root;
  throw InputError(root.where(), "this file holds no YAML mapping of keys to values",
                   "give a windIO or FLORIS file, or name a table .csv");
}

const Node* yaml_entry(const Node& mapping, std::string_view key) {
  const Node* entry = mapping.find(key);
  return entry != nullptr && entry->kind == Node::Kind::text && entry->text.empty() ? nullptr
                                                                                    : entry;
}

const Node& required_yaml_entry(const Node& mapping, std::string_view key) {
  if (const Node* entry = yaml_entry(mapping, key)) return *entry;
  throw InputError(
      mapping.where(),
      fmt::format("{} has no {}", mapping.key.empty() ? "this" : shortened(mapping.key), key),
      "add it, in this spelling and letter case");
}

double yaml_number(const Node& value) {
  if (value.kind == Node::Kind::number && std::abs(value.number) <= max_magnitude)
    return value.number;
  throw InputError(
      value.where(),
      fmt::format("{} is not a finite number",
                  value.text.empty() ? "this" : fmt::format("{:?}", shortened(value.text))),
      "give a plain number, with a decimal point and no unit");
}

std::vector<double> yaml_numbers(const Node& list) {
  if (list.kind != Node::Kind::list || list.children.empty()) {
    throw InputError(list.where(), fmt::format("{} is not a list of numbers", list.key),
                     "write it as [1.0, 2.0, 3.0]");
  }
  std::vector<double> numbers(list.children.size());
  std::ranges::transform(list.children, numbers.begin(), yaml_number);
  return numbers;
}

void require_paired(const Node& list, const Node& other) {
  if (list.children.size() == other.children.size()) return;
  throw InputError(list.where(),
                   fmt::format("{} has {} values, and {} has {}", list.key, list.children.size(),
                               other.key, other.children.size()),
                   "give one of each for every entry");
}

}  // namespace wakeline::cases
