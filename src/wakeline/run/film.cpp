#include "wakeline/run/film.hpp"

#include "wakeline/exec/threads.hpp"
#include "wakeline/run/frames.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {
namespace {

constexpr double most_frame_rate = 30, least_frame_rate = 12;
/// In reference lengths: how far the flow moves from frame to frame, and at most in a second of
/// play.
constexpr double smooth_move = 0.1, fastest_play = 6;
/// The share of a run that its frames may take.
constexpr double most_cost = 0.19;

double frame_pixels(const PictureOptions& options, int long_side) {
  return options.size ? double((*options.size)[0]) * (*options.size)[1]
                      : squared(long_side) * 9 / 16;
}

/// The fewest steps from frame to frame. The costs are measured, in nanoseconds a pixel, with the
/// encoder's.
double affordable_steps(const PictureOptions& options, int long_side) {
  const double slice_cost = dimensions_of(options.scales.domain) == 2 ? 30 : 38;
  double cost = 0;
  for (const std::string& quantity : options.filmed)
    cost += quantity == vortices_name ? 250 : slice_cost;
  return cost * frame_pixels(options, long_side) / (most_cost * options.scales.step_cost);
}

/// Small frames are better than jerky ones.
int long_side_of_frames(const PictureOptions& options) {
  const double most_steps = 3 * smooth_move * options.scales.time() / options.scales.time_step;
  for (const int side : {1280, 960}) {
    if (options.video_every || affordable_steps(options, side) <= most_steps) return side;
  }
  return 640;
}

/// Smooth, unless the frames would then take too much of the run, or play for too long or too short
/// a time.
std::int64_t steps_between_frames(const PictureOptions& options, const Timing& timing) {
  constexpr double most_frames = 120 * most_frame_rate, least_frames = 24;
  if (options.video_every) return *options.video_every;
  const FlowScales& scales = options.scales;
  const double smooth = smooth_move * scales.time() / scales.time_step;
  const double cheap = std::ceil(affordable_steps(options, long_side_of_frames(options)));
  const auto length = double(timing.steps - options.video_from);
  const double brief = timing.mean_tolerance || timing.steady_tolerance ? 0 : length / most_frames;
  return std::llround(
      std::max(std::min(std::max({smooth, cheap, brief}), length / least_frames), 1.0));
}

/// The size that a quantity will reach in a wake, before there is one to look at.
double expected_size(const FlowScales& scales, const std::string& field) {
  if (field == "speed" || field == "ux") return (1 + scales.disturbance) * scales.speed;
  if (field == "pressure") return scales.disturbance * scales.density * squared(scales.speed);
  if (field != "vorticity") return scales.disturbance * scales.speed;
  // Shear layers are a few times as thick as a boundary layer, or as a cell.
  const double boundary_layer = std::sqrt(scales.viscosity * scales.time());
  return scales.speed /
         std::max(std::min(3.5 * boundary_layer, scales.length / 2), 7 * scales.finest_spacing);
}

}  // namespace

Film::Film(const Engine& engine, const Illustrator& illustrator, ResultsFolder* folder)
    : engine_(engine),
      options_(engine.definition().output),
      illustrator_(illustrator),
      folder_(folder),
      first_step_(engine.step()) {
  if (!options_.video || !options_.picture) return;
  frames_ = {true, steps_between_frames(*options_.picture, engine.definition().timing)};
  const FlowScales& scales = options_.picture->scales;
  const double move = double(frames_.every) * scales.time_step / scales.time();
  frames_a_second_ =
      options_.picture->video_every
          ? most_frame_rate
          : std::round(clamped(fastest_play / move, least_frame_rate, most_frame_rate));
}

void Film::persist(Archive& archive) {
  encode_waiting();  // a resumed run starts after these
  archive({{"vortex_level", vortex_level_}});
  for (const char* field : {"speed", "ux", "uy", "uz", "pressure", "vorticity"})
    archive({{field, limits_[field]}});
}

std::int64_t Film::next_due() const {
  return wakeline::next_due(
      frames_, std::max(engine_.step(), frames_.enabled ? options_.picture->video_from - 1 : 0));
}

void Film::write(bool last) {
  const std::int64_t step = engine_.step();
  if (is_due(frames_, step, false) && step >= options_.picture->video_from) {
    const std::vector<std::string>& filmed = options_.picture->filmed;
    for (std::size_t reel = 0; reel < filmed.size(); ++reel) {
      std::function<Image()> frame =
          filmed[reel] == vortices_name ? scene_frame() : slice_frame(filmed[reel]);
      // The run that wrote the checkpoint has this frame, but stored nothing of what it set.
      if (frame && (step == 0 || step > first_step_)) add(reel, std::move(frame));
    }
  }
  if (!last) return;
  encode_waiting();
  wait();
  for (auto& [number, reel] : reels_) reel.video->finish();
}

