#pragma once

#include "wakeline/water/blobs.hpp"

namespace wakeline::water {

/// What is done to the water in one step. Valid until the next.
struct Disturbance {
  std::span<const Stroke> strokes;
  std::span<const Splats> trails;
  std::span<const Drop> drops;
  std::span<const Blob> blobs;
};

/// Follows pointers, oars, pens and blobs from their events.
class Stirring {
 public:
  explicit Stirring(const Scheme& scheme);

  Disturbance follow(std::span<const Event> events, std::int64_t step);
  /// Of the pointers, oars, pens and blobs that events move.
  std::vector<double> ids() const;
  void clear_blobs() { blobs_.clear(); }
  /// The events that found no room for another pointer, blob or stroke.
  std::int64_t turned_away() const { return turned_away_; }
  /// Calls `visit(event)` for each oar that events move, with the place that it has reached.
  void for_each_oar(const auto& visit) const {
    for (const Pointer& oar : pointers_) {
      if (!oar.is(Event::Kind::oar)) continue;
      const Vec2 place{oar.place.x() / model_.size().x(), oar.place.y() / model_.size().y()};
      visit(Event{Event::Kind::oar, oar.id, place, oar.power, oar.roll, oar.azimuth});
    }
  }

  void persist(Archive& archive) {
    archive({{"pointers", pointers_},
             {"oars", oars_},
             {"strokes", strokes_},
             {"ripples", ripples_},
             {"blobs", blobs_},
             {"turned_away", turned_away_}});
  }

 private:
  struct Pointer {
    /// The pointer's state when it last started a ripple. The place drifts with the water.
    struct Ring {
      Vec2 place;
      double roll, azimuth, power;

      void persist(Archive& archive) {
        archive({{"place", place}, {"roll", roll}, {"azimuth", azimuth}, {"power", power}});
      }
    };

    int kind = 0;
    double id = 0;
    Vec2 place, target;  ///< in metres
    double power = 0, roll = 0, azimuth = 0;
    double waded = 0;  ///< metres, through the water
    std::int64_t heard = -1;
    std::optional<Ring> ring;  ///< while it is in the water

    bool is(Event::Kind other) const { return kind == int(other); }
    /// Its effective power, which is 0 for a feathered blade.
    double bite() const {
      return is(Event::Kind::oar) ? power * squared(std::cos(radians(roll))) : power;
    }
    void persist(Archive& archive) {
      archive({{"kind", kind},
               {"id", id},
               {"place", place},
               {"target", target},
               {"power", power},
               {"roll", roll},
               {"azimuth", azimuth},
               {"waded", waded},
               {"heard", heard},
               {"ring", ring}});
    }
  };

  void hear(const Event& event, std::int64_t step);
  void aim(Pointer& pointer, const Event& event, std::int64_t step) const;
  void add_stroke(Vec2 from, Vec2 to, double width, bool erases);
  void move(Pointer& pointer, std::int64_t step);
  void add_trail(const Pointer& pointer, Vec2 from);
  void start_rings(Pointer& pointer, std::int64_t step);

  const Scheme& scheme_;
  const Model& model_;
  std::vector<Pointer> pointers_;
  std::vector<Pointer> oars_;    ///< of the built-in rowers
  std::vector<Stroke> strokes_;  ///< that wait to be drawn
  RippleSources ripples_;
  Blobs blobs_{scheme_, ripples_};
  std::int64_t turned_away_ = 0;

  std::vector<Stroke> drawn_;
  std::vector<Splats> trails_;
};

}  // namespace wakeline::water
