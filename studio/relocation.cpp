#include "wakeline/studio/relocation.hpp"

#include "wakeline/app/solvers.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/schema/comments.hpp"
#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/toml_text.hpp"

namespace wakeline::studio {
namespace {

using cases::Node;
namespace fs = std::filesystem;

void collect_paths(Node& table, std::vector<Node*>& paths) {
  for (Node& entry : table.children) {
    if (entry.kind == Node::Kind::table) collect_paths(entry, paths);
    if (entry.kind == Node::Kind::text && names_a_file(entry.key)) paths.push_back(&entry);
  }
}

std::string with_paths_changed(
    std::string text,
    const std::function<void(const Node& root, const std::vector<Node*>&)>& change) {
  Node root;
  try {
    root = cases::parse_toml(text, "");
  } catch (const InputError&) {
    return text;
  }
  std::vector<Node*> paths;
  collect_paths(root, paths);
  if (paths.empty()) return text;
  const std::string before = cases::toml_document(root);
  change(root, paths);
  return cases::toml_document(root) == before ? text : cases::with_comments(root, text);
}

void rebase(Node& path, const fs::path& from, const fs::path& to) {
  if (fs::path(path.text).is_absolute()) return;
  path.text = (from / path.text).lexically_normal().lexically_relative(to);
}

/// Reads the file, with those that it names. Returns the name of its copy, if it has one.
std::optional<std::string> read_for_copy(Node path, const SolverKind::FileReader& read) {
  if (path.key == "planes" || path.key == "checkpoint") return std::nullopt;  // whole results
  try {
    read(path);
    return fs::path(path.text).filename();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

bool names_a_file(std::string_view key) {
  // The last three are of a Mann box.
  constexpr std::array<std::string_view, 10> keys{
      "path", "image", "roughness_path", "deck", "layout", "planes", "checkpoint", "u", "v", "w"};
  return std::ranges::count(keys, key) > 0;
}

std::string rebased(std::string text, const fs::path& from, const fs::path& to) {
  const fs::path real_from = weakly_canonical(from), real_to = weakly_canonical(to);
  if (real_from == real_to) return text;
  return with_paths_changed(std::move(text), [&](const Node&, const std::vector<Node*>& paths) {
    for (Node* path : paths) rebase(*path, real_from, real_to);
  });
}

std::string brought_in(const fs::path& file, const Workspace& workspace) {
  std::string text = read_text_file(file, cases::max_case_bytes);
  const fs::path from = canonical(absolute(file).parent_path()), to = canonical(workspace.root());
  return with_paths_changed(
      std::move(text), [&](const Node& root, const std::vector<Node*>& paths) {
        std::vector<InputFile> files;
        cases::InputReader inputs({from}, files);
        const auto read = solver_named_in(solvers(), root).file_reader(inputs);
        std::vector<Node*> copied;
        for (Node* path : paths) {
          const bool is_inside = cases::lies_within(from / path->text, to);
          if (const auto name = is_inside ? std::nullopt : read_for_copy(*path, read)) {
            path->text = *name;
            copied.push_back(path);
          } else {
            rebase(*path, from, to);
          }
        }
        if (copied.empty()) return;
        const fs::path folder = workspace.add_inputs(file, files);
        for (Node* path : copied) path->text = folder / path->text;
      });
}

}  // namespace wakeline::studio
