#include "wakeline/io/renderer.hpp"

#include <utility>

#include "wakeline/exec/threads.hpp"
#include "wakeline/geometry/triangle.hpp"
#include "wakeline/io/lighting.hpp"
#include "wakeline/io/raster.hpp"
#include "wakeline/io/scene_meshes.hpp"

namespace wakeline {
namespace {

constexpr Color plain_color = 0xf2f4f6, cut_color = 0x8a919c, valley_color = 0x3d4957,
                summit_color = 0x8b9486;
/// A strip of this many rows of pixels stays in the cache.
constexpr int strip_rows = 8;

struct PaintedPoint {
  SceneMesh::Point at, normal, color;
  float sky, gloss, opacity;
};

struct SeenFace {
  enum Look {
    lit,
    veil,  ///< it covers only a sample in each row of a pixel
    cut,   ///< the back of a body's surface, which shows where the domain cuts the body
  };

  std::array<std::uint32_t, 3> corners;
  Look look;
};

/// How the faces of a mesh look from behind, if they show. Those of a duct face its middle, and do
/// not.
std::optional<SeenFace::Look> look_from_behind(const SceneMesh& mesh) {
  if (mesh.kind == SceneMesh::Kind::disk) return SeenFace::veil;
  if (mesh.kind != SceneMesh::Kind::body) return std::nullopt;
  Vec3 middle;
  for (const SceneMesh::Point& point : mesh.points)
    middle += as_vec(point) / double(mesh.points.size());
  double outward = 0;
  for (std::size_t n = 0; n < mesh.points.size(); ++n)
    outward += dot(as_vec(mesh.points[n]) - middle, as_vec(mesh.normals[n]));
  return outward > 0 ? std::optional(SeenFace::cut) : std::nullopt;
}

/// The colour of each of a mesh's points.
class MeshPaint {
 public:
  MeshPaint(const SceneMesh& mesh, const Scene& scene, const RenderStyle& style)
      : mesh_(mesh), scene_(scene), style_(style) {
    if (mesh.kind != SceneMesh::Kind::ground) return;
    const auto [low, high] = std::ranges::minmax(mesh.values);
    heights_ = {low, std::max<double>(high, low + 0.01 * norm(scene.framed.size()))};
  }

  /// Without the sky's light.
  PaintedPoint operator()(std::size_t n) const {
    const bool is_ground = mesh_.kind == SceneMesh::Kind::ground;
    return {.at = mesh_.points[n],
            .normal = mesh_.normals[n],
            .color = as_point(color(n)),
            .gloss = is_ground ? 0.0F : 1.0F,
            .opacity = is_ground ? float(opacity(as_vec(mesh_.points[n]))) : 1};
  }

 private:
  Radiance color(std::size_t n) const {
    if (mesh_.values.empty()) return radiance_of(plain_color);
    if (mesh_.kind == SceneMesh::Kind::body) return radiance_of(style_.cp(mesh_.values[n]));
    if (mesh_.kind == SceneMesh::Kind::vortices) return radiance_of(style_.speed(mesh_.values[n]));
    const double share = (mesh_.values[n] - heights_[0]) / (heights_[1] - heights_[0]);
    return (1 - share) * radiance_of(valley_color) + share * radiance_of(summit_color);
  }

  /// The ground fades away beyond what is framed.
  double opacity(const Vec3& point) const {
    const double beyond = std::sqrt(squared_gap(scene_.framed, point)) / norm(scene_.framed.size());
    return squared(std::max(1 - squared(beyond / 0.45), 0.0));
  }

