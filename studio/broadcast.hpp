#pragma once

#include <map>

#include "wakeline/studio/frame.hpp"
#include "wakeline/studio/history.hpp"

namespace wakeline::studio {

/// Shows a run to the pages. A page asks for each frame and gets the newest, so one that is slow or
/// gone costs nothing. Every rank has one and calls show() and publish(); the root has the server.
class Broadcast {
 public:
  explicit Broadcast(Server* server) : server_(server) {}

  void join(int page) { pages_[page]; }
  void leave(int page) { pages_.erase(page); }
  void ask(int page, const View& view);
  void tell_all(const Json& message);

  /// A new run, or none. The engine must last until the next call.
  void show(Engine* engine);
  /// The run's number, and what each column of its history holds.
  Json describe() const;

  /// After every step.
  void record();
  /// Sends the frames that are due. Returns when the next could be.
  Clock::time_point publish(bool is_playing);

 private:
  struct Page {
    View view;
    int frames_asked = 0;
    Clock::time_point next_frame;

    // What it has been sent.
    std::optional<View> shown_view;
    std::int64_t shown_version = -1, shown_results = -1, shown_scene = -1, history_stride = 0;
    std::optional<int> shown_detail;  ///< of the picture's scenery
    std::size_t history_rows = 0;
  };

  /// What all ranks must agree to do next. It is all zeros but on the root.
  struct Job {
    std::int64_t page = 0, updates_results = 0;
    View view;
  };

  void chart(const std::vector<Channel>& channels);
  bool is_waiting(const Page& page) const;
  Job next_job(Clock::time_point now) const;
  void update_results();
  void update_scene(SceneView view);
  void send_frame(int number, Samples samples);
  std::vector<double> readings() const;

  Server* server_;
  std::map<int, Page> pages_;

  Engine* engine_ = nullptr;
  std::vector<const Quantity*> charted_;
  History history_;
  Json columns_;
  int run_ = 0;

  bool is_playing_ = false;
  std::int64_t step_ = 0, version_ = 0;
  Clock::time_point rested_;  ///< when the solver has had its share of the time again

  Json results_;
  std::int64_t results_version_ = -1;
  Clock::time_point next_results_;

  /// The last that was made. A slice that moves through a paused flow needs no other.
  std::optional<PackedScene> scene_;
  SceneView scene_view_;
  std::int64_t scene_step_ = -1, scenes_made_ = 0;
};

}  // namespace wakeline::studio
