#include "wakeline/app/study/varied_keys.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <set>

#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::study {
namespace {

/// At the separators that are outside brackets and quotes.
std::vector<std::string> split_values(std::string_view text, char separator) {
  std::vector<std::string> parts;
  int depth = 0;
  for (std::size_t at = 0, start = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == separator && depth == 0)) {
      parts.push_back(boost::trim_copy(std::string(text.substr(start, at - start))));
      start = at + 1;
    } else if (text[at] == '"' || text[at] == '\'') {
      at = std::min(cases::end_of_string(text, at), text.size() - 1);
    } else if (text[at] == '(' || text[at] == '[' || text[at] == '{') {
      ++depth;
    } else if (text[at] == ')' || text[at] == ']' || text[at] == '}') {
      --depth;
    }
  }
  return parts;
}

InputError too_many_runs(const Location& where) {
  return {where, fmt::format("this makes over {} runs", max_sweep_runs), "take fewer values"};
}

/// A formula may have a colon too, but after a question mark.
std::optional<std::vector<std::string>> values_in_range(std::string_view text,
                                                        const Location& where) {
  const std::vector<std::string> parts = split_values(text, ':');
  const std::optional<double> first = number_in(parts.front());
  if (parts.size() == 1 || !first) return std::nullopt;
  const double last = number_in(parts[1]).value_or(NAN);
  const double step = parts.size() == 3 ? number_in(parts[2]).value_or(NAN) : NAN;
  const double steps = std::floor((last - *first) / step + 1e-9);
  if (!(steps >= 0) || step == 0) {
    throw InputError(where, fmt::format("\"{}\" is not a range", text),
                     "write FIRST:LAST:STEP, with a step that leads to the last, as in 3:8:0.5");
  }
  if (steps >= max_sweep_runs) throw too_many_runs(where);
  std::vector<std::string> values;
  for (int n = 0; n <= int(steps); ++n) {
    const double value = *first + n * step;
    values.push_back(fmt::format("{:.12g}", std::abs(value) < 1e-9 * std::abs(step) ? 0 : value));
  }
  return values;
}

}  // namespace

std::optional<double> number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
  if (failure != std::errc() || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::vector<VariedKey> parse_varied_keys(std::span<const std::string> arguments) {
  if (arguments.empty()) throw InputError({}, "the sweep varies no key", "give one and its values");
  std::vector<VariedKey> keys;
  std::size_t runs = 1;
  for (const std::string& argument : arguments) {
    const Location where{"--vary " + cases::shortened(argument)};
    const std::size_t equals = std::min(argument.find('='), argument.size());
    VariedKey varied{boost::trim_copy(argument.substr(0, equals))};
    const std::string text = argument.substr(std::min(equals + 1, argument.size()));
    varied.values = values_in_range(text, where).value_or(split_values(text, ','));
    if (varied.key.empty() || std::ranges::count(varied.values, "") > 0) {
      throw InputError(where, "a key or a value is missing",
                       "write KEY=A,B,C or KEY=FIRST:LAST:STEP");
    }
    if (std::set(varied.values.begin(), varied.values.end()).size() < varied.values.size() ||
        std::ranges::count(keys, varied.key, &VariedKey::key) > 0) {
      throw InputError(where, "a key or a value comes twice",
                       "give each once, and write decimals with a point");
    }
    runs *= varied.values.size();
    if (runs > max_sweep_runs) throw too_many_runs(where);
    keys.push_back(std::move(varied));
  }
  return keys;
}

}  // namespace wakeline::study
