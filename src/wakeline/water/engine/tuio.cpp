#include "wakeline/water/engine/tuio.hpp"

#include "wakeline/water/case/limits.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline {

/// Where a `set` message has each value, with the session's number at 0. Any other 0 means none.
struct TuioTrackers::Profile {
  std::string_view address;
  std::size_t x, angle = 0, width = 0;  ///< y follows x, and the height follows the width
};

std::span<const TuioTrackers::Profile> TuioTrackers::profiles() {
  // Those in three dimensions are seen from above, and turn about their third angle.
  static constexpr std::array<Profile, 9> all{{{"/tuio/2Dcur", 1},
                                               {"/tuio/2Dobj", 2, 4},
                                               {"/tuio/2Dblb", 1, 3, 4},
                                               {"/tuio/25Dcur", 1},
                                               {"/tuio/25Dobj", 2, 5},
                                               {"/tuio/25Dblb", 1, 4, 5},
                                               {"/tuio/3Dcur", 1},
                                               {"/tuio/3Dobj", 2, 7},
                                               {"/tuio/3Dblb", 1, 6, 7}}};
  return all;
}

TuioTrackers::TuioTrackers(const WaterCase& definition, OscInbox& inbox)
    : model_(definition.model), timeout_(definition.tuio_timeout), inbox_(inbox) {}

bool TuioTrackers::has_profile(std::string_view address) {
  return std::ranges::count(profiles(), address, &Profile::address) > 0;
}

/// A packet is acted on whole, and not at its `fseq`: some trackers send that for only one of their
/// profiles, and some send no bundles.
void TuioTrackers::hear(std::span<const OscMessage> packet, std::string_view host) {
  std::string source(host);
  for (auto next = packet.begin(); next != packet.end(); ++next) {
    const OscMessage& message = *next;
    const auto profile = std::ranges::find(profiles(), message.address, &Profile::address);
    if (!message.is_readable || profile == profiles().end()) continue;
    if (message.words.size() == 2 && message.words[0] == "source") {
      source.assign(host).append(" ").append(message.words[1].substr(0, 256));
      continue;
    }
    Feed* const feed = feed_of(source, *profile);
    if (feed == nullptr) {
      inbox_.drop(message.address, {&water::EventCounts::over_rate, "there are too many trackers"});
      continue;
    }
    const auto end = std::find_if(next, packet.end(), [&](const OscMessage& later) {
      return later.numbers.size() == 1 && later.words.size() == 1 && later.words[0] == "fseq" &&
             later.address == message.address;
    });
    if (end == packet.end() || !is_late(*feed, end->numbers[0])) hear(*feed, message);
  }
}

/// A new one takes the place of one that is empty, or else of one that has long been silent.
TuioTrackers::Feed* TuioTrackers::feed_of(const std::string& source, const Profile& profile) {
  auto feed = std::ranges::find_if(
      feeds_, [&](const Feed& each) { return each.profile == &profile && each.source == source; });
  if (feed != feeds_.end()) return &*feed;
  if (feeds_.size() == cases::max_tuio_feeds) {
    feed = std::ranges::find_if(feeds_, [&](const Feed& each) {
      return each.sessions.empty() ||
             (seconds_since(each.heard) > timeout_ &&
              std::ranges::none_of(each.sessions, [](const Session& one) { return bool(one.id); }));
    });
    if (feed == feeds_.end()) return nullptr;
    feeds_.erase(feed);
  }
  return &feeds_.emplace_back(Feed{source, &profile});
}

/// A frame below 1 only repeats the state, and the parts of a split one share a number. A frame far
/// behind the newest, in number or in time, comes from a tracker that has restarted.
bool TuioTrackers::is_late(Feed& feed, double frame) const {
  constexpr double most_frames = 100, longest_delay = 0.25;  // s
  if (!(frame > 0)) return false;
  if (frame < feed.frame && feed.frame - frame <= most_frames &&
      seconds_since(feed.framed) < longest_delay)
    return true;
  feed.frame = frame;
  feed.framed = now_;
  return false;
}

