#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace wakeline {

/// The parts of `text` between runs of `separators`; none is empty.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);

/// Removes the number that starts `text`, if one does. It may be infinite or NaN, and is NaN if
/// no double can hold it.
std::optional<double> take_number(std::string_view& text);

}  // namespace wakeline