std::function<Image()> Film::slice_frame(const std::string& quantity) {
  const PictureOptions& options = *options_.picture;
  // Spread tracers are measured from the corner of the pictures' view.
  Framing framing{options.box};
  const int long_side = long_side_of_frames(options);
  if (options_.tracers == 0)
    framing.samples =
        std::min(framing.samples, std::ptrdiff_t(frame_pixels(options, long_side) / 8));
  const std::vector<PictureView> views = engine_.fields().views(framing);
  const PictureView& view = *std::ranges::find_if(views, &PictureView::is_main);
  std::optional<Snapshot> flow = view.snapshot(false);
  auto slice = illustrator_.slice(view, flow, quantity);
  if (!flow || !slice) return {};

  Picture& picture = slice->picture;
  double& limit = limits_[picture.field];
  if (limit == 0) {
    limit = ColorScale::round_limit(std::max(expected_size(options.scales, picture.field),
                                             common_size(slice->shown(*flow), picture, 0.9)));
  }
  if (!picture.range) picture.range = {picture.field == "speed" ? 0 : -limit, limit};
  picture.page.long_side = long_side;
  return [own = std::move(*slice), present = std::move(*flow)] {
    return draw_picture(own.shown(present), own.picture);
  };
}

std::function<Image()> Film::scene_frame() {
  const PictureOptions& options = *options_.picture;
  const int long_side = long_side_of_frames(options);
  // The level rises at once in a crowded flow, and sinks slowly, so that the surfaces do not
  // flicker.
  const double moved = double(frames_.every) * options.scales.time_step / options.scales.time();
  std::optional<Scene> scene = illustrator_.scene(std::ptrdiff_t(frame_pixels(options, long_side)),
                                                  vortex_level_ * std::exp(-moved / 3));
  if (!scene) return {};
  if (!options.vortex_level) vortex_level_ = scene->vortex_level;

  ScenePicture picture = illustrator_.scene_picture();
  if (!picture.cp_range) picture.cp_range = {-1, 1};
  if (!picture.speed_range)
    picture.speed_range = {0, ColorScale::round_limit(1.2 * options.scales.speed)};
  picture.page.long_side = long_side;
  picture.holds_still = true;
  picture.samples_a_side = 2;
  // This takes all the solver's threads, so the run waits for it.
  return [image = draw_scene(std::move(*scene), picture, engine_.execution().threads)]() mutable {
    return std::move(image);
  };
}

/// At the nearest to 60 frames a second that whole steps allow.
void Film::add_painted() {
  if (!options_.video || options_.picture) return;
  const Case& definition = engine_.definition();
  const int stride = std::max(1, int(std::round(1 / (60 * definition.time_step()))));
  if (engine_.step() % stride != 0) return;
  auto& [file, video] = reel_of(0);
  const Cell2 size = engine_.fields().painted_size();
  if (!video) {
    video.emplace(file, size[0], size[1], 1 / (stride * definition.time_step()),
                  Video::Encoding::compact);
  }
  video->add(engine_.fields().paint(size));
}

bool Film::has_a_free_core() const {
  const exec::Execution& execution = engine_.execution();
  return execution.device || execution.threads < exec::available_threads();
}

/// A solver that has every core gives one up for a while whenever something else runs. So its
/// frames wait, and are drawn together by its own threads.
void Film::add(std::size_t reel, std::function<Image()> draw) {
  constexpr double most_waiting_pixels = 1 << 23;
  constexpr std::size_t most_waiting_frames = 24;
  waiting_.push_back({&reel_of(reel), std::move(draw)});
  const double pixels = frame_pixels(*options_.picture, long_side_of_frames(*options_.picture));
  if (has_a_free_core() || waiting_.size() == most_waiting_frames ||
      double(waiting_.size()) * pixels >= most_waiting_pixels)
    encode_waiting();
}

void Film::encode_waiting() {
  wait();
  if (waiting_.empty()) return;
  const bool is_aside = has_a_free_core();
  const int threads = is_aside ? 1 : engine_.execution().threads;
  auto encode = [this, threads, frames = std::exchange(waiting_, {})] {
    std::vector<Image> images(frames.size());
    exec::for_each_in_turn(threads, int(frames.size()),
                           [&](int n) { images[n] = frames[n].draw(); });
    for (std::size_t n = 0; n < frames.size(); ++n) {
      auto& [file, video] = *frames[n].reel;
      if (!video)
        video.emplace(file, images[n].width, images[n].height(), frames_a_second_,
                      Video::Encoding::quick);
      video->add(images[n].pixels);
    }
  };
  if (!is_aside) return encode();
  drawing_ = std::async(std::launch::async, std::move(encode));
}

void Film::wait() {
  if (drawing_.valid()) drawing_.get();
}

Film::Reel& Film::reel_of(std::size_t number) {
  Reel& reel = reels_[number];
  if (!reel.file.empty()) return reel;
  const std::string stem = number == 0 ? "video" : "video_" + options_.picture->filmed[number];
  reel.file = folder_->claim(first_step_ == 0 ? stem + ".mp4"
                                              : frame_path(stem, first_step_, "mp4").string());
  return reel;
}

}  // namespace wakeline
