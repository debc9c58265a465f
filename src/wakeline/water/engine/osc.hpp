#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace wakeline {

/// One of OSC 1.0, in the forms that trackers send: numbers, which one or two strings may precede.
/// It refers to its packet.
struct OscMessage {
  std::string_view address;
  std::vector<std::string_view> words;
  std::vector<double> numbers;
  bool is_readable = false;  ///< if not, it has at most its address
};

/// Those of a message or a bundle, in order. A broken part counts as one that is not readable.
std::vector<OscMessage> osc_messages(std::string_view packet);

}  // namespace wakeline
