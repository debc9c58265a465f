#include "wakeline/run/illustrator.hpp"

#include <fmt/format.h>

namespace wakeline {

std::optional<Illustrator::Slice> Illustrator::slice(const PictureView& view,
                                                     const std::optional<Snapshot>& flow,
                                                     const std::string& quantity) const {
  const bool is_mean = quantity == "mean_speed" && engine_.fields().has(OutputField::Kind::mean);
  std::optional<Snapshot> mean = is_mean ? view.snapshot(true) : std::nullopt;
  if (!flow) return std::nullopt;
  Picture picture{
      .title = fmt::format("{}{}{}{}", engine_.definition().name, view.caption.empty() ? "" : ", ",
                           view.caption, is_mean ? ", mean" : ""),
      .time = engine_.time(),
      .field = quantity == "mean_speed" ? "speed" : quantity,
      .bodies = view.bodies,
      .streamlines = output_.streamlines,
      .upward = view.upward,
      .across = view.across,
      .section = view.section,
      .origin = view.origin,
      .page = {output_.picture->size}};
  if (quantity == output_.pictured.front()) picture.range = output_.picture->range;
  if (view.is_main) picture.tracers = tracers_.spread(*flow);
  for (const Vec3& at : tracers_.released())
    picture.streaks.push_back(Vec2{at[view.across - 'x'], at[view.upward - 'x']} - view.origin);
  return Slice{std::move(mean), std::move(picture)};
}

std::optional<Scene> Illustrator::scene(std::ptrdiff_t samples, double least_level) const {
  return engine_.fields().scene({.samples = samples,
                                 .vortex_level = output_.picture->vortex_level,
                                 .least_level = least_level,
                                 .box = output_.picture->box});
}

ScenePicture Illustrator::scene_picture() const {
  const PictureOptions& options = *output_.picture;
  return {.title = engine_.definition().name,
          .time = engine_.time(),
          .cp_range = options.cp_range,
          .speed_range = options.vortex_range,
          .toward_camera = options.camera,
          .streaks = tracers_.released(),
          .page = {options.size}};
}

}  // namespace wakeline
