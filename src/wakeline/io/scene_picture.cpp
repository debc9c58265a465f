#include "wakeline/io/scene_picture.hpp"

#include <fmt/format.h>

#include "wakeline/io/figure.hpp"
#include "wakeline/io/lighting.hpp"
#include "wakeline/io/renderer.hpp"
#include "wakeline/io/scene_meshes.hpp"
#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

constexpr Color zenith_color = 0x0b1018, nadir_color = 0x222c3a;
constexpr Inks night_inks{.title = 0xf4f6f9, .label = 0xd5dbe3, .tick = 0xaab3c0, .rule = 0x7d8796};

// In the page's units.
constexpr double scene_margin = 56, scene_heading = 104, scene_footing = 104;

std::vector<float> finite_values(const Scene& scene, SceneMesh::Kind kind) {
  std::vector<float> all;
  for (const SceneMesh& mesh : scene.meshes) {
    for (std::size_t n = 0; mesh.kind == kind && n < mesh.values.size(); ++n) {
      if (std::isfinite(mesh.values[n]) && scene.framed.contains(as_vec(mesh.points[n])))
        all.push_back(mesh.values[n]);
    }
  }
  return all;
}

/// Between round numbers, and around all but a hundredth of the values at either end.
ValueRange range_around(std::vector<float> values) {
  if (values.empty()) return {0, 1};
  const double low = quantile_of(values, 0.01), high = quantile_of(values, 0.99);
  const double step = round_step(std::max({(high - low) / 16, 1e-3 * std::abs(high), 1e-30}));
  return {step * std::floor(low / step), step * (std::floor(high / step) + 1)};
}

Vec3 box_corner(const Box3& box, int n) {
  Vec3 corner;
  for (const int axis : {0, 1, 2}) corner[axis] = ((n >> axis & 1) != 0 ? box.high : box.low)[axis];
  return corner;
}

/// The longer level side of the framed box runs to the right, and away.
ViewAxes view_of_scene(const Scene& scene, const ScenePicture& picture) {
  Vec3 up, along;
  up[scene.upward] = 1;
  const auto [first, second] = axes_across(scene.upward);
  along[scene.framed.size()[second] > 1.5 * scene.framed.size()[first] ? second : first] = 1;
  return ViewAxes::from(
      picture.toward_camera.value_or(cross3(along, up) - 0.62 * along + 0.46 * up), up);
}

/// The whole domain is shown if it is framed, unless the camera may close in on something in it.
bool shows_domain(const Scene& scene, const ScenePicture& picture) {
  using enum SceneMesh::Kind;
  const auto stands = [](const SceneMesh& mesh) {
    return mesh.kind == body || mesh.kind == turbine;
  };
  return scene.framed.encloses(scene.domain) &&
         (picture.holds_still || std::ranges::none_of(scene.meshes, stands));
}

Camera camera_on(const Scene& scene, const ScenePicture& picture, const Box2& viewport) {
  std::vector<Vec3> shown;
  const std::optional<Box3> filled = bounds_in(scene);
  const bool closes_in = filled && !picture.holds_still && !shows_domain(scene, picture);
  for (const SceneMesh& mesh : scene.meshes) {
    if (!closes_in || mesh.kind == SceneMesh::Kind::ground) continue;
    for (const SceneMesh::Point& point : mesh.points) {
      if (filled->contains(as_vec(point))) shown.push_back(as_vec(point));
    }
  }
  // The corners of a box around a wake are empty, and may be cut.
  Vec3 trim = shows_domain(scene, picture) ? Vec3{} : 0.2 * scene.framed.size();
  trim[nearest_axis(trim)] /= 4;
  for (int n = 0; n < 8 && !closes_in; ++n)
    shown.push_back(box_corner({scene.framed.low + trim, scene.framed.high - trim}, n));
  const Box3 box = closes_in ? filled->grown(0.1 * norm(filled->size())) : scene.framed;
  return {view_of_scene(scene, picture), box, shown, viewport};
}

