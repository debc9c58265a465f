#pragma once

#include <deque>

#include "wakeline/studio/messages.hpp"
#include "wakeline/studio/workspace.hpp"

namespace wakeline::studio {

/// `text` with `changes` made and its comments kept. Each change is [key, value]: the key is a list
/// of names, and a null value removes it. {"toml": TEXT} is a value as a case spells it. A table
/// takes a new name with [key, {"name": NAME}], and is copied with [key, {"copy": NAME}]. Throws
/// InputError.
std::string changed(std::string_view text, const Command& changes);

/// Keeps `text` as the unsaved edits of a case that is not open. Throws InputError.
void keep_as_draft(const Workspace& workspace, const std::string& name, std::string_view text);

/// The text of the case being edited, with its undo history. It need not be a good case.
class Document {
 public:
  /// A case of the workspace, with its draft if it has one. Throws InputError.
  Document(const Workspace& workspace, std::string name);
  /// One that is not on the disk, under a name like `stem`.
  Document(const Workspace& workspace, const std::string& stem, std::string text);

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }
  /// What the user should know of how it was opened.
  const std::string& remark() const { return remark_; }
  bool is_saved() const { return text_ == on_disk_; }
  bool can_undo() const { return !earlier_.empty(); }
  bool can_redo() const { return !later_.empty(); }

  /// These return whether the text changed.
  bool replace(std::string text);
  bool undo() { return move_along(earlier_, later_); }
  bool redo() { return move_along(later_, earlier_); }

  void autosave() const;
  /// Whether saving as `name` would lose a text that this document did not come from.
  bool would_overwrite(const std::string& name) const;
  /// In another folder, the paths of the text and its history change to name the same files.
  void save(const std::string& name);

 private:
  bool move_along(std::deque<std::string>& from, std::deque<std::string>& to);
  std::string moved_to(const std::string& name, std::string text) const;

  const Workspace* workspace_;
  std::string name_, text_, remark_;
  std::optional<std::string> on_disk_;
  std::deque<std::string> earlier_, later_;
};

}  // namespace wakeline::studio
