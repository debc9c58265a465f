#pragma once

#include "wakeline/studio/workspace.hpp"

// A case's paths start at its own folder, so they must change when the case moves. A text that is
// not TOML, or has no path to change, is returned as it is.
namespace wakeline::studio {

/// Whether a key of this name holds a path, in whatever table.
bool names_a_file(std::string_view key);

/// `text`, of a case in the folder `from`, naming the same files from the folder `to`. It opens
/// none of them.
std::string rebased(std::string text, const std::filesystem::path& from,
                    const std::filesystem::path& to);

/// The text of `file`, as a case at the top of the workspace. The files that it reads from outside
/// are copied in, so `file` must never come from a page. Throws InputError.
std::string brought_in(const std::filesystem::path& file, const Workspace& workspace);

}  // namespace wakeline::studio