void TuioTrackers::hear(Feed& feed, const OscMessage& message) {
  const std::string_view command = message.words.size() == 1 ? message.words[0] : "";
  if (command == "set") {
    set(feed, message.numbers);
  } else if (command == "alive") {
    for (Session& session : feed.sessions)
      session.is_alive = std::ranges::count(message.numbers, session.number) > 0;
  } else if (command != "fseq" || message.numbers.size() != 1) {
    return inbox_.drop(message.address, OscInbox::wrong_arguments);
  }
  feed.heard = now_;
}

/// TUIO's y points down, so its angles run clockwise. As the reference library draws a blob, its
/// width is a share of the floor's width and its height of the floor's height, before it is turned.
void TuioTrackers::set(Feed& feed, std::span<const double> numbers) {
  constexpr double margin = 0.05;  // by which a calibration may miss the floor
  const Profile& at = *feed.profile;
  if (numbers.size() <= std::max({at.x + 1, at.angle, at.width + 1}))
    return inbox_.drop(at.address, OscInbox::wrong_arguments);
  water::Event event{.id = numbers[0], .place = {numbers[at.x], 1 - numbers[at.x + 1]}};
  if (Box2{{0, 0}, {1, 1}}.grown(margin).contains(event.place))
    event.place = {clamped(event.place.x(), 0, 1), clamped(event.place.y(), 0, 1)};
  if (at.angle > 0) event.azimuth = 0 - numbers[at.angle] / radians(1);
  if (at.width > 0) {
    event.kind = water::Event::Kind::blob;
    event.size = model_.in_metres({numbers[at.width], numbers[at.width + 1]});
  }

  auto session = std::ranges::find(feed.sessions, event.id, &Session::number);
  if (const std::optional<water::Flaw> flaw = flaw_of(event)) {
    if (session != feed.sessions.end() && flaw->count == &water::EventCounts::off_floor) {
      session->is_on_floor = false;
      return;
    }
    return inbox_.drop(at.address, *flaw);
  }
  if (session == feed.sessions.end()) {
    if (feed.sessions.size() == cases::max_tuio_sessions)
      return inbox_.drop(at.address, {&water::EventCounts::over_rate, "too many ids are alive"});
    session = feed.sessions.insert(session, {event.id});
  }
  session->event = event;
  session->is_alive = session->is_on_floor = session->has_moved = true;
}

void TuioTrackers::report(std::int64_t step) {
  // Ids grow with the step, so that a resumed run does not hand out one that is still in the water.
  next_id_ = std::max(next_id_, cases::first_tuio_id + double(step) * water::limits::max_pointers);
  std::erase_if(disowned_, [&](double id) {
    return inbox_.push("/tuio", {water::Event::Kind::lift, id});
  });
  for (Feed& feed : feeds_) {
    for (Session& session : feed.sessions) report(feed, session);
    std::erase_if(feed.sessions, [](const Session& each) { return each.is_over(); });
  }
  ++now_;
}

void TuioTrackers::disown(std::vector<double> ids) {
  disowned_ = std::move(ids);
  for (const double id : disowned_) next_id_ = std::max(next_id_, id + 1);
  for (Feed& feed : feeds_) {
    for (Session& session : feed.sessions) session.id.reset();
  }
}

/// A silent tracker's sessions leave the water but are remembered, as its next `alive` may name
/// them without saying where they are.
void TuioTrackers::report(const Feed& feed, Session& session) {
  const std::string_view address = feed.profile->address;
  const bool is_there = std::exchange(session.is_new, false) || session.is_alive;
  if (!is_there || !session.is_on_floor || seconds_since(feed.heard) > timeout_) {
    if (session.id && inbox_.push(address, {water::Event::Kind::lift, *session.id}))
      session.id.reset();
    return;
  }
  if (session.id && !session.has_moved && !model_.has_expired(2 * (now_ - session.reported)))
    return;
  if (!session.id) session.id = next_id_++;
  session.event.id = *session.id;
  session.has_moved = !inbox_.push(address, session.event);
  session.reported = now_;
}

}  // namespace wakeline
