#pragma once

#include "wakeline/water/ripple_sources.hpp"

namespace wakeline::water {

/// Follows blobs from their events, and works out how they move.
class Blobs {
 public:
  /// They leave a ring in `ripples` when they go.
  Blobs(const Scheme& scheme, RippleSources& ripples);

  /// Returns false if there is no room for another.
  bool hear(const Event& event, std::int64_t step);
  void lift(double id, std::int64_t step);
  void clear() { tracks_.clear(); }
  void list_ids(std::vector<double>& ids) const {
    for (const Track& track : tracks_) ids.push_back(track.id);
  }
  /// Lifts the silent ones, and takes the others a step on. Valid until the next call.
  std::span<const Blob> move(std::int64_t step);

  void persist(Archive& archive) { archive({{"tracks", tracks_}}); }

 private:
  /// In metres and radians. The angle is that of the longer side, which comes first.
  struct Pose {
    Vec2 place, size;
    double angle = 0;

    void persist(Archive& archive) {
      archive({{"place", place}, {"size", size}, {"angle", angle}});
    }
  };

  struct Track {
    double id = 0, power = 0;
    Pose pose, target;
    Vec2 way;  ///< this and the turn are of one step, and smoothed
    double turn = 0;
    double waded = 0;  ///< in its own widths, through the water
    std::int64_t entered = 0, heard = 0;

    void persist(Archive& archive) {
      archive({{"id", id},
               {"power", power},
               {"pose", pose},
               {"target", target},
               {"way", way},
               {"turn", turn},
               {"waded", waded},
               {"entered", entered},
               {"heard", heard}});
    }
  };

  Pose pose_of(const Event& event) const;
  void follow(Track& track) const;
  Blob blob_of(const Track& track, std::int64_t step) const;
  void lift_if(std::int64_t step, const auto& is_gone);

  const Scheme& scheme_;
  const Model& model_;
  RippleSources& ripples_;
  std::vector<Track> tracks_;
  std::vector<Blob> blobs_;
};

}  // namespace wakeline::water
