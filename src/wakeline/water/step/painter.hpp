#pragma once

#include <list>

#include "wakeline/water/step/illuminator.hpp"

namespace wakeline::water {

/// Makes pictures of one size. A device only queues the work, and does it when they are fetched.
template <class Launcher>
class Easel {
 public:
  Easel(const Model& model, Cell2 size, Launcher& launcher)
      : model_(model), optics_(model, size), launcher_(launcher) {}

  Cell2 size() const { return optics_.size; }

  template <class Real>
  void paint(const Seen<Real>& fields, const Moment& moment) {
    if (pixels_.size() == 0) prepare();
    const Layers& layers = illuminator_.illuminate(fields, moment);
    const int columns = optics_.pixels[x];
    const Pixels picture = picture_from(0);
    const Enlargement enlargement{Stretch::between(optics_.texels, optics_.pixels), optics_.pixels};
    const Shading shading(model_, optics_, moment.time);
    const Pixels bed{bed_pixels_.data() + bed_.border * (bed_.size[x] + 1), bed_.size[x], columns};
    launcher_.for_each(
        enlargement.sites(), Enlargement::taps + rows_at_once,
        ShadeWater{layers, enlargement, shading,
                   float(2 * Shading::wall_reach * optics_.texel / optics_.pixel),
                   illuminator_.glows(), model_.look.bed_image != nullptr, bed, picture});
    launcher_.for_each({0, decks_.corner[y], decks_.size[x], decks_.corner[y] + decks_.size[y]},
                       anywhere,
                       LayDecks{{deck_pixels_.data(), decks_.size[x], decks_.size[x]},
                                decks_.corner[y],
                                picture_from(decks_.corner[x])});
    draw(moment.rods);
    if constexpr (Launcher::is_cpu) launcher_.finish();
  }

  /// In rows from the top.
  std::span<const std::uint32_t> fetch() { return fetched(pixels_); }

  template <class Real>
  Unshaded unshaded(const Seen<Real>& fields, const Moment& moment) {
    const auto [columns, rows] = optics_.texels;
    const std::size_t count = std::size_t(columns) * rows;
    if (packed_.size() == 0) packed_ = {launcher_, 2 * count};
    const Layers& layers = illuminator_.illuminate(fields, moment);
    launcher_.for_each({0, 0, columns, rows}, 0,
                       PackLayers{layers,
                                  {packed_.on_device(), columns, columns},
                                  {packed_.on_device() + count, columns, columns}});
    const std::span<const std::uint32_t> words = fetched(packed_);
    return {optics_, bed_, decks_, words.first(count), words.last(count)};
  }

 private:
  using Words = exec::DeviceArray<std::uint32_t>;
  using MirroredWords = exec::MirroredArray<std::uint32_t>;

  void prepare() {
    bed_pixels_ = Words(launcher_, bed_.pixels);
    deck_pixels_ = Words(launcher_, decks_.pixels);
    pixels_ = {launcher_, std::size_t(size()[x]) * size()[y]};
  }

  void draw(std::span<const Rod> rods) {
    const auto laid = [&](const Rod& rod) {
      return lay_rod(rod, optics_.in_pixels(rod.from), optics_.in_pixels(rod.to), optics_.pixel,
                     optics_.pixels, 1);
    };
    // A device starts a thread for each pixel of this range.
    Range all{optics_.pixels[x], optics_.pixels[y], 0, 0};
    for (const Rod& rod : rods) {
      const Range own = laid(rod).second;
      for (const int axis : {x, y}) {
        all.low[axis] = std::min(all.low[axis], own.low[axis]);
        all.high[axis] = std::max(all.high[axis], own.high[axis]);
      }
    }
    launcher_.for_each_patch(all, int(rods.size()), [&](int n) {
      const Rod& rod = rods[n];
      const auto [placed, range] = laid(rod);
      return exec::Patch<DrawRod>{range,
                                  {placed, Shading::levels_of(rod.color), float(rod.opacity),
                                   float(rod.roundness), picture_from(0)}};
    });
  }

  /// The floor's pixels, which lie in the middle of the picture. The rest of it stays black.
  Pixels picture_from(int column) const {
    const int left = (size()[x] - optics_.pixels[x]) / 2 + column;
    const int bottom = (size()[y] + optics_.pixels[y]) / 2 - 1;
    return {pixels_.on_device() + std::ptrdiff_t(bottom) * size()[x] + left, -size()[x],
            optics_.pixels[x] - column};
  }

  /// The CPU's are read where they lie.
  std::span<const std::uint32_t> fetched(const MirroredWords& words) {
    if constexpr (!Launcher::is_cpu) words.queue_download(words.size());
    launcher_.finish();
    return {Launcher::is_cpu ? words.on_device() : words.on_host(), words.size()};
  }

  const Model& model_;
  Optics optics_;
  Launcher& launcher_;
  Illuminator<Launcher> illuminator_{model_, optics_, launcher_};
  Bed bed_{model_, optics_};
  Decks decks_{model_, optics_};
  Words bed_pixels_{launcher_, 0}, deck_pixels_{launcher_, 0};
  MirroredWords pixels_{launcher_, 0}, packed_{launcher_, 0};
};

/// Keeps an easel for each of the last few sizes, as of a projector, a video and a page. Its
/// launcher works in float.
template <class Launcher>
class Painter {
 public:
  template <class... Machine>
  explicit Painter(const Model& model, Machine&... machine)
      : model_(model), launcher_({0, 0, 1, 1}, machine...) {}

  Easel<Launcher>& easel(Cell2 size) {
    constexpr std::size_t most_easels = 3;
    const auto known = std::ranges::find(easels_, size, &Easel<Launcher>::size);
    if (known != easels_.end()) {
      easels_.splice(easels_.begin(), easels_, known);
    } else {
      if (easels_.size() == most_easels) easels_.pop_back();
      easels_.emplace_front(model_, size, launcher_);
    }
    return easels_.front();
  }

 private:
  const Model& model_;
  Launcher launcher_;
  std::list<Easel<Launcher>> easels_;  ///< the latest first
};

}  // namespace wakeline::water
