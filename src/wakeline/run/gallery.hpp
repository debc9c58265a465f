#pragma once

#include "wakeline/run/film.hpp"

namespace wakeline {

inline constexpr const char *wake_picture = "wake.png", *vortex_picture = "vortices.png";

/// A run's pictures, the tracers that they show, and its videos. Every rank has one and makes the
/// same calls; only the root has a `folder`.
class Gallery {
 public:
  Gallery(const Engine& engine, ResultsFolder* folder);
  Gallery(const Gallery&) = delete;
  Gallery& operator=(const Gallery&) = delete;

  /// The first step after the present one at which write() has something to do.
  std::int64_t next_due() const;
  /// Draws what is due at the present step; `last` if the run ends with it.
  void write(bool last);
  /// After every step.
  void film() { film_.add_painted(); }

  void persist(Archive& archive) {
    tracers_.persist(archive);
    archive({{"film", film_}});
  }

 private:
  void draw_painted(bool last);
  void draw_slices(bool last);
  void draw_vortices(bool last);
  /// Also under the name `copy`, if there is one.
  void keep(const std::string& stem, Image image, const char* copy);

  const Engine& engine_;
  const OutputOptions& options_;
  ResultsFolder* folder_;
  TracerKeeper tracers_;
  Illustrator illustrator_;
  Film film_;
};

}  // namespace wakeline
