#include "wakeline/run/gallery.hpp"

#include <fmt/format.h>

#include "wakeline/run/frames.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {
namespace {

/// At the usual lattice speed, a tracer moves three cells through one frozen flow.
constexpr int steps_a_tracer_move = 64;

}  // namespace

Gallery::Gallery(const Engine& engine, ResultsFolder* folder)
    : engine_(engine),
      options_(engine.definition().output),
      folder_(folder),
      tracer_moves_{
          options_.pictures.enabled && options_.tracers > 0,
          std::max(steps_a_tracer_move >> engine.definition().discretisation.finest_level, 1)},
      video_file_(engine.step() == 0 ? first_video : frame_path("video", engine.step(), "mp4")) {}

std::int64_t Gallery::next_due() const {
  return std::min(wakeline::next_due(options_.pictures, engine_.step()),
                  wakeline::next_due(tracer_moves_, engine_.step()));
}

void Gallery::write(bool last) {
  const bool is_drawn = is_due(options_.pictures, engine_.step(), last);
  const Case& definition = engine_.definition();
  if (is_drawn && options_.pictured.empty()) {
    engine_.fields().paint(pixels_);
    keep(std::string(definition.solver()), last,
         [&](const auto& file) { write_png(file, pixels_, definition.cells()[0]); });
  } else if (is_drawn || is_due(tracer_moves_, engine_.step(), last)) {
    for (const PictureView& view : engine_.fields().views({})) {
      if (!is_drawn && !view.is_main) continue;
      const std::optional<Snapshot> flow = view.snapshot(false);
      if (flow && view.is_main && tracer_moves_.enabled) carry_tracers(*flow);
      if (is_drawn) draw(view, flow, last);
    }
  }
  if (last && video_) video_->finish();
}

void Gallery::carry_tracers(const Snapshot& flow) {
  if (tracers_ && std::ssize(tracers_->positions()) == options_.tracers) {
    tracers_->advance(flow, engine_.time() - tracer_time_);
  } else {
    tracers_.emplace(flow, options_.tracers);
  }
  tracer_time_ = engine_.time();
}

void Gallery::draw(const PictureView& view, const std::optional<Snapshot>& flow, bool last) {
  Picture picture{.time = engine_.time(),
                  .bodies = view.bodies,
                  .streamlines = options_.streamlines,
                  .upward = view.upward,
                  .across = view.across,
                  .section = view.section,
                  .origin = view.origin};
  if (view.is_main && tracers_ && tracer_moves_.enabled) picture.tracers = tracers_->positions();
  for (const std::string& quantity : options_.pictured) {
    const bool is_mean = quantity == "mean_speed" && engine_.fields().has(OutputField::Kind::mean);
    const std::optional<Snapshot> mean = is_mean ? view.snapshot(true) : std::nullopt;
    if (!flow) continue;
    picture.field = quantity == "mean_speed" ? "speed" : quantity;
    picture.title =
        fmt::format("{}{}{}{}", engine_.definition().name, view.caption.empty() ? "" : ", ",
                    view.caption, is_mean ? ", mean" : "");
    keep(quantity + view.suffix, last && view.is_main && quantity == options_.pictured.front(),
         [&](const auto& file) { write_picture(file, mean ? *mean : *flow, picture); });
  }
}

void Gallery::keep(const std::string& stem, bool is_wake,
                   const std::function<void(const std::filesystem::path&)>& write) {
  const std::filesystem::path file =
      folder_->claim(frame_path("fields/" + stem, engine_.step(), "png"));
  write(file);
  if (is_wake)
    copy_file(file, folder_->claim(wake_picture),
              std::filesystem::copy_options::overwrite_existing);
}

/// At the nearest to 60 frames a second that whole steps allow.
void Gallery::film() {
  if (!options_.video) return;
  const Case& definition = engine_.definition();
  const int stride = std::max(1, int(std::round(1 / (60 * definition.time_step()))));
  if (engine_.step() % stride != 0) return;
  if (!video_) {
    video_.emplace(folder_->claim(video_file_), definition.cells()[0], definition.cells()[1],
                   1 / (stride * definition.time_step()));
  }
  engine_.fields().paint(pixels_);
  video_->add(pixels_);
}

}  // namespace wakeline
