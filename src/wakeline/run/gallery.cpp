#include "wakeline/run/gallery.hpp"

#include "wakeline/run/frames.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {

Gallery::Gallery(const Engine& engine, ResultsFolder* folder)
    : engine_(engine),
      options_(engine.definition().output),
      folder_(folder),
      tracers_(engine),
      illustrator_(engine, tracers_),
      film_(engine, illustrator_, folder) {}

std::int64_t Gallery::next_due() const {
  return std::min({wakeline::next_due(options_.pictures, engine_.step()), tracers_.next_due(),
                   film_.next_due()});
}

void Gallery::write(bool last) {
  tracers_.carry();
  film_.write(last);
  if (!is_due(options_.pictures, engine_.step(), last)) return;
  if (!options_.picture) return draw_painted(last);
  draw_slices(last);
  if (options_.picture->shows_vortices) draw_vortices(last);
}

void Gallery::draw_painted(bool last) {
  const Cell2 size = engine_.fields().painted_size();
  const std::span<const Color> pixels = engine_.fields().paint(size);
  keep(std::string(engine_.definition().solver()), {size[0], {pixels.begin(), pixels.end()}},
       last ? wake_picture : nullptr);
}

void Gallery::draw_slices(bool last) {
  for (const PictureView& view : engine_.fields().views({options_.picture->box})) {
    const std::optional<Snapshot> flow = view.snapshot(false);
    for (const std::string& quantity : options_.pictured) {
      const bool is_wake = last && view.is_main && quantity == options_.pictured.front();
      const auto slice = illustrator_.slice(view, flow, quantity);
      if (flow && slice)
        keep(quantity + view.suffix, draw_picture(slice->shown(*flow), slice->picture),
             is_wake ? wake_picture : nullptr);
    }
  }
}

/// A large flow can afford more samples, and has the detail for them.
void Gallery::draw_vortices(bool last) {
  const auto samples = std::ptrdiff_t(clamped(16 * engine_.definition().cell_updates(), 1e6, 12e6));
  if (std::optional<Scene> scene = illustrator_.scene(samples)) {
    keep(vortices_name,
         draw_scene(std::move(*scene), illustrator_.scene_picture(), engine_.execution().threads),
         last ? vortex_picture : nullptr);
  }
}

void Gallery::keep(const std::string& stem, Image image, const char* copy) {
  const std::filesystem::path file =
      folder_->claim(frame_path("fields/" + stem, engine_.step(), "png"));
  write_png(file, std::move(image));
  if (copy != nullptr)
    copy_file(file, folder_->claim(copy), std::filesystem::copy_options::overwrite_existing);
}

}  // namespace wakeline
