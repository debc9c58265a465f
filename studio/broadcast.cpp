#include "wakeline/studio/broadcast.hpp"

#include <bit>

#include "wakeline/run/summary.hpp"
#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {
namespace {

using namespace std::chrono_literals;

/// Two hide the round trip of a tunnel.
constexpr int most_frames_asked = 2;
constexpr std::chrono::microseconds frame_interval = 33'333us, results_interval = 500ms;
/// The solver works at least this many times as long as it waits for frames to be made.
/// A scene also costs it the cache, and the page more to draw.
constexpr int solver_share = 7, solver_share_in_space = 11;
/// While a run plays, its scenes have this many times fewer samples, so that they come oftener.
constexpr int scene_thinning = 6;

Json describe_row(const ResultRow& row) {
  if (const auto* validity = std::get_if<Validity>(&row.value))
    return {{"name", row.name},
            {"quantity", row.quantity},
            {"verdict", validity->name()},
            {"reason", validity->reason}};
  const auto* statistics = std::get_if<TimeAverage>(&row.value);
  return {{"name", row.name},
          {"quantity", row.quantity},
          {"value", statistics != nullptr ? json_of(*statistics)
                                          : Json{{"mean", std::get<double>(row.value)}}}};
}

Json trouble_of(const Engine& engine) {
  if (const auto& limit = engine.limit_reached())
    return limit->cause() + "\n  help: " + limit->remedy();
  if (const auto& divergence = engine.divergence()) return *divergence;
  return engine.failure() ? Json(*engine.failure()) : Json();
}

}  // namespace

void Broadcast::ask(int page, const View& view) {
  Page& asking = pages_.at(page);
  asking.view = view;
  asking.frames_asked = std::min(asking.frames_asked + 1, most_frames_asked);
}

void Broadcast::tell_all(const Json& message) {
  const std::string text = text_of(message);
  for (const auto& [number, page] : pages_) server_->send_text(number, text);
}

void Broadcast::show(Engine* engine) {
  engine_ = engine;
  ++run_;
  ++version_;
  next_results_ = rested_ = {};
  scene_.reset();
  scene_step_ = -1;
  for (auto& [number, page] : pages_) {
    page.history_stride = 0;
    page.shown_detail.reset();
  }

  columns_ = Json::array();
  charted_.clear();
  if (engine != nullptr) {
    chart(engine->channels().live);
    chart(engine->channels().stepped);
  }
  history_ = History(columns_.size());
}

void Broadcast::chart(const std::vector<Channel>& channels) {
  for (const Channel& channel : channels) {
    for (const Quantity& quantity : channel.quantities) {
      if (!quantity.is(Quantity::charted)) continue;
      charted_.push_back(&quantity);
      if (columns_.size() == limits::charted_quantities) continue;
      columns_.push_back({{"group", channel.group},
                          {"name", channel.name},
                          {"quantity", quantity.name},
                          {"unit", quantity.unit}});
    }
  }
}

Json Broadcast::describe() const { return {{"number", run_}, {"columns", columns_}}; }

std::vector<double> Broadcast::readings() const {
  std::vector<double> row(charted_.size());
  std::ranges::transform(charted_, row.begin(), [](const Quantity* each) { return each->read(); });
  return row;
}

void Broadcast::record() {
  if (history_.wants(engine_->step())) history_.add(engine_->step(), engine_->time(), readings());
}

bool Broadcast::is_waiting(const Page& page) const {
  return page.frames_asked > 0 && (page.shown_version != version_ || page.shown_view != page.view);
}

/// The page that has waited longest goes first.
Broadcast::Job Broadcast::next_job(Clock::time_point now) const {
  Job job;
  if (is_playing_ && now < rested_) return job;
  Clock::time_point earliest = is_playing_ ? now : Clock::time_point::max();
  for (const auto& [number, page] : pages_) {
    if (!is_waiting(page) || page.next_frame > earliest || !server_->has_caught_up(number))
      continue;
    earliest = page.next_frame;
    job = {number, results_version_ != version_ && (!is_playing_ || now >= next_results_),
           page.view};
  }
  return job;
}

