#pragma once

#include <string_view>

namespace wakeline::studio {

/// A file of the page, built into the program.
struct Asset {
  std::string_view name, text;

  const char* media_type() const;
};

/// Null if there is none of that name.
const Asset* find_asset(std::string_view name);

}  // namespace wakeline::studio
