#include "wakeline/studio/admission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "wakeline/core/error.hpp"

namespace wakeline::studio {
namespace {

/// Takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

/// Any other name could be pointed here by its owner. The port is free, as a tunnel may change it.
bool names_this_machine(const Knock& knock) {
  const std::string_view host = knock.host;
  const std::string_view name =
      host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
  return name == "localhost" || name == "127.0.0.1" || name == "::1" || name == knock.local_address;
}

}  // namespace

std::string make_token() {
  if (const char* given = std::getenv("WAKELINE_STUDIO_TOKEN")) {
    const std::string_view token = given;
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
    if (token.size() >= 16 && std::ranges::all_of(token, is_plain)) return given;
    throw InputError({"WAKELINE_STUDIO_TOKEN"}, "this cannot be a token",
                     "use 16 or more letters, digits, '-' and '_'");
  }
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::optional<std::string_view> admit(const Knock& knock, std::string_view token) {
  if (!names_this_machine(knock)) return std::nullopt;
  if (knock.origin && *knock.origin != fmt::format("http://{}", knock.host)) return std::nullopt;
  const std::string prefix = fmt::format("/{}/", token);
  const std::string_view path = knock.target.substr(0, knock.target.find('?'));
  if (!is_same_secret(path.substr(0, prefix.size()), prefix)) return std::nullopt;
  return path.substr(prefix.size());
}

}  // namespace wakeline::studio
