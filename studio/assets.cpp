#include "wakeline/studio/assets.hpp"

#include <algorithm>

namespace wakeline::studio {
namespace {

using namespace std::string_view_literals;

constexpr Asset page_files[] = {
#include "assets.inc"
};

}  // namespace

const char* Asset::media_type() const {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

const Asset* find_asset(std::string_view name) {
  const auto* found = std::ranges::find(page_files, name, &Asset::name);
  return found == std::end(page_files) ? nullptr : found;
}

}  // namespace wakeline::studio