/// Each particle is a small square that faces the camera.
SceneMesh streak_mesh(std::span<const Vec3> particles, const Camera& camera, double pixels) {
  SceneMesh mesh{.kind = SceneMesh::Kind::turbine};
  const double side = pixels * camera.pixel_size();
  for (const Vec3& at : particles) {
    add_sheet(mesh, 1, 1, false, [&](int i, int j) {
      return at + side * ((i - 0.5) * camera.axes().right + (j - 0.5) * camera.axes().up);
    });
  }
  return mesh;
}

Image backdrop(const Scene& scene, bool is_outlined, const Camera& camera, const Cell2& size,
               double unit) {
  Canvas canvas(size[0], size[1]);
  for (int y = 0; y < size[1]; ++y) {
    const double share = double(y) / size[1];
    std::ranges::fill(canvas.pixel_row(y), color_of((1 - share) * radiance_of(zenith_color) +
                                                    share * radiance_of(nadir_color)));
  }
  for (int edge = 0; edge < 24 && is_outlined; ++edge) {
    const int from = edge / 3, to = from | 1 << edge % 3;
    canvas.trace_line(in_plane(camera.project(box_corner(scene.domain, from))),
                      in_plane(camera.project(box_corner(scene.domain, to))));
  }
  canvas.stroke(night_inks.rule, 1.2 * unit, 0.6);
  return std::move(canvas).image();
}

void draw_triad(Canvas& canvas, const ViewAxes& axes, Vec2 at) {
  for (const int axis : {0, 1, 2}) {
    Vec3 unit;
    unit[axis] = 1;
    const Vec2 along = in_plane(axes(unit));
    if (norm(along) < 0.1) continue;
    canvas.trace_line(at, at + 38 * along);
    canvas.stroke(night_inks.tick, 1.6);
    canvas.text({"xyz"[axis]}, at + 38 * along + 13 / norm(along) * along, Canvas::Align::center,
                night_inks.tick_style());
  }
}

}  // namespace

Image draw_scene(Scene scene, const ScenePicture& picture, int threads) {
  using enum ColorScale::Kind;
  const Cell2 size =
      picture.page.exactly.value_or(Cell2{picture.page.long_side, picture.page.long_side * 9 / 16});
  const double unit = std::min(size[0] / clamped(1.25 * size[0], 1440, 1600), size[1] / 700.0);
  const Vec2 page{size[0] / unit, size[1] / unit};
  const Camera camera = camera_on(scene, picture,
                                  {unit * Vec2{scene_margin, scene_heading},
                                   unit * (page - Vec2{scene_margin, scene_footing + 16})});

  const std::vector<float> cps = finite_values(scene, SceneMesh::Kind::body),
                           speeds = finite_values(scene, SceneMesh::Kind::vortices);
  const RenderStyle style{{diverging, picture.cp_range.value_or(range_around(cps))},
                          {sequential, picture.speed_range.value_or(range_around(speeds))},
                          picture.samples_a_side};
  Image image = backdrop(scene, shows_domain(scene, picture), camera, size, unit);
  scene.meshes.push_back(streak_mesh(picture.streaks, camera, 3 * unit));
  render(scene, camera, style, threads, image);

  Canvas canvas(std::move(image));
  canvas.magnify(unit);
  draw_heading(canvas, night_inks, picture.title,
               fmt::format("Q = {:.3g} /s², t = {:.5g} s", scene.vortex_level, picture.time),
               {scene_margin, page.x() - scene_margin}, 56);
  draw_triad(canvas, camera.axes(), {scene_margin + 44, page.y() - 56});
  Box2 bar = Box2{{-420, -16}, {}}.shifted(page - Vec2{scene_margin + 16, 60});
  if (!speeds.empty() || picture.speed_range) {
    draw_color_bar(canvas, night_inks, bar, style.speed, "Speed (m/s)");
    bar = bar.shifted({-680, 0});
  }
  if (!cps.empty()) draw_color_bar(canvas, night_inks, bar, style.cp, "Cp");
  return std::move(canvas).image();
}

}  // namespace wakeline