  const SceneMesh& mesh_;
  const Scene& scene_;
  const RenderStyle& style_;
  ValueRange heights_{};
};

/// Finds the nearest face at each sample of a strip of the image, and shades each face once a
/// pixel.
class Renderer {
 public:
  Renderer(const Scene& scene, const Camera& camera, const RenderStyle& style, int threads,
           Image& image)
      : lighting_(scene, camera, threads),
        image_(image),
        side_(style.samples_a_side),
        width_(side_ * image.width),
        strips_((image.height() + strip_rows - 1) / strip_rows) {
    for (const SceneMesh& mesh : scene.meshes) {
      const std::size_t first = points_.size(), first_face = faces_.size();
      const MeshPaint paint(mesh, scene, style);
      for (std::size_t n = 0; n < mesh.points.size(); ++n) {
        points_.push_back(paint(n));
        const Vec3 at = camera.project(as_vec(mesh.points[n]));
        const bool is_seen = Camera::sees(at);
        places_.push_back(RasterPoint::at(side_ * at.x(), side_ * at.y(), is_seen ? at.z() : 0));
      }
      const std::optional<SeenFace::Look> back = look_from_behind(mesh);
      for (const auto& triangle : mesh.triangles) add_face(triangle, std::uint32_t(first), back);
      light_points(first, first_face, threads);
    }
  }

  void draw(int threads) const {
    exec::in_parallel(threads, [&](exec::Worker worker) {
      std::vector<Sample> samples(std::size_t(width_) * side_ * strip_rows);
      for (int strip = worker.index; strip < std::ssize(strips_); strip += worker.count)
        draw_strip(strip, samples);
    });
  }

 private:
  static constexpr std::uint32_t no_face = -1;
  struct Sample {
    float nearness = 0;
    std::uint32_t face = no_face;
  };

  void add_face(std::array<std::uint32_t, 3> corners, std::uint32_t first,
                std::optional<SeenFace::Look> back) {
    for (std::uint32_t& corner : corners) corner += first;
    const bool is_turned = back && area_of(corners) < 0;
    if (is_turned) std::swap(corners[1], corners[2]);
    const auto is_hidden = [&](std::uint32_t n) { return places_[n].nearness == 0; };
    const auto is_clear = [&](std::uint32_t n) { return points_[n].opacity == 0; };
    if (area_of(corners) <= 0 || std::ranges::any_of(corners, is_hidden) ||
        std::ranges::all_of(corners, is_clear))
      return;
    const auto [top, bottom] =
        samples_between(places_[corners[0]].y, places_[corners[1]].y, places_[corners[2]].y, 0,
                        side_ * image_.height() - 1);
    if (top > bottom) return;
    for (int strip = top / (side_ * strip_rows); strip <= bottom / (side_ * strip_rows); ++strip)
      strips_[strip].push_back(std::uint32_t(faces_.size()));
    faces_.push_back(
        {corners, back && (is_turned || back == SeenFace::veil) ? *back : SeenFace::lit});
  }

  std::int64_t area_of(const std::array<std::uint32_t, 3>& corners) const {
    return facing_area(places_[corners[0]], places_[corners[1]], places_[corners[2]]);
  }

  /// Those of the last mesh that its faces use.
  void light_points(std::size_t first, std::size_t first_face, int threads) {
    std::vector<bool> are_used(points_.size() - first);
    for (const SeenFace& face : std::span(faces_).subspan(first_face)) {
      for (const std::uint32_t corner : face.corners) are_used[corner - first] = true;
    }
    exec::for_each_band(threads, int(are_used.size()), [&](int from, int to) {
      for (int n = from; n < to; ++n) {
        PaintedPoint& point = points_[first + n];
        if (are_used[n])
          point.sky = float(lighting_.sky_on(as_vec(point.at), as_vec(point.normal)));
      }
    });
  }

