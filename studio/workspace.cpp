#include "wakeline/studio/workspace.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <set>

#include "wakeline/core/text_file.hpp"
#include "wakeline/io/results_folder.hpp"
#include "wakeline/schema/folder.hpp"
#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {
namespace {

namespace fs = std::filesystem;

constexpr const char* draft_extension = ".autosave";

std::optional<std::string> read_if_there(const fs::path& file) {
  if (!exists(file)) return std::nullopt;
  return read_text_file(file, cases::max_case_bytes);
}

/// As far as this user and this file system allow.
void copy_access(const fs::path& from, const fs::path& to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  std::ignore = chown(to.c_str(), uid_t(-1), old.st_gid);
  chmod(to.c_str(), old.st_mode & ACCESSPERMS);
}

/// A full disk leaves the old contents. The file takes the permissions of `model`, if that exists.
void replace_file(const fs::path& file, std::string_view text, const fs::path& model = {}) {
  const fs::path target = weakly_canonical(absolute(file));
  if (!is_directory(target.parent_path())) {
    throw InputError({}, fmt::format("there is no folder {}", file.parent_path().string()),
                     "create it first, or choose another");
  }
  const fs::path partial =
      target.parent_path() / fmt::format(".{}.partial", target.filename().string());
  remove(partial);
  std::ofstream stream(partial, std::ios::binary);
  if (stream) copy_access(model, partial);
  stream.write(text.data(), std::ssize(text));
  stream.close();
  if (stream) return rename(partial, target);
  const std::string reason = std::strerror(errno);
  remove(partial);
  throw InputError({}, fmt::format("cannot write {}: {}", file.string(), reason),
                   "check the folder's permissions and the space on the disk");
}

bool file_holds(const fs::path& file, std::string_view text) {
  return is_regular_file(file) && file_size(file) == text.size() &&
         read_text_file(file, text.size()) == text;
}

std::string numbered(const std::string& stem, int number, std::string_view extension) {
  return fmt::format("{}{}{}", stem, number > 1 ? fmt::format("-{}", number) : "", extension);
}

std::string plain_stem(const fs::path& name) {
  std::string stem = name.stem().string().substr(0, cases::max_name_bytes / 2);
  std::ranges::replace_if(
      stem, [](unsigned char c) { return !std::isalnum(c) && c != '-'; }, '_');
  return stem.empty() ? "shape" : stem;
}

}  // namespace

fs::path Workspace::inside(const fs::path& path) const {
  cases::require_within(path, root_, {});
  return path;
}

fs::path Workspace::case_path(const std::string& name) const {
  fs::path path = inside((root_ / name).lexically_normal());
  if (cases::lower_case(path.extension().string()) == ".toml") return path;
  throw InputError({}, fmt::format("\"{}\" cannot name a case", cases::shortened(name)),
                   "end its name in .toml");
}

fs::path Workspace::draft_path(const std::string& name) const {
  const fs::path file = case_path(name);
  return inside(file.parent_path() / ("." + file.filename().string() + draft_extension));
}

std::vector<std::string> Workspace::cases() const {
  std::set<std::string> names;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied);
  for (int seen = 0; entry != end(entry) && seen < limits::listed_entries;
       entry.increment(unreadable), ++seen) {
    fs::path path = entry->path();
    if (entry->is_directory(unreadable)) {
      if (entry.depth() + 1 >= limits::listed_depth || path.filename().string().starts_with('.') ||
          exists(path / ResultsFolder::manifest_name, unreadable)) {
        entry.disable_recursion_pending();
      }
      continue;
    }
    if (path.extension() == draft_extension) path.replace_filename(path.stem().string().substr(1));
    if (cases::lower_case(path.extension().string()) == ".toml")
      names.insert(path.lexically_relative(root_));
  }
  return {names.begin(), names.end()};
}

std::string Workspace::unused_name(const std::string& stem) const {
  for (int number = 1;; ++number) {
    std::string name = numbered(stem, number, ".toml");
    if (!exists(case_path(name)) && !exists(draft_path(name))) return name;
  }
}

std::optional<std::string> Workspace::read(const std::string& name) const {
  return read_if_there(case_path(name));
}

void Workspace::write(const std::string& name, std::string_view text) const {
  replace_file(case_path(name), text, case_path(name));
}

std::optional<std::string> Workspace::read_draft(const std::string& name) const {
  return read_if_there(draft_path(name));
}

bool Workspace::draft_is_older(const std::string& name) const {
  return last_write_time(draft_path(name)) < last_write_time(case_path(name));
}

void Workspace::write_draft(const std::string& name, std::string_view text) const {
  replace_file(draft_path(name), text, case_path(name));
}

void Workspace::remove_draft(const std::string& name) const { remove(draft_path(name)); }

std::string Workspace::add_shape(const std::string& case_name, const ShapeFile& shape) const {
  for (int number = 1;; ++number) {
    std::string name =
        numbered(plain_stem(shape.name()), number, shape.name().extension().string());
    const fs::path file = inside(case_path(case_name).parent_path() / name);
    if (!exists(symlink_status(file))) replace_file(file, shape.bytes());
    if (file_holds(file, shape.bytes())) return name;
  }
}

std::string Workspace::add_inputs(const fs::path& case_file,
                                  const std::vector<InputFile>& files) const {
  for (int number = 1;; ++number) {
    std::string name = numbered(plain_stem(case_file) + "-inputs", number, "");
    const fs::path folder = inside(root_ / name);
    if (!exists(symlink_status(folder))) {
      create_directory(folder);
      for (const InputFile& file : files) replace_file(folder / file.name, file.contents);
    }
    const auto is_there = [&](const InputFile& file) {
      return file_holds(folder / file.name, file.contents);
    };
    if (std::ranges::all_of(files, is_there)) return name;
  }
}

}  // namespace wakeline::studio