Clock::time_point Broadcast::publish(bool is_playing) {
  if (engine_ == nullptr) return Clock::time_point::max();
  if (is_playing != is_playing_ || engine_->step() != step_) ++version_;
  is_playing_ = is_playing;
  step_ = engine_->step();

  for (;;) {
    const Clock::time_point start = Clock::now();
    static_assert(std::ranges::count(std::bit_cast<std::array<char, sizeof(Job)>>(Job()), 0) ==
                  sizeof(Job));
    std::vector jobs{next_job(start)};
    engine_->execution().ranks.combine(jobs);
    const Job& job = jobs.front();
    if (job.page == 0) break;

    if (job.updates_results != 0) update_results();
    Samples samples = engine_->failure() ? Samples() : Samples::of(*engine_, job.view);
    if (job.view.scene != SceneView() && !engine_->failure()) update_scene(job.view.scene);
    if (server_ == nullptr) continue;
    send_frame(int(job.page), std::move(samples));
    // Water keeps to the clock, and its picture is what it is run for.
    if (engine_->definition().is_for_display && job.view.is_picture != 0) continue;
    Clock::time_point& next_frame = pages_.at(int(job.page)).next_frame;
    next_frame = std::max(next_frame + frame_interval, start);
    if (!is_playing_) continue;
    const int share = job.view.scene == SceneView() ? solver_share : solver_share_in_space;
    // Short of a frame's interval, the solver's rest can be made up later.
    rested_ = std::max(rested_, start - frame_interval) + (1 + share) * (Clock::now() - start);
  }
  const bool any_waits =
      std::ranges::any_of(pages_, [&](const auto& page) { return is_waiting(page.second); });
  return any_waits ? Clock::now() + 5ms : Clock::time_point::max();
}

void Broadcast::update_results() {
  results_ = {{"rows", Json::array()}};
  for (const ResultRow& row : engine_->results()) results_["rows"].push_back(describe_row(row));
  std::vector<std::string> warnings = engine_->warnings();
  // A run that can go on has not stopped short of its window, which the page says is still to come.
  if (engine_->status() == Status::interrupted) {
    std::erase_if(warnings, [](const std::string& warning) {
      return warning.starts_with("the run stopped before time.average_from");
    });
  }
  results_["warnings"] = warnings;
  results_["average_from"] = double(engine_->average_from()) * engine_->definition().time_step();
  results_version_ = version_;
  next_results_ = Clock::now() + results_interval;
}

void Broadcast::update_scene(SceneView view) {
  if (is_playing_) view.samples /= scene_thinning;
  // Before the first step, the vortices would be those of the disturbance that seeds the wake.
  if (step_ == 0) view.samples = 0;
  if (scene_step_ == step_ && scene_view_ == view) return;
  const std::optional<Scene> scene =
      engine_->fields().scene({.samples = view.samples, .vortex_factor = view.vortex_factor});
  scene_ = scene ? std::optional(PackedScene::of(*scene)) : std::nullopt;
  scene_step_ = step_;
  scene_view_ = view;
  ++scenes_made_;
}

void Broadcast::send_frame(int number, Samples samples) {
  Page& page = pages_.at(number);
  if (std::exchange(page.history_stride, history_.stride()) != history_.stride())
    page.history_rows = 0;
  const std::size_t first_row = std::exchange(page.history_rows, history_.rows());
  Json header{{"run", run_},
              {"step", engine_->step()},
              {"time", engine_->time()},
              {"playing", is_playing_},
              {"status", name(engine_->status())},
              {"trouble", trouble_of(*engine_)},
              {"rate", engine_->cell_updates_per_second()},
              {"normal", page.view.normal},
              {"position", page.view.position},
              {"readings", readings()},
              {"poses", Json::array()},
              {"history", {{"first", first_row}}}};
  for (const Pose& pose : engine_->fields().poses())
    header["poses"].push_back({pose.center.x(), pose.center.y(), pose.angle});
  if (std::exchange(page.shown_results, results_version_) != results_version_)
    header["results"] = results_;
  const bool has_new_scene = scene_ && page.view.scene != SceneView() &&
                             std::exchange(page.shown_scene, scenes_made_) != scenes_made_;
  if (std::optional<ShaderInputs>& picture = samples.picture;
      picture && std::exchange(page.shown_detail, picture->detail) == picture->detail)
    picture->scenery.clear();
  server_->send_bytes(number, pack_frame(std::move(header), history_.from(first_row), samples,
                                         has_new_scene ? &*scene_ : nullptr));
  --page.frames_asked;
  page.shown_version = version_;
  page.shown_view = page.view;
}

}  // namespace wakeline::studio