  void draw_strip(int strip, std::vector<Sample>& samples) const {
    const int top = strip * strip_rows, rows = std::min(strip_rows, image_.height() - top);
    int left = width_, right = -1;
    for (const std::uint32_t number : strips_[strip]) {
      const auto& [corners, look] = faces_[number];
      const int veil_period = look == SeenFace::veil ? side_ : 1;
      const float setback = look == SeenFace::cut ? 3e-4F : 0;  // behind the other side of a sheet
      const RasterPoint &a = places_[corners[0]], &b = places_[corners[1]],
                        &c = places_[corners[2]];
      const auto columns = samples_between(a.x, b.x, c.x, 0, width_ - 1);
      left = std::min(left, columns[0]);
      right = std::max(right, columns[1]);
      rasterise(
          a, b, c, width_, {side_ * top, side_ * (top + rows) - 1},
          [&](int x, int y, float nearness) {
            nearness -= setback;
            Sample& sample = samples[std::size_t(y - side_ * top) * width_ + x];
            if (nearness > sample.nearness && (veil_period == 1 || (x + y) % veil_period == 0))
              sample = {nearness, number};
          });
    }
    for (int row = 0; row < rows && left <= right; ++row) {
      for (int x = left / side_; x <= right / side_; ++x)
        resolve(&samples[(std::size_t(row) * width_ + x) * side_], x, top + row);
    }
  }

  /// Leaves the pixel's samples clear.
  void resolve(Sample* first, int x, int y) const {
    std::array<std::uint32_t, 16> faces;
    int count = 0;
    for (int j = 0; j < side_; ++j) {
      for (Sample& sample : std::span(first + std::size_t(j) * width_, side_)) {
        if (sample.face != no_face) faces[count++] = std::exchange(sample, {}).face;
      }
    }
    if (count == 0) return;
    Color& pixel = image_.pixels[std::size_t(y) * image_.width + x];
    const Radiance behind = radiance_of(pixel);
    const RasterPoint middle = RasterPoint::at(side_ * (x + 0.5), side_ * (y + 0.5), 0);
    Radiance sum = (side_ * side_ - count) * behind;
    while (count > 0) {
      const std::uint32_t face = faces[0];
      const auto others =
          int(std::remove(faces.begin(), faces.begin() + count, face) - faces.begin());
      sum += (std::exchange(count, others) - others) * shade(faces_[face], middle, behind);
    }
    pixel = color_of(1.0 / (side_ * side_) * sum);
  }

  /// At the face's point that is nearest to `place`, about.
  Radiance shade(const SeenFace& face, const RasterPoint& place, const Radiance& behind) const {
    if (face.look == SeenFace::cut) return radiance_of(cut_color);
    std::array<float, 3> weights{};
    for (const int n : {0, 1, 2}) {
      weights[n] =
          float(std::max<std::int64_t>(facing_area(place, places_[face.corners[(n + 1) % 3]],
                                                   places_[face.corners[(n + 2) % 3]]),
                                       0));
    }
    const float each = 1 / (weights[0] + weights[1] + weights[2]);
    PaintedPoint mix{};
    for (const int n : {0, 1, 2}) {
      const PaintedPoint& corner = points_[face.corners[n]];
      const float weight = each * weights[n];
      for (const int axis : {0, 1, 2}) {
        mix.at[axis] += weight * corner.at[axis];
        mix.normal[axis] += weight * corner.normal[axis];
        mix.color[axis] += weight * corner.color[axis];
      }
      mix.sky += weight * corner.sky;
      mix.opacity += weight * corner.opacity;
    }
    if (face.look == SeenFace::veil) return 0.4 * as_vec(mix.color);
    const Radiance lit =
        lighting_.seen({as_vec(mix.at), as_vec(as_normal(as_vec(mix.normal))), as_vec(mix.color),
                        mix.sky, points_[face.corners[0]].gloss});
    return behind + mix.opacity * (lit - behind);
  }

  Lighting lighting_;
  Image& image_;
  int side_, width_;  ///< in samples: of a pixel, and of the image
  std::vector<PaintedPoint> points_;
  std::vector<RasterPoint> places_;  ///< with no nearness if the eye cannot see them
  std::vector<SeenFace> faces_;
  std::vector<std::vector<std::uint32_t>> strips_;  ///< the faces that reach into each
};

}  // namespace

void render(const Scene& scene, const Camera& camera, const RenderStyle& style, int threads,
            Image& image) {
  Renderer(scene, camera, style, threads, image).draw(threads);
}

}  // namespace wakeline
