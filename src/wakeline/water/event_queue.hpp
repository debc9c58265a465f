#pragma once

#include <mutex>
#include <span>

#include "wakeline/core/archive.hpp"
#include "wakeline/water/model.hpp"

namespace wakeline::water {

/// Why an event is dropped, and the count to which it adds.
struct Flaw {
  std::int64_t EventCounts::*count;
  std::string_view why;
};
std::optional<Flaw> flaw_of(const Event& event);

/// The one way in for events from outside. It drops and counts those that it cannot use, and never
/// grows. Any thread may push.
class EventQueue {
 public:
  explicit EventQueue(const Model& model);

  /// Whether it will be heard in the next step.
  bool push(const Event& event) { return !offer(event); }
  /// The same, but says why not.
  std::optional<Flaw> offer(const Event& event);
  /// For input that could not be made into an event.
  void count(std::int64_t EventCounts::*kind, std::int64_t dropped = 1);

  /// Those pushed since the last call, and those recorded for `step`. Valid until the next call.
  std::span<const Event> take(std::int64_t step);
  std::span<const Event> last_taken() const { return taken_; }
  /// Removes those that wait for the next step.
  std::vector<Event> withdraw();

  EventCounts counts() const;
  void persist(Archive& archive);

 private:
  const Model& model_;
  mutable std::mutex mutex_;
  std::vector<Event> waiting_, taken_;
  double allowance_;  ///< how many more may come now
  EventCounts counts_;
};

}  // namespace wakeline::water
