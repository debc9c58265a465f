#include "wakeline/water/engine/osc.hpp"

#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstring>
#include <utility>

#include "wakeline/schema/limits.hpp"

namespace wakeline {
namespace {

/// Takes an OSC string off the front: text, and one to four zeros up to a multiple of four bytes.
std::string_view take_osc_string(std::string_view& bytes) {
  const std::size_t length = bytes.find('\0');
  if (length == std::string_view::npos || length / 4 * 4 + 4 > bytes.size()) return {};
  return std::exchange(bytes, bytes.substr(length / 4 * 4 + 4)).substr(0, length);
}

template <class Number>
std::optional<double> take_big_endian(std::string_view& bytes) {
  if (bytes.size() < sizeof(Number)) return std::nullopt;
  std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t> bits = 0;
  std::memcpy(&bits, std::exchange(bytes, bytes.substr(sizeof bits)).data(), sizeof bits);
  return double(std::bit_cast<Number>(boost::endian::big_to_native(bits)));
}

std::optional<double> take_osc_number(char type, std::string_view& bytes) {
  if (type == 'i') return take_big_endian<std::int32_t>(bytes);
  if (type == 'h') return take_big_endian<std::int64_t>(bytes);
  if (type == 'f') return take_big_endian<float>(bytes);
  return type == 'd' ? take_big_endian<double>(bytes) : std::nullopt;
}

/// An address, a comma and a letter for each argument, and the arguments.
OscMessage osc_message(std::string_view bytes) {
  OscMessage message{take_osc_string(bytes)};
  const std::string_view tags = take_osc_string(bytes);
  if (!tags.starts_with(',')) return message;
  for (const char type : tags.substr(1)) {
    if ((type == 's' || type == 'S') && message.numbers.empty()) {
      const std::size_t before = bytes.size();
      message.words.push_back(take_osc_string(bytes));
      if (bytes.size() == before) return {message.address};
    } else if (const std::optional<double> number = take_osc_number(type, bytes)) {
      message.numbers.push_back(*number);
    } else {
      return {message.address};
    }
  }
  message.is_readable = bytes.empty();
  return message;
}

void add_osc_messages(std::string_view bytes, int depth, std::vector<OscMessage>& messages) {
  constexpr std::string_view mark("#bundle\0", 8);
  constexpr std::size_t head = 16;  // with a time tag, which is not waited for
  if (bytes.size() < head || !bytes.starts_with(mark))
    return messages.push_back(osc_message(bytes));
  for (bytes.remove_prefix(head); !bytes.empty();) {
    const std::size_t size = std::size_t(take_big_endian<std::uint32_t>(bytes).value_or(1));
    if (size > bytes.size() || size % 4 != 0 || depth == cases::max_nesting)
      return messages.push_back({"#bundle"});
    add_osc_messages(bytes.substr(0, size), depth + 1, messages);
    bytes.remove_prefix(size);
  }
}

}  // namespace

std::vector<OscMessage> osc_messages(std::string_view packet) {
  std::vector<OscMessage> messages;
  add_osc_messages(packet, 0, messages);
  return messages;
}

}  // namespace wakeline
