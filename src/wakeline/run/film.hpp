#pragma once

#include <future>
#include <map>

#include "wakeline/io/results_folder.hpp"
#include "wakeline/io/video.hpp"
#include "wakeline/run/illustrator.hpp"

namespace wakeline {

inline constexpr const char* first_video = "video.mp4";

/// A run's videos. Every rank has one and makes the same calls; only the root has a `folder`.
class Film {
 public:
  Film(const Engine& engine, const Illustrator& illustrator, ResultsFolder* folder);

  /// The first step after the present one at which write() has something to do.
  std::int64_t next_due() const;
  /// Adds the frames that are due at the present step; `last` if the run ends with it.
  void write(bool last);
  /// After every step, for a solver that paints its own picture.
  void add_painted();

  void persist(Archive& archive);

 private:
  struct Reel {
    std::filesystem::path file;
    std::optional<Video> video;
  };
  struct Frame {
    Reel* reel;
    std::function<Image()> draw;
  };

  /// Each gives the root a way to draw the present frame, which no longer needs the solver.
  std::function<Image()> slice_frame(const std::string& quantity);
  std::function<Image()> scene_frame();
  bool has_a_free_core() const;
  void add(std::size_t reel, std::function<Image()> draw);
  /// While the run goes on, if a core is free.
  void encode_waiting();
  void wait();
  Reel& reel_of(std::size_t number);

  const Engine& engine_;
  const OutputOptions& options_;
  const Illustrator& illustrator_;
  ResultsFolder* folder_;
  std::int64_t first_step_;
  Schedule frames_{false};
  double frames_a_second_ = 0;
  std::map<std::size_t, Reel> reels_;  ///< by their place among those that are filmed
  std::vector<Frame> waiting_;

  /// What keeps the frames alike: by quantity, the end of its colours, or 0 before its first frame.
  std::map<std::string, double> limits_;
  double vortex_level_ = 0;
  std::future<void> drawing_;  ///< last, so that it ends first
};

}  // namespace wakeline
