#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wakeline::studio {

/// What decides whether an HTTP request is served.
struct Knock {
  std::string_view target, host;
  std::optional<std::string_view> origin;
  std::string_view local_address;  ///< at which it arrived
};

/// A new random one, or WAKELINE_STUDIO_TOKEN. Throws InputError.
std::string make_token();

/// What follows /TOKEN/ in the target, less any query; nothing if the request is refused.
std::optional<std::string_view> admit(const Knock& knock, std::string_view token);

}  // namespace wakeline::studio
