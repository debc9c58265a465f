#pragma once

#include "wakeline/run/engine.hpp"
#include "wakeline/studio/server.hpp"
#include "wakeline/water/event.hpp"

namespace wakeline::studio {

/// Runs an engine in slices that are short enough to answer a user between them.
class Player {
 public:
  Player(Case definition, const exec::Execution& execution);

  Engine& engine() { return *engine_; }
  bool is_playing() const { return engine_->step() < last_step_; }

  /// To the case's end or, from there and in water, without one. These four throw InputError.
  void play();
  void play_until(double time);
  void play_until_steady();
  void step() { play_to(engine_->step() + 1); }
  void pause() { last_step_ = 0; }

  /// An external body heads for `offset` as the run goes on, within its range and speed.
  void drag(const std::string& body, Vec2 offset);
  void stir(const water::Event& event);

  /// When advance() is next worth calling.
  Clock::time_point due() const;
  void advance(const Engine::Observers& observers);

 private:
  struct Drag {
    int body;
    Vec2 goal;
  };

  void play_to(std::int64_t last_step, std::optional<double> steady_tolerance = {});
  void follow_drags();
  std::int64_t slice() const;

  std::unique_ptr<Engine> engine_;
  std::int64_t last_step_ = 0;
  std::vector<Drag> drags_;
};

}  // namespace wakeline::studio
