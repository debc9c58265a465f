#include "wakeline/water/engine/osc_inbox.hpp"

#include <fmt/format.h>

#include "wakeline/water/case/limits.hpp"

namespace wakeline {

bool OscInbox::push(std::string_view address, const water::Event& event) {
  const std::optional<water::Flaw> flaw = queue_.offer(event);
  if (flaw) complain(address, flaw->why);
  return !flaw;
}

void OscInbox::drop(std::string_view address, const water::Flaw& flaw) {
  queue_.count(flaw.count);
  complain(address, flaw.why);
}

void OscInbox::complain(std::string_view address, std::string_view why) {
  const std::string_view start = address.substr(0, cases::max_named_address_bytes);
  if (named_.size() > cases::max_named_addresses || named_.contains(start)) return;
  named_.emplace(start);
  if (named_.size() > cases::max_named_addresses) {
    complaints_.emplace_back("messages to further addresses were dropped, and are not named");
    return;
  }
  // An address is printable ASCII. Anything else could steer a terminal.
  std::string name(start);
  std::ranges::replace_if(
      name, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  complaints_.push_back(fmt::format("a message to \"{}{}\" was dropped: {}", name,
                                    start == address ? "" : "...", why));
}

}  // namespace wakeline
