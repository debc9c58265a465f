#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "wakeline/core/vector.hpp"

namespace wakeline::water {

/// What a tracker, a recording, a program or a built-in rower tells the water.
struct Event {
  /// Checkpoints store these numbers.
  enum class Kind { pointer, oar, ripple, draw, erase, lift, clear, blob, unknown };
  static constexpr std::array<std::string_view, 8> kind_names{"pointer", "oar",  "ripple", "draw",
                                                              "erase",   "lift", "clear",  "blob"};

  static constexpr Kind kind_named(std::string_view name) {
    return Kind(std::ranges::find(kind_names, name) - kind_names.begin());
  }
  constexpr bool has_place() const { return kind < Kind::lift || kind == Kind::blob; }

  Kind kind = Kind::pointer;
  double id = 0;       ///< a whole number
  Vec2 place;          ///< from 0 to 1 across the floor
  double power = 1;    ///< 1 is a firm stroke
  double roll = 0;     ///< degrees; a blade is square at 0 and feathered at 90
  double azimuth = 0;  ///< degrees from +x, of an oar's shaft or a blob's width
  Vec2 size;           ///< a blob's width and height in metres; 0 leaves one to its default

  void persist(auto& archive) {
    int number = int(kind);
    archive({{"kind", number},
             {"id", id},
             {"place", place},
             {"power", power},
             {"roll", roll},
             {"azimuth", azimuth},
             {"size", size}});
    kind = Kind(number);
  }
};

struct RecordedEvent {
  std::int64_t step;  ///< the number of steps taken when it is heard
  Event event;
};

struct EventCounts {
  std::int64_t accepted = 0, malformed = 0, not_finite = 0, off_floor = 0, over_rate = 0;

  std::int64_t dropped() const { return malformed + not_finite + off_floor + over_rate; }
  void persist(auto& archive) {
    archive({{"accepted", accepted},
             {"malformed", malformed},
             {"not_finite", not_finite},
             {"off_floor", off_floor},
             {"over_rate", over_rate}});
  }
};

}  // namespace wakeline::water
