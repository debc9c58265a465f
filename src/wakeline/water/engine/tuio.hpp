#pragma once

#include "wakeline/water/case/water_case.hpp"
#include "wakeline/water/engine/osc.hpp"
#include "wakeline/water/engine/osc_inbox.hpp"

namespace wakeline {

/// Keeps what TUIO 1.1 trackers see, and tells the water. TUIO sends changes of state, where the
/// water wants to hear of an id before it expires, so this repeats what stands still. Its clock is
/// the steps.
class TuioTrackers {
 public:
  /// Both must outlive it.
  TuioTrackers(const WaterCase& definition, OscInbox& inbox);

  static bool has_profile(std::string_view address);
  /// Takes the readable messages of its profiles from those of one packet.
  void hear(std::span<const OscMessage> packet, std::string_view host);
  /// Before each step.
  void report(std::int64_t step);
  /// For a state that was restored with these ids in it. They are lifted, and whoever is still
  /// there enters anew.
  void disown(std::vector<double> ids);

 private:
  struct Profile;

  /// A cursor, an object or a blob.
  struct Session {
    double number;
    water::Event event;
    std::optional<double> id;  ///< among events, while the water knows of it
    bool is_alive = true, is_on_floor = true, has_moved = true;
    bool is_new = true;  ///< so that a tap between two steps is not lost
    std::int64_t reported = 0;

    bool is_over() const { return !is_alive && !is_new && !id; }
  };

  /// One profile of one tracker.
  struct Feed {
    std::string source;
    const Profile* profile;
    double frame = 0;
    std::int64_t heard = 0, framed = 0;  ///< when it last sent anything, and that frame
    std::vector<Session> sessions;
  };

  static std::span<const Profile> profiles();
  Feed* feed_of(const std::string& source, const Profile& profile);
  bool is_late(Feed& feed, double frame) const;
  void hear(Feed& feed, const OscMessage& message);
  void set(Feed& feed, std::span<const double> numbers);
  void report(const Feed& feed, Session& session);
  double seconds_since(std::int64_t then) const { return double(now_ - then) * model_.time_step; }

  const water::Model& model_;
  double timeout_;
  OscInbox& inbox_;
  std::vector<Feed> feeds_;
  std::vector<double> disowned_;
  std::int64_t now_ = 0;  ///< the reports so far, since restoring a state may turn the steps back
  double next_id_ = 0;
};

}  // namespace wakeline
