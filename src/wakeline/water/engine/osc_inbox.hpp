#pragma once

#include <set>

#include "wakeline/water/event_queue.hpp"

namespace wakeline {

/// The queue, for events that came as messages. It names the first that is dropped at each address.
class OscInbox {
 public:
  static constexpr water::Flaw wrong_arguments{&water::EventCounts::malformed,
                                               "it has the wrong arguments"};

  explicit OscInbox(water::EventQueue& queue) : queue_(queue) {}

  /// Whether the queue took it.
  bool push(std::string_view address, const water::Event& event);
  void drop(std::string_view address, const water::Flaw& flaw);
  /// A line for each address that is new since the last call.
  std::vector<std::string> take_complaints() { return std::exchange(complaints_, {}); }

 private:
  void complain(std::string_view address, std::string_view why);

  water::EventQueue& queue_;
  std::set<std::string, std::less<>> named_;
  std::vector<std::string> complaints_;
};

}  // namespace wakeline
