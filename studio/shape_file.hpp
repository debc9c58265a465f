#pragma once

#include <filesystem>

#include "wakeline/studio/messages.hpp"

namespace wakeline::studio {

/// A mesh, a drawing or an airfoil that a page has sent.
class ShapeFile {
 public:
  /// The name tells which it is. Throws InputError unless the bytes are such a shape.
  ShapeFile(const std::filesystem::path& name, std::string bytes);

  /// With no folder, and an extension that a case takes.
  const std::filesystem::path& name() const { return name_; }
  const std::string& bytes() const { return bytes_; }
  /// Its `kind`, and its `size`: a mesh's in its own units, and an outline's at a width of 1.
  const Json& description() const { return description_; }

  /// The text of a case that holds its `copy` in a stream. The `choices` are `fluid`, `speed`,
  /// `angle`, `coarse`, and `length`, which is the scale, width or chord. Throws InputError.
  std::string case_around(const std::filesystem::path& copy, const Command& choices) const;

 private:
  std::filesystem::path name_;
  std::string bytes_;
  Json description_;
};

}  // namespace wakeline::studio
