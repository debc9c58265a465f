#pragma once

#include <gmock/gmock.h>

#include <regex>
#include <string>
#include <vector>

#include "support/verdict.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/run/continuation.hpp"

namespace wakeline::test {

using Sets = std::vector<std::string>;

/// 200 × 100 cells, a time step of 0.00025 s, 4000 steps and a relaxation time of 0.575.
inline const std::string tunnel_text = R"(format = 1
solver = "lattice"
[fluid]
density = 2.0
kinematic_viscosity = 0.01
[domain]
size = [2.0, 1.0]
spacing = 0.01
[boundary]
x_min = { type = "inlet", speed = 2.0 }
x_max = { type = "outlet" }
y_min = { type = "wall" }
y_max = { type = "wall" }
[time]
end = 1.0
[body.post]
shape = "circle"
center = [0.5, 0.5]
diameter = 0.2
)";

/// So that the limits on a lattice speed are met, and not avoided by a lower one.
inline Sets at_usual_speed(Sets sets) {
  sets.insert(sets.begin(), "lattice.speed=0.05");
  return sets;
}

inline Case tunnel(const Sets& sets = {}) {
  return parse_case(tunnel_text, "tunnel.toml", at_usual_speed(sets));
}

/// The tunnel's text with the first `old` replaced.
inline std::string edited(const std::string& old, const std::string& replacement) {
  std::string text = tunnel_text;
  return text.replace(text.find(old), old.size(), replacement);
}

inline std::string refusal(const std::string& text, const Sets& sets = {}) {
  return verdict_on([&] { parse_case(text, "tunnel.toml", sets); });
}

inline std::string resume_refusal(const Case& now, const Case& before) {
  return verdict_on([&] {
    require_same_physics(now, {"state.h5", before.resolved, before.inputs});
  });
}

inline std::string refusal_with(const Sets& sets) {
  return refusal(tunnel_text, at_usual_speed(sets));
}

/// Matches text that holds all of `parts`.
template <class... Parts>
auto says(const Parts&... parts) {
  return ::testing::AllOf(::testing::HasSubstr(parts)...);
}

/// Each course of action in a message's help, as the `--set` arguments that take it.
inline std::vector<Sets> advice_in(const std::string& message) {
  static const std::regex setting(R"((with )?(\w+\.\w+) = ([0-9.e+-]*[0-9]))");
  const std::string help = message.substr(message.find("help:"));
  std::vector<Sets> courses;
  for (std::sregex_iterator match(help.begin(), help.end(), setting), end; match != end; ++match) {
    if (!(*match)[1].matched) courses.emplace_back();
    courses.back().push_back(match->str(2) + "=" + match->str(3));
  }
  return courses;
}

/// Whether the tunnel is refused for `cause`, and then accepted on each piece of advice given.
inline ::testing::AssertionResult advice_works(const Sets& sets, const std::string& cause) {
  const std::string message = refusal_with(sets);
  if (message.find(cause) == std::string::npos || advice_in(message).empty()) {
    return ::testing::AssertionFailure() << message;
  }
  for (Sets advice : advice_in(message)) {
    advice.insert(advice.begin(), sets.begin(), sets.end());
    if (const std::string second = refusal_with(advice); second != "accepted") {
      return ::testing::AssertionFailure() << message << "\nled to\n" << second;
    }
  }
  return ::testing::AssertionSuccess();
}

}  // namespace wakeline::test
