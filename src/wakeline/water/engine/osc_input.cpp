#include "wakeline/water/engine/osc_input.hpp"

namespace wakeline {
namespace {

using water::Event;

/// Where a message's arguments go, and how many of them it must have.
std::pair<std::vector<double*>, std::size_t> osc_arguments(Event& event) {
  double *const x = &event.place[0], *const y = &event.place[1];
  switch (event.kind) {
    case Event::Kind::pointer:
      return {{&event.id, x, y, &event.power}, 3};
    case Event::Kind::oar:
      return {{&event.id, x, y, &event.power, &event.roll, &event.azimuth}, 3};
    case Event::Kind::blob:
      return {{&event.id, x, y, &event.size[0], &event.size[1], &event.azimuth, &event.power}, 3};
    case Event::Kind::ripple:
      return {{x, y, &event.power}, 2};
    case Event::Kind::draw:
    case Event::Kind::erase:
      return {{&event.id, x, y}, 3};
    case Event::Kind::lift:
      return {{&event.id}, 1};
    default:
      return {{}, 0};
  }
}

}  // namespace

void OscInput::hear(std::string_view packet, std::string_view host) {
  const std::vector<OscMessage> messages = osc_messages(packet);
  const std::scoped_lock lock(mutex_);
  for (const OscMessage& message : messages) {
    if (!message.is_readable) {
      inbox_.drop(message.address, {&water::EventCounts::malformed,
                                    "it is broken, or has arguments that are not numbers"});
    } else if (!TuioTrackers::has_profile(message.address)) {
      hear_event(message);
    }
  }
  trackers_.hear(messages, host);
}

void OscInput::hear_event(const OscMessage& message) {
  constexpr std::string_view prefix = "/wakeline/";
  const std::string_view address = message.address;
  Event event{Event::kind_named(address.starts_with(prefix) ? address.substr(prefix.size()) : "")};
  if (event.kind == Event::Kind::unknown) {
    return inbox_.drop(address, {&water::EventCounts::malformed,
                                 "its address is neither a /wakeline event nor of TUIO 1.1"});
  }
  const auto [targets, required] = osc_arguments(event);
  const std::vector<double>& numbers = message.numbers;
  if (!message.words.empty() || numbers.size() < required || numbers.size() > targets.size())
    return inbox_.drop(address, OscInbox::wrong_arguments);
  for (std::size_t n = 0; n < numbers.size(); ++n) *targets[n] = numbers[n];
  inbox_.push(address, event);
}

void OscInput::prepare_step(std::int64_t step) {
  const std::scoped_lock lock(mutex_);
  trackers_.report(step);
}

void OscInput::disown(std::vector<double> ids) {
  const std::scoped_lock lock(mutex_);
  trackers_.disown(std::move(ids));
}

std::vector<std::string> OscInput::take_complaints() {
  const std::scoped_lock lock(mutex_);
  return inbox_.take_complaints();
}

}  // namespace wakeline
