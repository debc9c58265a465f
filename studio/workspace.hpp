#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "wakeline/run/case.hpp"
#include "wakeline/studio/shape_file.hpp"

namespace wakeline::studio {

/// The folder that the studio was started in, and all of the disk that a page may reach. Names are
/// relative to it. Every call throws InputError for one that leads outside, also through a link.
class Workspace {
 public:
  explicit Workspace(std::filesystem::path root) : root_(std::move(root)) {}

  const std::filesystem::path& root() const { return root_; }
  /// Returns `path`, which is not relative to it.
  std::filesystem::path inside(const std::filesystem::path& path) const;
  /// `name` must end in .toml.
  std::filesystem::path case_path(const std::string& name) const;

  /// With those that exist only as drafts.
  std::vector<std::string> cases() const;
  /// STEM.toml, or STEM-2.toml and so on if a case has that name.
  std::string unused_name(const std::string& stem) const;

  std::optional<std::string> read(const std::string& name) const;
  void write(const std::string& name, std::string_view text) const;

  /// A draft holds a case's unsaved edits, in a hidden file beside it.
  std::optional<std::string> read_draft(const std::string& name) const;
  bool draft_is_older(const std::string& name) const;
  void write_draft(const std::string& name, std::string_view text) const;
  void remove_draft(const std::string& name) const;

  /// Keeps it beside the case, replacing no file. Returns its name there.
  std::string add_shape(const std::string& case_name, const ShapeFile& shape) const;
  /// Keeps a case's files in a folder named after it, replacing none. Returns the folder's name.
  std::string add_inputs(const std::filesystem::path& case_file,
                         const std::vector<InputFile>& files) const;

 private:
  std::filesystem::path draft_path(const std::string& name) const;

  std::filesystem::path root_;
};

}  // namespace wakeline::studio
