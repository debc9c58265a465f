#pragma once

#include <mutex>
#include <thread>

#include "wakeline/app/study/study.hpp"
#include "wakeline/studio/messages.hpp"

namespace wakeline::studio {

/// Runs one sweep or convergence study at a time, on a thread of its own, into a new folder under
/// results/.
class StudyRunner {
 public:
  /// The `command` has a sweep's `key` and `values`, or else asks for a convergence study. The
  /// case's paths must have been checked. Throws InputError.
  void start(const Case& definition, const Command& command, const exec::Execution& execution);
  /// The run in hand ends at its next pause, and the report has what is done.
  void stop() { thread_.request_stop(); }

  /// The message that tells a page how it stands. Null before the first study.
  Json describe() const;
  /// Whether that has changed since the last call.
  bool has_news();

 private:
  void run(study::Options options, const std::string& varied);
  void update(const Json& entries);

  mutable std::mutex mutex_;
  Json state_;
  bool has_news_ = false;
  std::jthread thread_;  ///< last, so that it is stopped and joined first
};

}  // namespace wakeline::studio
