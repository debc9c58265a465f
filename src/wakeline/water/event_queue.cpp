#include "wakeline/water/event_queue.hpp"

#include "wakeline/water/limits.hpp"

namespace wakeline::water {
namespace {

double most_at_once(const Model& model) {
  return std::max<double>(limits::event_burst,
                          std::ceil(limits::events_a_second * model.time_step));
}

}  // namespace

std::optional<Flaw> flaw_of(const Event& event) {
  const Vec2 place = event.has_place() ? event.place : Vec2{};
  for (const double value : {event.id, place.x(), place.y(), event.power, event.roll, event.azimuth,
                             event.size.x(), event.size.y()}) {
    if (!std::isfinite(value)) return Flaw{&EventCounts::not_finite, "a value is not finite"};
  }
  const auto malformed = [](std::string_view why) { return Flaw{&EventCounts::malformed, why}; };
  if (event.kind >= Event::Kind::unknown) return malformed("its event is not a known one");
  if (event.id != std::round(event.id)) return malformed("its id is not a whole number");
  if (std::abs(event.id) > limits::max_id) return malformed("its id is too large");
  if (event.power < 0) return malformed("its power is negative");
  if (event.size.x() < 0 || event.size.y() < 0) return malformed("its size is negative");
  if (Box2{{0, 0}, {1, 1}}.contains(place)) return std::nullopt;
  return Flaw{&EventCounts::off_floor, "its x and y are not from 0 to 1"};
}

EventQueue::EventQueue(const Model& model) : model_(model), allowance_(most_at_once(model)) {
  waiting_.reserve(std::size_t(allowance_));
  taken_.reserve(std::size_t(allowance_));
}

std::optional<Flaw> EventQueue::offer(const Event& event) {
  std::optional<Flaw> flaw = flaw_of(event);
  const std::scoped_lock lock(mutex_);
  if (!flaw && allowance_ < 1) flaw = {&EventCounts::over_rate, "events came too fast"};
  ++(counts_.*(flaw ? flaw->count : &EventCounts::accepted));
  if (flaw) return flaw;
  --allowance_;
  Event& kept = waiting_.emplace_back(event);
  kept.power = std::min(event.power, limits::max_power);
  for (double& side : kept.size.components) side = std::min(side, limits::max_blob_side);
  kept.roll = std::fmod(event.roll, 360);
  kept.azimuth = std::fmod(event.azimuth, 360);
  if (!event.has_place()) kept.place = {};
  return std::nullopt;
}

void EventQueue::count(std::int64_t EventCounts::*kind, std::int64_t dropped) {
  const std::scoped_lock lock(mutex_);
  counts_.*kind += dropped;
}

std::span<const Event> EventQueue::take(std::int64_t step) {
  const std::vector<RecordedEvent>& recording = model_.recording;
  for (auto next = std::ranges::lower_bound(recording, step, {}, &RecordedEvent::step);
       next != recording.end() && next->step == step; ++next) {
    push(next->event);
  }
  const std::scoped_lock lock(mutex_);
  allowance_ =
      std::min(allowance_ + limits::events_a_second * model_.time_step, most_at_once(model_));
  taken_.clear();
  std::swap(taken_, waiting_);
  return taken_;
}

EventCounts EventQueue::counts() const {
  const std::scoped_lock lock(mutex_);
  return counts_;
}

std::vector<Event> EventQueue::withdraw() {
  const std::scoped_lock lock(mutex_);
  std::vector<Event> withdrawn = waiting_;
  waiting_.clear();
  return withdrawn;
}

void EventQueue::persist(Archive& archive) {
  const std::scoped_lock lock(mutex_);
  archive({{"allowance", allowance_}, {"counts", counts_}});
  archive({{"waiting", waiting_}});
}

}  // namespace wakeline::water
