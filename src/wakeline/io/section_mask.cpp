#include "wakeline/io/section_mask.hpp"

#include <cmath>
#include <utility>

namespace wakeline {

SectionMask::SectionMask(const Snapshot& flow, const Figure& figure, std::span<const Edge> section)
    : corner_(figure.plot().low),
      width_(int(figure.plot().size().x())),
      height_(int(figure.plot().size().y())),
      pixels_(std::size_t(width_) * height_) {
  for (const auto& [first, second] : section) {
    const Vec2 from = figure.to_pixels(first), span = figure.to_pixels(second) - from;
    const int count = 1 + int(norm(span));
    for (int n = 0; n < count; ++n)
      pieces_.push_back({from + n * span / count, from + (n + 1) * span / count});
  }
  for (const auto& [from, to] : pieces_)
    pixels_[pixel_at(from)] = pixels_[pixel_at(to)] = Pixel::surface;

  std::vector<int> seeds;
  const Grid2& grid = flow.grid();
  for (int j = 0; j < grid.cells[1]; ++j) {
    for (int i = 0; i < grid.cells[0]; ++i) {
      const Vec2 center = grid.center({i, j}), point = figure.to_pixels(center);
      // So close to the surface, its pixel may lie on the other side.
      if (pixels_[pixel_at(point)] != Pixel::unreached || is_near(point, Pixel::surface, 1))
        continue;
      pixels_[seeds.emplace_back(pixel_at(point))] =
          flow.is_fluid(center) ? Pixel::fluid : Pixel::solid;
    }
  }
  spread_from(std::move(seeds));
}

int SectionMask::pixel_at(Vec2 point) const {
  return int(clamped(point.y() - corner_.y(), 0, height_ - 1)) * width_ +
         int(clamped(point.x() - corner_.x(), 0, width_ - 1));
}

bool SectionMask::is_near(Vec2 point, Pixel kind, int reach) const {
  for (int j = -reach; j <= reach; ++j) {
    for (int i = -reach; i <= reach; ++i) {
      if (pixels_[pixel_at(point + Vec2{double(i), double(j)})] == kind) return true;
    }
  }
  return false;
}

/// Never diagonally, which would slip through the surface.
void SectionMask::spread_from(std::vector<int> front) {
  while (!front.empty()) {
    for (const int pixel : std::exchange(front, {})) {
      const auto reach = [&](int next) {
        if (pixels_[next] == Pixel::unreached) pixels_[front.emplace_back(next)] = pixels_[pixel];
      };
      if (pixel % width_ > 0) reach(pixel - 1);
      if (pixel % width_ < width_ - 1) reach(pixel + 1);
      if (pixel >= width_) reach(pixel - width_);
      if (pixel / width_ < height_ - 1) reach(pixel + width_);
    }
  }
}

std::vector<Box2> SectionMask::solid_runs() const {
  std::vector<Box2> runs;
  for (int y = 0; y < height_; ++y) {
    const std::span row = std::span(pixels_).subspan(std::size_t(y) * width_, width_);
    for (int x = 0; x < width_; ++x) {
      if (row[x] == Pixel::fluid) continue;
      const Vec2 low = corner_ + Vec2{double(x), double(y)};
      if (x == 0 || row[x - 1] == Pixel::fluid) runs.push_back({low, low});
      runs.back().high = low + Vec2{1, 1};
    }
  }
  return runs;
}

std::vector<Edge> SectionMask::wetted_edges() const {
  std::vector<Edge> wetted;
  for (const auto& [from, to] : pieces_) {
    if (is_near(0.5 * (from + to), Pixel::fluid, 2)) wetted.push_back({from, to});
  }
  return wetted;
}

std::vector<Edge> SectionMask::sheets() const {
  std::vector<Edge> both;
  for (const Edge& piece : pieces_) {
    if (piece.from == piece.to) continue;
    const Vec2 along = piece.to - piece.from, aside = 2.5 / norm(along) * perpendicular(along);
    if (pixels_[pixel_at(piece.middle() + aside)] == Pixel::fluid &&
        pixels_[pixel_at(piece.middle() - aside)] == Pixel::fluid)
      both.push_back(piece);
  }
  return both;
}

}  // namespace wakeline
