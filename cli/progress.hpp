#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "messages.hpp"
#include "wakeline/run/run_case.hpp"

namespace wakeline::cli {

/// While it lives, a signal that would end the program only asks for an orderly stop.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  static bool received();

 private:
  std::map<int, void (*)(int)> earlier_;  ///< handlers, by signal
};

/// While it lives, shows a run's progress and time left on standard error, and turns a signal or
/// the deadline into an orderly stop.
class Progress {
 public:
  explicit Progress(Deadline deadline = {});
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  Supervisor supervisor() {
    return [this](const Engine& engine) { return update(engine); };
  }
  /// Any thread may ask.
  bool goes_on() const;
  /// On a line of its own.
  void say(const std::string& news) const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Mark {
    Clock::time_point time;
    std::int64_t step;
  };

  bool update(const Engine& engine);

  StopSignals signals_;
  Deadline deadline_;
  bool terminal_;
  std::optional<Mark> start_;
  Clock::time_point last_shown_;
  std::int64_t last_step_ = 0;
};

/// As "45 s", "3 min 05 s" or "2 h 10 min".
std::string duration_text(double seconds);

}  // namespace wakeline::cli
